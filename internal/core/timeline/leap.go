package timeline

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/replay"
)

// Leap is a change of a unit's shown position by the game itself, such as one tick of a dash.
type Leap struct {
	Tick     int
	Unit     string
	Why      string
	From, To fixmath.Vec
	Fate     Fate
	Wall     int // the collider that it ended in
}

// Fate is what became of a leap.
type Fate uint8

// The fates.
const (
	Made   Fate = iota
	InWall      // it is the end of its skill, and leaves the unit in a collider
	// Lost is a leap that a move has undone, on the tick of that move. It leads from the collider's
	// position, at which the move began, to where the unit was shown.
	Lost
)

// Leaps returns the leaps of the ticks first to last.
func (m *Match) Leaps(first, last int) (leaps []Leap) {
	for at := m.chapterOf(first); at < len(m.chapters) && m.chapters[at].first <= last; at++ {
		for _, leap := range m.chapters[at].leaps {
			if first <= leap.Tick && leap.Tick <= last {
				leaps = append(leaps, leap)
			}
		}
	}
	return leaps
}

func (p *player) judgeLeap(t, place int) {
	d := &p.deed
	d.mark, d.leap = Jumped, &Leap{Tick: t, Unit: d.line.Unit, Why: d.line.Name, From: d.before.Shown, To: d.after.Shown}
	if d.leap.From.X == d.leap.To.X && d.leap.From.Z == d.leap.To.Z {
		return
	}
	if wall, in := p.wallAt(d.leap.To, d.after.Body.Radius); in && !p.goesOn(d.leap, place) {
		d.leap.Fate, d.leap.Wall = InWall, wall
		d.mark, d.trouble, d.badge = Jumped|Mishap, Mishap, "ends in a wall"
	}
}

// wallAt returns the active collider that is nearest to a body's centre, if that is within half its
// radius. A body that overlaps less is pushed out by its next move, as in any slide.
func (p *player) wallAt(center fixmath.Vec, radius fixmath.Num) (wall int, in bool) {
	nearest := radius/2 + 1
	for _, index := range p.activeNear(nearest, center) {
		if distance := geom.Distance(&p.stage.Level.Colliders[index].Collider, center); distance < nearest {
			wall, in, nearest = index, true, distance
		}
	}
	return wall, in
}

// activeNear returns the active colliders that may come within reach of the rectangle around some points.
func (p *player) activeNear(reach fixmath.Num, points ...fixmath.Vec) []int {
	low, high := points[0], points[0]
	for _, point := range points {
		low.X, low.Z, high.X, high.Z = min(low.X, point.X), min(low.Z, point.Z), max(high.X, point.X), max(high.Z, point.Z)
	}
	margin := fixmath.Vec{X: reach, Z: reach}
	return slices.DeleteFunc(p.stage.World.Near(nil, low.Sub(margin), high.Add(margin)), func(index int) bool {
		_, off := slices.BinarySearch(p.cast.off, index)
		return off
	})
}

// goesOn reports whether the same skill moves the unit again, after a place in the leap's tick or in the next.
func (p *player) goesOn(leap *Leap, place int) bool {
	if p.ahead.tick != leap.Tick {
		p.ahead = lookahead{leap.Tick, map[[2]string]int{}}
		var e replay.Event
		for t, count := leap.Tick, 0; t <= min(leap.Tick+1, p.source.log.Len()); t++ {
			for line := range p.source.log.At(t - 1).Lines(&e) {
				if count++; line.Kind == replay.KindMoved {
					p.ahead.last[[2]string{line.Unit, line.Name}] = count
				}
			}
		}
	}
	return p.ahead.last[[2]string{leap.Unit, leap.Why}] > place
}

// lookahead has the place of the last leap of each unit and skill, among the lines of a tick and the next.
type lookahead struct {
	tick int
	last map[[2]string]int
}
