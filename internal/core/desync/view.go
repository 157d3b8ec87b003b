package desync

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/match"
)

// reach is how much a log has of a tick.
type reach uint8

const (
	whole   reach = iota
	open          // some of its lines, and more may come
	awaited       // nothing yet
	past          // the log ended before it
	pastCut       // likewise, in the middle of a line
)

// view is a log of a match as far as it has been read.
type view struct {
	match.Log
	ended bool // no more lines will come
	cut   bool // it ended in a line that could not be read
	idle  bool // it holds all that has been written so far
}

// last returns the number of the latest tick that stands.
func (v *view) last() int64 {
	if v.Len() == 0 {
		return math.MinInt64
	}
	return v.At(v.Len() - 1).Number
}

func (v *view) reach(number int64) reach {
	switch last := v.last(); {
	case number < last || number == last && (v.Sealed || v.ended && !v.cut):
		return whole
	case number == last:
		return open
	case v.cut:
		return pastCut
	case v.ended:
		return past
	}
	return awaited
}

// final reports whether no rollback can reach a tick.
func (v *view) final(number int64) bool {
	return v.ended || v.HasConfirmed && number <= v.Confirmed || v.Len() > 0 && number < v.last()-limits.Rollback
}

// fixed reports whether no line to come can change a tick.
func (v *view) fixed(number int64) bool {
	return v.ended || v.reach(number) == whole && v.final(number)
}

// certain reports whether a difference on a tick counts. In a log that never confirms, it does so at once.
func certain(views []view, number int64) bool {
	return !slices.ContainsFunc(views, func(v view) bool { return !v.final(number) && (v.HasConfirmed || !v.idle) })
}
