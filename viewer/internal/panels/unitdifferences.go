package panels

import (
	"cmp"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// firstDivergence says how the two logs first differ, if that is on the tick on show, and reports whether
// it is about the selected unit.
func firstDivergence(p *pass) (ofUnit bool) {
	logs, _ := p.Agreement()
	if t, parts := p.Parting(); !parts || t != p.Timeline().Cursor() || logs.First == nil {
		return false
	}
	const absent = "null"
	first, mine, theirs := logs.First, p.LogName(p.Log()), p.LogName(p.SecondLog())
	subject, tick := cmp.Or(p.Subject(first.Subject), p.Say("the match")), strconv.FormatInt(first.Tick, 10)
	lacking, other := mine, theirs
	if first.B == absent {
		lacking, other = theirs, mine
	}
	entry := ui.Entry{Title: p.Say("The first divergence"), Text: p.Say("{1}: {2} differs at tick {3}.", subject, first.Field, tick), Color: theme.Ghost}
	lacks := first.A == absent || first.B == absent
	switch {
	case first.Field == "length":
		entry.Text = p.Say("{1} has ended, and {2} goes on with tick {3}.", lacking, other, tick)
	case lacks:
		entry.Text = p.Say("{1}: {4} has no “{2}” line for it at tick {3}.", subject, first.Field, tick, lacking)
	}
	p.ui.Entry("", entry)
	if !lacks {
		differenceTable(p, mine, theirs, []replay.Difference{{Field: first.Field, A: first.A, B: first.B}})
	}
	return first.Unit == p.Timeline().Scene().Name
}

// moveDifferences sets the selected unit's logged move beside the solver's.
func moveDifferences(p *pass, match *timeline.Scene) {
	if move := match.Move; move != nil && move.Tick == p.Timeline().Cursor() {
		differenceTable(p, p.Say("recorded"), p.Say("computed"), move.Differences)
	}
}

// twinTable sets the selected unit beside its twin in the other log.
func twinTable(p *pass, match *timeline.Scene) {
	mine := p.Say("now")
	if p.Timeline().ShowsLog() {
		mine = p.LogName(p.Log())
	}
	switch u, twin := match.Selected, match.Ghost(match.Name); {
	case (u == nil || u.Gone) && twin != nil:
		p.ui.Paragraph(p.Say("Only the other log has this unit now."), theme.Small, theme.Ghost)
	case u != nil && twin == nil && u.Differs:
		p.ui.Paragraph(p.Say("The other log does not have this unit now."), theme.Small, theme.Ghost)
	case u != nil && twin != nil:
		differenceTable(p, mine, ghostName(p.State), twinDifferences(u, twin))
	}
}

// twinDifferences returns the values of two bodies that differ. They are raw, as in the logs.
func twinDifferences(a, b *timeline.Unit) (all []replay.Difference) {
	raw := numberStyle{true}
	add := func(field, x, y string) {
		if x != y {
			all = append(all, replay.Difference{Field: field, A: x, B: y})
		}
	}
	add("pos", raw.vector(a.Shown), raw.vector(b.Shown))
	if a.Shown == b.Shown {
		add("start", raw.vector(a.Body.Position), raw.vector(b.Body.Position))
	}
	add("speed", raw.number(a.Body.Speed), raw.number(b.Body.Speed))
	add("radius", raw.number(a.Body.Radius), raw.number(b.Body.Radius))
	add("dt", raw.number(a.Body.DT), raw.number(b.Body.DT))
	add("solver", a.Body.Solver.String(), b.Body.Solver.String())
	return all
}

func differenceTable(p *pass, mine, theirs string, differences []replay.Difference) {
	const most = 8
	if len(differences) == 0 {
		return
	}
	table := newTwoColumns(p)
	table.head("", mine, theirs)
	for _, d := range differences[:min(len(differences), most)] {
		table.cells(d.Field, true, excerpt(d.A, d.B), excerpt(d.B, d.A))
	}
	p.more(len(differences) - most)
	p.ui.Row(4)
}
