// Package desync finds the first tick at which a recording parts from the solver, or from another
// recording. It streams both, and returns data that the commands put into words.
package desync

import (
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Result is what a comparison found.
type Result struct {
	Agreed      int64         // how many ticks agreed
	First, Last int64         // the numbers of the first and the last of them
	Compared    replay.Field  // the results that were compared on any of them
	Levels      *text.Message // the first difference between two replays' levels, or nil
	Mismatch    *Mismatch     // nil if the ticks agree
	Warnings    []*text.Message
}

// Mismatch is the first tick that differs.
type Mismatch struct {
	Tick        int64
	Cause       Cause
	Differences []replay.Difference
	Hints       []*text.Message
	// Solved is the tick as the solver plays it, for the first recording. It is nil without a level.
	Solved *Solved
}

// Cause is the earliest link at which two ticks differ.
type Cause uint8

// The causes.
const (
	Results Cause = iota // the same question got different answers
	Inputs               // the direction differs, or the body that it was given to
	Length               // one recording has ended
)

// Solved is a tick that the solver has played.
type Solved struct {
	Before physics.Body
	replay.Tick
}

func (r *Result) agree(number int64, compared replay.Field) {
	if r.Agreed == 0 {
		r.First = number
	}
	r.Agreed, r.Last, r.Compared = r.Agreed+1, number, r.Compared|compared
}

// stream reads a recording tick by tick, and keeps track of its numbering.
type stream struct {
	*store.Recording
	tick     replay.Tick
	ended    bool
	count    int64 // of the ticks read
	first    int64 // the number of the first
	last     int64 // the number of the latest
	missing  int64 // how many numbers have been skipped
	gapStart int64 // the first of them
}

func (s *stream) next() error {
	if err := s.Next(&s.tick); err != nil {
		if s.ended = err == io.EOF; s.ended {
			return nil
		}
		return err
	}
	if s.count++; s.count == 1 {
		s.first = s.tick.Number
	} else if skipped := s.tick.Number - s.last - 1; skipped > 0 {
		if s.missing == 0 {
			s.gapStart = s.last + 1
		}
		s.missing += skipped
	}
	s.last = s.tick.Number
	return nil
}

func (s *stream) name() text.Arg { return text.Verbatim(s.Path) }

// midMatch reports whether ticks went before the first. A game may count from 0 or from 1.
func (s *stream) midMatch() bool { return s.first > 1 }

func (s *stream) warnings() (warnings []*text.Message) {
	if s.missing > 0 {
		warnings = append(warnings, text.DesyncGaps.With(s.name(), text.Int(s.missing), text.Int(s.gapStart)))
	}
	if cut := s.Warning(); cut != nil {
		warnings = append(warnings, cut)
	}
	return warnings
}
