package mend

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// maxNamePart is the most letters that a new name takes from an old one.
const maxNamePart = 32

// named returns changes in which each new collider has a name of its own, such as "fill gate + wall".
func named(level *levels.Level, changes []Change) []Change {
	taken := map[string]bool{}
	for _, c := range level.Colliders {
		taken[c.Name] = true
	}
	changes = slices.Clone(changes)
	for i, c := range changes {
		if !c.Action.Adds() {
			continue
		}
		var parts []string
		for _, joined := range c.Colliders[:min(len(c.Colliders), 3)] {
			parts = append(parts, namePart(level, joined))
		}
		stem := verb(c) + " " + strings.Join(parts, " + ")
		name := stem
		for n := 2; taken[name]; n++ {
			name = stem + " (" + strconv.Itoa(n) + ")"
		}
		taken[name], changes[i].Collider.Name = true, name
	}
	return changes
}

func verb(c Change) string {
	switch {
	case c.Action == Fill:
		return "fill"
	case c.Collider.Shape == physics.Cylinder:
		return "post"
	}
	return "plate"
}

// namePart has no slash, which would read as a step of a path in Unity's hierarchy.
func namePart(level *levels.Level, index int) string {
	c := level.Colliders[index]
	name := []rune(strings.Join(strings.Fields(strings.ReplaceAll(c.Name, "/", " ")), " "))
	if len(name) == 0 {
		return c.Shape.String() + " " + strconv.Itoa(index)
	}
	return strings.TrimSpace(string(name[:min(len(name), maxNamePart)]))
}
