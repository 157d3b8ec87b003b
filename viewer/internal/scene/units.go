package scene

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// draw draws the ghosts, the other units, and the selected one at a point. The lens draws them faintly, so
// that the arrows show.
func (p unitPainter) draw(body draw.Point, strength float64) {
	for _, ghost := range p.Ghosts {
		p.trail(ghost.Trail, 3.5, theme.Fade(theme.Ghost, 0.6))
	}
	p.trail(p.Body.Trail, 1.5, theme.Fade(theme.Body, 0.7))
	for _, ghost := range p.Ghosts {
		at, radius := p.camera.ToScreen(ghost.At), p.onScreen(ghost.Radius)
		p.list.Disc(at, radius, theme.Fade(theme.Ghost, 0.1))
		p.list.DashedRing(at, radius+1.5, 2, theme.Ghost)
	}
	for i := range p.Others {
		u := &p.Others[i]
		p.trail(u.Trail, 1.25, theme.Fade(u.Team.Color, 0.4))
		p.unit(u, u.At, strength)
	}
	if !p.Body.Absent {
		p.unit(&p.Body, body, strength)
	}
}

// onScreen returns a body's radius in pixels, never so small that the body is lost.
func (p *Painter) onScreen(radius float64) float64 { return max(radius*p.camera.Zoom, 3) }

func (p unitPainter) trail(strides []Stride, width float64, c draw.Color) {
	if !p.Layers[Trail] {
		return
	}
	for _, s := range strides {
		from, to := p.camera.ToScreen(s.From), p.camera.ToScreen(s.To)
		if draw.Around(from, width).Union(draw.Around(to, width)).Overlaps(p.camera.View) {
			p.list.Line(from, to, width, theme.Fade(c, s.Strength))
		}
	}
}

// ghostNames comes after the overlays, whose labels matter more.
func (p unitPainter) ghostNames() {
	p.labels.taken = append(p.labels.taken, draw.Around(p.camera.ToScreen(p.Body.At), p.onScreen(p.Body.Radius)))
	for _, ghost := range p.Ghosts {
		toward := topdown.Flip(ghost.At.Sub(p.Body.At)).Add(draw.Pt(0, 1e-6)).Unit()
		if at := p.camera.ToScreen(ghost.At); p.camera.View.Has(at) && ghost.Name != "" {
			p.label(at.Add(toward.Mul(p.onScreen(ghost.Radius))), toward, ghost.Name, theme.Ghost)
		}
	}
}

// Unit is a unit, as it is drawn.
type Unit struct {
	Figure
	Team     Team       // the zero value is white, for the selected unit if it has no team
	Collider draw.Point // where its collider is, if Apart
	Apart    bool       // a skill has left its collider behind
	Gone     bool       // it died on this tick
	Absent   bool       // it is not there, and only gives the camera a place
	Differs  bool       // from the other log, which has no ghost of it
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

// unitPainter draws units and their ghosts, into the picture that a Painter has begun.
type unitPainter struct{ *Painter }

func (p unitPainter) unit(u *Unit, place draw.Point, strength float64) {
	at, radius := p.camera.ToScreen(place), p.onScreen(u.Radius)
	if !draw.Around(at, radius+4).Overlaps(p.camera.View) {
		return
	}
	team, fill := u.Team, 0.26
	if team == (Team{}) {
		team.Color, fill = theme.Body, 0.14
	}
	color := theme.Fade(team.Color, strength)
	if u.Gone {
		p.list.DashedRing(at, radius, 1.25, color)
		theme.Cross(p.list, at, color)
		return
	}
	if u.Apart {
		p.list.DashedRing(p.camera.ToScreen(u.Collider), radius, 1, theme.Fade(color, 0.7))
	}
	p.list.Disc(at, radius, theme.Fade(team.Color, fill*strength*strength))
	p.list.Ring(at, radius, 1.5, color)
	if u.Differs {
		p.list.DashedRing(at, radius+4, 2, theme.Ghost)
	}
	if u == &p.Body && team == u.Team {
		p.list.Ring(at, radius+2, 1.5, theme.Fade(theme.Body, strength))
	}
	if team != u.Team {
		p.list.Disc(at, min(radius/5, 2.5), theme.Body)
	} else if radius >= 4.5 {
		team.Paint(p.list, at, min(radius/3.2, 3.5))
	}
	if facing := topdown.Flip(u.Facing).Unit(); facing != (draw.Point{}) && (radius > 8 || team != u.Team) {
		nose := min(radius*0.3, 5)
		p.list.Triangle(at.Add(facing.Mul(radius-nose)), facing, nose, color)
	}
}

// names names the selected unit, and the others if they are large enough on the screen and not too many.
func (p unitPainter) names() {
	const smallest, crowd, longest = 9, 30, 140
	var named []*Unit
	for i := range p.Others {
		u := &p.Others[i]
		at, radius := p.camera.ToScreen(u.At), p.onScreen(u.Radius)
		if p.camera.View.Has(at) && len(p.Others) < 10*crowd {
			p.labels.taken = append(p.labels.taken, draw.Around(at, radius))
		}
		if p.camera.View.Has(at) && radius >= smallest {
			named = append(named, u)
		}
	}
	if at := p.camera.ToScreen(p.Body.At); len(p.Others) > 0 && !p.Body.Absent && p.camera.View.Has(at) {
		p.label(at.Add(draw.Pt(0, -p.onScreen(p.Body.Radius))), draw.Pt(0, -1), theme.Small.Fit(p.Body.Name, longest), theme.Body)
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
