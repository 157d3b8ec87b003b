package panels

import (
	"math"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/illustrate"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// findingList is the table of heroes over the findings of the picked one. Each has a fixed place,
// however many there are.
type findingList struct{ revealed int }

const listRowHeight = 23

func (l *findingList) declare(p *pass, area draw.Rect) {
	checks := p.Checks()
	row := bar(cutTop(&area, 38), 8)
	run, command := ui.Button{Label: p.Say("Check level"), Tip: p.tip("Prove the level safe, or find where it breaks", "K"), On: !checks.Asked()}, model.Command(model.ToggleCheck)
	width := run.Width()
	if checks.Running() {
		run, command = ui.Button{Label: p.Say("Stop")}, func(m *model.Model) { m.Session.Checker.StopCheck() }
	}
	p.on(p.ui.Button("run", ui.CutRight(&row, width), run), command)
	p.buttonRight(&row, "hero.add", ui.Button{Icon: ui.Plus, Tip: p.Say("Add a hero")}, model.AddHero)
	p.ui.Label(row, p.Say("Heroes"), theme.Strong, theme.Text)

	heroes := cutTop(&area, listRowHeight*min(max(math.Floor(area.H()/130), 3), 8)+4)
	heroes.Min.X += 6
	p.ui.Rows("heroes", heroes, len(checks.Heroes), listRowHeight, func(i int, r draw.Rect) { heroRow(p, i, r) })

	foot := cutBottom(&area, 38)
	p.rule(area)
	p.rule(foot)
	edges := bar(foot, 6)
	edges.Min.X, edges.Max.X = edges.Min.X-6, edges.Max.X+6
	p.buttonLeft(&edges, "fix.all", ui.Button{Label: p.Say("Fix all"), Tip: p.Say("Look for small changes that make the level safe for every hero. They are shown before they are made.")}, model.SeekFix(false))
	p.buttonLeft(&edges, "report", ui.Button{Label: p.Say("Report"), Tip: p.Say("Save the verdicts and an animation of each finding as one web page")}, func(m *model.Model) { m.Try(m.Session.Checker.SaveReport(illustrate.New)) })
	p.checkbox("edges", edges, "no outer walls", checks.OpenEdges, func(m *model.Model) { m.Session.Checker.AllowEscapes(!checks.OpenEdges) })
	p.ui.Tip(edges, p.Say("Tick this if the level is meant to be open, so that walking out of it is no error."))
	l.findings(p, area)
}

func heroRow(p *pass, i int, r draw.Rect) {
	checks := p.Checks()
	hero := checks.Heroes[i]
	inUse := hero.Outcome != nil || p.Mode == model.Checking || hero.Is(p.Timeline().Body())
	p.on(p.listRow(numbered("hero", i), r, hero == checks.Picked() && inUse), model.PickHero(i))
	p.ui.Tip(r, p.Say("Radius {1}, top speed {2}. Click to see its findings and walk as it.", hero.Radius, hero.Speed))
	if progress, running := checks.Progress(hero); running {
		p.list.Rect(draw.XYWH(r.Min.X+4, r.Max.Y-2, (r.W()-8)*float64(progress)/100, 2), 1, theme.Accent)
	}
	r.Min.X += 8
	words, color, mark := shortVerdict(p, hero)
	cell := ui.CutRight(&r, 122)
	mark(p.list, ui.CutLeft(&cell, 10).Center(), color)
	p.ui.Label(cell, words, theme.Small, color)
	r.Max.X -= p.list.TextRight(r, hero.Speed.String(), theme.Small, theme.Muted) + 5
	p.ui.Label(r, hero.Name, theme.Plain, theme.Text)
}

// shortVerdict returns a hero's verdict in a few words. It is green only for what is proved of the
// level as it is now, and only if no error is left.
func shortVerdict(p *pass, hero *session.Hero) (string, draw.Color, theme.Mark) {
	outcome := hero.Outcome
	_, running := p.Checks().Progress(hero)
	switch {
	case hero.Problem != nil:
		return p.Say("cannot be checked"), theme.Warning, theme.QuestionMark
	case outcome != nil && !p.Current(hero):
		return p.Say("out of date"), theme.Muted, theme.Dots
	case running && (outcome == nil || !outcome.Whole()):
		return p.Say("checking…"), theme.Muted, theme.Dots
	case outcome == nil || outcome.Partial:
		return p.Say("not checked"), theme.Faint, theme.Dots
	}
	switch result := p.Judged(outcome); {
	case result.Breached && result.Bracketed:
		return p.Say("breaks from {1}{#short}", result.BreakingSpeed), theme.Bad, theme.Cross
	case result.Verdict == check.Breaks:
		return p.Say("breaks"), theme.Bad, theme.Cross
	case result.Verdict != check.Safe:
		return p.Say("not proved"), theme.Warning, theme.QuestionMark
	case !result.Passes():
		return p.Say("other errors"), theme.Warning, theme.QuestionMark
	}
	return p.Say("proved safe"), theme.Good, theme.Checkmark
}

// countFindings leaves out those that are accepted.
func countFindings(p *pass, outcome *session.Outcome) (errors, warnings int) {
	for _, f := range outcome.Findings {
		if p.Accepted(f) == nil && f.Kind.IsError() {
			errors++
		} else if p.Accepted(f) == nil {
			warnings++
		}
	}
	return errors, warnings
}

func (l *findingList) findings(p *pass, area draw.Rect) {
	outcome, chosen := p.Checks().Picked().Outcome, 0
	if problem := p.Checks().Picked().Problem; problem != nil {
		p.ui.Column("findings.none", area, func() { p.ui.Paragraph(p.Lang.Error(problem), theme.Small, theme.Bad) })
		return
	}
	if outcome == nil {
		p.ui.Column("findings.none", area, func() {
			p.ui.Paragraph(p.Say("A check tries every direction and every speed up to each hero's. It proves that the walls hold, or lists where movement breaks."), theme.Small, theme.Muted)
		})
		return
	}
	errors, warnings := countFindings(p, outcome)
	counts := p.Say("Errors found: {1} · Warnings: {2}", errors, warnings)
	if outcome.Omitted > 0 {
		counts += " " + p.Say("… and {1} more", outcome.Omitted)
	}
	p.ui.Label(bar(cutTop(&area, 30), 3), counts, theme.Small, theme.Muted)
	if c := p.Checks().Chosen(); c != nil {
		chosen = c.Number
	}
	if p.changed(&l.revealed, chosen) && chosen > 0 {
		p.ui.Reveal("findings", chosen-1)
	}
	area.Min.X += 6
	p.ui.Rows("findings", area, len(outcome.Findings), listRowHeight, func(i int, r draw.Rect) {
		f := outcome.Findings[i]
		color, state := p.FindingState(i)
		p.on(p.listRow(numbered("finding", i+1), r, chosen == i+1), model.PlayFinding(i+1))
		r = r.Inset(2)
		theme.SquareBadge(p.list, ui.CutLeft(&r, 24).Center(), strconv.Itoa(i+1), color)
		kind := explain.Kind(p.Lang, f.Kind)
		p.ui.Label(ui.CutLeft(&r, max(theme.Strong.Width(kind), 44)), kind, theme.Strong, color)
		if state != "" {
			p.ui.Label(r, p.Say(state), theme.Small, color)
		} else if len(f.Colliders) > 0 {
			p.ui.Label(r, explain.Collider(p.Lang, outcome.Stage.Level, f.Colliders[0]), theme.Small, theme.Muted)
		}
	})
}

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
	p.buttonRight(&row, "fix", ui.Button{Label: p.Say("Fix"), Tip: p.Say("Look for a small change that mends this. It is shown before it is made."), On: true, Disabled: !p.CanFix()}, model.SeekFix(true))
	p.buttonRight(&row, "watch", ui.Button{Label: p.Say("Watch")}, model.PlayFinding(0))
	if chosen.Number > 0 {
		theme.SquareBadge(p.list, ui.CutLeft(&row, 20).Center(), strconv.Itoa(chosen.Number), color)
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
			p.do(func(m *model.Model) { m.Try(m.Session.Checker.Unaccept(chosen.Finding)) })
		} else {
			p.do(func(m *model.Model) { m.Try(m.Session.Checker.Accept(chosen.Finding, why)) })
		}
	}
	if accepted != nil {
		p.ui.Label(row, accepted.Why, theme.Small, theme.Muted)
	} else if p.ui.SearchField("accept.why", row, &why, p.Say("why it is meant")) {
		c.why, c.whyFor = why, chosen
	}

	if now := p.Moment(); area.H() > 300 {
		contactTable(p, &area, &now)
	}
	p.ui.Column("finding", area, func() {
		if state != "" {
			p.ui.Paragraph(p.Say(state), theme.Strong, color)
		}
		p.ui.Paragraph(explain.Finding(p.Lang, chosen.Trial.Stage.Level, chosen.Finding), theme.Large, theme.Text)
		p.ui.Entry("", ui.Entry{Title: p.Say("What helps"), Text: advice(p, chosen), Color: theme.Accent})
		if now := p.Moment(); now.Tick != nil {
			headline(p, p.ui.Row(32), &now, nil)
			unitFacts(p, &now, unitEvents(p))
		}
	})
}

func advice(p *pass, chosen *session.Chosen) string {
	advice := explain.Advice(p.Lang, chosen.Trial.Stage.Level, chosen.Finding)
	if chosen.Kind == check.Escape {
		advice = p.Coverage().EscapeAdvice(p.Lang, advice)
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
	u.TextField("hero.name", fieldRow(p, "hero", 1)[0], &typed.Name)
	u.NumberField("hero.radius", fieldRow(p, "radius", 2)[0], &typed.Radius)
	cells := fieldRow(p, "top speed", 2)
	u.NumberField("hero.speed", cells[0], &typed.Speed)
	u.Tip(cells[0], p.Say("The highest speed that it can have, buffs included"))
	p.on(typed != hero.Hero, func(m *model.Model) { m.Try(m.Session.Checker.SetHero(typed)) })
	p.on(u.Button("hero.remove", cells[1], ui.Button{Label: p.Say("Remove"), Disabled: !hero.Rostered && !hero.Tuned}), func(m *model.Model) { m.Session.Checker.RemoveHero() })
	u.Row(4)
	if hero.Problem != nil {
		u.Paragraph(p.Lang.Error(hero.Problem), theme.Small, theme.Bad)
	}
	verdictDetails(p, hero)
	if trusted := p.Checks().TrustImport; len(p.Coverage().Doubts) > 0 {
		p.checkbox("trust", u.Cells(0)[0], "trust the import (--allow import)", trusted, func(m *model.Model) { m.Session.Checker.TrustImport(!trusted) })
	}
	u.Paragraph(p.Say(explain.Scope), theme.Small, theme.Muted)
	if path := p.ProjectPath(); path != "" {
		u.Paragraph(p.Say("The heroes are kept in {1}", path), theme.Small, theme.Faint)
	}
}

func verdictDetails(p *pass, hero *session.Hero) {
	words, color, _ := shortVerdict(p, hero)
	outcome := hero.Outcome
	if outcome == nil || outcome.Partial {
		p.ui.Paragraph(words, theme.Strong, color)
		return
	}
	body, result := outcome.Player, p.Judged(outcome)
	lines := []string{p.Say("Radius {1}, speed {2}: {3}.", body.Radius, body.Speed, explain.Verdict(p.Lang, result))}
	lines = append(lines, explain.Doubts(p.Lang, result)...)
	add := func(applies bool, line text.Phrase) {
		if applies {
			lines = append(lines, p.Say(line))
		}
	}
	if starts := explain.Starts(p.Lang, result); starts != "" {
		lines = append(lines, starts)
	}
	add(!p.Current(hero), "That was before the last change.")
	add(body.Solver == physics.Swept, "Swept solver in use. A PEPhysx game runs the classic one.")
	add(outcome.Buried, "The body starts inside a collider, so nothing was searched.")
	add(!outcome.Buried && !outcome.WholeFloor, "The search did not get to all of the floor.")
	add(len(outcome.Findings) > 0, "Click a finding to watch it.")
	p.ui.Entry("", ui.Entry{Title: words, Text: strings.Join(lines, "\n"), Color: color})
}

// fixPage shows the search for a fix, and then what it would change.
type fixPage struct{}

func (fixPage) declare(p *pass, area draw.Rect) {
	fix := p.Fix()
	offer := fix.Offer()
	row := bar(cutTop(&area, headingHeight), 10)
	p.buttonRight(&row, "fix.drop", ui.Button{Label: p.Say("Cancel")}, func(m *model.Model) { m.Session.Checker.DropFix() })
	use := ui.Button{Label: p.Say("Use it"), On: true, Disabled: offer == nil || len(offer.Changes) == 0}
	p.buttonRight(&row, "fix.use", use, func(m *model.Model) { m.Try(m.Session.Checker.UseFix()) })
	p.ui.Label(row, p.Say("Fix"), theme.Heading, theme.Text)
	p.ui.Column("fix", area, func() {
		if offer == nil {
			p.ui.Progress(p.ui.Row(6), float64(fix.Progress)/100)
			p.ui.Row(8)
			p.ui.Paragraph(p.Say("Looking for small changes, and checking them. A large map takes up to a minute."), theme.Small, theme.Muted)
			for _, left := range fix.Hopeless {
				p.ui.Entry("", ui.Entry{Title: p.Say("Not mended"), Text: explain.Remaining(p.Lang, p.Level(), left), Color: theme.Warning})
			}
			return
		}
		if shown := fix.Shown; len(fix.Offers) > 1 {
			if p.ui.Segments("fix.offer", p.ui.Cells(0)[0], []string{p.Say("Close{#a passage}"), p.Say("Widen")}, &shown) {
				p.do(model.ShowOffer(shown))
			}
			p.ui.Paragraph(p.Say("A passage is too tight, and must be closed or widened. Look at both, and use one."), theme.Small, theme.Muted)
		}
		offerFacts(p, offer)
	})
}

func offerFacts(p *pass, offer *mend.Result) {
	const mostListed = 100
	color := theme.Text
	if offer.Proved {
		color = theme.Good
	}
	p.ui.Paragraph(explain.Mended(p.Lang, offer), theme.Plain, color)
	for _, left := range offer.Remaining[:min(len(offer.Remaining), mostListed)] {
		p.ui.Entry("", ui.Entry{Title: p.Say("Not mended"), Text: explain.Remaining(p.Lang, offer.Level, left), Color: theme.Warning})
	}
	for i, change := range offer.Changes[:min(len(offer.Changes), mostListed)] {
		entry := ui.Entry{Title: changeLabel(p.State, i, change), Text: explain.Change(p.Lang, p.Level(), change), Color: theme.Accent}
		p.on(p.ui.Entry(numbered("change", i+1), entry), model.LookAtChange(change))
	}
	p.more(len(offer.Changes) - mostListed)
}

// changeLabel numbers a change, and gives the floor that it costs.
func changeLabel(s *model.State, index int, change mend.Change) string {
	if lost := topdown.Snap(change.FloorLost.Float64(), 0.01); lost > 0 {
		return s.Say("Change {1} · floor −{2}", index+1, strconv.FormatFloat(lost, 'f', 2, 64))
	}
	return s.Say("Change {1}", index+1)
}
