package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Match is what a picture shows of a match, beside the selected unit's tick.
type Match struct {
	Units []Unit
	Off   []int // colliders that are switched off, in rising order
	Tests []Test
	Leaps []Leap
}

// Unit is a unit of a match.
type Unit struct {
	Figure
	Team     Team
	Collider draw.Point // where its collider is, if Apart
	Apart    bool       // a skill has left its collider behind
	Selected bool
	Gone     bool
	Differs  bool // from the other log, which has no ghost of it
}

// Team is how the units of one team look. The emblem tells teams apart without colour.
type Team struct {
	Color  draw.Color
	Emblem int
}

// Paint draws the team's emblem: a disc, a diamond, a triangle or a square.
func (t Team) Paint(l *draw.List, at draw.Point, size float64) {
	switch t.Emblem % 4 {
	case 0:
		l.Disc(at, size, t.Color)
	case 1:
		l.Diamond(at, size*1.35, t.Color)
	case 2:
		l.Triangle(at, draw.Pt(0, -1), size*1.15, t.Color)
	default:
		l.Rect(draw.Around(at, size*0.9), 0, t.Color)
	}
}

// matchPainter draws what only a match has, into the picture that a Painter has begun.
type matchPainter struct{ *Painter }

// switchedOff draws the colliders that are off as dashed outlines, and takes them from those in sight.
func (p matchPainter) switchedOff() {
	if p.Match == nil || len(p.Match.Off) == 0 {
		return
	}
	p.visible = slices.DeleteFunc(p.visible, func(i int) bool {
		_, off := slices.BinarySearch(p.Match.Off, i)
		if off {
			p.dashedOutline(p.Map.Shapes[i], theme.Edge)
		}
		return off
	})
}

// offNames labels the colliders in sight that are off, unless they are many. Their outlines alone are easily missed.
func (p matchPainter) offNames() {
	const crowd, longest = 12, 140
	if p.Match == nil || !p.Layers[Names] {
		return
	}
	off := slices.DeleteFunc(slices.Clone(p.Match.Off), func(i int) bool { return !p.camera.View.Has(p.camera.ToScreen(p.Map.Shapes[i].Center)) })
	if len(off) > crowd {
		return
	}
	for _, i := range off {
		name := theme.Small.Fit(explain.Collider(p.Lang, p.Map.Level, i), longest)
		shape, words := p.Map.Shapes[i], p.Lang.Say("{1}: {2}", name, p.Lang.Say("off"))
		if !p.name(shape, words, theme.Warning) { // a tower falls among a crowd
			p.label(p.camera.ToScreen(shape.Center), draw.Pt(1, 0), words, theme.Warning)
		}
	}
}

// units draws the selected unit last, and at a point.
func (p matchPainter) units(selected draw.Point, strength float64) {
	for i := range p.Match.Units {
		if u := &p.Match.Units[i]; !u.Selected {
			p.trail(u.Trail, 1.25, theme.Fade(u.Team.Color, 0.4))
			p.unit(u, u.At, strength)
		}
	}
	for i := range p.Match.Units {
		if u := &p.Match.Units[i]; u.Selected {
			p.unit(u, selected, strength)
		}
	}
}

func (p matchPainter) unit(u *Unit, place draw.Point, strength float64) {
	at, radius := p.camera.ToScreen(place), p.onScreen(u.Radius)
	if !draw.Around(at, radius+4).Overlaps(p.camera.View) {
		return
	}
	color := theme.Fade(u.Team.Color, strength)
	if u.Gone {
		p.list.DashedRing(at, radius, 1.25, color)
		theme.Cross(p.list, at, color)
		return
	}
	if u.Apart {
		p.list.DashedRing(p.camera.ToScreen(u.Collider), radius, 1, theme.Fade(color, 0.7))
	}
	p.list.Disc(at, radius, theme.Fade(u.Team.Color, 0.26*strength*strength))
	p.list.Ring(at, radius, 1.5, color)
	if u.Differs {
		p.list.DashedRing(at, radius+4, 2, theme.Ghost)
	}
	if u.Selected {
		p.list.Ring(at, radius+2, 1.5, theme.Fade(theme.Body, strength))
	}
	if radius < 4.5 {
		return
	}
	u.Team.Paint(p.list, at, min(radius/3.2, 3.5))
	if facing := topdown.Flip(u.Facing).Unit(); facing != (draw.Point{}) && radius > 8 {
		nose := min(radius*0.26, 5)
		p.list.Triangle(at.Add(facing.Mul(radius-nose)), facing, nose, color)
	}
}

// unitNames names the selected unit, and the others if they are large enough on the screen and not too many.
func (p matchPainter) unitNames() {
	const smallest, crowd, longest = 9, 30, 140
	if p.Match == nil || len(p.Match.Units) < 2 {
		return
	}
	var named []*Unit
	for i := range p.Match.Units {
		u := &p.Match.Units[i]
		at, radius := p.camera.ToScreen(u.At), p.onScreen(u.Radius)
		if !p.camera.View.Has(at) {
			continue
		}
		if len(p.Match.Units) <= 10*crowd {
			p.labels.taken = append(p.labels.taken, draw.Around(at, radius))
		}
		if u.Selected {
			p.label(at.Add(draw.Pt(0, -radius)), draw.Pt(0, -1), theme.Small.Fit(u.Name, longest), theme.Body)
		} else if radius >= smallest {
			named = append(named, u)
		}
	}
	if !p.Layers[Names] || len(named) > crowd {
		return
	}
	for _, u := range named {
		name, above := theme.Small.Fit(u.Name, longest), p.camera.ToScreen(u.At).Add(draw.Pt(0, -p.onScreen(u.Radius)))
		if r, ok := p.labels.near(above, draw.Pt(0, -1), labelSize(name), 5); ok {
			p.writeLabel(r, name, u.Team.Color)
		}
	}
}
