package desync

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// input is a recording that is being read, and may still be growing.
type input struct {
	*store.Recording
	onIdle func() // if set, it is called when a growing file has no more lines for now
}

func (in *input) name() text.Arg { return text.Verbatim(in.Path) }

// hurry makes a growing file stop at the end of what has been written.
func (in *input) hurry() { in.onIdle = func() { in.Close() } }

// isStop reports whether a reading was ended from outside, and not by the file's own end or by damage.
func isStop(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, store.ErrRestarted)
}

// goesBack reports whether an error is about a line that goes back in time. The ticks that it would replace
// are then no evidence of a desync.
func goesBack(err error) bool {
	return hasPhrase(err, "tick {1} follows tick {2}, and numbers must rise: log one body to a file, and each tick once, when it is final", `tick {1} follows tick {2}: a game that goes back writes a "rollback" line first`, "the rollback to tick {1} reaches back more than {2} ticks from tick {3}", "the rollback to tick {1} reaches tick {2}, which was confirmed")
}

// hasPhrase reports whether an error, or any that it wraps, is a message of one of the phrases.
func hasPhrase(err error, phrases ...text.Phrase) bool {
	if message, ok := err.(*text.Message); ok && slices.Contains(phrases, message.Phrase) {
		return true
	}
	switch err := err.(type) {
	case interface{ Unwrap() error }:
		return hasPhrase(err.Unwrap(), phrases...)
	case interface{ Unwrap() []error }:
		return slices.ContainsFunc(err.Unwrap(), func(part error) bool { return hasPhrase(part, phrases...) })
	}
	return false
}

// refuse returns why a recording is of no use. A match that lacks its header passes for a game log, and is
// told that instead.
func (in *input) refuse(why error) error {
	if !in.Reader.IsMatch() && in.Reader.Level() == nil {
		in.hurry()
		if err := in.Reader.NextEvent(new(replay.Event)); hasPhrase(err, `the log of a match begins with the header {"contactlens":2}`) {
			return err
		}
	}
	return why
}

// fileWarnings names the fields that the lines so far had in vain, and a last line that was cut off.
func (in *input) fileWarnings() (warnings []*text.Message) {
	var names []text.Arg
	for _, name := range in.Reader.PassedOver() {
		if meant := meantField(name, in.Reader.IsMatch()); meant != "" {
			names = append(names, text.Msg("{1} (did you mean {2}?)", text.QuoteUpTo(name, 100), text.Quote(meant)))
		} else {
			names = append(names, text.QuoteUpTo(name, 100))
		}
	}
	if names != nil {
		warnings = append(warnings, text.Msg("{1}: passed over fields that are unknown, or on the wrong kind of line: {2}", in.name(), text.Join(text.ListComma, names)))
	}
	if cut := in.Warning(); cut != nil {
		warnings = append(warnings, cut)
	}
	return warnings
}

var (
	walkFields  = strings.Fields("tick input start speed radius dt solver pos dir adjust outcome contacts cone via stalled throws freed bounded hash")
	matchFields = slices.Concat(walkFields, strings.Fields("unit state spawn team solid moved why test hit box cylinder gone collider active rollback confirmed"))
	partFields  = map[string][]string{
		"contacts": {"collider", "normal", "adjust"},
		"cone":     {"center", "half_angle", "angle"},
	}
	// fieldSynonyms are the names that the games and their libraries have for our fields.
	fieldSynonyms = map[string]string{
		"position": "pos", "logicpos": "pos", "mpos": "pos", "direction": "dir", "velocity": "dir", "logicdir": "dir",
		"borderadjust": "adjust", "adjustment": "adjust", "frame": "tick", "frameid": "tick", "movespeed": "speed",
		"checksum": "hash", "reason": "why", "skill": "why", "camp": "team", "index": "collider", "centre": "center",
	}
)

// meantField returns the field that a name was probably meant for, or "".
func meantField(name string, isMatch bool) string {
	known := walkFields
	if isMatch {
		known = matchFields
	}
	if whole, part, nested := strings.Cut(name, "."); nested {
		name, known = part, partFields[whole]
	}
	if slices.Contains(known, name) { // it is on the wrong kind of line
		return ""
	}
	return text.Nearest(name, known, fieldSynonyms)
}
