package panels

import (
	"math"
	"slices"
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
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// findingList is the table of heroes over their findings, in groups. Each has a fixed place,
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
	p.ui.Tip(r, p.Say("Radius {1}, top speed {2}. Click to see its verdict and walk as it.", hero.Radius, hero.Speed))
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
	switch early, known := p.EarlyVerdict(hero); {
	case hero.Problem != nil:
		return p.Say("cannot be checked"), theme.Warning, theme.QuestionMark
	case known && early == check.Breaks:
		return p.Say("breaks"), theme.Bad, theme.Cross
	case known: // there may yet be a trap
		return p.Say("safe, searching…"), theme.Text, theme.Checkmark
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

func (l *findingList) findings(p *pass, area draw.Rect) {
	if problem := p.Checks().Picked().Problem; problem != nil {
		p.ui.Column("findings.none", area, func() { p.ui.Paragraph(p.Lang.Error(problem), theme.Small, theme.Bad) })
		return
	}
	if !slices.ContainsFunc(p.Checks().Heroes, func(h *session.Hero) bool { return h.Outcome != nil }) {
		p.ui.Column("findings.none", area, func() {
			p.ui.Paragraph(p.Say("A check tries every direction and every speed up to each hero's. It proves that the walls hold, or lists where movement breaks."), theme.Small, theme.Muted)
		})
		return
	}
	p.ui.Column("findings.first", cutTop(&area, 101), func() { p.ui.Entry("", firstThing(p)) })
	chosen, _ := p.ChosenPlace()
	if p.changed(&l.revealed, chosen+1) && chosen >= 0 {
		p.ui.Reveal("findings", chosen)
	}
	area.Min.X += 6
	p.ui.Rows("findings", area, len(p.Groups), listRowHeight, func(i int, r draw.Rect) {
		group := p.Groups[i]
		f := p.Worst(group)
		color, state := p.FindingState(f)
		p.on(p.listRow(numbered("finding", i+1), r, chosen == i), model.PlayGroup(i+1))
		r = r.Inset(2)
		theme.SquareBadge(p.list, ui.CutLeft(&r, 24).Center(), strconv.Itoa(i+1), color)
		if len(group) > 1 {
			r.Max.X -= p.list.TextRight(r, "×"+strconv.Itoa(len(group)), theme.Small, theme.Faint) + 4
		}
		kind := explain.Kind(p.Lang, f.Kind)
		p.ui.Label(ui.CutLeft(&r, max(theme.Strong.Width(kind), 44)), kind, theme.Strong, color)
		switch {
		case state != "":
			p.ui.Label(r, p.Say(state), theme.Small, color)
		case group[0].Cause == check.TooFast:
			p.ui.Label(r, p.Say("too fast"), theme.Small, theme.Muted)
		case f.Place != "":
			p.ui.Label(r, f.Place, theme.Small, theme.Muted)
		case len(f.Colliders) > 0:
			p.ui.Label(r, explain.Collider(p.Lang, f.Outcome.Stage.Level, f.Colliders[0]), theme.Small, theme.Muted)
		}
	})
}

// firstThing counts the groups that still need work, and says what to do about the worst.
func firstThing(p *pass) ui.Entry {
	var errors, warnings []model.Finding
	for _, group := range p.Groups {
		f := p.Worst(group)
		if _, state := p.FindingState(f); state == "" && f.Kind.IsError() {
			errors = append(errors, f)
		} else if state == "" {
			warnings = append(warnings, f)
		}
	}
	title := p.Say("Errors found: {1} · Warnings: {2}", len(errors), len(warnings))
	switch unproved := firstUnproved(p); {
	case len(errors) > 0:
		return ui.Entry{Title: title, Text: firstStep(p, errors[0]), Color: theme.Bad}
	case unproved != nil:
		words, color, _ := shortVerdict(p, unproved)
		return ui.Entry{Title: title, Text: titled(p.State, unproved.Name, words), Color: color}
	case len(warnings) > 0:
		return ui.Entry{Title: title, Text: p.Say("Only warnings are left. Click one to watch it, and fix or accept it."), Color: theme.Warning}
	}
	return ui.Entry{Title: title, Text: p.Say("Nothing is left to do."), Color: theme.Muted}
}

// firstUnproved returns the first hero who is not proved safe without an error, or nil.
func firstUnproved(p *pass) *session.Hero {
	for _, hero := range p.Checks().Heroes {
		if _, color, _ := shortVerdict(p, hero); color != theme.Good {
			return hero
		}
	}
	return nil
}

func firstStep(p *pass, f model.Finding) string {
	hero := theme.Small.Fit(p.Checks().Heroes[f.Hero].Name, 120)
	switch {
	case f.Cause == check.TooFast && f.SafeSpeed > 0:
		return p.Say("“{1}” is too fast for any wall. Lower its top speed to {2}.", hero, f.SafeSpeed)
	case f.Cause == check.TooFast:
		return p.Say("“{1}” is too fast for any wall. Lower its top speed.", hero)
	case f.Cause == check.Open:
		return p.Say("Draw outer walls, or tick “{1}”.", p.Say("no outer walls"))
	case f.Kind == check.CutOff:
		return p.Say("“{1}” cannot get to “{2}”. Click the finding to see why.", hero, theme.Small.Fit(f.Place, 120))
	case p.Fix().Offer() != nil && len(p.Fix().Offer().Changes) > 0:
		return p.Say("Look at the changes, and click “{1}”.", p.Say("Use it"))
	case mend.Attempts(*f.Finding):
		return p.Say("Click “{1}”, or a finding to watch it.", p.Say("Fix all"))
	}
	return p.Say("Click the first finding to see what helps.")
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
	number, color, state := p.ChosenState()
	row := bar(cutTop(&area, headingHeight), 10)
	p.buttonRight(&row, "fix", ui.Button{Label: p.Say("Fix"), Tip: p.Say("Look for a small change that mends this. It is shown before it is made."), On: true, Disabled: !p.CanFix()}, model.SeekFix(true))
	p.buttonRight(&row, "watch", ui.Button{Label: p.Say("Watch")}, model.PlayChosen)
	if number > 0 {
		theme.SquareBadge(p.list, ui.CutLeft(&row, 20).Center(), strconv.Itoa(number), color)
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
		groupStepper(p)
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

// groupStepper names the chosen finding's hero, and goes through the other findings of its group.
func groupStepper(p *pass) {
	at, member := p.ChosenPlace()
	if at < 0 || len(p.Groups[at]) == 1 && len(p.Checks().Heroes) == 1 {
		return
	}
	group, row := p.Groups[at], p.ui.Cells(0)[0]
	if len(group) > 1 {
		p.buttonRight(&row, "finding.next", ui.Button{Icon: ui.FoldRight, Tip: p.Say("The next finding with this cause")}, model.PlayFinding(group[(member+1)%len(group)]))
		row.Max.X -= p.list.TextRight(row, p.Say("{1} of {2}{#position}", member+1, len(group)), theme.Small, theme.Muted) + 6
	}
	p.ui.Label(row, p.Checks().Picked().Name, theme.Strong, theme.Text)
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
	number, color, state := p.ChosenState()
	what := explain.Finding(p.Lang, chosen.Trial.Stage.Level, chosen.Finding)
	entry := ui.Entry{Title: explain.Kind(p.Lang, chosen.Kind), Text: what + "\n" + advice(p, chosen), Color: color}
	if number > 0 {
		entry.Number = strconv.Itoa(number)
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
	p.on(u.Button("hero.remove", cells[1], ui.Button{Label: p.Say("Remove"), Disabled: !hero.Rostered && !hero.Tuned}), func(m *model.Model) { m.Try(m.Session.Checker.RemoveHero()) })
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
