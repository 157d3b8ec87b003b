package desync

import (
	"cmp"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/omitted"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

func diffWalks(first, second *input) (*Result, error) {
	result := &Result{Levels: compareColliders(first, second)}
	endSoon := func() {
		if result.Levels != nil {
			first.hurry()
			second.hurry()
		}
	}
	endSoon()
	a, err := newSide(first)
	if err != nil {
		return nil, err
	}
	b, err := newSide(second)
	if err != nil {
		return nil, err
	}
	if result.Levels == nil && !a.stopped && !b.stopped {
		result.Levels = comparePlayers(a, b)
		endSoon()
	}
	if err := result.compareTicks(a, b); err != nil {
		return nil, err
	}
	result.stopped = a.stopped || b.stopped
	if result.Mismatch == nil && !result.stopped {
		if err := result.compareEnds(a, b); err != nil {
			return nil, err
		}
	}
	result.Warnings = append(append(result.Warnings, a.warnings()...), b.warnings()...)
	if m := result.Mismatch; m != nil && m.Cause != Length {
		if err := cmp.Or(a.repeats(m.Tick), b.repeats(m.Tick)); err != nil {
			return nil, err
		}
	}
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
				r.Warnings = append(r.Warnings, text.Msg("the hashes differ on tick {1}, and are not compared until they agree: they may cover ticks that only one file holds", a.tick.Number))
			}
		}
		if r.Mismatch = compareTick(a, b); r.Mismatch != nil {
			return nil
		}
		r.agree(a.tick.Number, a.tick.Has&b.tick.Has)
		if (a.tick.Has|b.tick.Has)&omitted.Input == 0 {
			r.Kinds.add(replay.KindMove)
		}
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
	m := newMismatch(compareMoves(&a.body, &b.body, &a.tick, &b.tick), &a.tick, &b.tick)
	if m == nil {
		return nil
	}
	m.Solved = a.solve()
	if m.Cause == Results {
		m.judge(a.Path, &a.tick, m.Solved)
		m.judge(b.Path, &b.tick, b.solve())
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
			return text.Msg("{1} and {2} have no tick in common: they begin at {3} and {4}", a.name(), b.name(), a.first, b.first)
		}
		r.Warnings = append(r.Warnings, text.Msg("{1} begins at {2} and {3} at {4}, so only the ticks that both hold are compared", a.name(), a.first, b.name(), b.first))
		return nil
	}
	number := long.tick.Number
	if !long.ended && short.Warning() != nil {
		if err := long.advance(); err != nil {
			return err
		}
	}
	if !long.ended {
		r.Mismatch = lengthMismatch(number, short == a, short.Path, long.Path)
	}
	return nil
}

// lengthMismatch is about the first tick that only the longer of two recordings has.
func lengthMismatch(tick int64, firstIsShort bool, short, long string) *Mismatch {
	m := &Mismatch{Cause: Length, Hints: []*text.Message{text.Msg("{1} has ended, and {2} goes on.", short, long)}}
	m.Divergence = Divergence{Tick: tick, Field: "length", A: strconv.FormatInt(tick, 10), B: null}
	if firstIsShort {
		m.A, m.B = m.B, m.A
	}
	return m
}
