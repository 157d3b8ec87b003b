package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func post(radius fixmath.Num) levels.Collider {
	return levels.Collider{Name: "post", Collider: physics.Collider{Shape: physics.Cylinder, Radius: radius * fixmath.One}}
}

func TestMergeOfEachPairOfChanges(t *testing.T) {
	edits := map[string]document.Edit{
		"none": {}, "remove": {Remove: []int{0}}, "add 4": {Add: []levels.Collider{post(4)}},
		"set 2": {Set: map[int]levels.Collider{0: post(2)}}, "set 3": {Set: map[int]levels.Collider{0: post(3)}},
	}
	base := levels.New()
	base.Colliders = []levels.Collider{post(1)}
	edit := func(level *levels.Level, e document.Edit) *document.Document {
		d := document.New(level, "", nil)
		if err := d.Apply(e); err != nil {
			t.Fatal(err)
		}
		return d
	}
	// Mine, theirs, and the radii that are left: after a conflict, as each side would have them.
	for _, c := range [][3]string{
		{"set 2", "none", "[2]"}, {"none", "set 2", "[2]"}, {"set 2", "set 2", "[2]"}, {"set 2", "set 3", "[2] or [3]"},
		{"remove", "none", "[]"}, {"none", "remove", "[]"}, {"remove", "remove", "[]"},
		{"remove", "set 2", "[] or [2]"}, {"set 2", "remove", "[2] or []"},
		{"add 4", "set 2", "[2 4]"}, {"remove", "add 4", "[4]"}, {"add 4", "add 4", "[1 4]"},
	} {
		mine, theirs := edit(base, edits[c[0]]), edit(base, edits[c[1]])
		var got []string
		for _, side := range []document.Side{document.Mine, document.Theirs} {
			e, conflicts := mine.Merge(theirs.Level(), theirs.OriginalIndices(), side)
			var radii []fixmath.Num
			for _, merged := range edit(theirs.Level(), e).Level().Colliders {
				radii = append(radii, merged.Radius)
			}
			if side == document.Mine || len(conflicts) > 0 {
				got = append(got, fmt.Sprint(radii))
			}
		}
		if strings.Join(got, " or ") != c[2] {
			t.Errorf("%s against %s gives %v, want %s", c[0], c[1], got, c[2])
		}
	}
}
