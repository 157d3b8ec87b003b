package panels

import (
	"strings"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// caption stands in for the inspector in a picture of the view alone, with the same badge and the same sentences.
type caption struct{}

func (caption) declare(p *pass) {
	now := p.Moment()
	p.list.Rect(p.Layout.Top, 0, theme.Panel)
	row, words := bar(p.Layout.Top, 5), noMoveSentence(p)
	if now.Tick != nil {
		words = p.Say("{1} {2}", leadSentence(p, &now), explain.Tick(p.Lang, now.Stage.Level, now.Tick.Before, &now.Tick.Report))
	}
	var events []unitEvent
	if match := p.Timeline().Scene(); match != nil {
		row.Max.X -= p.list.TextRight(row, theme.Strong.Fit(match.Name, row.W()/3), theme.Strong, theme.Text) + 6
		events = unitEvents(p)
	}
	if len(events) > 0 && (now.Tick == nil || !leadOf(p, &now).Severe) {
		tickTitle(p, &row)
		p.chip(&row, events[0].Title, events[0].Color)
		words = events[0].Text
	} else {
		headline(p, row, &now)
	}
	room := bar(p.Layout.Top, 30)
	lines := theme.Plain.Wrap(words, room.W())
	if len(lines) > 2 {
		lines = []string{lines[0], strings.Join(lines[1:], " ")}
	}
	for i, line := range lines {
		p.ui.Label(draw.XYWH(room.Min.X, room.Min.Y+float64(i)*17, room.W(), 18), line, theme.Plain, theme.Text)
	}
}

func tickTitle(p *pass, row *draw.Rect) {
	title := p.Say("Start")
	if p.Timeline().Cursor() > 0 {
		title = p.Say("Tick {1}", p.TickNumber(p.Timeline().Cursor()))
	}
	p.ui.Label(ui.CutLeft(row, theme.Heading.Width(title)+3), title, theme.Heading, theme.Text)
}

// noMoveSentence stands where there is no move to explain.
func noMoveSentence(p *pass) string {
	if p.Timeline().Scene() != nil {
		return stillness(p)
	}
	return p.Say("Walk with {1} or the arrow keys. Each tick is explained here.", p.WalkLabel())
}

func notes(p *pass, now *model.Moment) []explain.Note {
	if now.Tick == nil {
		return nil
	}
	return explain.Notes(p.Lang, now.Stage.Level, now.Stage.World, now.Tick.Before, &now.Tick.Report)
}

func noteColor(note explain.Note) draw.Color {
	if note.Severe {
		return theme.Bad
	}
	return theme.Warning
}
