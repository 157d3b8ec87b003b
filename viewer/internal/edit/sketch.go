package edit

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Sketch is a wall while its points are clicked.
type Sketch struct {
	Pointer draw.Point // in the level, where a click would put the next point
	Joins   bool       // that is on a collider, which the wall then joins
	Points  []draw.Point
	Wall    Wall // what that click would make
}

// Sketch returns the wall that is being drawn, with the pointer at a point of the screen. With free nothing snaps.
func (t *Tool) Sketch(m *topdown.Map, cam *topdown.Camera, at draw.Point, free bool, heroes []Hero) Sketch {
	snap, p := t.Snap, cam.ToLevel(at)
	if free {
		snap = Snap{}
	}
	s := Sketch{Points: t.points, Pointer: snap.point(p)}
	if !t.Mode.DrawsWalls() {
		return s
	}
	if len(t.points) == 2 {
		s.Wall = buildArc(m, t.points[0], t.points[1], s.Pointer, t.Options, heroes)
		return s
	}
	if len(t.points) == 1 {
		s.Pointer = snap.straighten(t.points[0], s.Pointer)
	}
	if _, joins := anchor(m, p, t.Thickness, Slack/cam.Zoom); joins && !free {
		on, _ := anchor(m, s.Pointer, t.Thickness, Slack/cam.Zoom+s.Pointer.Sub(p).Len())
		if s.Pointer, s.Joins = on, true; on.Sub(snap.point(on)).Len() < samePlace/2 {
			s.Pointer = snap.point(on)
		}
	}
	if len(t.points) == 1 && t.points[0].Sub(p).Len()*cam.Zoom <= 2*Slack {
		s.Pointer = t.points[0]
	}
	if len(t.points) == 1 && !near(t.points[0], s.Pointer) {
		s.Wall = buildWall(m, []draw.Point{t.points[0], s.Pointer}, t.Options, heroes)
	}
	return s
}

// Place takes a click, and reports whether the sketch's wall is to be made. A wall goes on from there, unless it has
// joined another. A second click on the same point ends it.
func (t *Tool) Place(s Sketch) (makes bool) {
	switch {
	case len(t.points) == 1 && near(t.points[0], s.Pointer):
		t.EndWall()
	case len(t.points) == 0, len(t.points) == 1 && t.Mode == DrawingArcs:
		t.points = append(slices.Clip(t.points), s.Pointer)
	case s.Wall.Flaw.Refused():
	case s.Joins || t.Mode == DrawingArcs:
		t.EndWall()
		return true
	default:
		t.points = []draw.Point{s.Pointer}
		return true
	}
	return false
}

// Sketching reports whether a wall has been begun.
func (t *Tool) Sketching() bool { return len(t.points) > 0 }

// EndWall ends the wall at its last point.
func (t *Tool) EndWall() { t.points = nil }

func (s Snap) point(p draw.Point) draw.Point {
	return draw.Pt(topdown.Snap(p.X, s.grid()), topdown.Snap(p.Y, s.grid()))
}

// straighten makes a wall upright or diagonal if it nearly is.
func (s Snap) straighten(from, to draw.Point) draw.Point {
	along := to.Sub(from)
	angle := topdown.Snap(along.Angle(), 45*degree)
	if !s.ToAngles || math.Abs(angle-along.Angle()) > min(s.Angle/2*degree, 0.3/along.Len()) {
		return to
	}
	unit := draw.Pt(math.Round(math.Cos(angle)), math.Round(math.Sin(angle)))
	return from.Add(unit.Mul(topdown.Snap(along.Dot(unit)/unit.Dot(unit), s.grid())))
}

// anchor returns the point at which a wall joins the collider at p: the middle of a pillar, the end of a wall if that
// is near, or else the nearest point of its centre line.
func anchor(m *topdown.Map, p draw.Point, thickness, slack float64) (at draw.Point, found bool) {
	for _, i := range m.Near(nil, draw.Around(p, slack)) {
		s := m.Shapes[i]
		switch l, isWall := lineOf(s, thickness); {
		case s.Nearest(p).Sub(p).Len() > slack:
		case s.Round():
			return s.Center, true
		case isWall:
			at, found = l.nearest(p), true
			for _, end := range []draw.Point{l.from, l.to} {
				if end.Sub(at).Len() < 3*l.half+slack {
					at = end
				}
			}
		}
	}
	return at, found
}
