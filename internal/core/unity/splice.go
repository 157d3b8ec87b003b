package unity

import (
	"slices"
	"strings"
)

// sceneEditor collects changes to the text of a scene, and leaves every other byte alone.
type sceneEditor struct {
	source  string // it ends with a line end
	newline string // the first one's, for new lines
	lines   []int  // the offset of each line, and then the end
	splices []splice
	lists   []*listEdit
	listAt  map[listKey]*listEdit
}

type splice struct {
	from, to int
	text     string
}

// listEdit is what happens to the list under a key of parent. There need not be such a key yet.
type listEdit struct {
	parent  field
	key     string
	added   []string // each without its dash
	dropped []field
}

type listKey struct {
	parentLine int32
	key        string
}

func newSceneEditor(source string) *sceneEditor {
	e := &sceneEditor{source: source, newline: "\n", lines: []int{0}, listAt: map[listKey]*listEdit{}}
	for line := range strings.Lines(source) {
		e.lines = append(e.lines, e.lines[len(e.lines)-1]+len(line))
	}
	if strings.HasSuffix(source[:e.lines[1]], "\r\n") {
		e.newline = "\r\n"
	}
	return e
}

// find returns the entry of a mapping that has one of the keys.
func (f field) find(keys ...string) (field, bool) {
	for entry := range f.entries() {
		if slices.Contains(keys, entry.key) {
			return entry, true
		}
	}
	return field{}, false
}

func (e *sceneEditor) lineStart(p place) int { return e.lines[p.line-1] }

// start returns the offset of a field's text.
func (e *sceneEditor) start(f field) int {
	mark := ":"
	if f.key == "-" {
		mark = "-"
	}
	return e.lineStart(f.place) + strings.Index(e.source[e.lineStart(f.place):], mark) + 1
}

func (e *sceneEditor) end(f field) int { return e.start(f) + len(f.text) }

func (e *sceneEditor) indent(f field) string {
	line := e.source[e.lineStart(f.place):]
	width, _ := cutIndent(line)
	return line[:width]
}

func (e *sceneEditor) splice(from, to int, text string) {
	e.splices = append(e.splices, splice{from, to, text})
}

func (e *sceneEditor) insert(at int, text string) { e.splice(at, at, text) }

// set replaces a field's value.
func (e *sceneEditor) set(f field, value string) {
	e.splice(e.start(f), e.start(f)+len(strings.TrimRight(f.text, " \t\r\n")), " "+value)
}

// cut removes the lines from a place to the end of a field.
func (e *sceneEditor) cut(from place, f field) { e.splice(e.lineStart(from), e.end(f), "") }

func (e *sceneEditor) list(parent field, key string) *listEdit {
	at := listKey{parent.line, key}
	if e.listAt[at] == nil {
		e.listAt[at] = &listEdit{parent: parent, key: key}
		e.lists = append(e.lists, e.listAt[at])
	}
	return e.listAt[at]
}

func (l *listEdit) add(item string) { l.added = append(l.added, item) }

// items returns what the list has now.
func (l *listEdit) items() []field {
	list, _ := l.parent.find(l.key)
	return slices.Collect(list.entries())
}

// listSplices returns the changes to one list.
func (e *sceneEditor) listSplices(l *listEdit) (all []splice) {
	list, exists := l.parent.find(l.key)
	items, indentLike := l.items(), list
	if len(items) > 0 {
		indentLike = items[0]
	} else if !exists {
		others := slices.Collect(l.parent.entries())
		if len(others) == 0 { // Unity writes no such mapping; the import that follows judges the result
			return nil
		}
		indentLike = others[0]
	}
	indent := e.indent(indentLike)
	var added strings.Builder
	for _, item := range l.added {
		added.WriteString(indent + "- " + strings.ReplaceAll(item, "\n", "\n  "+indent) + "\n")
	}
	lines := added.String()
	if !exists {
		return []splice{{e.end(l.parent), e.end(l.parent), indent + l.key + ":\n" + lines}}
	}
	first, _ := cutLine(list.text)
	if len(items) == 0 {
		all = append(all, splice{e.start(list), e.start(list) + len(first), ""})
	} else if len(l.added) == 0 && len(l.dropped) == len(items) {
		all = append(all, splice{e.start(list), e.start(list) + len(first), " []"})
	}
	for _, item := range l.dropped {
		all = append(all, splice{e.lineStart(item.place), e.end(item), ""})
	}
	return append(all, splice{e.end(list), e.end(list), lines})
}

// String returns the text with the changes. Where several meet, what extends a list comes before a
// new key, that before a new document, and that before a cut.
func (e *sceneEditor) String() string {
	var extended, created []splice
	for _, l := range e.lists {
		if len(l.added)+len(l.dropped) == 0 {
			continue
		}
		if _, exists := l.parent.find(l.key); exists {
			extended = append(extended, e.listSplices(l)...)
		} else {
			created = append(created, e.listSplices(l)...)
		}
	}
	all := slices.Concat(extended, created, e.splices)
	slices.SortStableFunc(all, func(a, b splice) int { return slices.Compare([]int{a.from, a.to}, []int{b.from, b.to}) })
	var out strings.Builder
	out.Grow(len(e.source))
	at := 0
	for _, s := range all {
		out.WriteString(e.source[at:max(at, s.from)])
		out.WriteString(strings.ReplaceAll(s.text, "\n", e.newline))
		at = max(at, s.to)
	}
	out.WriteString(e.source[at:])
	return out.String()
}
