package panels

import (
	"strings"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// caption stands in for the inspector in a picture of the view alone. Users pin such pictures in
// their tests, so its words and places must not change.
type caption struct{}

func (caption) declare(p *pass) {
	now := p.Moment()
	p.list.Rect(p.Layout.Top, 0, theme.Panel)
	row := bar(p.Layout.Top, 5)
	tickTitle(p, &row)
	if now.Tick != nil {
		p.chip(&row, explain.Outcome(p.Lang, now.Outcome), theme.Outcome(now.Outcome))
	}
	words := sentence(p, &now)
	if match := p.Timeline().Scene(); match != nil {
		p.ui.Label(ui.CutLeft(&row, min(theme.Strong.Width(match.Name), row.W()/2)), match.Name, theme.Strong, theme.Text)
		if events := unitEvents(p); len(events) > 0 {
			p.chip(&row, events[0].Title, events[0].Color)
			words = events[0].Text
		}
	}
	for _, note := range notes(p, &now) {
		p.chip(&row, note.Title, noteColor(note))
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

// sentence says in the solver's terms why the body moved as it did.
func sentence(p *pass, now *model.Moment) string {
	if now.Tick == nil && p.Timeline().Scene() != nil {
		return stillness(p)
	}
	if now.Tick == nil {
		return p.Say("Walk with {1} or the arrow keys. Each tick is explained here.", p.WalkLabel())
	}
	sentence := explain.Tick(p.Lang, now.Stage.Level, now.Tick.Before, &now.Tick.Report)
	if now.Tick.Stale {
		return p.Say("Last contact, tick {1}: {2}", p.TickNumber(now.Of), sentence)
	}
	return sentence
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
