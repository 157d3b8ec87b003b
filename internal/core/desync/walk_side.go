package desync

import (
	"github.com/contactlens/contactlens/internal/base/omitted"
	"github.com/contactlens/contactlens/replay"
)

// side is one of two walks.
type side struct {
	stream
	body body // before the present tick
}

func newSide(in *input) (*side, error) {
	s := &side{stream: stream{input: in}}
	if err := s.next(); err != nil {
		return nil, err
	}
	if in.Level != nil {
		s.body.Body = in.Level.Player
	}
	// A log that begins in mid-match need not repeat the blinks and buffs that went before.
	if in.Level != nil && !s.midMatch() {
		s.body.known = allKnown
	}
	s.body.apply(&s.tick.Change)
	return s, nil
}

// advance moves to the next tick.
func (s *side) advance() error {
	s.body.Position, s.body.known.position = s.tick.Position, s.tick.Has&replay.FieldPos != 0
	missing := s.missing
	if err := s.next(); err != nil || s.ended {
		return err
	}
	if s.missing > missing {
		s.body.known = known{} // anything may have happened in a gap
	}
	s.body.apply(&s.tick.Change)
	return nil
}

// solve plays the present tick, or returns nil if too little is known for that.
func (s *side) solve() *Solved {
	if s.Level == nil || !s.body.known.position || s.tick.Has&omitted.Input != 0 {
		return nil
	}
	solved := &Solved{Before: s.body.Body}
	if replay.NewPlayer(s.Level.World(), s.body.Body).Step(replay.Change{}, s.tick.Input, &solved.Tick) != nil {
		return nil
	}
	solved.Has &^= replay.FieldHash
	return solved
}
