package apply

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/internal/core/yamledit"
)

// sceneEditor edits the text of a scene by its fields.
type sceneEditor struct {
	*yamledit.Splicer
	lines     []int // the offset of each line, and then the end
	lists     []*listEdit
	listAt    map[listKey]*listEdit
	documents []newDocument
}

// newDocument is text to insert at an offset, after all else that is inserted there.
type newDocument struct {
	at   int
	text string
}

// listEdit is what happens to the list under a key of parent. There need not be such a key yet.
type listEdit struct {
	parent  unityfile.Field
	key     string
	added   []string // each without its dash
	dropped []unityfile.Field
}

type listKey struct {
	parentLine int32
	key        string
}

func newSceneEditor(source string) *sceneEditor {
	e := &sceneEditor{Splicer: yamledit.NewSplicer(source), lines: []int{0}, listAt: map[listKey]*listEdit{}}
	for line := range strings.Lines(e.Text) {
		e.lines = append(e.lines, e.lines[len(e.lines)-1]+len(line))
	}
	return e
}

func (e *sceneEditor) lineStart(p unityfile.Place) int { return e.lines[p.Line-1] }

// start returns the offset of a field's text.
func (e *sceneEditor) start(f unityfile.Field) int {
	mark := ":"
	if f.Key == "-" {
		mark = "-"
	}
	return e.lineStart(f.Place) + strings.Index(e.Text[e.lineStart(f.Place):], mark) + 1
}

func (e *sceneEditor) end(f unityfile.Field) int { return e.start(f) + len(f.Text) }

func (e *sceneEditor) indent(f unityfile.Field) string {
	line := e.Text[e.lineStart(f.Place):]
	width, _ := unityfile.CutIndent(line)
	return line[:width]
}

// set replaces a field's value.
func (e *sceneEditor) set(f unityfile.Field, value string) {
	e.Splice(e.start(f), e.start(f)+len(strings.TrimRight(f.Text, " \t\r\n")), " "+value)
}

func (e *sceneEditor) removeDocument(r *unityfile.Record) { e.Cut(e.lineStart(r.Place), e.end(r.Body)) }

func (e *sceneEditor) addDocument(at int, text string) {
	e.documents = append(e.documents, newDocument{at, text})
}

func (e *sceneEditor) list(parent unityfile.Field, key string) *listEdit {
	at := listKey{parent.Line, key}
	if e.listAt[at] == nil {
		e.listAt[at] = &listEdit{parent: parent, key: key}
		e.lists = append(e.lists, e.listAt[at])
	}
	return e.listAt[at]
}

func (l *listEdit) add(item string) { l.added = append(l.added, item) }

// items returns what the list has now.
func (l *listEdit) items() []unityfile.Field {
	list, _ := l.parent.Find(l.key)
	return slices.Collect(list.Entries())
}

// writeList makes the changes to a list that is there.
func (e *sceneEditor) writeList(l *listEdit, list unityfile.Field) {
	items, indentLike := l.items(), list
	first, _ := unityfile.CutLine(list.Text)
	if len(items) == 0 {
		e.Cut(e.start(list), e.start(list)+len(first))
	} else if indentLike = items[0]; len(l.added) == 0 && len(l.dropped) == len(items) {
		e.Splice(e.start(list), e.start(list)+len(first), " []")
	}
	for _, item := range l.dropped {
		e.Cut(e.lineStart(item.Place), e.end(item))
	}
	e.Insert(e.end(list), l.addedLines(e.indent(indentLike)))
}

func (l *listEdit) addedLines(indent string) string {
	var lines strings.Builder
	for _, item := range l.added {
		lines.WriteString(indent + "- " + strings.ReplaceAll(item, "\n", "\n  "+indent) + "\n")
	}
	return lines.String()
}

// finish returns the text with the changes. At the end of a document, what extends its last list must
// come before a new key, and that before a new document.
func (e *sceneEditor) finish() string {
	var missing []*listEdit
	for _, l := range e.lists {
		if len(l.added)+len(l.dropped) == 0 {
			continue
		}
		if list, exists := l.parent.Find(l.key); exists {
			e.writeList(l, list)
		} else {
			missing = append(missing, l)
		}
	}
	for _, l := range missing {
		if others := slices.Collect(l.parent.Entries()); len(others) > 0 { // Unity writes no empty mapping
			indent := e.indent(others[0])
			e.Insert(e.end(l.parent), indent+l.key+":\n"+l.addedLines(indent))
		}
	}
	for _, d := range e.documents {
		e.Insert(d.at, d.text)
	}
	return e.String()
}

// formatFloat gives the fewest digits that Unity reads back as the same float.
func formatFloat(value float32) string {
	if value == 0 {
		return "0" // never −0
	}
	return strconv.FormatFloat(float64(value), 'f', -1, 32)
}

// formatVector keeps the spelling of each component in old, a vector's text, whose value stays.
func formatVector(values []float32, old string) string {
	parts := make([]string, len(values))
	for axis, value := range values {
		name, number := unityfile.AxisNames[axis:axis+1], formatFloat(value)
		for key, written := range unityfile.Pairs(old) {
			if was, ok := unityfile.ParseFloat(written); ok && key == name && was == value {
				number = written
			}
		}
		parts[axis] = name + ": " + number
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func formatReference(id unityfile.FileID) string { return fmt.Sprintf("{fileID: %d}", id) }

var (
	plainName = regexp.MustCompile(`^[\w(]([\w ().+/-]*[\w().+/-])?$`)
	asciiName = regexp.MustCompile(`^[ -~]*$`)
)

func formatName(name string) string {
	switch {
	case plainName.MatchString(name):
		return name
	case asciiName.MatchString(name):
		return "'" + strings.ReplaceAll(name, "'", "''") + "'"
	}
	var out strings.Builder
	for _, r := range name {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r > 0xFFFF: // YAML has no surrogate pairs
			fmt.Fprintf(&out, `\U%08X`, r)
		case r < ' ' || r > '~':
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
