package document

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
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
