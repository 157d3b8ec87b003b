package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// problem is a finding, or a doubt of the proof, and the place at which to mend it.
type problem struct {
	Flaw
	finding *check.Finding // nil for a doubt
	place   point
	stop    *stop // for a warning at which there is room to go on, or else nil
}

// problemsOf lists some findings and doubts of a hero, whose scripts start with a body. The errors come
// first, and the warnings last.
func (m *mender) problemsOf(d *draft, body physics.Body, hero roster.Hero, findings []check.Finding, doubts []check.Doubt) (list []problem) {
	var warnings []problem
	for _, f := range findings {
		t := problem{Flaw: Flaw{hero, f.Kind, f.Cause, f.Position}, finding: &f}
		way := play(d.world, body, f.Input)
		t.place = m.placeOf(d, t, way)
		if t.IsWarning() {
			t.stop = newStop(d.world, way, f.Kind)
			warnings = append(warnings, t)
		} else {
			list = append(list, t)
		}
	}
	for _, doubt := range doubts {
		t := problem{Flaw: Flaw{Hero: hero, At: doubt.Position}, place: pointOf(doubt.Position)}
		switch {
		case doubt.Reason != check.Unproved:
			continue
		case doubt.Kind == check.Throw:
			t.Cause = check.Seam
		case doubt.Kind == check.Escape:
			t.Cause = check.Gap
		default:
			t.place = m.jointNear(d, hero, t.place)
		}
		list = append(list, t)
	}
	return append(list, warnings...)
}

// walk is a script that has been played.
type walk struct {
	script     replay.Script
	start, end physics.Body
	trail      []point        // the start, and then the position before each tick
	last       physics.Report // of the last tick
}

func play(world *physics.World, body physics.Body, script replay.Script) *walk {
	if len(script) > 0 && script[0].Change.Start != nil {
		body.Position = *script[0].Change.Start
	}
	w := &walk{script: script, start: body, trail: []point{pointOf(body.Position)}}
	for _, hold := range script {
		body = hold.Change.Apply(body)
		for range hold.Ticks {
			w.trail = append(w.trail, pointOf(body.Position))
			body = world.Step(body, hold.Input, &w.last)
		}
	}
	w.end = body
	return w
}

// lastWhere returns the last point of the trail that passes a test, or else the first.
func (w *walk) lastWhere(test func(point) bool) point {
	for _, p := range slices.Backward(w.trail) {
		if test(p) {
			return p
		}
	}
	return w.trail[0]
}

// placeOf returns where the body was before a finding's last tick. If it squeezed through a crack on
// the way, or left through a gap, the place is there.
func (m *mender) placeOf(d *draft, t problem, way *walk) point {
	if f := t.finding; f.Cause == check.Gap {
		opening := gapBetween(d.solid(f.Colliders[0]), d.solid(f.Colliders[1]), pointOf(f.Position))
		return opening.from.halfway(opening.to)
	}
	floor, before := d.floorOf(m.ctx, t.Hero), way.trail[len(way.trail)-1]
	switch {
	case !floor.isNear(before, 2*t.Hero.Radius):
		return way.lastWhere(floor.holds)
	case t.Kind == check.Snag: // it stops short of the joint
		return pointOf(way.last.Predicted)
	case t.Kind == check.Breach && len(d.solidsNear(before, t.Hero.Radius, 2)) < 2:
		return m.jointNear(d, t.Hero, before)
	}
	return before
}

// jointNear returns the nearest place on the floor at which the body touches two colliders, or p if none
// is within a few steps. That is where a body is pushed into a wall, though it may get in farther along.
func (m *mender) jointNear(d *draft, hero roster.Hero, p point) point {
	spacing, reach := max(hero.Radius/8, 1), 2*hero.Radius+d.stepLength(hero)
	floor, around := d.floorOf(m.ctx, hero), d.solidsNear(p, reach+hero.Radius, maxSolids)
	joint, least := p, reach
	for z := -reach; z <= reach; z += spacing {
		for x := -reach; x <= reach; x += spacing {
			at := p.plus(point{x, z})
			if at.distance(p) < least && floor.holds(at) && len(around.within(at, hero.Radius+spacing)) > 1 {
				joint, least = at, at.distance(p)
			}
		}
	}
	return joint
}

// Attempts reports whether a mend tries to remove a finding. It does not if the cause lies in the
// body, in a collider's height or tilt, or in there being no outer wall.
func Attempts(f check.Finding) bool {
	switch f.Cause {
	case check.Height, check.Tilt, check.TooFast, check.TooSlow, check.TooSmall, check.Open, check.Overlap, check.Narrow, check.WalledOff:
		return false
	}
	return f.Cause != check.Rounding || f.Kind != check.Jitter // any collider would cause the same jitter
}

func (t problem) needsUser() bool { return t.finding != nil && !Attempts(*t.finding) }

func (t problem) isAtSeam() bool {
	return (t.Kind == check.Throw || t.Kind == "") && t.Cause == check.Seam
}

// isHiddenBy reports whether t is a throw at a seam, and a solid keeps the body from touching there.
func (t problem) isHiddenBy(s *solid) bool {
	return s != nil && t.isAtSeam() && s.distance(t.place) < t.Hero.Radius-t.Hero.Radius/16
}

func (t problem) remaining(why Reason) Remaining {
	return Remaining{Flaw: t.Flaw, Reason: why, Finding: t.finding}
}

const (
	pastRadii = 3  // how far beyond a warning's place the hero has to get
	holdTicks = 32 // how many times as long as in the open it may take for that
)

// stop is a place where a held input stops or shakes the hero, though there is room to go on. To hide it
// behind a new collider that stops the hero as well mends nothing.
type stop struct {
	*walk
	at, goal point // the goal is how far the swept solver gets from there
}

// newStop returns nil for a warning, other than a snag, at which the swept solver stops too.
func newStop(world *physics.World, way *walk, kind check.Kind) *stop {
	at := way.trail[len(way.trail)-1]
	s, body := &stop{way, at, at}, way.end
	body.Position, body.Solver = way.last.Start, physics.Swept
	s.hold(world, body, func(p point) bool {
		s.goal = p
		return p.distance(at) >= pastRadii*body.Radius
	})
	if kind != check.Snag && s.goal.distance(at) < pastRadii*body.Radius {
		return nil
	}
	return s
}

func (s *stop) stepLength() length { return max(s.end.Speed.Mul(s.end.DT), 1) }

// hold goes on with the last input, and reports whether the body arrives somewhere.
func (s *stop) hold(world *physics.World, body physics.Body, arrived func(point) bool) bool {
	var report physics.Report
	for range holdTicks * (pastRadii*body.Radius/s.stepLength() + 1) {
		if body = world.Step(body, s.last.Input, &report); arrived(pointOf(body.Position)) {
			return true
		}
	}
	return false
}

// isPassed reports whether the hero gets past in a changed level: from the last place on its old way at
// which it still fits, and after its whole script, if that still leads here.
func (s *stop) isPassed(d *draft) bool {
	radius, distance, onward := s.end.Radius, s.goal.distance(s.at), headingOf(s.goal.minus(s.at))
	enough := max(distance-s.stepLength(), distance/2) // the classic solver stops up to a step short of a corner
	isPast := func(p point) bool { return onward.along(p.minus(s.at)) >= enough }

	body := s.end
	from := s.lastWhere(func(p point) bool { return len(d.solidsNear(p, radius-4*tolerance, 1)) == 0 })
	body.Position.X, body.Position.Z = from.x, from.z
	if !s.hold(d.world, body, isPast) {
		return false
	}
	body = play(d.world, s.start, s.script).end
	return s.script == nil || pointOf(body.Position).distance(s.at) > pastRadii*radius || s.hold(d.world, body, isPast)
}

// mirrored returns the image of a stop. It has no script, since the spawn point has no image.
func (s *stop) mirrored(m *mirror) *stop {
	image := &walk{end: s.end, last: physics.Report{Input: m.offset(pointOf(s.last.Input)).vec()}}
	for _, p := range s.trail {
		image.trail = append(image.trail, m.point(p))
	}
	return &stop{image, m.point(s.at), m.point(s.goal)}
}
