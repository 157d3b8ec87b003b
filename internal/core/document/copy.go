package document

import (
	"cmp"
	"fmt"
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

// Mirror returns the edit that adds the mirror image of each selected collider, about a point. An
// image that the level has already is left out, since two colliders in one place push twice.
func Mirror(level *levels.Level, selected []int, how Reflection, about fixmath.Vec) (e Edit) {
	present := outlinesOf(level)
	for _, i := range selected {
		c := level.Colliders[i]
		c.Path = "" // the image is nowhere in Unity yet
		if how&InX != 0 {
			c.Center.X = 2*about.X - c.Center.X
			// Each mirror also reverses one axis, so that right stays to the right of forward.
			c.Right.Y, c.Right.Z, c.Forward.X, c.Yaw = -c.Right.Y, -c.Right.Z, -c.Forward.X, -c.Yaw
		}
		if how&InZ != 0 {
			c.Center.Z = 2*about.Z - c.Center.Z
			c.Right.Z, c.Forward.X, c.Forward.Y, c.Yaw = -c.Right.Z, -c.Forward.X, -c.Forward.Y, -c.Yaw
		}
		if key := outlineOf(c); !present[key] {
			present[key] = true
			e.Add = append(e.Add, c)
		}
	}
	return e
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
