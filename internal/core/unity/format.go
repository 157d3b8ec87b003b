package unity

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/plain"
)

// String returns the change as a few lines for a designer, without a final line end.
func (c Change) String() string {
	where := c.Path
	if c.Of > 1 {
		where += fmt.Sprintf(" (number %d of the %d with this path, from the top)", c.Nth, c.Of)
	}
	var lines []string
	switch c.Action {
	case Add:
		lines = append(lines, fmt.Sprintf("Add %s: an empty object, last among its siblings, with a %s of the default size", where, c.Component))
	case Remove:
		lines = append(lines, fmt.Sprintf("Remove the %s from %s", c.Component, where))
	default:
		lines = append(lines, "Change "+where)
	}
	if c.NewName != "" {
		lines = append(lines, "  Name      → "+c.NewName)
	}
	for _, row := range []struct {
		label    string
		old, new vec
	}{{"Position", c.Old.Position, c.New.Position}, {"Rotation", c.Old.Rotation, c.New.Rotation}, {"Scale", c.Old.Scale, c.New.Scale}} {
		switch {
		case c.Action != Edit:
			lines = append(lines, fmt.Sprintf("  %-9s %v", row.label, row.new))
		case row.old == row.new:
			lines = append(lines, fmt.Sprintf("  %-9s %v  (unchanged)", row.label, row.old))
		default:
			lines = append(lines, fmt.Sprintf("  %-9s %v  →  %v", row.label, row.old, row.new))
		}
	}
	for _, note := range c.Notes {
		lines = append(lines, "  Note: "+note)
	}
	for i := range lines {
		lines[i] = plain.Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

// String gives each component with the fewest digits that Unity reads back as the same float.
func (u vec) String() string {
	number := func(value float32) string {
		if value == 0 {
			return "0" // never −0
		}
		return strconv.FormatFloat(float64(value), 'f', -1, 32)
	}
	return fmt.Sprintf("X %s  Y %s  Z %s", number(u[0]), number(u[1]), number(u[2]))
}

// The first line of a list of changes is noChanges, or a count and then changesHeading.
const (
	noChanges      = "Nothing to change in Unity."
	changesHeading = " to make in Unity. Values are local, as the inspector shows them."
)

// IsChangeList reports whether a file that begins with head was written by [FormatChanges].
func IsChangeList(head []byte) bool {
	line, _, _ := strings.Cut(string(head), "\n")
	line = strings.TrimSpace(line)
	return line == noChanges || strings.HasSuffix(line, changesHeading)
}

// FormatChanges returns the list as the text of a file.
func FormatChanges(changes []Change) string {
	if len(changes) == 0 {
		return noChanges + "\n"
	}
	var text strings.Builder
	text.WriteString(counted(len(changes), "change") + changesHeading + "\n")
	text.WriteString("Paths and their numbers are those of the scene before any of the changes.\n")
	for _, c := range changes {
		text.WriteString("\n" + c.String() + "\n")
	}
	return text.String()
}
