package desync

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// mostReached is how many other subjects a difference is followed to.
const mostReached = 1000

// comparer takes the ticks of its logs in order. With two, it compares each line with its partner in the other. With
// one and a judge, the partner is what the solver makes of the line. One with no judge is compared with its twins.
type comparer struct {
	Result
	logs   []log
	ignore Ignore
	many   bool // there are more than two logs in all, so one that ends only drops out

	number int64 // of the present tick
	err    error // a line that cannot stand, if that came before any difference
	at     int64 // the tick of the mismatch or the error
	done   bool  // no later tick can add anything

	limit   int // on the spread
	spread  []Divergence
	reached map[Subject]bool // those of the mismatch and the spread

	// For one log.
	judge    *trouble.Judge
	troubles map[troubleKey]TroubleCount

	// For two.
	inherited      inherited
	loose          map[string]bool // units whose two hashes may cover different moves
	warnedOfHashes bool
	doubted        string        // the unit that the Doubt is about
	reordered      *text.Message // the latest change of order that was ignored
	spared         bool          // a tick after a line that was cut off has been passed over

	*pairing // of the present tick; forks share it
}

// log is one recording, as far as it has been played.
type log struct {
	index  int // among the logs
	path   string
	level  *levels.Level // that it is played in; may be nil
	header *levels.Level // may be nil
	match  *replay.Match

	begun     bool
	first     int64 // the first tick, once begun
	firstLine int   // the number of the first line
	scale     replay.Scale
	excerpt   bool // its first tick restates all that stood
	gaps      bool // ticks are missing after the first
	crowded   bool // there has been a solid unit or a switch, so a move depends on more than the level
}

// startsLike reports whether two logs have the same levels, apart from names.
func (l *log) startsLike(other log) bool {
	same := func(a, b *levels.Level) bool {
		return a == b || a != nil && b != nil && a.Player == b.Player &&
			slices.EqualFunc(a.Colliders, b.Colliders, func(x, y levels.Collider) bool { return x.Collider == y.Collider })
	}
	return same(l.level, other.level) && same(l.header, other.header)
}

// newComparer returns one of a log by itself. It follows a difference to so many other subjects.
func newComparer(spread int, ignore Ignore, l log) *comparer {
	return (&comparer{ignore: ignore, limit: spread}).with(0, l)
}

// newVerifier returns a comparer of a log with the solver.
func newVerifier(l log) *comparer {
	c, world := newComparer(mostReached, Ignore{}, l), l.level.World()
	c.logs[0].match, c.judge, c.troubles = replay.NewMatchIn(l.level, world), trouble.NewJudge(l.level, world), map[troubleKey]TroubleCount{}
	return c
}

// with returns a comparer like c, of a log by itself that has not begun.
func (c *comparer) with(index int, l log) *comparer {
	l.index, l.match = index, replay.NewMatchIn(l.level, nil)
	return &comparer{logs: []log{l}, ignore: c.ignore, many: c.many, limit: c.limit, pairing: new(pairing)}
}

// against returns a comparer of two logs that have not begun, or have been twins, from the comparers of each by itself.
func (c *comparer) against(other *comparer) *comparer {
	both := c.fork()
	both.logs = append(both.logs, other.fork().logs[0])
	both.Levels, both.loose = compareColliders(&both.logs[0], &both.logs[1]), map[string]bool{}
	return both
}

// fork returns a comparer that goes on from here by itself, on the same goroutine.
func (c *comparer) fork() *comparer {
	f := *c
	f.logs, f.spread, f.Warnings = slices.Clone(c.logs), slices.Clip(c.spread), slices.Clip(c.Warnings)
	f.reached, f.troubles, f.loose, f.inherited.states = maps.Clone(c.reached), maps.Clone(c.troubles), maps.Clone(c.loose), maps.Clone(c.inherited.states)
	for i := range f.logs {
		f.logs[i].match = f.logs[i].match.Clone()
	}
	if c.judge != nil {
		f.judge = c.judge.Clone()
	}
	return &f
}

// result shares nothing that a later tick would change.
func (c *comparer) result() *Result {
	r := c.Result
	r.Warnings = slices.Clip(r.Warnings)
	if r.Mismatch != nil {
		r.Mismatch = new(*r.Mismatch)
		r.Mismatch.Spread, r.Mismatch.SpreadCut = slices.Clip(c.spread), c.limit > 0 && len(c.spread) >= c.limit
	}
	if c.judge != nil {
		troubles := maps.Clone(c.troubles)
		count(troubles, c.judge.Pending())
		r.Trouble = slices.SortedFunc(maps.Values(troubles), func(a, b TroubleCount) int {
			return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Why, b.Why))
		})
	}
	return &r
}

type troubleKey struct {
	unit, why string
	kind      trouble.Kind
	cause     trouble.Cause
}

func count(counts map[troubleKey]TroubleCount, found []trouble.Trouble) {
	for _, t := range found {
		key := troubleKey{t.Unit, t.Why, t.Kind, t.Cause}
		if counted, ok := counts[key]; ok {
			t = counted.Trouble
		}
		counts[key] = TroubleCount{t, counts[key].Count + 1}
	}
}

// play reports whether the tick was compared, and agrees.
func (c *comparer) play(t *tick) bool {
	c.number = t.number
	compared, agreed := true, c.Mismatch == nil
	switch {
	case c.judge != nil:
		c.verify(t)
	case len(c.logs) == 1:
		compared = c.playTwins(t)
	default:
		if compared = c.diff(t); agreed && c.Mismatch != nil && c.Mismatch.Cause != Length {
			c.trace(t)
		}
	}
	if !compared || c.Mismatch != nil || c.err != nil {
		return false
	}
	if c.Agreed == 0 {
		c.First = t.number
	}
	c.Agreed, c.Last = c.Agreed+1, t.number
	return true
}

// playTwins is diff for logs that have the very same lines: it checks them, and notes what there is to compare.
func (c *comparer) playTwins(t *tick) bool {
	l := &c.logs[0]
	for line := range t.frames[l.index].Lines(&c.scratch) {
		if _, err := l.play(line); err != nil {
			c.fail(err)
			return false
		}
		if line.Kind != replay.KindState && line.Kind != replay.KindGap && !isBareSpawn(line) {
			c.noteCompared(line, line)
		}
		if !c.Kinds.Has(replay.KindState) && (t.reach[l.index] == whole || l.excerpt) {
			c.stateDifferences(line.Unit, l.match.State(line.Unit), l.match.State(line.Unit), line.State)
		}
	}
	return t.frames[l.index].Size() > 0
}

// isBareSpawn reports whether a line is a spawn that states nothing, not even its place, so there is nothing to compare.
func isBareSpawn(e *replay.Event) bool { return e.Kind == replay.KindSpawn && e.Change.Start == nil }

// noteCompared takes two partners that agree.
func (c *comparer) noteCompared(a, b *replay.Event) {
	if c.Mismatch == nil && (a.Has|b.Has)&replay.NoInput == 0 {
		c.Kinds.add(a.Kind)
	}
	if c.Mismatch == nil && a.Kind == replay.KindMove {
		c.Compared |= a.Has & b.Has
	}
}

// settled reports whether a subject's lines can add nothing.
func (c *comparer) settled(s Subject) bool {
	return c.Mismatch != nil && (c.reached[s] || len(c.spread) >= c.limit)
}

// differ takes the first difference of a subject, and reports whether it is the first of all.
func (c *comparer) differ(m *Mismatch) bool {
	first := c.Mismatch == nil
	if first {
		c.Mismatch, c.at, c.reached = m, m.Tick, map[Subject]bool{}
		if c.reordered != nil && m.Cause != Length {
			m.Hints = append(m.Hints, text.Msg("The order is a suspect: {1}.", c.reordered))
		}
	} else {
		c.spread = append(c.spread, m.Divergence)
	}
	c.reached[m.Subject] = m.Cause != Order
	// A unit with no name is the only one, so there is no list of others. The judge goes on to the end.
	c.done = c.judge == nil && (m.Walk || len(c.spread) >= c.limit)
	return first
}

// fail takes an error, which after a difference is only its consequence.
func (c *comparer) fail(err error) {
	if c.Mismatch == nil && !c.done {
		c.err, c.at, c.done = err, c.number, true
	}
}

// play plays a line, and puts its place before an error.
func (l *log) play(e *replay.Event) (*replay.Played, error) {
	if !l.begun {
		l.begun, l.first, l.firstLine, l.scale, l.excerpt = true, e.Number, e.Line, e.Scale, e.Restated
	} else if e.Kind == replay.KindGap && e.Line != l.firstLine {
		l.gaps = true
	}
	l.crowded = l.crowded || e.Solid || e.Kind == replay.KindSwitch
	p, err := l.match.Play(e)
	if err != nil {
		return nil, text.AtLine(l.path, e.Line, err)
	}
	return p, nil
}

var causeFields = []string{"start", "speed", "radius", "dt", "solver", "input", "box", "cylinder"}

// newMismatch is about the differences between two lines, of which there is at least one.
func newMismatch(d []replay.Difference, a, b *replay.Event) *Mismatch {
	m := &Mismatch{Differences: d, Cause: Inputs}
	m.Divergence = divergenceOf(a.Number, a, d[0])
	if a.Kind == replay.KindChecksum {
		m.Cause, m.Hints = Checksum, []*text.Message{text.Msg("All else that both logs hold agrees up to here. Log more of the state that the checksum covers.")}
	}
	if a.Kind != replay.KindMove && a.Kind != replay.KindTest {
		return m
	}
	if !slices.Contains(causeFields, m.Field) { // of a part of a result, the whole is given
		m.Cause, m.Field = Results, strings.FieldsFunc(m.Field, func(r rune) bool { return r == '.' || r == '[' })[0]
		if m.A, m.B = a.JSON(m.Field), b.JSON(m.Field); m.Field != d[0].Field {
			m.Scale = 0 // the whole has indices or angles too
		}
	}
	if a.Kind == replay.KindTest {
		m.Hints = append(m.Hints, text.Msg("The test is {1}.", text.QuoteUpTo(a.Name, 100)))
	}
	return m
}

// verify checks each move and each test against the solver. The match follows the log's positions, so a later
// difference is a fault of its own and not an echo of the first.
func (c *comparer) verify(t *tick) {
	l := &c.logs[0]
	for line := range t.frames[0].Lines(&c.scratch) {
		p, err := l.play(line)
		if err != nil {
			if c.fail(err); c.done {
				return
			}
			continue
		}
		count(c.troubles, c.judge.Line(l.match, p))
		if line.Scale != 0 && line.Kind == replay.KindMove {
			c.Kinds.add(replay.KindMove)
		}
		if line.Scale != 0 || line.Kind != replay.KindMove && line.Kind != replay.KindTest || c.settled(subjectOf(line)) {
			continue
		}
		if line.Has&^p.Solved.Has&replay.FieldHash != 0 {
			c.Warnings = append(c.Warnings, text.Msg("{1} begins in mid-match, so its first hash is taken as given", l.path))
		}
		switch d := replay.CompareEvents(line, p.Solved); {
		case d != nil:
			if m := newMismatch(d, line, p.Solved); c.differ(m) {
				l.explain(m, p)
			}
		case c.Mismatch == nil && line.Kind == replay.KindTest:
			c.Kinds.add(replay.KindTest)
		case c.Mismatch == nil:
			c.Compared |= line.Has & p.Solved.Has
		}
	}
}

// explain adds what the solver did, and the faults of a log that would account for a mismatch with it.
func (l *log) explain(m *Mismatch, p *replay.Played) {
	m.Lines[0], m.At[0] = p.Line.Line, p.Line.At
	if p.Line.Kind != replay.KindMove {
		return
	}
	s := &Solved{p.Given(), *p.Solved}
	m.Solved, s.Contacts, s.Via, s.Touched, s.State = s, slices.Clone(s.Contacts), slices.Clone(s.Via), slices.Clone(s.Touched), nil
	if m.Field == "pos" && p.Line.Line == l.firstLine && p.Line.Change.Start == nil {
		m.Hints = append(m.Hints, text.Msg(`This is the first line and it has no "start", so the body began at the level's spawn point, {1}.`, l.level.Player.Position))
	}
	if l.gaps {
		m.Hints = append(m.Hints, text.Msg(`Some earlier ticks are missing from the file. If the body moved on them, the line after the gap needs a "start".`))
	}
}

// diff compares a tick of two logs, and reports whether both hold it.
func (c *comparer) diff(t *tick) bool {
	a, b := &c.logs[0], &c.logs[1]
	c.open, c.later, c.inGap = [2]bool{t.reach[a.index] == open, t.reach[b.index] == open}, none, false
	for side := range c.logs {
		l := &c.logs[side]
		if t.reach[l.index] >= past {
			c.diffPastEnd(t, side)
			return false
		}
		if frame := t.frames[l.index]; !l.begun && c.logs[1-side].begun && frame.Size() > 0 {
			frame.Cut(&c.scratch)
			c.join(side, c.scratch.Restated)
		}
	}
	restated := false
	for side := range c.logs {
		l := &c.logs[side]
		if c.read(side, t.frames[l.index], l); l.excerpt && l.first == t.number {
			c.later, restated = side, true
		}
	}
	switch {
	case !a.begun || !b.begun:
		c.visit(c.valid)
		return false
	case a.scale.PerUnit() != b.scale.PerUnit():
		c.fail(text.Msg("{1} has the scale {2} and {3} has {4}, so their values cannot be compared", a.path, int64(a.scale.PerUnit()), b.path, int64(b.scale.PerUnit())))
		return false
	}
	each := c.valid
	if !restated {
		c.pair()
		each = c.compare
	}
	switch all := c.visit(each); {
	case all && (c.open == [2]bool{} || restated && a.excerpt == c.open[0] && b.excerpt == c.open[1]):
		c.compareStanding()
	case !c.done && (a.excerpt || !c.open[0]) && (b.excerpt || !c.open[1]):
		c.compareUnfinished(all)
	}
	return !c.inGap && len(c.lines[0])+len(c.lines[1]) > 0
}

// valid takes the error of either line, and reports whether to go on.
func (c *comparer) valid(a, b *line) bool {
	for _, ln := range [...]*line{a, b} {
		if ln != nil && ln.err != nil {
			c.fail(ln.err)
		}
	}
	return !c.done
}

// compare looks at two partners, or at a line that has none, and reports whether to go on.
func (c *comparer) compare(a, b *line) bool {
	side, present := 0, cmp.Or(a, b)
	if a == nil {
		side = 1
	}
	// A log that begins later may start in mid-tick, and restates units and switches. How the tick ends tells.
	restated := c.later != none && (present.Kind == replay.KindSpawn || present.Kind == replay.KindSwitch)
	switch paired := a != nil && b != nil; {
	case restated || !paired && c.later == 1-side || present.Kind == replay.KindChecksum: // that is compared last
		c.valid(a, b)
	case paired:
		if c.valid(a, b) {
			c.compareOrder(a)
			c.comparePair(a, b)
		}
	case c.open[1-side] && (!present.optional || present.err != nil):
		return false // its partner may still come, and what follows may only be a consequence
	case c.valid(a, b) && !present.optional && !c.settled(subjectOf(&present.Event)):
		c.compareSingle(side, present)
	}
	return !c.done
}

// compareOrder looks for a line that the second log has before a's partner, and the first log after a.
func (c *comparer) compareOrder(a *line) {
	b := c.overtaker(a)
	if b == nil || c.Mismatch != nil {
		return
	}
	describe := func(ln *line) text.Arg {
		return text.Msg("{1} of {2}", text.QuoteUpTo(cmp.Or(keyOf(ln).name, ln.mark()), 100), subjectOf(&ln.Event).Name())
	}
	swap := text.Msg("on tick {1}, {2} has {3} before {4}, and {5} has it after", c.number, c.logs[0].path, describe(a), describe(b), c.logs[1].path)
	if c.ignore.order {
		c.reordered = swap
		return
	}
	spell := func(ln *line) string {
		name := ""
		if keyOf(ln).name != "" {
			name = `,"name":` + ln.JSON(ln.mark())
		}
		return `{"unit":` + ln.JSON("unit") + `,"line":"` + ln.mark() + `"` + name + "}"
	}
	d := replay.Difference{Field: orderField, A: spell(a), B: spell(b)}
	c.differ(&Mismatch{
		Divergence:  divergenceOf(c.number, &a.Event, d),
		Differences: []replay.Difference{d},
		Cause:       Order, Lines: [2]int{a.Line, b.Line},
		Hints: []*text.Message{text.Msg("The order differs: {1}. If it cannot matter in this game, add --ignore order.", swap)},
	})
}

// comparePair compares causes before results. State is compared at the end of the tick, or when its unit goes.
func (c *comparer) comparePair(a, b *line) {
	if c.done || c.settled(subjectOf(&a.Event)) {
		return
	}
	var d []replay.Difference
	switch a.Kind {
	case replay.KindSpawn:
		if isBareSpawn(&a.Event) && isBareSpawn(&b.Event) { // the first move tells the rest
			return
		}
		d = compareSpawns(&a.given, &b.given)
	case replay.KindMove:
		if a.Line == c.logs[0].firstLine && b.Line == c.logs[1].firstLine && c.later == none && c.Levels == nil {
			c.Levels = comparePlayers(&c.logs[0], &c.logs[1], &a.Change, &b.Change)
		}
		c.looseHashes(a, b)
		d = replay.CompareUnits(&a.given, &b.given)
	case replay.KindGone:
		c.compareState(&a.Event, a.state, b.state, a.state, b.state)
		delete(c.inherited.states, a.Unit)
		delete(c.loose, a.Unit)
	}
	if d = append(a.Scale.Mark(d), replay.CompareEvents(&a.Event, &b.Event)...); d == nil {
		c.noteCompared(&a.Event, &b.Event)
		return
	}
	m := newMismatch(d, &a.Event, &b.Event)
	if !c.differ(m) {
		return
	}
	m.Lines = [2]int{a.Line, b.Line}
	for side, ln := range [...]*line{a, b} {
		solved := c.logs[side].solve(ln)
		if side == 0 && a.Kind == replay.KindMove {
			m.Solved = solved
		}
		if solved != nil && m.Cause == Results {
			verdict := text.Phrase("Apart from the hash, {1} agrees with the solver on this tick.")
			if replay.CompareEvents(&ln.Event, &solved.Event) != nil {
				verdict = "Apart from the hash, {1} does not agree with the solver on this tick."
			}
			m.Hints = append(m.Hints, text.Msg(verdict, c.logs[side].path))
		}
	}
}

// looseHashes leaves two hashes aside if they differ and may cover different moves. They count again once they agree.
func (c *comparer) looseHashes(a, b *line) {
	if a.Has&b.Has&replay.FieldHash == 0 || !c.loose[a.Unit] {
		return
	}
	if a.Hash == b.Hash {
		if delete(c.loose, a.Unit); c.doubted == a.Unit {
			c.Doubt = nil
		}
		return
	}
	a.Has &^= replay.FieldHash
	if !c.warnedOfHashes {
		c.warnedOfHashes = true
		c.Warnings = append(c.Warnings, text.Msg("the hashes differ on tick {1}, and are not compared until they agree: they may cover ticks that only one file holds", c.number))
	}
	if a.Has&b.Has&replay.FieldPos == 0 && c.Doubt == nil {
		c.doubted, c.Doubt = a.Unit, text.Msg(`the hashes of tick {1} differ, and without "pos" in both files that cannot be told from a desync`, c.number)
	}
}

// solve plays a move or a test by itself, or returns nil if too little is known for that.
func (l *log) solve(ln *line) *Solved {
	given := &ln.given
	if l.level == nil || ln.Scale != 0 || ln.Kind != replay.KindMove && ln.Kind != replay.KindTest || given.Unknown&(replay.UnknownPosition|replay.UnknownShown) != 0 || ln.Kind == replay.KindMove && l.crowded {
		return nil
	}
	b, solved := given.Body, &Solved{Before: given.Body}
	spawn, skill := replay.Event{Kind: replay.KindSpawn, Unit: ln.Unit}, replay.Event{Kind: replay.KindSkill, Unit: ln.Unit}
	spawn.Change = replay.Change{Start: &b.Position, Speed: &b.Speed, Radius: &b.Radius, DT: &b.DT, Solver: &b.Solver}
	skill.Position = given.Shown
	alone := replay.NewMatch(l.level)
	for _, e := range []*replay.Event{&spawn, &skill, &ln.Event} {
		if alone.Step(e, &solved.Event) != nil {
			return nil
		}
	}
	solved.Has &^= replay.FieldHash
	return solved
}

// compareSingle looks at a line that has no partner.
func (c *comparer) compareSingle(side int, ln *line) {
	other := &c.logs[1-side]
	if u, _ := other.match.Unit(ln.Unit); u.Unknown&replay.UnknownMoves != 0 {
		c.inGap, c.loose[ln.Unit] = true, true
		return
	}
	values, lines, scale := [2]string{null, null}, [2]int{}, replay.Scale(0)
	values[side], lines[side] = ln.JSON(ln.mark()), ln.Line
	hint := text.Msg("{1} has no such line on this tick.", other.path)
	switch ln.Kind {
	case replay.KindSpawn:
		values[side] = Raw(ln.given.Shown)
	case replay.KindEvent:
		values[side], scale = ln.EventJSON(), ln.Data.Scale
		for instead := range c.unpaired(1-side, replay.KindEvent) {
			if instead.Unit == ln.Unit {
				values[1-side], lines[1-side] = instead.EventJSON(), instead.Line
				break
			}
		}
	}
	d := ln.Scale.Mark([]replay.Difference{{Field: ln.mark(), A: values[0], B: values[1], Scale: scale}})
	m := &Mismatch{Divergence: divergenceOf(c.number, &ln.Event, d[0]), Cause: Missing, Differences: d, Lines: lines, Hints: []*text.Message{hint}}
	if !c.differ(m) {
		return
	}
	if meant := text.OtherCase(ln.Unit, c.unpairedUnits(1-side, ln.Kind)); meant != "" {
		m.Hints = append(m.Hints, text.Msg("It has one for {1}: letter case counts.", text.QuoteUpTo(meant, 100)))
	}
}

// diffPastEnd plays a tick after the end of the shorter log. Two logs that begin together should end together,
// but for lines that change nothing and a last line that was cut off. Any others are excerpts of one match.
func (c *comparer) diffPastEnd(t *tick, side int) {
	short, long := &c.logs[side], &c.logs[1-side]
	if c.Mismatch != nil || c.many || short.begun && long.begun && (short.first != long.first || short.excerpt || long.excerpt) {
		c.done = true
		return
	}
	before, hadBegun := long.match.Clone(), long.begun
	c.read(1-side, t.frames[long.index], long)
	matters := slices.ContainsFunc(c.lines[1-side], func(ln line) bool {
		return !ln.optional || !slices.EqualFunc(before.State(ln.Unit), long.match.State(ln.Unit), func(x, y replay.Value) bool {
			return x.Key == y.Key && x.JSON == y.JSON
		})
	})
	switch {
	case short.begun && !hadBegun:
		c.fail(text.Msg("{1} and {2} have no tick in common: they begin at {3} and {4}", c.logs[0].path, c.logs[1].path, c.logs[0].first, c.logs[1].first))
	case t.reach[short.index] == pastCut && !c.spared:
		c.spared = true
	case matters:
		values := [2]string{null, null}
		values[1-side] = strconv.FormatInt(t.number, 10)
		c.differ(&Mismatch{
			Divergence: Divergence{Tick: t.number, Field: "length", A: values[0], B: values[1]},
			Cause:      Length, Hints: []*text.Message{text.Msg("{1} has ended, and {2} goes on.", short.path, long.path)},
		})
		c.done = true
	}
}
