package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Test is a hit test.
type Test struct {
	Shape    topdown.Shape
	Nearest  draw.Point // of the shape, to the unit
	Target   draw.Point // the centre of the unit's collider
	Radius   float64    // the unit's
	Hit      bool
	Selected bool // it is one of the selected unit's that are measured and labelled
	Label    string
	Verdict  string // the label without the name, for the lens
}

// Skill is a stretch over which a skill has moved a unit.
type Skill struct {
	From, To draw.Point
	Asked    draw.Point // differs from To if it was landed elsewhere
	Radius   float64    // the unit's
	Color    draw.Color
	Strength float64 // from 0 to 1
	Last     bool    // of its skill, so far
	Selected bool    // it is the selected unit's, on this tick, and so the lens shows it
	Trouble  bool
	Label    string
}

// Close reports whether a point is near enough to a unit to belong in the lens with it.
func Close(point, unit draw.Point, radius float64) bool { return point.Sub(unit).Len() < 6*radius }

// withCombat widens the lens's area to the selected unit's tests and to the place that its skill asked for, where those are close.
func (s *State) withCombat(area draw.Rect, radius float64) draw.Rect {
	for _, t := range s.Tests {
		if t.Selected && Close(t.Nearest, t.Target, radius) {
			area = area.Union(draw.Around(t.Nearest, radius)).Union(draw.Around(t.Target, radius))
		}
	}
	for _, skill := range s.Skills {
		if skill.Selected && Close(skill.Asked, skill.To, radius) {
			area = area.Union(draw.Around(skill.Asked, radius*1.1))
		}
	}
	return area
}

// combatPainter draws skills and hit tests, into the picture that a Painter has begun.
type combatPainter struct{ *Painter }

func (p combatPainter) draw() {
	for _, skill := range p.Skills {
		p.skill(skill)
	}
	struck := map[topdown.Shape]bool{}
	for _, t := range p.Tests {
		struck[t.Shape] = struck[t.Shape] || t.Hit
	}
	for _, t := range p.Tests {
		if hit, first := struck[t.Shape]; first { // one shape is tested against many units
			p.strike(t.Shape, hit)
			delete(struck, t.Shape)
		}
		p.verdict(t)
	}
}

func (p combatPainter) skill(skill Skill) {
	from, to, color := p.camera.ToScreen(skill.From), p.camera.ToScreen(skill.To), theme.Fade(skill.Color, skill.Strength)
	if skill.Trouble {
		color = theme.Fade(theme.Bad, skill.Strength)
		p.list.DashedRing(to, p.onScreen(skill.Radius)+3, 2, color)
	}
	if skill.Last && skill.Asked != skill.To {
		asked, refused := p.camera.ToScreen(skill.Asked), theme.Fade(theme.Warning, skill.Strength)
		p.list.Dashed(to, asked, 1.25, refused)
		p.list.Disc(asked, p.onScreen(skill.Radius), theme.Fade(refused, 0.12))
		p.list.DashedRing(asked, p.onScreen(skill.Radius), 1.25, refused)
		theme.Cross(p.list, asked, refused)
	}
	if skill.Last && from != to {
		p.list.DashedArrow(from, to, 2, color)
	} else {
		p.list.Dashed(from, to, 2, color)
	}
}

// strike draws the shape of a test: solid if it has hit anything, and else dashed.
func (p combatPainter) strike(s topdown.Shape, hit bool) {
	if !s.Bounds().Overlaps(p.camera.Visible()) {
		return
	}
	if hit {
		p.fill(s, theme.Fade(theme.Strike, 0.22))
		p.outline(s, 1.75, theme.Strike)
	} else {
		p.fill(s, theme.Fade(theme.Strike, 0.1))
		p.dashedOutline(s, theme.Strike)
	}
}

// verdict rings a unit that is hit, and measures the gap by which the selected one is missed.
func (p combatPainter) verdict(t Test) {
	if t.Hit {
		p.list.Ring(p.camera.ToScreen(t.Target), p.onScreen(t.Radius)+4.5, 1.5, theme.Strike)
	}
	if !t.Selected {
		return
	}
	from, to := p.gap(t)
	if !t.Hit {
		across := to.Sub(from).Unit().Perp().Mul(4)
		p.list.Line(from, to, 1.5, theme.Body)
		p.list.Line(from.Sub(across), from.Add(across), 1.5, theme.Body)
		p.list.Line(to.Sub(across), to.Add(across), 1.5, theme.Body)
	}
	p.list.Diamond(from, 3.5, theme.Strike)
}

// gap returns the ends on the screen of the way from a test's shape to its unit's outline.
func (p combatPainter) gap(t Test) (from, to draw.Point) {
	edge := t.Target.Add(t.Nearest.Sub(t.Target).Unit().Mul(t.Radius))
	return p.camera.ToScreen(t.Nearest), p.camera.ToScreen(edge)
}

// label names trouble, and the selected unit's tests and skills. The lens has only those of this tick.
func (p combatPainter) label(close bool) {
	const most, longest = 12, 240
	room := most
	write := func(at, toward draw.Point, label string, c draw.Color) {
		if label != "" && room > 0 && p.camera.View.Has(at) {
			p.Painter.label(at, toward, theme.Small.Fit(label, longest), c)
			room--
		}
	}
	for _, t := range p.Tests {
		if t.Selected {
			from, to := p.gap(t)
			away, label := topdown.Flip(t.Nearest.Sub(t.Target)).Add(draw.Pt(0, -1e-6)).Unit(), t.Label
			if close {
				label = t.Verdict
			}
			p.labels.keepClear(from, to)
			p.labels.taken = append(p.labels.taken, draw.Around(p.camera.ToScreen(t.Target), p.onScreen(t.Radius)*0.9))
			if !t.Shape.Round() { // an arrow is thin enough to vanish under a label
				corners := p.corners(t.Shape)
				p.labels.keepClear(corners[0], corners[2])
				p.labels.keepClear(corners[1], corners[3])
			}
			write(from.Lerp(to, 0.5), away.Perp(), label, theme.Strike)
		}
	}
	for _, skill := range slices.Backward(p.Skills) {
		if skill.Label == "" || close && !skill.Selected {
			continue
		}
		to, asked, radius := p.camera.ToScreen(skill.To), p.camera.ToScreen(skill.Asked), p.onScreen(skill.Radius)
		toward, color := asked.Sub(p.camera.ToScreen(skill.From)).Add(draw.Pt(0, -1e-6)).Unit(), skill.Color
		if skill.Trouble {
			color = theme.Bad
		}
		if close { // the rings are large there, so the labels name their centres
			radius = 4
		}
		if aside := toward.Perp(); asked != to {
			write(asked.Sub(aside.Mul(radius+3)), aside.Mul(-1), p.Lang.Say("asked for"), theme.Warning)
			write(to.Add(aside.Mul(radius+3)), aside, p.Lang.Say("{1}: {2}", skill.Label, p.Lang.Say("landed")), color)
		} else if !close {
			write(to.Add(toward.Mul(radius+3)), toward, skill.Label, color)
		}
	}
}
