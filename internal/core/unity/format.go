package unity

import (
	"fmt"
	"slices"
	"strconv"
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
		case c.Action != Edit:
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
	for i := range lines {
		lines[i] = plain.Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (c Change) String() string { return c.In(text.English) }

func (c Change) heading() text.Arg {
	var where text.Arg = text.Verbatim(c.Path)
	if c.Of > 1 {
		where = text.UnityNthTwin.With(where, text.Int(c.Nth), text.Int(c.Of))
	}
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
	number := func(value float32) string {
		if value == 0 {
			return "0" // never −0
		}
		return strconv.FormatFloat(float64(value), 'f', -1, 32)
	}
	return fmt.Sprintf("X %s  Y %s  Z %s", number(u[0]), number(u[1]), number(u[2]))
}

// IsChangeList reports whether a file that begins with head was written by [FormatChanges], in any
// language.
func IsChangeList(head []byte) bool {
	line, _, _ := strings.Cut(string(head), "\n")
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]text.Lang{text.English, text.Chinese}, func(l text.Lang) bool {
		afterCount := l.Say(text.UnityChangesHeading, "")
		return line == l.Say(text.UnityNoChanges) || strings.HasSuffix(line, afterCount)
	})
}

// FormatChanges returns the list as the text of a file.
func FormatChanges(l text.Lang, changes []Change) string {
	if len(changes) == 0 {
		return l.Say(text.UnityNoChanges) + "\n"
	}
	var out strings.Builder
	count := text.Counted(len(changes), text.UnityChange, text.UnityChanges)
	out.WriteString(text.UnityChangesHeading.With(count).In(l) + "\n" + l.Say(text.UnityChangesPaths) + "\n")
	for _, c := range changes {
		out.WriteString("\n" + c.In(l) + "\n")
	}
	return out.String()
}
