package panels

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// unitEvent is something other than a move that happened to the selected unit.
type unitEvent struct {
	ui.Entry
	badge string // of a severe one
}

// unitEvents returns those of the tick on show, the severe ones first.
func unitEvents(p *pass) (events []unitEvent) {
	line := p.Timeline()
	now, t := line.Snapshot(), line.Cursor()
	add := func(title, words string, c draw.Color, badge text.Phrase) {
		events = append(events, unitEvent{ui.Entry{Title: title, Text: words, Color: c}, p.Say(badge)})
	}
	if u := now.Selected; u != nil && u.Gone {
		add(p.Say("death"), p.Say("It is removed from the match."), theme.Muted, "")
	} else if u != nil && u.Mark&timeline.Spawned != 0 && t > 1 {
		add(p.Say("spawn"), p.Say("It appears at {1}.", u.Path[0]), theme.Good, "")
	}
	explained := false // the skill, by its trouble
	for _, found := range line.Recording().Troubles(t, t) {
		ofMove := found.Kind == trouble.Breach || found.Kind == trouble.Throw // which the move's own sentence tells
		if found.Unit != now.Name || found.Wrong || ofMove && !line.InLog() {
			continue
		}
		words, color := found.Sentence(line.Recording().Stage().Level), theme.Bad
		if found.Kind.IsNote() {
			color = theme.Accent
		}
		if line.InLog() {
			words = text.Msg("{1}\n{2}", words, found.Cure())
		}
		add(troubleTitle(p.State, &found), words.In(p.Lang), color, found.Kind.Title())
		explained = explained || found.Cause == trouble.BySkill
	}
	for _, step := range line.Recording().Skills(t, t) {
		if step.Unit == now.Name && (!explained || step.Asked != step.To) {
			add(skillName(p.State, step.Why), skillWords(p, step), theme.Accent, "")
		}
	}
	notable, misses := ownTests(now)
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
	if move := now.Move; move != nil && move.Tick == t && move.Wrong {
		add(p.Say("not the solver's"), p.Say("The log has another result than the solver gives. The unit goes on as the log has it."), theme.Bad, "not the solver's")
	}
	for _, change := range now.Switches {
		name := p.Say(text.Quoted, explain.Collider(p.Lang, line.Recording().Stage().Level, change.Collider))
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

func skillName(s *model.State, why string) string { return cmp.Or(why, s.Say("skill")) }

func skillWords(p *pass, step timeline.SkillStep) string {
	distance := topdown.Num(topdown.Point(step.To.Sub(step.From)).Len())
	switch {
	case step.Asked != step.To:
		return p.Say("The skill asked for {1}, where the unit does not fit or could not walk to. It landed {2} short, at {3}.", step.Asked, topdown.Num(topdown.Point(step.Asked.Sub(step.To)).Len()), step.To)
	case distance == 0 && step.To != step.From:
		return p.Say("The game set its height to {1}.", step.To.Y)
	}
	return p.Say("The game put it {1} away, at {2}.", distance, step.To)
}

// troubleTitle names the kind of a trouble, after its skill if it has one.
func troubleTitle(s *model.State, found *timeline.Trouble) string {
	switch {
	case found.Wrong:
		return s.Say("not the solver's")
	case found.Cause == trouble.BySkill:
		return titled(s, skillName(s, found.Why), strings.ToLower(s.Say(found.Kind.Title())))
	}
	return strings.ToLower(s.Say(found.Kind.Title()))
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

// ownTests returns the tests of the selected unit: those that hit or are wrong, and the other misses,
// the nearest first. A game tests every bullet against every enemy, so most misses are far and dull.
func ownTests(now *timeline.Snapshot) (notable, misses []*timeline.Test) {
	for i := range now.Tests {
		switch test := &now.Tests[i]; {
		case test.Unit.Name != now.Name:
		case test.Hit || test.Wrong:
			notable = append(notable, test)
		default:
			misses = append(misses, test)
		}
	}
	gap := func(t *timeline.Test) fixmath.Num { return explain.MeasureHit(&t.Shape, t.Unit.Body).Gap() }
	slices.SortStableFunc(misses, func(a, b *timeline.Test) int { return cmp.Compare(gap(a), gap(b)) })
	return notable, misses
}

func testVerdict(s *model.State, measured explain.HitTest) string {
	if measured.Hit {
		return s.Say("hit")
	}
	return s.Say("missed by {1}", measured.Gap())
}

// titled returns the name of a test or a skill with its verdict. A long name is cut, and not the verdict.
func titled(s *model.State, name, verdict string) string {
	return s.Say("{1}: {2}", theme.Small.Fit(name, 96), verdict)
}
