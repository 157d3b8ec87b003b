package model

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Moment is the selected unit's tick on show.
type Moment struct {
	// Tick is what the overlays and the inspector explain: that tick, or on an idle one the last
	// contact. It is nil at the start.
	Tick    *scene.Tick
	Of      int             // which tick that is
	Stage   *timeline.Stage // the colliders that its contacts name
	Outcome physics.Outcome // of the cursor's own tick
	// Logged is the move as a game with its own solver logged it, or nil. Tick then holds nothing else.
	Logged *replay.Event
	OnMap  bool // it ran on the level as that is on show
}

// Moment returns the tick on show.
func (s *State) Moment() (m Moment) {
	line := s.Timeline()
	move := line.Snapshot().Move
	if move == nil {
		return m
	}
	m.Of, m.Stage, m.OnMap = move.Tick, move.Stage, line.Recording().Stage() == s.Map.Stage
	m.Tick = &scene.Tick{Report: move.Report, Before: move.Before, Stale: move.Tick != line.Cursor()}
	if move.Line.Scale != 0 {
		m.Logged = &move.Line.Event
	}
	if !m.Tick.Stale {
		m.Outcome = move.Outcome
	}
	for _, contact := range move.Contacts[:min(len(move.Contacts), scene.MaxContacts)] {
		collider := &move.Stage.Level.Colliders[contact.Collider]
		touched := scene.Touched{Shape: topdown.ShapeOf(&collider.Collider), Collider: -1, Unit: collider.Name}
		if contact.Collider < len(move.Colliders) {
			touched.Collider, touched.Unit = move.Colliders[contact.Collider], ""
		}
		m.Tick.Touched = append(m.Tick.Touched, touched)
	}
	return m
}

// UnitAt returns where a unit appears, on its glide through the tick on show.
func (s *State) UnitAt(u *timeline.Unit) draw.Point {
	if blink := 6 * u.Body.Radius.Float64(); u.Mark&timeline.Skill != 0 && topdown.Point(u.Shown.Sub(u.Path[0])).Len() > blink {
		return topdown.Point(u.Shown)
	}
	return along(u.Path, s.Clock.Glide(s.Timeline().Snapshot().Body.DT))
}

// BodyAt returns where the selected unit appears, or would.
func (s *State) BodyAt() draw.Point {
	now := s.Timeline().Snapshot()
	if now.Selected == nil {
		return topdown.Point(now.Body.Position)
	}
	return s.UnitAt(now.Selected)
}

// along returns the point a share of the way along a path.
func along(path []fixmath.Vec, share float64) draw.Point {
	leg := func(i int) float64 { return topdown.Point(path[i].Sub(path[i-1])).Len() }
	var left float64
	for i := 1; i < len(path); i++ {
		left += leg(i) * share
	}
	for i := 1; i < len(path) && share < 1; i++ {
		if left < leg(i) {
			return topdown.Point(path[i-1]).Lerp(topdown.Point(path[i]), left/leg(i))
		}
		left -= leg(i)
	}
	return topdown.Point(path[len(path)-1])
}
