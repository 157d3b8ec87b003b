// Package desync finds the first tick at which a recording parts from the solver, or from another recording.
// It returns data that the commands and the window put into words.
//
// A comparer looks at one tick of two logs at a time (comparer.go, pairing.go, standing.go, trace.go), and peers has one for
// each two of many (peers.go). A runner takes them through logs that grow and roll back (runner.go), and feeds read those
// from files (files.go, follow.go, repeat.go).
package desync

import (
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Verify plays a recording in its level. Of each difference, A is the recorded value and B the solver's.
func Verify(recording *store.Recording) (*Result, error) {
	return compareFiles(Ignore{}, &input{Recording: recording})
}

// Diff lines from 2 to [MostLogs] recordings up by their tick numbers, and compares each two on the ticks that both hold.
func Diff(ignore Ignore, recordings ...*store.Recording) (*Result, error) {
	var inputs []*input
	for _, recording := range recordings {
		inputs = append(inputs, &input{Recording: recording})
	}
	return compareFiles(ignore, inputs...)
}

// Ignore is what the user has asked to leave out of a comparison. The zero value is nothing.
type Ignore struct {
	order bool
	keys  *regexp.Regexp
}

// NewIgnore takes "order", and state keys, in which * stands for any text. A key may follow "state.", as in a report.
func NewIgnore(words []string) (ignore Ignore) {
	var patterns []string
	for _, word := range words {
		if word == orderField {
			ignore.order = true
			continue
		}
		for _, key := range []string{word, strings.TrimPrefix(word, statePrefix)} {
			patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(key, "\ufffd")), `\*`, ".*"))
		}
	}
	if patterns != nil {
		ignore.keys = regexp.MustCompile("(?s)^(" + strings.Join(patterns, "|") + ")$")
	}
	return ignore
}

// strip takes the keys out of a line as it is read, so that logs which differ only in them are twins.
func (i Ignore) strip(e *replay.Event) {
	if i.keys != nil {
		e.State = slices.DeleteFunc(e.State, func(v replay.Value) bool { return i.keys.MatchString(v.Key) })
	}
}

// Result is what a comparison found.
type Result struct {
	Agreed      int64            // how many ticks agreed
	First, Last int64            // the numbers of the first and the last of them
	Compared    replay.Field     // the results of moves that were compared on any of them
	Kinds       Kinds            // the kinds of lines of which something else was compared
	Levels      *LevelDifference // the first difference between the headers, or nil
	Mismatch    *Mismatch        // nil if the ticks agree
	Doubt       *text.Message    // why ticks that show no mismatch cannot be called the same, or nil
	Warnings    []*text.Message

	// Groups has the logs that agree up to and on the tick that differs, the largest group first, and Absent those that do
	// not span that tick. Pair is the two logs that A and B are from, one of each of the first two groups. All are places
	// in the list of logs. For a mismatch of a repeat, there are no groups, and Pair has its log twice.
	Groups [][]int
	Absent []int
	Pair   [2]int

	// Scale is not zero if the game has its own solver, so that Verify has only judged it.
	Scale replay.Scale

	// Trouble has what Verify saw go wrong, once for each unit, kind and skill, in the order of their first ticks.
	Trouble []TroubleCount

	stopped bool // another game has begun, or the files never did
}

// Differs reports whether a difference was found.
func (r *Result) Differs() bool { return r.Mismatch != nil || r.Levels != nil }

// Checked reports whether anything was compared, and nothing was left in doubt.
func (r *Result) Checked() bool { return r.Doubt == nil && (r.Compared.String() != "" || r.Kinds != 0) }

// Kinds is a set of the kinds of lines. A rollback stands for the ticks that it repeats.
type Kinds uint16

// Has reports whether the set holds a kind.
func (k Kinds) Has(kind replay.Kind) bool { return k&(1<<kind) != 0 }

func (k *Kinds) add(kind replay.Kind) { *k |= 1 << kind }

// TroubleCount is the first of some troubles, and their number.
type TroubleCount struct {
	trouble.Trouble
	Count int
}

// Subject is what a line is about: a unit, a collider that is switched or, as the zero value, the match itself.
type Subject struct {
	Unit       string
	IsCollider bool
	Collider   int
}

func subjectOf(e *replay.Event) Subject {
	if e.Kind == replay.KindSwitch {
		return Subject{IsCollider: true, Collider: e.Collider}
	}
	return Subject{Unit: e.Unit}
}

// Name returns a subject of a match in words.
func (s Subject) Name() text.Arg {
	switch {
	case s.IsCollider:
		return text.Msg("collider {1}", s.Collider)
	case s.Unit == "":
		return text.Phrase("the match")
	}
	return text.Sanitized(text.Verbatim(s.Unit))
}

// Divergence is a value on which two sides disagree.
type Divergence struct {
	Tick int64
	Subject
	Numbered, Walk bool         // as in the unit's lines
	Field          string       // a field of the line, "state." and a key, "order" or "length"
	A, B           string       // as JSON; null on the side that lacks it
	Scale          replay.Scale // not zero if the integers in A and B are raw values
	At             [2]string    // the place in the game's code that wrote each side, or ""; only the first difference has them
}

const (
	null        = "null"
	statePrefix = "state."
	orderField  = "order"
)

// divergenceOf is about a line's subject, on a tick.
func divergenceOf(tick int64, about *replay.Event, d replay.Difference) Divergence {
	return Divergence{Tick: tick, Subject: subjectOf(about), Numbered: about.Numbered, Walk: about.Walk, Field: d.Field, A: d.A, B: d.B, Scale: d.Scale}
}

// Mismatch is the first tick that differs.
type Mismatch struct {
	Divergence
	Cause       Cause
	Lines       [2]int              // the numbers of the lines that differ; 0 for none
	Differences []replay.Difference // all of that line's, in detail
	Hints       []*text.Message
	Recent      [2][]Line // each side's last lines about the subject
	Repeat      bool      // the sides are two runs of the same ticks in one log
	// Solved is the move as the solver plays it, for the first recording. It is nil if too little is known.
	Solved *Solved
	// Spread is the first difference of each other subject, in order. SpreadCut says that the search stopped
	// before the logs ended.
	Spread    []Divergence
	SpreadCut bool
}

// Cause is the earliest link at which two ticks differ.
type Cause uint8

// The causes.
const (
	Results  Cause = iota // the same question got different answers
	Inputs                // the direction differs, or the body that it was given to, or what the game did
	Length                // one recording has ended
	Missing               // one log lacks a line
	State                 // one of the game's own values differs
	Order                 // the same lines come in another order
	Checksum              // only the game's own checksum differs
)

// Solved is a move that the solver has played.
type Solved struct {
	Before physics.Body
	replay.Event
}
