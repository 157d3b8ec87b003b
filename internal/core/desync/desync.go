// Package desync finds the first tick at which a recording parts from the solver, or from another
// recording. It streams both, and returns data that the commands put into words.
//
// The walk of one body is compared tick by tick as it is read. The log of a match may take ticks back, so
// a runner plays it through a pass that can return to an earlier tick.
package desync

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Verify plays a recording in its level. Of each difference, A is the recorded value and B the solver's.
func Verify(recording *store.Recording) (*Result, error) { return verify(&input{Recording: recording}) }

// Diff lines two recordings up by their tick numbers, and compares the ticks that both hold.
func Diff(a, b *store.Recording) (*Result, error) {
	return diff(&input{Recording: a}, &input{Recording: b})
}

func verify(log *input) (*Result, error) {
	switch isMatch := log.Reader.IsMatch(); {
	case log.Level == nil:
		return nil, log.refuse(text.Msg("{1} is a game log, which holds no level: name one with --level", log.name()))
	case isMatch:
		return runPass(newMatchVerify(log.Path, log.Level), nil, log)
	}
	return verifyWalk(log)
}

func diff(a, b *input) (*Result, error) {
	switch x, y := a.Reader.IsMatch(), b.Reader.IsMatch(); {
	case x && y:
		return runPass(newMatchDiff(a.Path, b.Path, a.Level, b.Level, mostReached), compareColliders(a, b), a, b)
	case x:
		return nil, b.refuse(text.Msg("{1} is the log of a match (version 2) and {2} is the walk of one body (version 1), and the two cannot be compared", a.name(), b.name()))
	case y:
		return nil, a.refuse(text.Msg("{1} is the log of a match (version 2) and {2} is the walk of one body (version 1), and the two cannot be compared", b.name(), a.name()))
	}
	return diffWalks(a, b)
}

// Result is what a comparison found.
type Result struct {
	Match       bool             // the recordings are logs of a match
	Agreed      int64            // how many ticks agreed
	First, Last int64            // the numbers of the first and the last of them
	Compared    replay.Field     // the results of moves that were compared on any of them
	Kinds       Kinds            // the kinds of lines of which something else was compared
	Levels      *LevelDifference // the first difference between the headers, or nil
	Mismatch    *Mismatch        // nil if the ticks agree
	Warnings    []*text.Message

	stopped bool // the reading was ended from outside
}

// Kinds is a set of the kinds of lines.
type Kinds uint16

// Has reports whether the set holds a kind.
func (k Kinds) Has(kind replay.Kind) bool { return k&(1<<kind) != 0 }

func (k *Kinds) add(kind replay.Kind) { *k |= 1 << kind }

// Checked reports whether anything at all was compared.
func (r *Result) Checked() bool { return r.Compared.String() != "" || r.Kinds != 0 }

func (r *Result) agree(number int64, compared replay.Field) {
	if r.Agreed == 0 {
		r.First = number
	}
	r.Agreed, r.Last, r.Compared = r.Agreed+1, number, r.Compared|compared
}

// Subject is what a line is about: a unit, a collider that is switched or, as the zero value, the match
// itself or the one body of a walk.
type Subject struct {
	Unit       string
	IsCollider bool
	Collider   int
}

// Divergence is a value on which two sides disagree.
type Divergence struct {
	Tick int64
	Subject
	Numbered bool   // the log writes the unit as an integer
	Field    string // a field of the line, "state." and a key, or "length"
	A, B     string // as JSON; null on the side that lacks the line
}

// Mismatch is the first tick that differs.
type Mismatch struct {
	Divergence
	Cause       Cause
	Lines       [2]int              // the numbers of the lines of a match that differ; 0 for none
	Differences []replay.Difference // all of that line's, in detail
	Hints       []*text.Message
	// Solved is the move as the solver plays it, for the first recording. It is nil if too little is known.
	Solved *Solved
	// Spread is the first difference of each other subject of a match, in order. SpreadCut says that the
	// search stopped before the logs ended.
	Spread    []Divergence
	SpreadCut bool
}

// Cause is the earliest link at which two ticks differ.
type Cause uint8

// The causes.
const (
	Results Cause = iota // the same question got different answers
	Inputs               // the direction differs, or the body that it was given to, or what the game did
	Length               // one recording has ended
	Missing              // one log lacks a line
	State                // one of the game's own values differs
)

// Solved is a move that the solver has played.
type Solved struct {
	Before physics.Body
	replay.Event
}
