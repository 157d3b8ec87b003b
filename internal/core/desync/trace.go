package desync

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/replay"
)

// A report gives so many lines about the unit that differs, from so many ticks before.
const (
	recentLines = 5
	recentTicks = 256
)

// forget drops the ticks before the earliest that may be played again, but for those that a report may quote.
func forget(lines *match.Builder, needs int64) {
	lines.Forget(max(needs, math.MinInt64+recentTicks) - recentTicks)
}

// Line is a line of a log, for a report.
type Line struct {
	Number int
	Text   string // as JSON, without its "at"
	At     string
}

// trace finds the places in the game's code that wrote a mismatch of this tick, and the lines that led up to it.
func (c *comparer) trace(t *tick) {
	m := c.Mismatch
	for side := range c.logs {
		last := m.Lines[side]
		if source := c.source(side); source != nil {
			m.At[side], last = source.At, max(last, source.Line)
		}
		if m.Cause == Order { // the line may be another unit's
			last = 0
		}
		if c.limit > 0 {
			m.Recent[side] = recent(t.logs[c.logs[side].index], m.Subject, m.Tick, last)
		}
	}
}

// source returns one log's first line that has an "at" and is to blame for the mismatch, or nil. State is compared
// last in a tick, so a line that set it may come before the line that was seen to differ, and be its cause.
func (c *comparer) source(side int) *line {
	m, a, b := c.Mismatch, c.logs[0].match, c.logs[1].match
	type setting struct{ unit, key, value, at string }
	theirs := map[setting]bool{}
	for i := range c.lines[1-side] {
		ln := &c.lines[1-side][i]
		for _, v := range ln.State {
			theirs[setting{ln.Unit, v.Key, v.JSON, ln.At}] = true
		}
	}
	for i := range c.lines[side] {
		ln := &c.lines[side][i]
		parts := slices.ContainsFunc(ln.State, func(v replay.Value) bool {
			if theirs[setting{ln.Unit, v.Key, v.JSON, ln.At}] {
				return false
			}
			if m.Cause == State {
				return ln.Unit == m.Unit && statePrefix+v.Key == m.Field
			}
			return c.stateDifferences(ln.Unit, a.State(ln.Unit), b.State(ln.Unit), []replay.Value{v}) != nil
		})
		differs := ln.Line == m.Lines[side] && m.Cause != State && m.Cause != Checksum
		if ln.Line <= m.Lines[side] && ln.At != "" && (parts || differs) {
			return ln
		}
	}
	return nil
}

// recent returns the last lines about a subject, up to a line of a tick or, for 0, to its end.
func recent(log match.Log, about Subject, tick int64, last int) (lines []Line) {
	var e replay.Event
	for i := log.Search(tick+1) - 1; i >= 0 && log.At(i).Number >= tick-recentTicks && len(lines) < recentLines; i-- {
		var found []Line
		for range log.At(i).Lines(&e) {
			if at := e.At; subjectOf(&e) == about && (last == 0 || e.Line <= last) && !e.Walk && (e.Kind != replay.KindState || len(e.State) > 0) {
				e.At = ""
				found = append(found, Line{e.Line, e.String(), at})
			}
		}
		lines = append(found, lines...)
	}
	return lines[max(len(lines)-recentLines, 0):]
}
