package desk

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// Moment is the selected unit's tick on show.
type Moment struct {
	// Tick is what the overlays and the inspector explain: that tick, or on an idle one the last
	// contact. It is nil at the start.
	Tick    *scene.Tick
	Of      int             // which tick that is
	Stage   *timeline.Stage // the colliders that its contacts name
	Outcome physics.Outcome // of the cursor's own tick
}

// Moment returns the tick on show.
func (s *State) Moment() (m Moment) {
	track := s.Timeline().Track()
	t := min(s.Timeline().Cursor(), track.Len())
	if t == 0 {
		return m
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
	m.Tick, m.Stage = &scene.Tick{Report: tick.Report, Before: before, Stale: m.Of != t}, track.Stage(m.Of)
	return m
}

// BodyAt returns where a unit appears, on its glide through the tick on show.
func (s *State) BodyAt(track *timeline.Track) draw.Point {
	t := s.Timeline().Cursor()
	if t == 0 || t > track.Len() {
		return plan.Point(track.Position(t))
	}
	var tick replay.Tick
	before := track.Tick(t, &tick)
	return along(slices.Concat([]fixmath.Vec{tick.Start}, tick.Via, []fixmath.Vec{tick.Position}), s.Clock.Glide(before.DT))
}

// along returns the point a share of the way along a path.
func along(path []fixmath.Vec, share float64) draw.Point {
	leg := func(i int) float64 { return plan.Point(path[i].Sub(path[i-1])).Len() }
	var left float64
	for i := 1; i < len(path); i++ {
		left += leg(i) * share
	}
	for i := 1; i < len(path) && share < 1; i++ {
		if left < leg(i) {
			return plan.Point(path[i-1]).Lerp(plan.Point(path[i]), left/leg(i))
		}
		left -= leg(i)
	}
	return plan.Point(path[len(path)-1])
}

// SideNames returns what to call the selected track and its ghost.
func (s *State) SideNames(ghost *timeline.Ghost) (mine, theirs string) {
	names := [...][2]text.Phrase{
		timeline.Recorded:        {text.Computed, text.Recorded},
		timeline.SecondRecording: {text.FirstWalk, text.SecondWalk},
		timeline.OtherSolver:     {text.Classic, text.Swept},
		timeline.Earlier:         {text.Now, text.Before},
	}[ghost.Kind]
	if line := s.Timeline(); ghost.Kind == timeline.OtherSolver && line.Track().Body(line.Cursor()).Solver == physics.Swept {
		return s.Say(names[1]), s.Say(names[0])
	}
	return s.Say(names[0]), s.Say(names[1])
}
