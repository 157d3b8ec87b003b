package viewer

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// side is the inspector, over the drawer.
func (a *app) side() {
	side, now := a.layout.side, a.moment()
	a.ui.Cover(side)
	a.list.Rect(side, 0, theme.Panel)

	row, raw := bar(side, 10), a.say(text.Raw)
	box := ui.CutRight(&row, theme.Plain.Width(raw)+23)
	a.ui.Checkbox("raw", box, raw, &a.panels.raw)
	a.ui.Tip(box, a.tip(text.HelpRaw, "N"))
	a.tickHeading(&row, &now)

	drawer := side
	drawer.Min.Y = side.Max.Y - a.drawerHeight()
	a.ui.Column("inspector", draw.Rect{Min: side.Min.Add(draw.Pt(0, 38)), Max: draw.Pt(side.Max.X, drawer.Min.Y)}, func() { a.inspector(&now) })
	a.drawer(drawer)
	a.list.Rect(draw.XYWH(side.Min.X, side.Min.Y, 1, side.H()), 0, theme.Border)
}

func (a *app) tickHeading(row *draw.Rect, now *moment) {
	title := a.say(text.Start)
	if now.tick != nil {
		title = a.say(text.TickNumber, a.tickNumber(a.history.Cursor()))
	}
	a.ui.Label(ui.CutLeft(row, theme.Heading.Width(title)+3), title, theme.Heading, theme.Text)
	if now.tick != nil {
		a.chip(row, explain.Outcome(a.config.Lang, now.report.Outcome), theme.Outcome(now.report.Outcome))
	}
}

// chip takes room from a row for a word on a coloured ground.
func (a *app) chip(row *draw.Rect, word string, c draw.Color) {
	word = strings.ToUpper(word)
	if width := theme.Tag.Width(word) + 14; width <= row.W() {
		r := ui.CutLeft(row, width)
		r = draw.XYWH(r.Min.X, r.Center().Y-9, width, 19)
		a.list.Rect(r, 4, c)
		pen.Center(&a.list, r, word, theme.Tag, theme.Ground)
	}
}

func (a *app) sentence(now *moment) string {
	if now.tick == nil {
		return a.say(text.WhyStart, a.keys.walkLabel())
	}
	sentence := explain.Tick(a.config.Lang, a.plan().Level, now.tick.Before, &now.tick.Report)
	if now.tick.Stale {
		return a.say(text.WhyLast, a.tickNumber(now.of), sentence)
	}
	return sentence
}

func (a *app) notes(tick *scene.Tick) []explain.Note {
	return explain.Notes(a.config.Lang, a.plan().Level, a.plan().World, tick.Before, &tick.Report)
}

func noteColor(note explain.Note) draw.Color {
	if note.Severe {
		return theme.Bad
	}
	return theme.Warning
}

func (a *app) inspector(now *moment) {
	u, tick := a.ui, now.tick
	u.Paragraph(a.sentence(now), theme.Large, theme.Text)
	if tick == nil {
		a.fact(text.Position, a.panels.vector(a.history.Body().Position), theme.Muted)
		return
	}
	for _, note := range a.notes(tick) {
		u.Entry("", ui.Entry{Title: note.Title, Text: note.Text, Color: noteColor(note)})
	}
	a.comparison(now)
	for i, contact := range tick.Contacts[:min(len(tick.Contacts), scene.MaxContacts)] {
		a.contact(tick, i, contact)
	}
	if more := len(tick.Contacts) - scene.MaxContacts; more > 0 {
		u.Paragraph(a.say(text.More, strconv.Itoa(more)), theme.Small, theme.Muted)
	}
	if len(tick.Contacts) > 1 {
		color := tick.ConeColor()
		a.subheading(a.say(text.Cone))
		a.fact(text.CenterNormal, a.panels.vector(tick.Cone.Center), color)
		a.fact(text.HalfAngle, a.panels.angle(tick.Cone.HalfAngle), color)
		a.fact(text.ReversedInput, a.say(text.OffCenter, a.panels.angle(tick.Cone.Angle)), theme.Input)
	}
	a.move(tick)
}

func (a *app) contact(tick *scene.Tick, i int, contact physics.Contact) {
	u := a.ui
	u.Row(4)
	whole := u.Row(24)
	row := whole
	pen.Badge(&a.list, ui.CutLeft(&row, 2*pen.BadgeRadius).Center(), strconv.Itoa(i+1), theme.Normal)
	if a.plan().Level.Colliders[contact.Collider].Name != "" { // names need not be unique
		row.Max.X -= pen.Right(&a.list, row, "#"+strconv.Itoa(contact.Collider), theme.Small, theme.Faint) + 6
	}
	if i == tick.Corrector && len(tick.Contacts) > 1 {
		row.Max.X -= pen.Right(&a.list, row, a.say(text.Corrects), theme.Small, theme.Direction) + 6
	}
	u.Label(row, a.colliderName(contact.Collider), theme.Strong, theme.Text)
	a.fact(text.LayerNormals, a.panels.vector(contact.Normal), theme.Normal)
	if tick.Before.Solver == physics.Swept {
		a.fact(text.Touch, a.panels.vector(contact.Point), theme.Normal)
	} else {
		a.fact(text.LayerAdjusts, a.panels.vector(contact.BorderAdjust), theme.Adjust)
		a.fact(text.Depth, a.panels.number(contact.Depth), theme.Muted)
	}
	whole.Max.Y = u.Row(0).Min.Y
	if whole = whole.Inset(-3); u.Hovered(whole) {
		a.list.Rect(whole, 4, theme.Fade(theme.Normal, 0.07))
		a.panels.lit = contact.Collider + 1
	}
	if u.Clicked(ui.ID("contact."+strconv.Itoa(i)), whole) {
		a.tool.Selected = []int{contact.Collider}
		a.showSelection()
	}
}

func (a *app) move(tick *scene.Tick) {
	a.subheading(a.say(text.Move))
	a.fact(text.LayerInput, a.panels.vector(tick.Input), theme.Input)
	a.fact(text.From, a.panels.vector(tick.Start), theme.Muted)
	a.fact(text.LayerPredicted, a.panels.vector(tick.Predicted), theme.Predicted)
	for i, end := range tick.LegEnds() {
		a.namedFact(a.say(text.To, tick.LegName(a.config.Lang, i)), a.panels.vector(end), theme.Direction)
	}
	a.fact(text.Adjust, a.panels.vector(tick.Adjust), theme.Sum)
	a.fact(text.LayerDirection, a.panels.vector(tick.Dir), theme.Direction)
	a.fact(text.Position, a.panels.vector(tick.Position), theme.Muted)
}

func (a *app) subheading(title string) {
	a.ui.Row(6)
	a.ui.Label(a.ui.Row(22), title, theme.Strong, theme.Text)
}

// fact is a row with a name, in its overlay's colour, and a value.
func (a *app) fact(name text.Phrase, value string, c draw.Color) { a.namedFact(a.say(name), value, c) }

func (a *app) namedFact(name, value string, c draw.Color) {
	row := a.ui.Row(18)
	a.ui.Label(ui.CutLeft(&row, 94), name, theme.Small, c)
	for theme.Digits.Width(value) > row.W() { // numbers are never cut off
		lines := pen.Wrap(value, theme.Digits, row.W())
		a.ui.Label(row, lines[0], theme.Digits, theme.Text)
		value, row = strings.Join(lines[1:], " "), draw.XYWH(row.Min.X, a.ui.Row(18).Min.Y, row.W(), 18)
	}
	a.ui.Label(row, value, theme.Digits, theme.Text)
}
