package panels

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// findingList is the table of heroes over the findings of the picked one. Each has a fixed place,
// however many there are.
type findingList struct{ revealed int }

const listRowHeight = 23

func (l *findingList) declare(p *pass, area draw.Rect) {
	checks := p.Checks()
	row := bar(cutTop(&area, 38), 8)
	run, command := ui.Button{Label: p.Say("Check level"), Tip: p.tip("Prove the level safe, or find where it breaks", "K"), On: !checks.Asked()}, desk.Command(desk.ToggleCheck)
	width := run.Width()
	if checks.Running() {
		run, command = ui.Button{Label: p.Say("Stop")}, func(d *desk.Desk) { d.Session.Checker.StopCheck() }
	}
	p.on(p.ui.Button("run", ui.CutRight(&row, width), run), command)
	p.buttonRight(&row, "hero.add", ui.Button{Icon: ui.Plus, Tip: p.Say("Add a hero")}, desk.AddHero)
	p.ui.Label(row, p.Say("Heroes"), theme.Strong, theme.Text)

	heroes := cutTop(&area, listRowHeight*min(max(math.Floor(area.H()/130), 3), 8)+4)
	heroes.Min.X += 6
	p.ui.Rows("heroes", heroes, len(checks.Heroes), listRowHeight, func(i int, r draw.Rect) { heroRow(p, i, r) })

	foot := cutBottom(&area, 38)
	p.rule(area)
	p.rule(foot)
	edges := bar(foot, 6)
	edges.Min.X, edges.Max.X = edges.Min.X-6, edges.Max.X+6
	p.buttonLeft(&edges, "fix.all", ui.Button{Label: p.Say("Fix all"), Tip: p.Say("Look for small changes that make the level safe for every hero. They are shown before they are made.")}, desk.SeekFix(false))
	p.buttonLeft(&edges, "report", ui.Button{Label: p.Say("Report"), Tip: p.Say("Save the verdicts and an animation of each finding as one web page")}, func(d *desk.Desk) { d.Try(d.Session.Checker.SaveReport()) })
	p.checkbox("edges", edges, "no outer walls", checks.OpenEdges, func(d *desk.Desk) { d.Session.Checker.AllowEscapes(!checks.OpenEdges) })
	p.ui.Tip(edges, p.Say("Tick this if the level is meant to be open, so that walking out of it is no error."))
	l.findings(p, area)
}

func heroRow(p *pass, i int, r draw.Rect) {
	checks := p.Checks()
	hero := checks.Heroes[i]
	inUse := hero.Outcome != nil || p.Mode == desk.Checking || hero.Is(p.Timeline().Body())
	p.on(p.listRow(numbered("hero", i), r, hero == checks.Picked() && inUse), desk.PickHero(i))
	p.ui.Tip(r, p.Say("Radius {1}, top speed {2}. Click to see its findings and walk as it.", hero.Radius, hero.Speed))
	if progress, running := checks.Progress(hero); running {
		p.list.Rect(draw.XYWH(r.Min.X+4, r.Max.Y-2, (r.W()-8)*float64(progress)/100, 2), 1, theme.Accent)
	}
	r.Min.X += 8
	words, color, mark := shortVerdict(p, hero)
	cell := ui.CutRight(&r, 122)
	mark(p.list, ui.CutLeft(&cell, 10).Center(), color)
	p.ui.Label(cell, words, theme.Small, color)
	r.Max.X -= pen.Right(p.list, r, hero.Speed.String(), theme.Small, theme.Muted) + 5
	p.ui.Label(r, hero.Name, theme.Plain, theme.Text)
}

// shortVerdict returns a hero's verdict in a few words. It is green only for what is proved of the
// level as it is now, and only if no error is left.
func shortVerdict(p *pass, hero *session.Hero) (string, draw.Color, pen.Mark) {
	outcome := hero.Outcome
	_, running := p.Checks().Progress(hero)
	switch {
	case hero.Problem != nil:
		return p.Say("cannot be checked"), theme.Warning, pen.QuestionMark
	case outcome != nil && !p.Current(hero):
		return p.Say("out of date"), theme.Muted, pen.Dots
	case running && (outcome == nil || !outcome.Whole()):
		return p.Say("checking…"), theme.Muted, pen.Dots
	case outcome == nil || outcome.Arriving:
		return p.Say("not checked"), theme.Faint, pen.Dots
	case outcome.Verdict == check.Breaks && outcome.Bracketed:
		return p.Say("breaks from {1}{#short}", outcome.BreakingSpeed), theme.Bad, pen.Cross
	case outcome.Verdict == check.Breaks:
		return p.Say("breaks"), theme.Bad, pen.Cross
	case outcome.Verdict != check.Safe:
		return p.Say("not proved"), theme.Warning, pen.QuestionMark
	}
	if errors, _ := countFindings(p, outcome); errors > 0 {
		return p.Say("other errors"), theme.Warning, pen.QuestionMark
	}
	if p.MuchLeftOut() {
		return p.Say("imported part safe"), theme.Warning, pen.QuestionMark
	}
	return p.Say("proved safe"), theme.Good, pen.Checkmark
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
	if p.rose(&l.revealed, chosen) && chosen > 0 {
		p.ui.Reveal("findings", chosen-1)
	}
	area.Min.X += 6
	p.ui.Rows("findings", area, len(outcome.Findings), listRowHeight, func(i int, r draw.Rect) {
		f := outcome.Findings[i]
		color, state := p.FindingState(i)
		p.on(p.listRow(numbered("finding", i+1), r, chosen == i+1), desk.PlayFinding(i+1))
		r = r.Inset(2)
		pen.Tag(p.list, ui.CutLeft(&r, 24).Center(), strconv.Itoa(i+1), color)
		kind := explain.Kind(p.Lang, f.Kind)
		p.ui.Label(ui.CutLeft(&r, max(theme.Strong.Width(kind), 44)), kind, theme.Strong, color)
		if state != "" {
			p.ui.Label(r, p.Say(state), theme.Small, color)
		} else if len(f.Colliders) > 0 {
			p.ui.Label(r, explain.Collider(p.Lang, outcome.Stage.Level, f.Colliders[0]), theme.Small, theme.Muted)
		}
	})
}
