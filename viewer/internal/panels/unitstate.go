package panels

import (
	"cmp"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// stateFacts lists the game's own values. One that this tick has changed is lit, and shows what it was.
func stateFacts(p *pass, state *timeline.Values) {
	const most = 60
	for _, value := range state.Now[:min(len(state.Now), most)] {
		words, color := value.JSON, theme.Muted
		if was := state.Earlier.Get(value.Key); was != value.JSON && was != "" {
			words, color = was+" → "+value.JSON, theme.Accent
		}
		p.fact(text.Verbatim(value.Key), words, color)
		if theirs := state.Theirs.Get(value.Key); theirs != "" && theirs != value.JSON {
			p.fact(text.Verbatim("  "+ghostName(p.State)), theirs, theme.Ghost)
		}
	}
	p.more(len(state.Now) - most)
}

func bodyFacts(p *pass, u *timeline.Unit) {
	numbers := numberStyle{p.Raw}
	if u.Shown == u.Body.Position {
		p.fact(text.Position, numbers.vector(u.Shown), theme.Muted)
	} else {
		p.fact(text.ShownAt, numbers.vector(u.Shown), theme.Muted)
		p.fact(text.ColliderAt, numbers.vector(u.Body.Position), theme.Warning)
	}
	p.fact(text.SpeedNow, numbers.number(u.Body.Speed), theme.Muted)
	p.fact(text.Radius, numbers.number(u.Body.Radius), theme.Muted)
}

// unitDifferences sets the selected unit beside the solver's result, and beside its twin in the other log.
func unitDifferences(p *pass, match *timeline.Scene) {
	line := p.Timeline()
	if move := match.Move; move != nil && move.Tick == line.Cursor() && len(move.Differences) > 0 {
		differenceTable(p, p.Say(text.Recorded), p.Say(text.Computed), move.Differences)
	}
	mine, theirs := p.Say(text.Now), ghostName(p.State)
	if line.ShowsLog() {
		mine = filepath.Base(p.Log().Path)
	}
	if first, _ := p.Divergence(); first != nil && line.ShowsLog() && first.Tick == line.Course().Number(line.Cursor()) {
		p.ui.Entry("", ui.Entry{Title: p.Say(text.FirstDivergence), Text: cmp.Or(first.Unit, p.Say(text.TheMatch)), Color: theme.Ghost})
		differenceTable(p, mine, theirs, []replay.Difference{{Field: first.Field, A: first.A, B: first.B}})
		return
	}
	switch u, twin := match.Selected, match.Ghost(match.Name); {
	case u == nil && twin != nil:
		p.ui.Paragraph(p.Say(text.OnlyThere), theme.Small, theme.Ghost)
	case u != nil && twin == nil && u.Differs:
		p.ui.Paragraph(p.Say(text.OnlyHere), theme.Small, theme.Ghost)
	case u != nil && twin != nil:
		differenceTable(p, mine, theirs, twinDifferences(u, twin))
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
		table.cells(d.Field, true, d.A, d.B)
	}
	p.more(len(differences) - most)
	p.ui.Row(4)
}
