package model

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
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
	OnMap   bool            // it ran on the level as that is on show
}

// Moment returns the tick on show.
func (s *State) Moment() (m Moment) {
	track, t := s.Timeline().Track(), s.Timeline().Cursor()
	if t == 0 {
		return m
	}
	if match := s.Timeline().Match(); match != nil {
		return s.momentOfMatch(match)
	}
	var tick replay.Tick
	before := track.Tick(t, &tick)
	m.Of, m.Outcome = t, tick.Outcome
	if tick.Outcome == physics.Idle && !tick.Freed && !tick.Bounded {
		last, found := track.Find(t+1, -1, timeline.Contact|timeline.Jumped)
		if found && track.Marks(last, last)&timeline.Contact != 0 {
			m.Of, before = last, track.Tick(last, &tick)
		}
	}
	m.Tick, m.Stage = &scene.Tick{Report: tick.Report, Before: before, Stale: m.Of != t}, track.Stage()
	m.OnMap = m.Stage == s.Map.Stage
	m.findTouched(func(index int) int { return index })
	return m
}

func (s *State) momentOfMatch(match *timeline.Match) (m Moment) {
	move := s.Timeline().Scene().Move
	if move == nil {
		return m
	}
	m.Of, m.Stage, m.OnMap = move.Tick, move.Stage, match.Stage() == s.Map.Stage
	m.Tick = &scene.Tick{Report: move.Report, Before: move.Before, Stale: move.Tick != s.Timeline().Cursor()}
	if !m.Tick.Stale {
		m.Outcome = move.Outcome
	}
	m.findTouched(func(index int) int {
		if index >= len(move.Colliders) {
			return -1
		}
		return move.Colliders[index]
	})
	return m
}

// findTouched takes the index in the whole level of each collider of the Stage, or -1 for a unit.
func (m *Moment) findTouched(inLevel func(index int) int) {
	for _, contact := range m.Tick.Contacts[:min(len(m.Tick.Contacts), scene.MaxContacts)] {
		collider := &m.Stage.Level.Colliders[contact.Collider]
		touched := scene.Touched{Shape: topdown.ShapeOf(&collider.Collider), Collider: inLevel(contact.Collider)}
		if touched.Collider < 0 {
			touched.Unit = collider.Name
		}
		m.Tick.Touched = append(m.Tick.Touched, touched)
	}
}

// UnitAt returns where a unit of the match appears, on its glide through the tick on show.
func (s *State) UnitAt(u *timeline.Unit) draw.Point {
	from, to := topdown.Point(u.From), topdown.Point(u.Shown)
	if blink := 6 * u.Body.Radius.Float64(); u.Mark&timeline.Jumped != 0 && to.Sub(from).Len() > blink {
		return to
	}
	return from.Lerp(to, s.Clock.Glide(s.Timeline().BodyOnShow().DT))
}

// BodyAt returns where the selected unit appears, on its glide through the tick on show.
func (s *State) BodyAt() draw.Point {
	track, t := s.Timeline().Track(), s.Timeline().Cursor()
	switch now := s.Timeline().Scene(); {
	case now != nil && now.Selected != nil:
		return s.UnitAt(now.Selected)
	case now != nil:
		return topdown.Point(now.Body.Position)
	case t == 0:
		return topdown.Point(track.Position(t))
	}
	var tick replay.Tick
	before := track.Tick(t, &tick)
	return along(slices.Concat([]fixmath.Vec{tick.Start}, tick.Via, []fixmath.Vec{tick.Position}), s.Clock.Glide(before.DT))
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

// SideNames returns what to call the selected track and its ghost.
func (s *State) SideNames(ghost *timeline.Ghost) (mine, theirs string) {
	names := [...][2]text.Phrase{
		timeline.Recorded:        {"computed", "recorded"},
		timeline.SecondRecording: {"first walk", "second walk"},
		timeline.OtherSolver:     {"classic", "swept"},
		timeline.Earlier:         {"now", "before"},
	}[ghost.Kind]
	if ghost.Kind == timeline.OtherSolver && s.Timeline().BodyOnShow().Solver == physics.Swept {
		return s.Say(names[1]), s.Say(names[0])
	}
	return s.Say(names[0]), s.Say(names[1])
}
