package panels

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// matchMarks are what the timeline marks in a match, the rarest last.
var matchMarks = []struct {
	mark  timeline.Mark
	name  text.Phrase
	paint func(l *draw.List, at draw.Point)
}{
	{timeline.Hit, "hit", func(l *draw.List, at draw.Point) { l.Disc(at, 2, theme.Strike) }},
	{timeline.Spawned, "spawn", func(l *draw.List, at draw.Point) {
		l.Line(at.Add(draw.Pt(-3.5, 0)), at.Add(draw.Pt(3.5, 0)), 1.5, theme.Good)
		l.Line(at.Add(draw.Pt(0, -3.5)), at.Add(draw.Pt(0, 3.5)), 1.5, theme.Good)
	}},
	{timeline.Died, "death", func(l *draw.List, at draw.Point) {
		l.Line(at.Add(draw.Pt(-2.5, -2.5)), at.Add(draw.Pt(2.5, 2.5)), 1.25, theme.Muted)
		l.Line(at.Add(draw.Pt(-2.5, 2.5)), at.Add(draw.Pt(2.5, -2.5)), 1.25, theme.Muted)
	}},
	{timeline.Switched, "collider", func(l *draw.List, at draw.Point) { l.Frame(draw.Around(at, 3.5), 0, 1.5, theme.Warning) }},
}

// paintMatch paints the selected unit's lane over the marks of all units.
func (a timeAxis) paintMatch(p *pass) {
	lane, row := a, a.band
	lane.band.Max.Y = a.band.Center().Y
	row.Min.Y = lane.band.Max.Y
	lane.paintTicks(p)

	all, own := p.Timeline().Match().Course(""), p.Timeline().Course()
	var troubles []draw.Point
	taken := [...]float64{math.Inf(-1), math.Inf(-1)} // up to where the lane and the row have a sign
	for first, last := range a.groups(all.Len()) {
		marks, at := all.Marks(first, last), draw.Pt((a.x(first-1)+a.x(last))/2, row.Center().Y)
		if marks&timeline.Hit != 0 { // too many for a sign each
			p.list.Rect(draw.XYWH(at.X-1, row.Max.Y-1, 2, 2), 0, theme.Strike)
		}
		if marks&timeline.Trouble != 0 && (troubles == nil || at.X > troubles[len(troubles)-1].X+8) {
			troubles = append(troubles, at)
		}
		sign(p.list, draw.Pt(at.X, lane.band.Center().Y), own.Marks(first, last), &taken[0])
		sign(p.list, at, marks&^timeline.Hit, &taken[1])
	}
	for _, at := range troubles {
		p.list.Disc(at, 5, theme.Ground)
		p.list.Triangle(at, draw.Pt(0, 1), 4, theme.Bad)
	}
}

// sign paints the sign of the rarest of some marks, unless the one before is in its way.
func sign(l *draw.List, at draw.Point, marks timeline.Mark, taken *float64) {
	for _, kind := range slices.Backward(matchMarks) {
		if marks&kind.mark != 0 && (at.X > *taken || kind.mark == timeline.Switched) {
			l.Disc(at, 3.2, theme.Ground)
			kind.paint(l, at)
			*taken = at.X + 8
			return
		}
	}
}
