package panels

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// checkPage has the details of a fix, or else of the chosen finding, or else of the picked hero.
type checkPage struct {
	why    string // what has been typed as the reason to accept a finding
	whyFor *session.Chosen
}

func (c *checkPage) declare(p *pass, area draw.Rect) {
	if p.Fix() != nil {
		fixPage{}.declare(p, area)
	} else if chosen := p.Checks().Chosen(); chosen != nil {
		c.finding(p, area, chosen)
	} else {
		p.ui.Column("hero", area, func() { heroDetails(p, p.Checks().Picked()) })
	}
}

func (c *checkPage) finding(p *pass, area draw.Rect, chosen *session.Chosen) {
	color, state := p.ChosenState()
	row := bar(cutTop(&area, headingHeight), 10)
	p.buttonRight(&row, "fix", ui.Button{Label: p.Say("Fix"), Tip: p.Say("Look for a small change that mends this. It is shown before it is made."), On: true, Disabled: !p.CanFix()}, desk.SeekFix(true))
	p.buttonRight(&row, "watch", ui.Button{Label: p.Say("Watch")}, desk.PlayFinding(0))
	if chosen.Number > 0 {
		pen.Tag(p.list, ui.CutLeft(&row, 20).Center(), strconv.Itoa(chosen.Number), color)
	}
	p.ui.Label(row, explain.Kind(p.Lang, chosen.Kind), theme.Heading, color)

	row = bar(cutTop(&area, 34), 6)
	accepted, why := p.Accepted(chosen.Finding), ""
	if c.whyFor == chosen {
		why = c.why
	}
	button := ui.Button{Label: p.Say("Accept"), Tip: p.Say("Say in the project file that this is meant, so that it no longer fails a check. Click again to take that back."), On: accepted != nil}
	if p.ui.Button("accept", ui.CutLeft(&row, button.Width()), button) {
		if accepted != nil {
			p.do(func(d *desk.Desk) { d.Try(d.Session.Checker.Unaccept(chosen.Finding)) })
		} else {
			p.do(func(d *desk.Desk) { d.Try(d.Session.Checker.Accept(chosen.Finding, why)) })
		}
	}
	if accepted != nil {
		p.ui.Label(row, accepted.Why, theme.Small, theme.Muted)
	} else if p.ui.SearchField("accept.why", row, &why, p.Say("why it is meant")) {
		c.why, c.whyFor = why, chosen
	}

	p.ui.Column("finding", area, func() {
		if state != "" {
			p.ui.Paragraph(p.Say(state), theme.Strong, color)
		}
		p.ui.Paragraph(explain.Finding(p.Lang, chosen.Trial.Stage.Level, chosen.Finding), theme.Large, theme.Text)
		p.ui.Entry("", ui.Entry{Title: p.Say("What helps"), Text: advice(p, chosen), Color: theme.Accent})
		if now := p.Moment(); now.Tick != nil {
			headline(p, p.ui.Row(32), &now)
			tickFacts(p, &now)
		}
	})
}

func advice(p *pass, chosen *session.Chosen) string {
	advice := explain.Advice(p.Lang, chosen.Trial.Stage.Level, chosen.Finding)
	if chosen.Kind == check.Escape {
		if scene := p.Scene(); scene != nil {
			advice = scene.Coverage.EscapeAdvice(p.Lang, advice)
		}
		advice += " " + p.Say("Tick “{1}” if the level is meant to be open.", p.Say("no outer walls"))
	}
	return advice
}

// chosenAdvice keeps the advice for the chosen finding in sight while it is followed, and reports
// whether there is any.
func chosenAdvice(p *pass) bool {
	chosen := p.Checks().Chosen()
	if chosen == nil {
		return false
	}
	color, state := p.ChosenState()
	what := explain.Finding(p.Lang, chosen.Trial.Stage.Level, chosen.Finding)
	entry := ui.Entry{Title: explain.Kind(p.Lang, chosen.Kind), Text: what + "\n" + advice(p, chosen), Color: color}
	if chosen.Number > 0 {
		entry.Number = strconv.Itoa(chosen.Number)
	}
	if state != "" {
		entry.Title += " · " + p.Say(state)
	}
	p.ui.Entry("", entry)
	return true
}

func heroDetails(p *pass, hero *session.Hero) {
	u, typed := p.ui, hero.Hero
	sayIfMuchLeftOut(p)
	u.TextField("hero.name", fieldRow(p, "hero", 1)[0], &typed.Name)
	u.NumberField("hero.radius", fieldRow(p, "radius", 2)[0], &typed.Radius)
	cells := fieldRow(p, "top speed", 2)
	u.NumberField("hero.speed", cells[0], &typed.Speed)
	u.Tip(cells[0], p.Say("The highest speed that it can have, buffs included"))
	p.on(typed != hero.Hero, func(d *desk.Desk) { d.Try(d.Session.Checker.SetHero(typed)) })
	p.on(u.Button("hero.remove", cells[1], ui.Button{Label: p.Say("Remove"), Disabled: !hero.Rostered && !hero.Tuned}), func(d *desk.Desk) { d.Session.Checker.RemoveHero() })
	u.Row(4)
	if hero.Problem != nil {
		u.Paragraph(p.Lang.Error(hero.Problem), theme.Small, theme.Bad)
	}
	verdictDetails(p, hero)
	u.Paragraph(p.Say("Safe means that no way of steering, at this speed or a lower one, takes the hero's centre into a collider. Dashes, blinks and negative speeds are not covered, nor is input that is not of length 1."), theme.Small, theme.Muted)
	if path := p.ProjectPath(); path != "" {
		u.Paragraph(p.Say("The heroes are kept in {1}", path), theme.Small, theme.Faint)
	}
}

func verdictDetails(p *pass, hero *session.Hero) {
	words, color, _ := shortVerdict(p, hero)
	outcome := hero.Outcome
	if outcome == nil || outcome.Arriving {
		p.ui.Paragraph(words, theme.Strong, color)
		return
	}
	body := outcome.Player
	lines := []string{p.Say("Radius {1}, speed {2}: {3}.", body.Radius, body.Speed, explain.Verdict(p.Lang, outcome.Result))}
	add := func(applies bool, line text.Phrase) {
		if applies {
			lines = append(lines, p.Say(line))
		}
	}
	if scene := p.Scene(); scene != nil && outcome.Verdict != check.NoVerdict {
		lines = append(lines, scene.Coverage.Scope().In(p.Lang))
	}
	add(!p.Current(hero), "That was before the last change.")
	add(body.Solver == physics.Swept, "Swept solver in use. A PEPhysx game runs the classic one.")
	add(outcome.Buried, "The body starts inside a collider, so nothing was searched.")
	add(!outcome.Buried && !outcome.WholeFloor, "The search did not get to all of the floor.")
	add(len(outcome.Findings) > 0, "Click a finding to watch it.")
	p.ui.Entry("", ui.Entry{Title: words, Text: strings.Join(lines, "\n"), Color: color})
}
