package unity

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
)

// In returns the change as a few lines for a designer, without a final line end.
func (c Change) In(l text.Lang) string {
	lines := []string{c.heading().In(l)}
	width := utf8.RuneCountInString(text.Phrase("Position").In(l)) + 1 // no label is longer
	addRow := func(label text.Phrase, value string) {
		lines = append(lines, fmt.Sprintf("  %-*s %s", width, label.In(l), value))
	}
	if c.NewName != "" {
		addRow("Name", "→ "+c.NewName)
	}
	for _, row := range []struct {
		label    text.Phrase
		old, new vec
	}{
		{"Position", c.Old.Position, c.New.Position},
		{"Rotation", c.Old.Rotation, c.New.Rotation},
		{"Scale", c.Old.Scale, c.New.Scale},
	} {
		switch {
		case c.Action == Remove:
		case c.Action == Add:
			addRow(row.label, row.new.String())
		case row.old == row.new:
			addRow(row.label, l.Say("{1}  (unchanged)", row.old))
		default:
			addRow(row.label, fmt.Sprintf("%v  →  %v", row.old, row.new))
		}
	}
	for _, note := range c.Notes {
		lines = append(lines, "  "+text.Msg("Note: {1}", note).In(l))
	}
	if c.Refusal != nil {
		lines = append(lines, "  "+text.Msg("This cannot be applied: {1}.", c.Refusal).In(l))
	}
	for i := range lines {
		lines[i] = text.Escape(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (c Change) String() string { return c.In(text.English) }

func (c Change) where() text.Arg {
	path := text.Verbatim(text.Escape(c.Path))
	if c.Of > 1 {
		return text.Msg("{1} (number {2} of the {3} with this path, from the top)", path, c.Nth, c.Of)
	}
	return path
}

func (c Change) refused(why text.Arg) text.Arg { return text.Msg(text.Labelled, c.where(), why) }

// Brief returns what is done to which object, in a few words.
func (c Change) Brief() text.Arg {
	path := text.Escape(c.Path)
	if c.Of > 1 {
		path += fmt.Sprintf("[%d]", c.Nth) // as --root spells it
	}
	switch c.Action {
	case Add:
		return text.Msg("Add {1}", path)
	case Remove:
		return text.Msg("Remove the {1} from {2}", c.Component, path)
	}
	return text.Msg("Change {1}", path)
}

func (c Change) heading() text.Arg {
	where := c.where()
	switch c.Action {
	case Add:
		return text.Msg("Add {1}: an empty object, last among its siblings, with a {2} of the default size", where, c.Component)
	case Remove:
		return text.Msg("Remove the {1} from {2}", c.Component, where)
	}
	return text.Msg("Change {1}", where)
}

// String gives each component with the fewest digits that Unity reads back as the same float.
func (u vec) String() string {
	return fmt.Sprintf("X %s  Y %s  Z %s", spellFloat(u[0]), spellFloat(u[1]), spellFloat(u[2]))
}
