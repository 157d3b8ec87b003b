// Package panels holds the parts of the window, a type for each. A panel keeps only what no one else
// needs, such as what it has folded away. It reads the model's state, and asks for changes by commands.
package panels

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// Panel is one part of the window.
type Panel interface {
	declare(*pass)
}

// Set is all the panels of a window, or those of a picture of the view alone.
type Set struct {
	ui      *ui.UI
	canvas  canvas
	panels  []Panel // from the back to the front
	dialogs dialogs
}

// New returns the panels.
func New(viewOnly bool, clipboard host.Clipboard) *Set {
	s := &Set{ui: ui.New()}
	s.ui.Clipboard = clipboard
	if viewOnly {
		s.panels = []Panel{floating{&s.canvas}, legend{}, caption{}, messages{}}
	} else {
		s.panels = []Panel{floating{&s.canvas}, legend{}, new(lists), &details{canvas: &s.canvas}, toolbar{}, new(timelineBar), messages{}}
	}
	return s
}

// Handle offers an event to the panels, and returns the commands that it stands for. What they draw
// meanwhile goes to scratch.
func (s *Set) Handle(state *model.State, e host.Event, scratch *draw.List) []model.Command {
	p := s.declare(state, &e, scratch)
	switch {
	case state.HasDialog():
		if e.Kind == host.KeyDown && !e.Repeat && (!p.used || e.Key == "Escape") {
			s.dialogs.key(p, e.Key)
		}
	case !p.used:
		p.commands = append(p.commands, s.Route(state, e)...)
	}
	return p.commands
}

// Route returns the commands for an event that belongs to the keys or to the view.
func (s *Set) Route(state *model.State, e host.Event) []model.Command {
	switch e.Kind {
	case host.KeyDown:
		return []model.Command{model.KeyDown(e)}
	case host.PointerDown, host.PointerMove, host.PointerUp, host.Wheel:
		return []model.Command{model.Pointer(e, func(at draw.Point) int { return s.canvas.findingAt(state, at) })}
	}
	return nil
}

// Paint draws the window. It changes nothing.
func (s *Set) Paint(state *model.State, list *draw.List) {
	list.Reset(state.Layout.Size, state.Layout.Scale, theme.Ground)
	p := &pass{State: state, ui: s.ui, list: list, painting: true, scene: sceneOf(state)}
	s.canvas.paint(p)
	s.run(p, nil)
}

// Typing reports whether a field has the keyboard.
func (s *Set) Typing() bool { return s.ui.Typing() }

// Caret returns the place of the caret, if a field has the keyboard.
func (s *Set) Caret() (draw.Rect, bool) { return s.ui.Caret() }

// Place returns the visible part of a widget.
func (s *Set) Place(id ui.ID) (draw.Rect, bool) { return s.ui.Place(id) }

func (s *Set) declare(state *model.State, e *host.Event, scratch *draw.List) *pass {
	scratch.Reset(state.Layout.Size, state.Layout.Scale, theme.Ground)
	p := &pass{State: state, ui: s.ui, list: scratch, mods: e.Mods, lit: -1}
	s.run(p, e)
	if s.ui.Rejected != nil {
		p.do(model.Fail(s.ui.Rejected))
	}
	if p.lit != state.Lit {
		p.do(model.Light(p.lit))
	}
	return p
}

func (s *Set) run(p *pass, e *host.Event) {
	s.ui.Begin(p.list, e)
	s.ui.Inert = p.HasDialog()
	for _, panel := range s.panels {
		panel.declare(p)
	}
	s.ui.Inert = false
	s.dialogs.declare(p)
	p.used = s.ui.End()
}

// pass is one run over the panels, for an event or for painting: the state that they read, the
// widgets that they use, and the commands that they return.
type pass struct {
	*model.State
	ui       *ui.UI
	list     *draw.List
	mods     host.Mods
	scene    *scene.State // what the view and the lens show; nil unless painting
	painting bool         // there is no event, so no panel may change what it keeps

	commands []model.Command
	lit      int // the collider whose entry is under the pointer, or -1
	used     bool
}

func (p *pass) do(command model.Command) { p.commands = append(p.commands, command) }

// on returns a command if a widget has fired.
func (p *pass) on(fired bool, command model.Command) {
	if fired {
		p.do(command)
	}
}

// changed reports, once, that a number of the state differs from the one that a panel has seen.
func (p *pass) changed(seen *int, count int) bool {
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

func (p *pass) buttonLeft(row *draw.Rect, id ui.ID, b ui.Button, command model.Command) {
	p.on(p.ui.Button(id, ui.CutLeft(row, b.Width()), b), command)
}

func (p *pass) buttonRight(row *draw.Rect, id ui.ID, b ui.Button, command model.Command) {
	p.on(p.ui.Button(id, ui.CutRight(row, b.Width()), b), command)
}

func (p *pass) checkbox(id ui.ID, r draw.Rect, label text.Phrase, on bool, toggle model.Command) {
	p.on(p.ui.Checkbox(id, r, p.Say(label), &on), toggle)
}

func (p *pass) dropdown(id ui.ID, r draw.Rect, options []string, chosen int, pick func(int) model.Command) {
	if p.ui.Dropdown(id, r, options, &chosen) {
		p.do(pick(chosen))
	}
}

func (p *pass) sayAll(phrases ...text.Phrase) (words []string) {
	for _, phrase := range phrases {
		words = append(words, p.Say(phrase))
	}
	return words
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
		p.list.TextCenter(r, word, theme.Tag, theme.Ground)
	}
}

func keycapWidth(keys string) float64 { return max(theme.Tag.Width(keys)+12, 19) }

func (p *pass) keycap(cell draw.Rect, keys string) {
	r := draw.XYWH(cell.Min.X, cell.Center().Y-9, cell.W(), 18)
	p.list.Rect(r, 4, theme.Hover)
	p.list.TextCenter(r, keys, theme.Tag, theme.Text)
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
		lines := theme.Digits.Wrap(value, row.W())
		p.ui.Label(row, lines[0], theme.Digits, theme.Text)
		value, row = strings.Join(lines[1:], " "), draw.XYWH(row.Min.X, p.ui.Row(18).Min.Y, row.W(), 18)
	}
	p.ui.Label(row, value, theme.Digits, theme.Text)
}

func numbered(id ui.ID, n int) ui.ID { return id + "." + ui.ID(strconv.Itoa(n)) }

// named returns an id that is the same in every language.
func named(id ui.ID, label text.Phrase) ui.ID { return id + "." + ui.ID(label.In(text.English)) }

// numberStyle writes values in units, or raw as a log has them. The scale is zero for our own 1/1024ths.
type numberStyle struct {
	raw   bool
	scale replay.Scale
}

func (s numberStyle) number(n fixmath.Num) string {
	switch {
	case s.raw:
		return strconv.FormatInt(int64(n), 10)
	case s.scale != 0:
		return s.scale.Format(n)
	}
	return n.String()
}

func (s numberStyle) vector(v fixmath.Vec) string {
	switch {
	case s.raw:
		return "[" + s.number(v.X) + ", " + s.number(v.Y) + ", " + s.number(v.Z) + "]"
	case v.Y != 0:
		return "(" + s.number(v.X) + ", " + s.number(v.Y) + ", " + s.number(v.Z) + ")"
	}
	return "(" + s.number(v.X) + ", " + s.number(v.Z) + ")"
}

// json writes a value of a log. With a scale, its integers are raw values.
func (s numberStyle) json(value string) string {
	if s.raw {
		return value
	}
	return s.scale.InUnits(value)
}

// brief is vector for a narrow column, with at most four places.
func (s numberStyle) brief(v fixmath.Vec) string {
	if s.raw {
		return s.vector(v)
	}
	return s.scale.Vec(v).String()
}

func (s numberStyle) angle(angle fixmath.Angle) string {
	if s.raw {
		return strconv.Itoa(int(angle))
	}
	return explain.Degrees(angle)
}
