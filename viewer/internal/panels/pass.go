package panels

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// pass is one run over the panels, for an event or for painting: the state that they read, the
// widgets that they use, and the commands that they return.
type pass struct {
	*desk.State
	ui       *ui.UI
	list     *draw.List
	mods     host.Mods
	scene    *scene.State // what the view and the lens show; nil unless painting
	painting bool         // there is no event, so no panel may change what it keeps

	commands []desk.Command
	lit      int // the collider whose entry is under the pointer, or -1
	used     bool
}

func (p *pass) do(command desk.Command) { p.commands = append(p.commands, command) }

// on returns a command if a widget has fired.
func (p *pass) on(fired bool, command desk.Command) {
	if fired {
		p.do(command)
	}
}

// rose reports, once, that a counter of the state has passed the count that a panel has seen.
func (p *pass) rose(seen *int, count int) bool {
	if p.painting || *seen == count {
		return false
	}
	*seen = count
	return true
}

// panel paints the background of r and a line along its top.
func (p *pass) panel(r draw.Rect) {
	p.ui.Cover(r)
	p.list.Rect(r, 0, theme.Panel)
	p.rule(r)
}

// bar returns a row for controls inside r, at a distance from its top.
func bar(r draw.Rect, down float64) draw.Rect {
	return draw.XYWH(r.Min.X+ui.Padding, r.Min.Y+down, r.W()-2*ui.Padding, ui.RowHeight)
}

func (p *pass) buttonLeft(row *draw.Rect, id ui.ID, b ui.Button, command desk.Command) {
	p.on(p.ui.Button(id, ui.CutLeft(row, b.Width()), b), command)
}

func (p *pass) buttonRight(row *draw.Rect, id ui.ID, b ui.Button, command desk.Command) {
	p.on(p.ui.Button(id, ui.CutRight(row, b.Width()), b), command)
}

func (p *pass) checkbox(id ui.ID, r draw.Rect, label text.Phrase, on bool, toggle desk.Command) {
	p.on(p.ui.Checkbox(id, r, p.Say(label), &on), toggle)
}

func (p *pass) dropdown(id ui.ID, r draw.Rect, options []string, chosen int, pick func(int) desk.Command) {
	if p.ui.Dropdown(id, r, options, &chosen) {
		p.do(pick(chosen))
	}
}

// tip returns a button's explanation with its key.
func (p *pass) tip(help text.Phrase, key host.Key) string {
	return p.Say("{1} ({2})", p.Say(help), p.KeyLabel(key))
}

// chip takes room from a row for a word on a coloured ground.
func (p *pass) chip(row *draw.Rect, word string, c draw.Color) {
	word = strings.ToUpper(word)
	if width := theme.Tag.Width(word) + 14; width <= row.W() {
		r := ui.CutLeft(row, width)
		r = draw.XYWH(r.Min.X, r.Center().Y-9, width, 19)
		p.list.Rect(r, 4, c)
		pen.Center(p.list, r, word, theme.Tag, theme.Ground)
	}
}

func keycapWidth(keys string) float64 { return max(theme.Tag.Width(keys)+12, 19) }

func (p *pass) keycap(cell draw.Rect, keys string) {
	r := draw.XYWH(cell.Min.X, cell.Center().Y-9, cell.W(), 18)
	p.list.Rect(r, 4, theme.Hover)
	pen.Center(p.list, r, keys, theme.Tag, theme.Text)
}

func (p *pass) subheading(title text.Phrase) {
	p.ui.Row(6)
	p.ui.Label(p.ui.Row(22), p.Say(title), theme.Strong, theme.Text)
}

// more says how many entries a list leaves out, if any.
func (p *pass) more(count int) {
	if count > 0 {
		p.ui.Paragraph(p.Say("… and {1} more", count), theme.Small, theme.Muted)
	}
}

const factNameWidth = 94

// fact is a row with a name, in its overlay's colour, and a value.
func (p *pass) fact(name text.Arg, value string, c draw.Color) {
	row := p.ui.Row(18)
	p.ui.Label(ui.CutLeft(&row, factNameWidth), name.In(p.Lang), theme.Small, c)
	for theme.Digits.Width(value) > row.W() { // numbers are never cut off
		lines := pen.Wrap(value, theme.Digits, row.W())
		p.ui.Label(row, lines[0], theme.Digits, theme.Text)
		value, row = strings.Join(lines[1:], " "), draw.XYWH(row.Min.X, p.ui.Row(18).Min.Y, row.W(), 18)
	}
	p.ui.Label(row, value, theme.Digits, theme.Text)
}

func numbered(id ui.ID, n int) ui.ID { return id + "." + ui.ID(strconv.Itoa(n)) }

// named returns an id that is the same in every language.
func named(id ui.ID, label text.Phrase) ui.ID { return id + "." + ui.ID(label.In(text.English)) }

// numberStyle writes values as decimals, or raw as a replay has them.
type numberStyle struct{ raw bool }

func (s numberStyle) number(n fixmath.Num) string {
	if s.raw {
		return strconv.FormatInt(int64(n), 10)
	}
	return n.String()
}

func (s numberStyle) vector(v fixmath.Vec) string {
	if s.raw {
		return "[" + s.number(v.X) + ", " + s.number(v.Y) + ", " + s.number(v.Z) + "]"
	}
	return v.String()
}

func (s numberStyle) angle(angle fixmath.Angle) string {
	if s.raw {
		return strconv.Itoa(int(angle))
	}
	return explain.Degrees(angle)
}
