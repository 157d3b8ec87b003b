package yamledit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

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
		e.cut(e.skipBack(next), e.end(list))
		e.insertLines(e.end(list), e.indent(e.start(key))+"  ", "- ", added)
	case IsFlow(list):
		e.editFlow(list, items, added)
	default:
		if len(added) == 0 && !slices.Contains(drop, false) {
			e.insert(e.beforeValue(key, list), " []")
		}
		last, dash := items[len(items)-1].start, "- "
		if !e.endsLine(last + 1) {
			dash = e.text[last:e.skip(last+1, blanks)]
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
			e.splice(it.start, it.end, added[0])
			added = added[1:]
		case afterDash: // what follows moves up to the dash
			next := e.skip(e.nextLine(it.end), space)
			e.cut(it.start, next)
			afterDash = i+1 < len(items) && items[i+1].start == next
		default:
			e.cut(e.lineStart(it.start), e.nextLine(it.end))
		}
	}
	last := items[len(items)-1]
	e.insertLines(last.end, e.indent(last.start), dash, added)
}

// insertLines puts items under the line of an offset.
func (e *Editor) insertLines(at int, indent, dash string, items []string) {
	at = e.nextLine(at)
	for _, text := range items {
		e.insert(at, indent+dash+strings.ReplaceAll(text, "\n", "\n"+indent+strings.Repeat(" ", len(dash)))+"\n")
	}
}

// editFlow edits items between brackets. There is a comma after the last only if there was before.
func (e *Editor) editFlow(n *yaml.Node, items []item, added []string) {
	if len(items) == 0 {
		e.insert(e.content(n)+1, strings.Join(added, ", "))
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
			e.insert(items[kept].end, ",")
		case comma >= 0 && !needed:
			e.cut(comma, comma+1)
		}
	}
	switch {
	case len(added) == 0:
	case e.startsLine(last.start) && e.endsLine(end):
		e.insertLines(end, e.indent(last.start), "", []string{strings.Join(added, ",\n") + trailing})
	case kept >= 0:
		e.insert(end, " "+strings.Join(added, ", ")+trailing)
	default:
		e.insert(end, strings.Join(added, ", ")+trailing)
	}
}

// cutFlowItem removes an item with its comma, and with its lines or the blanks on one side of it.
func (e *Editor) cutFlowItem(it item, blanksBefore bool) {
	if comma := e.comma(it.end); comma == e.skip(it.end, blanks) {
		it.end = comma + 1
	} else if comma >= 0 {
		e.cut(comma, comma+1)
	}
	switch first, last := e.startsLine(it.start), e.endsLine(it.end); {
	case first && last:
		e.cut(e.lineStart(it.start), e.nextLine(it.end))
	case !first && (last || blanksBefore):
		e.cut(e.skipBack(it.start), it.end)
	default:
		e.cut(it.start, e.skip(it.end, blanks))
	}
}
