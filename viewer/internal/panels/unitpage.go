package panels

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// unitPage is the inspector in a match: what befell the selected unit on this tick, its state, and its move.
func unitPage(p *pass, heading, area draw.Rect, now *model.Moment) {
	const most = 12
	match, events := p.Timeline().Scene(), unitEvents(p)
	if len(events) > 0 && events[0].Color == theme.Bad && (now.Tick == nil || !leadOf(p, now).Severe) {
		tickTitle(p, &heading)
		p.chip(&heading, events[0].badge, theme.Bad)
	} else {
		headline(p, heading, now)
	}
	p.ui.Column("inspector", area, func() {
		unitTitle(p, match)
		diverges := firstDivergence(p)
		for _, event := range events[:min(len(events), most)] {
			p.ui.Entry("", event.Entry)
		}
		p.more(len(events) - most)
		switch leaps := match.Selected != nil && match.Selected.Mark&timeline.Jumped != 0; {
		case leaps && len(events) > 0 && now.Outcome == physics.Idle: // it is not standing still
		case now.Tick != nil:
			p.ui.Paragraph(leadSentence(p, now), theme.Large, theme.Text)
		default:
			p.ui.Paragraph(stillness(p), theme.Large, theme.Muted)
		}
		moveDifferences(p, match)
		if !diverges {
			twinTable(p, match)
		}
		if u := match.Selected; u != nil {
			p.subheading("State")
			stateFacts(p, &u.State, u.Mark&timeline.Spawned != 0)
			bodyFacts(p, u)
		}
		if now.Tick != nil {
			solverFacts(p, now)
		}
		if len(match.State.Now) > 0 {
			p.subheading("State of the match")
			stateFacts(p, &match.State, p.Timeline().Cursor() == 1)
		}
	})
}

func unitTitle(p *pass, match *timeline.Scene) {
	if match.Name == "" {
		return
	}
	row := p.ui.Row(24)
	if u := match.Selected; u != nil {
		look, about := teamsOf(match).look(u.Team), u.Team
		if u.Solid {
			about = strings.TrimPrefix(about+" · "+p.Say("solid"), " · ")
		}
		look.Paint(p.list, ui.CutLeft(&row, 10).Center(), 4.5)
		row.Max.X -= p.list.TextRight(row, theme.Small.Fit(about, row.W()/2), theme.Small, look.Color) + 6
	}
	p.ui.Label(row, match.Name, theme.Strong, theme.Text)
}

// stillness says why the selected unit has no move to explain.
func stillness(p *pass) string {
	switch match := p.Timeline().Scene(); {
	case match.Name == "":
		return p.Say("No unit is there at this tick.")
	case match.Selected == nil:
		return p.Say("This unit is not there at this tick.")
	}
	return p.Say("The unit makes no move on this tick.")
}

// unitEvent is something other than a move that befell the selected unit.
type unitEvent struct {
	ui.Entry
	badge string // of a severe one
}

// unitEvents returns those of the tick on show, the severe ones first.
func unitEvents(p *pass) (events []unitEvent) {
	line := p.Timeline()
	match := line.Scene()
	add := func(title, words string, c draw.Color, badge text.Phrase) {
		events = append(events, unitEvent{ui.Entry{Title: title, Text: words, Color: c}, p.Say(badge)})
	}
	if u := match.Selected; u != nil && u.Gone {
		add(p.Say("death"), p.Say("It is removed from the match."), theme.Muted, "")
	} else if u != nil && u.Mark&timeline.Spawned != 0 {
		add(p.Say("spawn"), p.Say("It appears at {1}.", u.From), theme.Good, "")
	}
	for _, leap := range line.Match().Leaps(line.Cursor(), line.Cursor()) {
		if leap.Unit == match.Name {
			words, color, badge := leapWords(p, leap)
			add(leapTitle(p.State, leap), words, color, badge)
		}
	}
	notable, misses := ownTests(match)
	for _, test := range append(notable, misses[:min(len(misses), 1)]...) {
		measured := explain.MeasureHit(&test.Shape, test.Unit.Body)
		words, color := testWords(test, measured)
		add(titled(p.State, test.Name, testVerdict(p.State, measured)), words.In(p.Lang), color, "not the solver's")
	}
	if len(misses) > 1 {
		const listed = 8
		var lines []string
		for _, test := range misses[1:min(len(misses), listed+1)] {
			lines = append(lines, titled(p.State, test.Name, testVerdict(p.State, explain.MeasureHit(&test.Shape, test.Unit.Body))))
		}
		add(p.Say("Wider misses ({1})", len(misses)-1), strings.Join(lines, "\n"), theme.Muted, "")
	}
	if move := match.Move; move != nil && move.Tick == line.Cursor() && len(move.Differences) > 0 {
		add(p.Say("not the solver's"), p.Say("The log has another result than the solver gives. The unit goes on as the log has it."), theme.Bad, "not the solver's")
	}
	for _, change := range match.Switches {
		name := p.Say(text.Quoted, explain.Collider(p.Lang, line.Match().Stage().Level, change.Collider))
		words := p.Say("{1} is switched off.", name)
		if change.Active {
			words = p.Say("{1} is switched on.", name)
		}
		add(p.Say("collider"), words, theme.Warning, "")
	}
	mild := func(e unitEvent) int {
		if e.Color == theme.Bad {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(events, func(a, b unitEvent) int { return mild(a) - mild(b) })
	return events
}

func leapWords(p *pass, leap timeline.Leap) (words string, c draw.Color, badge text.Phrase) {
	distance := topdown.Num(topdown.Point(leap.To.Sub(leap.From)).Len())
	switch {
	case leap.Fate == timeline.Lost:
		return p.Say("It was shown at {1}, and is back near where it began. A skill moves only the shown position; the next move started from the collider, at {2}, and overwrote it. Move the collider too, or make that move idle.", leap.To, leap.From), theme.Bad, "lost"
	case leap.Fate == timeline.InWall:
		wall := p.Say(text.Quoted, explain.Collider(p.Lang, p.Timeline().Match().Stage().Level, leap.Wall))
		return p.Say("It ends at {1}, in {2}. The game tests no wall for a skill.", leap.To, wall), theme.Bad, "In a wall"
	case distance == 0 && leap.To != leap.From:
		return p.Say("The game set its height to {1}.", leap.To.Y), theme.Accent, badge
	}
	return p.Say("The game put it {1} away, at {2}, and tested no wall.", distance, leap.To), theme.Accent, badge
}

func testWords(test *timeline.Test, measured explain.HitTest) (*text.Message, draw.Color) {
	words := measured.Sentence()
	if at := test.Unit.Body.Position; at != test.Unit.Shown {
		words = text.Msg("{1} {2}", words, text.Msg("The test asks its collider, at {1}, and not the place where it is shown.", at))
	}
	switch {
	case !test.Wrong:
		return words, theme.Strike
	case test.Hit:
		return text.Msg("{1} {2}", words, text.Phrase("The log says that it missed.")), theme.Bad
	}
	return text.Msg("{1} {2}", words, text.Phrase("The log says that it hit.")), theme.Bad
}
