package desync

import (
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// matchVerify is the pass that checks each move and each test of a match against the solver. The match follows
// the log's positions, so a later difference is a fault of its own and not an echo of the first.
type matchVerify struct {
	findings
	path   string
	match  *replay.Match
	throws tally
	skills skills

	line, solved *replay.Event // forks share them
}

func newMatchVerify(path string, level *levels.Level) *matchVerify {
	return &matchVerify{
		findings: findings{limit: mostReached}, path: path, match: replay.NewMatch(level),
		skills: skills{pending: map[string]skill{}}, line: new(replay.Event), solved: new(replay.Event),
	}
}

func (v *matchVerify) fork() pass {
	c := *v
	c.findings, c.match, c.skills.pending = v.findings.clone(), v.match.Clone(), maps.Clone(v.skills.pending)
	return &c
}

func (v *matchVerify) play(t *tick) {
	for line := range t.frames[0].Lines(v.line) {
		v.check(line)
		if v.done {
			return
		}
	}
	if v.Mismatch == nil {
		v.agree(t.number, 0)
	}
}

func (v *matchVerify) check(line *replay.Event) {
	before, _ := v.match.Unit(line.Unit)
	if err := v.match.Step(line, v.solved); err != nil {
		v.fail(line.Number, text.AtLine(v.path, line.Line, err))
		return
	}
	v.skills.note(line, v.solved, &before)
	if v.solved.Throws {
		v.throws.add(line)
	}
	if v.settled(subjectOf(line)) {
		return
	}
	m := newMismatch(CompareSolved(line, v.solved), line, v.solved)
	switch {
	case m != nil && v.differ(m):
		m.Lines[0] = line.Line
		if line.Kind == replay.KindMove {
			m.Solved, v.solved = &Solved{line.Change.Apply(before.Body), *v.solved}, new(replay.Event)
			m.Solved.Contacts, m.Solved.Via, m.Solved.Touched = slices.Clone(m.Solved.Contacts), slices.Clone(m.Solved.Via), slices.Clone(m.Solved.Touched)
		}
	case v.Mismatch == nil && line.Kind == replay.KindTest:
		v.Kinds.add(replay.KindTest)
	case v.Mismatch == nil:
		v.Compared |= line.Has
	}
}

func (v *matchVerify) result() *Result {
	r, s := v.summary(), &v.skills
	r.Warnings = append(r.Warnings, throwWarnings(v.path, v.throws)...)
	if s.lost > 0 {
		var what text.Arg = text.Phrase("one with no name")
		if s.firstLost.why != "" {
			what = text.QuoteUpTo(s.firstLost.why, 100)
		}
		r.Warnings = append(r.Warnings, text.Msg(`{1}: {2} of {3} skills ("moved" lines) were lost, since the unit's next move began at its collider; the first is {4} on {5}`, v.path, s.lost, s.count, what, s.firstLost.place()))
	}
	return r
}

// skills counts the times that the game set a unit's shown position, and those that the next move undid.
type skills struct {
	count, lost int
	firstLost   skill
	pending     map[string]skill // by unit: those since its last move
}

type skill struct {
	tally
	why string
}

func (s *skills) note(line, solved *replay.Event, before *replay.Unit) {
	pending, waits := s.pending[line.Unit]
	switch {
	case line.Kind == replay.KindMoved:
		if !waits {
			pending.why = line.Name
		}
		pending.add(line)
		s.count, s.pending[line.Unit] = s.count+1, pending
	case waits && (line.Kind == replay.KindMove || line.Kind == replay.KindGone):
		delete(s.pending, line.Unit)
		if line.Kind == replay.KindMove && undoes(line, solved, before) {
			if s.lost == 0 {
				s.firstLost = pending
			}
			s.lost += pending.count
		}
	}
}

// undoes reports whether a move put a unit at its own result, and so not where a skill had shown it.
func undoes(line, solved *replay.Event, before *replay.Unit) bool {
	return line.Change.Start == nil && before.Shown != before.Body.Position && (!solved.Dir.IsZero() || solved.Position != before.Shown)
}
