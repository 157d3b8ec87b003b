package desync

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// Diff lines two recordings up by their tick numbers, and compares the ticks that both hold.
func Diff(first, second *store.Recording) (*Result, error) {
	a, err := newSide(first)
	if err != nil {
		return nil, err
	}
	b, err := newSide(second)
	if err != nil {
		return nil, err
	}
	result := &Result{Levels: compareLevels(a, b)}
	if err := result.compareTicks(a, b); err != nil {
		return nil, err
	}
	if result.Mismatch == nil {
		if err := result.compareEnds(a, b); err != nil {
			return nil, err
		}
	}
	result.Warnings = append(append(result.Warnings, a.warnings()...), b.warnings()...)
	return result, nil
}

func (r *Result) compareTicks(a, b *side) error {
	// A hash covers every tick before it. After a tick that only one side holds, hashes count again
	// once they have been seen to agree.
	chained, warned := true, false
	for !a.ended && !b.ended {
		if a.tick.Number != b.tick.Number {
			behind := a
			if b.tick.Number < a.tick.Number {
				behind = b
			}
			chained = false
			if err := behind.advance(); err != nil {
				return err
			}
			continue
		}
		if !chained {
			hashed := a.tick.Has&b.tick.Has&replay.FieldHash != 0
			if chained = hashed && a.tick.Hash == b.tick.Hash; !chained {
				a.tick.Has &^= replay.FieldHash
			}
			if hashed && !chained && !warned {
				warned = true
				r.Warnings = append(r.Warnings, text.DesyncHashes.With(text.Int(a.tick.Number)))
			}
		}
		if r.Mismatch = compareTick(a, b); r.Mismatch != nil {
			return nil
		}
		r.agree(a.tick.Number, a.tick.Has&b.tick.Has)
		if err := a.advance(); err != nil {
			return err
		}
		if err := b.advance(); err != nil {
			return err
		}
	}
	return nil
}

func compareTick(a, b *side) *Mismatch {
	given, results := compareBodies(a, b), replay.Compare(&a.tick, &b.tick)
	if given == nil && results == nil {
		return nil
	}
	m := &Mismatch{Tick: a.tick.Number, Differences: append(given, results...), Solved: a.solve()}
	if given != nil || a.tick.Input != b.tick.Input {
		m.Cause = Inputs
		return m
	}
	for _, s := range []*side{a, b} {
		if solved := s.solve(); solved != nil {
			verdict := text.DesyncAgrees
			if replay.Compare(&s.tick, &solved.Tick) != nil {
				verdict = text.DesyncDisagrees
			}
			m.Hints = append(m.Hints, verdict.With(s.name()))
		}
	}
	return m
}

// compareEnds looks at what is left when one recording has ended. Two that begin together should
// end together, but for a last line that was cut off. Any others are excerpts of one match.
func (r *Result) compareEnds(a, b *side) error {
	short, long := a, b
	if !a.ended {
		short, long = b, a
	}
	if short.count > 0 && long.count > 0 && a.first != b.first {
		if r.Agreed == 0 {
			return text.DesyncDisjoint.With(a.name(), b.name(), text.Int(a.first), text.Int(b.first))
		}
		r.Warnings = append(r.Warnings, text.DesyncOverlap.With(a.name(), text.Int(a.first), b.name(), text.Int(b.first)))
		return nil
	}
	number := long.tick.Number
	if !long.ended && short.Warning() != nil {
		if err := long.advance(); err != nil {
			return err
		}
	}
	if !long.ended {
		r.Mismatch = &Mismatch{Tick: number, Cause: Length, Hints: []*text.Message{text.DesyncEnded.With(short.name(), long.name())}}
	}
	return nil
}
