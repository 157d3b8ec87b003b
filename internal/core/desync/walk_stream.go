package desync

import (
	"io"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// stream reads the walk of one body tick by tick, and keeps track of its numbering.
type stream struct {
	*input
	needsInput bool // a line of results alone is an error
	tick       replay.Event
	ended      bool
	stopped    bool  // it was ended from outside, so its length says nothing
	count      int64 // of the ticks read
	first      int64 // the number of the first
	last       int64 // the number of the latest
	missing    int64 // how many numbers have been skipped
	gapStart   int64 // the first of them
}

func (s *stream) read() error {
	if s.needsInput {
		return s.Next(&s.tick.Tick)
	}
	return s.Reader.NextEvent(&s.tick)
}

func (s *stream) next() error {
	if err := s.read(); err != nil {
		s.stopped = isStop(err)
		s.ended = s.stopped || err == io.EOF
		if s.ended {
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

// repeats reads on as far as a rollback could reach, and returns the error if the file has a tick again.
func (s *stream) repeats(tick int64) error {
	s.hurry()
	for range limits.Rollback + 1 {
		if err := s.read(); goesBack(err) && s.tick.Number <= tick {
			return err
		} else if err != nil {
			break
		}
	}
	return nil
}

// midMatch reports whether ticks went before the first. A game may count from 0 or from 1.
func (s *stream) midMatch() bool { return s.first > 1 }

func (s *stream) warnings() (warnings []*text.Message) {
	if s.missing > 0 {
		warnings = append(warnings, text.Msg("{1} has gaps in its tick numbers: {2} missing, from number {3} on", s.name(), s.missing, s.gapStart))
	}
	return append(warnings, s.fileWarnings()...)
}
