package desync

import (
	"fmt"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// side is one of two recordings, with what it has told so far about its body.
type side struct {
	stream
	body  physics.Body // before the present tick
	known known        // the parts of body that are known
}

type known struct{ position, speed, radius, dt, solver bool }

func newSide(recording *store.Recording) (*side, error) {
	s := &side{stream: stream{Recording: recording}}
	if err := s.next(); err != nil {
		return nil, err
	}
	if level := recording.Level; level != nil {
		// A log that begins in mid-match need not repeat the blinks and buffs that went before.
		all := !s.midMatch()
		s.body, s.known = level.Player, known{all, all, all, all, all}
	}
	s.apply()
	return s, nil
}

// advance moves to the next tick.
func (s *side) advance() error {
	s.body.Position, s.known.position = s.tick.Position, s.tick.Has&replay.FieldPos != 0
	missing := s.missing
	if err := s.next(); err != nil || s.ended {
		return err
	}
	if s.missing > missing {
		s.known = known{} // anything may have happened in a gap
	}
	s.apply()
	return nil
}

func (s *side) apply() {
	c, k := &s.tick.Change, &s.known
	s.body = c.Apply(s.body)
	*k = known{k.position || c.Start != nil, k.speed || c.Speed != nil, k.radius || c.Radius != nil, k.dt || c.DT != nil, k.solver || c.Solver != nil}
}

// compareBodies returns the known differences between the bodies that the present tick was given.
// A change that only one side records is a difference if the other side's value is known.
func compareBodies(a, b *side) (differences []replay.Difference) {
	if a.body == b.body {
		return nil
	}
	add := func(known bool, field, x, y string) {
		if known && x != y {
			differences = append(differences, replay.Difference{Field: field, A: x, B: y})
		}
	}
	add(a.known.position && b.known.position, "start", Raw(a.body.Position), Raw(b.body.Position))
	add(a.known.speed && b.known.speed, "speed", raw(a.body.Speed), raw(b.body.Speed))
	add(a.known.radius && b.known.radius, "radius", raw(a.body.Radius), raw(b.body.Radius))
	add(a.known.dt && b.known.dt, "dt", raw(a.body.DT), raw(b.body.DT))
	add(a.known.solver && b.known.solver, "solver", a.body.Solver.String(), b.body.Solver.String())
	return differences
}

// solve plays the present tick, or returns nil if too little is known for that.
func (s *side) solve() *Solved {
	if s.Level == nil || !s.known.position {
		return nil
	}
	solved := &Solved{Before: s.body}
	if replay.NewPlayer(s.Level.World(), s.body).Step(replay.Change{}, s.tick.Input, &solved.Tick) != nil {
		return nil
	}
	solved.Has &^= replay.FieldHash
	return solved
}

func raw(n fixmath.Num) string { return strconv.FormatInt(int64(n), 10) }

// Raw returns a vector as a replay writes it.
func Raw(v fixmath.Vec) string { return fmt.Sprintf("[%d,%d,%d]", v.X, v.Y, v.Z) }
