package document

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Copy returns colliders as the text of a level that holds only them.
func Copy(level *levels.Level, selected []int) string {
	var out strings.Builder
	out.WriteString("colliders:\n")
	for _, i := range selected {
		fmt.Fprintf(&out, "  - %s\n", leveltext.Flow(fieldsOf(&level.Colliders[i])))
	}
	return out.String()
}

var (
	listStart   = regexp.MustCompile(`\A(\s*#.*\n)*\s*-\s`)
	collidersOf = regexp.MustCompile(`(?i)\bcolliders["']?\s*:`)
	typeOf      = regexp.MustCompile(`(?i)\btype["']?\s*:`)
)

// Paste returns the edit that adds the colliders in a text: a whole level, some lines of its list,
// or one collider in braces. They keep their places, unless any would lie exactly on one that is
// there. Then all move aside.
func Paste(level *levels.Level, pasted string) (Edit, error) {
	switch {
	case collidersOf.MatchString(pasted):
	case !typeOf.MatchString(pasted):
		return Edit{}, text.Msg("The clipboard holds no colliders. Copy some here, or from a level file.")
	case listStart.MatchString(pasted):
		pasted = "colliders:\n" + alignList(pasted)
	default:
		pasted = "colliders: [" + strings.TrimSpace(pasted) + "\n]"
	}
	read, err := levels.Parse("clipboard", []byte(pasted))
	if err != nil {
		return Edit{}, text.Msg("Nothing was pasted.\n{1}", err)
	}
	added := read.Colliders
	if len(added) == 0 {
		return Edit{}, text.Msg("The clipboard holds no colliders. Copy some here, or from a level file.")
	}
	present := outlinesOf(level)
	for slices.ContainsFunc(added, func(c levels.Collider) bool { return present[outlineOf(c)] }) {
		for i := range added {
			added[i].Center = added[i].Center.Add(fixmath.Vec{X: fixmath.One, Z: -fixmath.One})
		}
	}
	for i := range added {
		added[i].Path = "" // a copy is nowhere in Unity yet
	}
	return Edit{Add: added}, nil
}

var itemIndent = regexp.MustCompile(`\n([ ]*)- `)

// alignList indents the first line like the next entry, since a selection often begins at a dash.
func alignList(lines string) string {
	if next := itemIndent.FindStringSubmatch(lines); next != nil && strings.HasPrefix(lines, "- ") {
		return next[1] + lines
	}
	return lines
}

// Reflection says which coordinates a mirror turns round.
type Reflection uint8

// The reflections. Both together go through a point.
const (
	InX Reflection = 1 << iota
	InZ
)

// Mirror is a reflection about a point.
type Mirror struct {
	How   Reflection
	About fixmath.Vec
}

// Point returns the image of a point.
func (m Mirror) Point(p fixmath.Vec) fixmath.Vec {
	if m.How&InX != 0 {
		p.X = 2*m.About.X - p.X
	}
	if m.How&InZ != 0 {
		p.Z = 2*m.About.Z - p.Z
	}
	return p
}

func (m Mirror) image(c levels.Collider) levels.Collider {
	c.Center, c.Path = m.Point(c.Center), "" // the image is nowhere in Unity yet
	// Each mirror also reverses one axis, so that right stays to the right of forward.
	if m.How&InX != 0 {
		c.Right.Y, c.Right.Z, c.Forward.X, c.Yaw = -c.Right.Y, -c.Right.Z, -c.Forward.X, -c.Yaw
	}
	if m.How&InZ != 0 {
		c.Right.Z, c.Forward.X, c.Forward.Y, c.Yaw = -c.Right.Z, -c.Forward.X, -c.Forward.Y, -c.Yaw
	}
	return c
}

// Copies returns the edit that adds the image of each selected collider. An image that the level has
// already is left out, since two colliders in one place push twice.
func (m Mirror) Copies(level *levels.Level, selected []int) (e Edit) {
	present := outlinesOf(level)
	for _, i := range selected {
		e.addOnce(m.image(level.Colliders[i]), present)
	}
	return e
}

func (e *Edit) addOnce(c levels.Collider, present map[physics.Collider]bool) {
	if key := outlineOf(c); !present[key] {
		present[key], e.Add = true, append(e.Add, c)
	}
}

// Twinned returns e with the same done to each collider's twin, which is the collider that is exactly its image. A
// twin keeps its name, and one that e changes itself is left to e. The added twins come after all that e adds.
func (m Mirror) Twinned(level *levels.Level, e Edit) Edit {
	indices := make(map[physics.Collider]int, len(level.Colliders))
	for i, c := range level.Colliders {
		indices[outlineOf(c)] = i
	}
	both, present := e, outlinesOf(level)
	both.Set, both.Remove, both.Add = maps.Clone(e.Set), slices.Clone(e.Remove), slices.Clone(e.Add)
	for _, i := range e.Remove {
		if twin, has := indices[outlineOf(m.image(level.Colliders[i]))]; has {
			both.Remove = append(both.Remove, twin)
		}
	}
	for _, c := range slices.Concat(e.Add, slices.Collect(maps.Values(e.Set))) {
		present[outlineOf(c)] = true
	}
	for _, i := range slices.Sorted(maps.Keys(e.Set)) {
		twin, has := indices[outlineOf(m.image(level.Colliders[i]))]
		_, edited := e.Set[twin]
		switch image := m.image(e.Set[i]); {
		case !has, edited && twin != i, outlineOf(e.Set[i]) == outlineOf(level.Colliders[i]):
		case twin == i: // it may have left the mirror
			both.addOnce(image, present)
		case outlineOf(image) == outlineOf(e.Set[i]): // the two have met on the mirror
			both.Remove = append(both.Remove, twin)
		default:
			image.Name, image.Path = level.Colliders[twin].Name, level.Colliders[twin].Path
			both.Set[twin] = image
		}
	}
	for _, c := range e.Add {
		both.addOnce(m.image(c), present)
	}
	return both
}

// outlineOf returns a collider in a form that is the same for all the ways to write its shape: an
// axis may point either way, and a box may swap its two.
func outlineOf(c levels.Collider) physics.Collider {
	o := canonical(c).Collider
	for _, axis := range []*fixmath.Vec{&o.Right, &o.Forward} {
		if cmp.Or(axis.X, axis.Z, axis.Y) < 0 {
			*axis = axis.Neg()
		}
	}
	if cmp.Or(o.Right.X-o.Forward.X, o.Right.Z-o.Forward.Z) < 0 {
		o.Right, o.Forward, o.HalfX, o.HalfZ = o.Forward, o.Right, o.HalfZ, o.HalfX
	}
	return o
}

func outlinesOf(level *levels.Level) map[physics.Collider]bool {
	outlines := make(map[physics.Collider]bool, len(level.Colliders))
	for _, c := range level.Colliders {
		outlines[outlineOf(c)] = true
	}
	return outlines
}
