// Package yamledit changes parts of a YAML text and leaves every other byte alone. Encoding nodes
// again would lose blank lines, indentation and line ends.
//
// It does not check what it makes, and some rare forms, such as explicit "?" keys, defeat it: read
// the result back.
package yamledit

import (
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// Editor collects changes to one text. Its methods take nodes from Root.
type Editor struct {
	*Splicer
	Root *yaml.Node

	lines  []int // the offset of each line
	cursor struct{ line, column, offset int }
}

// New parses source, which has no byte-order mark.
func New(source string) (*Editor, error) {
	var document yaml.Node
	hidden, restore := yamlread.HideEscapes(source)
	if err := yaml.Unmarshal([]byte(hidden), &document); err != nil {
		return nil, err
	}
	restore(&document)
	if len(document.Content) == 0 {
		return nil, text.Msg("the file is empty")
	}
	e := &Editor{Root: document.Content[0], Splicer: NewSplicer(source), lines: []int{0}}
	for at := 0; at < len(e.Text); {
		at = e.nextLine(at)
		e.lines = append(e.lines, at)
	}
	return e, nil
}

// Replace puts text in the place of a scalar, an alias or a collection in brackets. An anchor or a
// tag before it stays.
func (e *Editor) Replace(n *yaml.Node, text string) { e.Splice(e.content(n), e.end(n), text) }

// ReplaceValue puts text in the place of a key's value of any kind.
func (e *Editor) ReplaceValue(key, value *yaml.Node, text string) {
	if value.Kind == yaml.ScalarNode && value.Value == "" && value.Style == 0 { // nothing is written there
		e.Insert(min(e.nextToken(e.end(key))+1, len(e.Text)), " "+text)
	} else if value.Kind == yaml.ScalarNode || value.Kind == yaml.AliasNode || IsFlow(value) {
		e.Replace(value, text)
	} else {
		e.Splice(e.beforeValue(key, value), e.end(value), " "+text)
	}
}

// IsFlow reports whether n is a collection in brackets or braces.
func IsFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// KeyOf returns the text of a key in lower case.
func KeyOf(n *yaml.Node) string {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return strings.ToLower(n.Value)
}

// Lookup returns a mapping's own key of a name in lower case, and its value, or nils.
func Lookup(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if KeyOf(mapping.Content[i]) == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// Walk yields n, unless it is nil, and every node written inside it. It does not follow aliases.
func Walk(n *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) { _ = n == nil || walk(n, yield) }
}

func walk(n *yaml.Node, yield func(*yaml.Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return !walk(child, yield) })
}

// HasAlias reports whether n is or holds an alias.
func HasAlias(n *yaml.Node) bool {
	for inner := range Walk(n) {
		if inner.Kind == yaml.AliasNode {
			return true
		}
	}
	return false
}

// item is a pair of a mapping, or an entry of a list with its dash.
type item struct {
	start, end int
	drop       bool
}

// EditMapping removes the pairs marked in drop, which may be nil, and appends others, each given as
// "key: value". A mapping without braces must keep a pair.
func (e *Editor) EditMapping(n *yaml.Node, drop []bool, added []string) {
	if len(added) == 0 && !slices.Contains(drop, true) {
		return
	}
	items := make([]item, len(n.Content)/2)
	for i := range items {
		items[i] = item{e.start(n.Content[2*i]), e.end(n.Content[2*i+1]), drop != nil && drop[i]}
	}
	if IsFlow(n) {
		e.editFlow(n, items, added)
	} else {
		e.editBlock(items, "", added)
	}
}

// EditList removes the entries marked in drop from the list under a key of parent, and appends
// others, each given without its dash. An entry's lines after the first are indented for it.
func (e *Editor) EditList(parent, key, list *yaml.Node, drop []bool, added []string) {
	if len(added) == 0 && !slices.Contains(drop, true) {
		return
	}
	items := make([]item, len(list.Content))
	next := e.content(list)
	for i, n := range list.Content {
		if IsFlow(list) {
			next = e.start(n)
		}
		items[i] = item{next, e.end(n), drop[i]}
		next = e.nextToken(items[i].end)
	}
	switch {
	case len(items) == 0 && !IsFlow(parent) && e.is(e.skip(next+1, blanks), ']'): // [] grows into lines
		e.Cut(e.skipBack(next), e.end(list))
		e.insertLines(e.end(list), e.indent(e.start(key))+"  ", "- ", added)
	case IsFlow(list):
		e.editFlow(list, items, added)
	default:
		if len(added) == 0 && !slices.Contains(drop, false) {
			e.Insert(e.beforeValue(key, list), " []")
		}
		last, dash := items[len(items)-1].start, "- "
		if !e.endsLine(last + 1) {
			dash = e.Text[last:e.skip(last+1, blanks)]
		}
		e.editBlock(items, dash, added)
	}
}

// editBlock edits items that stand on lines of their own. An item takes the comments on its lines
// with it, and leaves those above and below.
func (e *Editor) editBlock(items []item, dash string, added []string) {
	afterDash := !e.startsLine(items[0].start) // the first pair of a list's entry
	for i, it := range items {
		switch {
		case !it.drop:
			afterDash = false
		case afterDash && i+1 == len(items) && len(added) > 0:
			e.Splice(it.start, it.end, added[0])
			added = added[1:]
		case afterDash: // what follows moves up to the dash
			next := e.skip(e.nextLine(it.end), space)
			e.Cut(it.start, next)
			afterDash = i+1 < len(items) && items[i+1].start == next
		default:
			e.Cut(e.lineStart(it.start), e.nextLine(it.end))
		}
	}
	last := items[len(items)-1]
	e.insertLines(last.end, e.indent(last.start), dash, added)
}

// insertLines puts items under the line of an offset.
func (e *Editor) insertLines(at int, indent, dash string, items []string) {
	at = e.nextLine(at)
	for _, text := range items {
		e.Insert(at, indent+dash+strings.ReplaceAll(text, "\n", "\n"+indent+strings.Repeat(" ", len(dash)))+"\n")
	}
}

// editFlow edits items between brackets. There is a comma after the last only if there was before.
func (e *Editor) editFlow(n *yaml.Node, items []item, added []string) {
	if len(items) == 0 {
		e.Insert(e.content(n)+1, strings.Join(added, ", "))
		return
	}
	kept := len(items) - 1 // the last item that stays
	for kept >= 0 && items[kept].drop {
		kept--
	}
	for i, it := range items {
		if it.drop {
			e.cutFlowItem(it, i > kept && kept >= 0)
		}
	}
	last := items[len(items)-1]
	trailing, end := "", last.end
	if comma := e.comma(end); comma >= 0 {
		trailing, end = ",", comma+1
	}
	if kept >= 0 {
		switch comma, needed := e.comma(items[kept].end), len(added) > 0 || trailing != ""; {
		case comma < 0 && needed:
			e.Insert(items[kept].end, ",")
		case comma >= 0 && !needed:
			e.Cut(comma, comma+1)
		}
	}
	switch {
	case len(added) == 0:
	case e.startsLine(last.start) && e.endsLine(end):
		e.insertLines(end, e.indent(last.start), "", []string{strings.Join(added, ",\n") + trailing})
	case kept >= 0:
		e.Insert(end, " "+strings.Join(added, ", ")+trailing)
	default:
		e.Insert(end, strings.Join(added, ", ")+trailing)
	}
}

// cutFlowItem removes an item with its comma, and with its lines or the blanks on one side of it.
func (e *Editor) cutFlowItem(it item, blanksBefore bool) {
	if comma := e.comma(it.end); comma == e.skip(it.end, blanks) {
		it.end = comma + 1
	} else if comma >= 0 {
		e.Cut(comma, comma+1)
	}
	switch first, last := e.startsLine(it.start), e.endsLine(it.end); {
	case first && last:
		e.Cut(e.lineStart(it.start), e.nextLine(it.end))
	case !first && (last || blanksBefore):
		e.Cut(e.skipBack(it.start), it.end)
	default:
		e.Cut(it.start, e.skip(it.end, blanks))
	}
}
