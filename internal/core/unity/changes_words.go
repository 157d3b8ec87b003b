package unity

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
)

// In returns the change as a few lines for a designer, without a final line end.
func (c Change) In(l text.Lang) string {
	lines := []string{c.heading().In(l)}
	width := utf8.RuneCountInString(text.UnityPosition.In(l)) + 1 // no label is longer
	addRow := func(label text.Phrase, value string) {
		lines = append(lines, fmt.Sprintf("  %-*s %s", width, label.In(l), value))
	}
	if c.NewName != "" {
		addRow(text.UnityName, "→ "+c.NewName)
	}
	for _, row := range []struct {
		label    text.Phrase
		old, new vec
	}{
		{text.UnityPosition, c.Old.Position, c.New.Position},
		{text.UnityRotation, c.Old.Rotation, c.New.Rotation},
		{text.UnityScale, c.Old.Scale, c.New.Scale},
	} {
		switch {
		case c.Action == Remove:
		case c.Action == Add:
			addRow(row.label, row.new.String())
		case row.old == row.new:
			addRow(row.label, l.Say(text.UnityUnchanged, row.old.String()))
		default:
			addRow(row.label, fmt.Sprintf("%v  →  %v", row.old, row.new))
		}
	}
	for _, note := range c.Notes {
		lines = append(lines, "  "+text.UnityNote.With(note).In(l))
	}
	if c.Refusal != nil {
		lines = append(lines, "  "+text.ApplyCannot.With(c.Refusal).In(l))
	}
	for i := range lines {
		lines[i] = plain.Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (c Change) String() string { return c.In(text.English) }

func (c Change) where() text.Arg {
	path := text.Verbatim(plain.Line(c.Path))
	if c.Of > 1 {
		return text.UnityNthTwin.With(path, text.Int(c.Nth), text.Int(c.Of))
	}
	return path
}

func (c Change) refused(why text.Arg) text.Arg { return text.Labelled.With(c.where(), why) }

// Brief returns what is done to which object, in a few words.
func (c Change) Brief() text.Arg {
	path := plain.Line(c.Path)
	if c.Of > 1 {
		path += fmt.Sprintf("[%d]", c.Nth) // as --root spells it
	}
	switch c.Action {
	case Add:
		return text.ApplyDoAdd.With(text.Verbatim(path))
	case Remove:
		return text.UnityDoRemove.With(text.Verbatim(c.Component), text.Verbatim(path))
	}
	return text.UnityDoEdit.With(text.Verbatim(path))
}

func (c Change) heading() text.Arg {
	where := c.where()
	switch c.Action {
	case Add:
		return text.UnityDoAdd.With(where, text.Verbatim(c.Component))
	case Remove:
		return text.UnityDoRemove.With(text.Verbatim(c.Component), where)
	}
	return text.UnityDoEdit.With(where)
}

// String gives each component with the fewest digits that Unity reads back as the same float.
func (u vec) String() string {
	return fmt.Sprintf("X %s  Y %s  Z %s", spellFloat(u[0]), spellFloat(u[1]), spellFloat(u[2]))
}
