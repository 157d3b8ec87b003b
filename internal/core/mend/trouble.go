package mend

import (
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// trouble is a finding, or a doubt of the proof, and the place at which to mend it.
type trouble struct {
	Flaw
	finding *check.Finding // nil for a doubt
	place   point
}

// troublesOf lists some findings and doubts of a hero, who is the player of level. That is the
// draft's level, but for the spawn point. The errors come first, and the warnings last.
func (m *mender) troublesOf(d *draft, level *levels.Level, hero roster.Hero, sight check.Sight) (list []trouble) {
	var warnings []trouble
	for _, f := range sight.Findings {
		t := trouble{Flaw{hero, f.Kind, f.Cause, f.Position}, &f, m.placeOf(d, level, hero, f)}
		if t.IsWarning() {
			warnings = append(warnings, t)
		} else {
			list = append(list, t)
		}
	}
	for _, at := range sight.Doubts {
		list = append(list, trouble{Flaw: Flaw{Hero: hero, At: at}, place: pointOf(at)})
	}
	return append(list, warnings...)
}

// placeOf returns where the body was before a finding's last tick. If it squeezed through a crack on
// the way, or left through a gap, the place is there.
func (m *mender) placeOf(d *draft, level *levels.Level, hero roster.Hero, f check.Finding) point {
	if f.Cause == check.Gap {
		opening := gapBetween(d.solid(f.Colliders[0]), d.solid(f.Colliders[1]), pointOf(f.Position))
		return opening.from.halfway(opening.to)
	}
	floor, body := d.floorOf(m.ctx, hero), level.Player
	before := pointOf(body.Position)
	lastOnFloor := before
	var report physics.Report
	for _, hold := range f.Input {
		if hold.Change.Speed != nil {
			body.Speed = *hold.Change.Speed
		}
		for range hold.Ticks {
			before = pointOf(body.Position)
			if floor.holds(before) {
				lastOnFloor = before
			}
			body = d.world.Step(body, hold.Input, &report)
		}
	}
	if !floor.isNear(before, 2*hero.Radius) {
		return lastOnFloor
	}
	if f.Kind == check.Snag { // it stops short of the joint
		return pointOf(report.Predicted)
	}
	return before
}

// Attempts reports whether a mend tries to remove a finding. It does not if the cause lies in the
// body, in a collider's height or tilt, or in there being no outer wall.
func Attempts(f check.Finding) bool {
	switch f.Cause {
	case check.Height, check.Tilt, check.TooFast, check.TooSlow, check.TooSmall, check.Open, check.Overlap:
		return false
	}
	return f.Cause != check.Rounding || f.Kind != check.Jitter // any collider would shake the body as much
}

func (t trouble) byHand() bool { return t.finding != nil && !Attempts(*t.finding) }

func (t trouble) isAtSeam() bool { return t.Kind == check.Throw && t.Cause == check.Seam }

// isHiddenBy reports whether t is a throw at a seam, and a solid keeps the body from touching there.
func (t trouble) isHiddenBy(s *solid) bool {
	return s != nil && t.isAtSeam() && s.distance(t.place) < t.Hero.Radius-t.Hero.Radius/16
}

func (t trouble) remains(why Reason) Remaining {
	return Remaining{Flaw: t.Flaw, Reason: why, Finding: t.finding}
}
