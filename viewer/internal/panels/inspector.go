package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// inspector explains the tick on show: first in a player's words, and then in the solver's.
type inspector struct{}

func (inspector) declare(p *pass, area draw.Rect) {
	if p.Timeline().Len() == 0 && p.Timeline().Match() == nil {
		p.ui.Column("welcome", area, func() { welcome(p) })
		return
	}
	now, row := p.Moment(), bar(cutTop(&area, headingHeight), 10)
	box := ui.CutRight(&row, theme.Plain.Width(p.Say("raw"))+23)
	p.checkbox("raw", box, "raw", p.Raw, model.ToggleRaw)
	p.ui.Tip(box, p.tip("Numbers as raw values, in 1/1024ths", "N"))
	if p.Timeline().Match() != nil {
		unitPage(p, row, area, &now)
		return
	}
	headline(p, row, &now)
	p.ui.Column("inspector", area, func() { tickFacts(p, &now) })
}

func leadOf(p *pass, now *model.Moment) explain.Headline {
	return explain.HeadlineOf(p.Lang, now.Stage.Level, now.Stage.World, now.Tick.Before, &now.Tick.Report)
}

// headline names the tick, and badges it with the worst thing that happened.
func headline(p *pass, row draw.Rect, now *model.Moment) {
	tickTitle(p, &row)
	if now.Tick == nil {
		return
	}
	switch lead := leadOf(p, now); {
	case lead.Severe:
		p.chip(&row, p.Say(lead.Badge), theme.Bad)
	case now.Tick.Stale:
		p.chip(&row, p.Say("idle"), theme.Outcome(physics.Idle))
	case lead.Badge == "blocked":
		p.chip(&row, p.Say(lead.Badge), theme.Warning)
	default:
		p.chip(&row, p.Say(lead.Badge), theme.Outcome(now.Outcome))
	}
}

func tickFacts(p *pass, now *model.Moment) {
	tick, numbers := now.Tick, numberStyle{p.Raw}
	if tick == nil {
		p.ui.Paragraph(noMoveSentence(p), theme.Large, theme.Text)
		p.fact(text.Phrase("position"), numbers.vector(p.Timeline().Body().Position), theme.Muted)
		return
	}
	p.ui.Paragraph(leadSentence(p, now), theme.Large, theme.Text)
	station(p)
	comparison(p, now)
	solverFacts(p, now)
}

// leadSentence says in a player's words what became of the move.
func leadSentence(p *pass, now *model.Moment) string {
	lead := leadOf(p, now).Sentence.In(p.Lang)
	if now.Tick.Stale {
		return p.Say("Last contact, tick {1}: {2}", p.TickNumber(now.Of), lead)
	}
	return lead
}

func solverFacts(p *pass, now *model.Moment) {
	tick, numbers := now.Tick, numberStyle{p.Raw}
	p.subheading("Why")
	for _, note := range notes(p, now) {
		p.ui.Entry("", ui.Entry{Title: note.Title, Text: note.Text, Color: noteColor(note)})
	}
	p.ui.Paragraph(explain.Tick(p.Lang, now.Stage.Level, tick.Before, &tick.Report), theme.Small, theme.Muted)
	for i := range tick.Contacts[:min(len(tick.Contacts), scene.MaxContacts)] {
		contactFacts(p, now, i)
	}
	p.more(len(tick.Contacts) - scene.MaxContacts)
	if len(tick.Contacts) > 1 {
		color := tick.ConeColor()
		p.subheading("Cone")
		p.fact(text.Phrase("centre normal"), numbers.vector(tick.Cone.Center), color)
		p.fact(text.Phrase("half angle"), numbers.angle(tick.Cone.HalfAngle), color)
		p.fact(text.Phrase("reversed input"), p.Say("{1} off centre", numbers.angle(tick.Cone.Angle)), theme.Input)
	}
	moveFacts(p, tick)
}

func contactFacts(p *pass, now *model.Moment, i int) {
	u, tick, numbers := p.ui, now.Tick, numberStyle{p.Raw}
	contact, touched, level := tick.Contacts[i], tick.Touched[i], now.Stage.Level
	u.Row(4)
	whole := u.Row(24)
	row := whole
	theme.Badge(p.list, ui.CutLeft(&row, 2*theme.BadgeRadius).Center(), strconv.Itoa(i+1), theme.Normal)
	if name, index := level.Colliders[contact.Collider].Name, "#"+strconv.Itoa(touched.Collider); name != "" && name != index && touched.Unit == "" { // names need not be unique
		row.Max.X -= p.list.TextRight(row, index, theme.Small, theme.Faint) + 6
	}
	if i == tick.Corrector && len(tick.Contacts) > 1 {
		row.Max.X -= p.list.TextRight(row, p.Say("corrects the direction"), theme.Small, theme.Direction) + 6
	}
	u.Label(row, explain.Collider(p.Lang, level, contact.Collider), theme.Strong, theme.Text)
	p.fact(text.Phrase("normal"), numbers.vector(contact.Normal), theme.Normal)
	if tick.Before.Solver == physics.Swept {
		p.fact(text.Phrase("touches at"), numbers.vector(contact.Point), theme.Normal)
	} else {
		p.fact(text.Phrase("borderAdjust"), numbers.vector(contact.BorderAdjust), theme.Adjust)
		p.fact(text.Phrase("depth"), numbers.number(contact.Depth), theme.Muted)
	}
	if !now.OnMap { // the collider may not be on show
		return
	}
	whole.Max.Y = u.Row(0).Min.Y
	whole = whole.Inset(-3)
	if u.Hovered(whole) {
		p.list.Rect(whole, 4, theme.Fade(theme.Normal, 0.07))
		p.lit = touched.Collider
	}
	show := model.Inspect(touched.Collider)
	if touched.Unit != "" {
		show = model.SelectUnit(touched.Unit)
	}
	p.on(u.Clicked(numbered("contact", i), whole), show)
}

func moveFacts(p *pass, tick *scene.Tick) {
	numbers := numberStyle{p.Raw}
	p.subheading("Move")
	p.fact(text.Phrase("input"), numbers.vector(tick.Input), theme.Input)
	p.fact(text.Phrase("from"), numbers.vector(tick.Start), theme.Muted)
	p.fact(text.Phrase("predicted"), numbers.vector(tick.Predicted), theme.Predicted)
	for i, end := range tick.LegEnds() {
		p.fact(text.Msg("{1} to", tick.LegName(p.Lang, i)), numbers.vector(end), theme.Direction)
	}
	p.fact(text.Phrase("adjust"), numbers.vector(tick.Adjust), theme.Sum)
	p.fact(text.Phrase("corrected"), numbers.vector(tick.Dir), theme.Direction)
	p.fact(text.Phrase("position"), numbers.vector(tick.Position), theme.Muted)
}
