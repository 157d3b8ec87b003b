package timeline

import "github.com/contactlens/contactlens/fixmath"

// Course is the ticks of one body: a walk, or a unit's part in a match. They are counted from 1, and
// 0 is the moment before the first.
type Course interface {
	Len() int
	// Number returns the number that a tick has in its file, and Count is its inverse.
	Number(t int) int64
	Count(number int64) (int, bool)
	// Marks returns the marks of the ticks first to last together.
	Marks(first, last int) Mark
	// Find returns the nearest tick after from (or before it, if step is -1) that has any of the marks.
	Find(from, step int, marks Mark) (int, bool)
}

// FindRun is Find for the ticks that begin a run of marked ticks, so that a long slide along a wall
// is one stop.
func FindRun(c Course, from, step int, marks Mark) (int, bool) {
	for t, ok := c.Find(from, step, marks); ok; t, ok = c.Find(t, step, marks) {
		if t == 1 || c.Marks(t-1, t-1)&marks == 0 {
			return t, true
		}
	}
	return from, false
}

// Closest is [Course.Count] for any number. One that the course does not span gives its first or last tick.
func Closest(c Course, number int64) int {
	if number > c.Number(c.Len()) {
		return c.Len()
	}
	t, _ := c.Count(number)
	return t
}

// UnitCourse is the [Course] of a unit in a match. That of the name "" has the marks of all lines.
type UnitCourse struct {
	match *Match
	unit  string
}

// Course returns the course of a unit, which need not have been in the match.
func (m *Match) Course(unit string) UnitCourse { return UnitCourse{m, unit} }

// Len returns the number of the match's ticks.
func (c UnitCourse) Len() int { return c.match.ticks }

// Number returns the number that a tick has in its file.
func (c UnitCourse) Number(t int) int64 {
	switch {
	case c.Len() == 0:
		return int64(t)
	case t < 1:
		return c.Number(1) + int64(t-1)
	case t > c.Len():
		return c.Number(c.Len()) + int64(t-c.Len())
	}
	return c.match.source.log.At(t - 1).Number
}

// Count returns the tick that has a number. For one that has no lines, it is the last before it.
func (c UnitCourse) Count(number int64) (int, bool) {
	if number < c.Number(0) || number > c.Number(c.Len()) {
		return 0, false
	}
	return min(c.match.source.log.Search(number+1), c.Len()), true
}

// Marks returns the marks of the ticks first to last together.
func (c UnitCourse) Marks(first, last int) (marks Mark) {
	for at := c.match.chapterOf(first); at < len(c.match.chapters) && c.match.chapters[at].first <= last; at++ {
		chapter := c.match.chapters[at]
		trace := chapter.traces[c.unit]
		switch {
		case trace == nil:
		case first <= chapter.first && chapter.last <= last:
			marks |= trace.marks
		default:
			for _, p := range trace.points[trace.after(first-1):trace.after(last)] {
				marks |= p.mark
			}
		}
	}
	return marks
}

// Find returns the nearest tick after from (or before it, if step is -1) that has any of the marks.
func (c UnitCourse) Find(from, step int, marks Mark) (int, bool) {
	for at := c.match.chapterOf(from); 0 <= at && at < len(c.match.chapters); at += step {
		trace := c.match.chapters[at].traces[c.unit]
		if trace == nil || trace.marks&marks == 0 {
			continue
		}
		i := trace.after(from)
		if step < 0 {
			i = trace.after(from-1) - 1
		}
		for ; 0 <= i && i < len(trace.points); i += step {
			if trace.points[i].mark&marks != 0 {
				return int(trace.points[i].tick), true
			}
		}
	}
	return from, false
}

// Position returns where the unit is shown after tick t, if it is there then.
func (c UnitCourse) Position(t int) (fixmath.Vec, bool) {
	if t < 1 || t > c.Len() {
		return fixmath.Vec{}, false
	}
	trace := c.match.chapters[c.match.chapterOf(t)].traces[c.unit]
	if trace == nil || trace.after(t) == 0 {
		return fixmath.Vec{}, false
	}
	p := &trace.points[trace.after(t)-1]
	return widen(p.position), !p.gone
}

// Nearest returns t if the unit is there then, or else the tick of its next spawn or its last going.
func (c UnitCourse) Nearest(t int) (int, bool) {
	if _, there := c.Position(t); there || c.Marks(t, t)&Died != 0 {
		return t, true
	}
	if next, found := c.Find(t, 1, Spawned); found {
		return next, true
	}
	return c.Find(t, -1, Died)
}
