package timeline

import (
	"iter"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Mark is a set of things that happened on a tick, or on any of several.
type Mark uint32

// The marks. The first four are the outcomes of a move, in their order.
const (
	Idle Mark = 1 << iota
	Free
	Slide
	Blocked
	Contact
	Cone
	Stalled
	Flagged // the judge found trouble, a normal is zero, or a swept move was freed or bounded
	Skill
	Teleport // a move began elsewhere than the unit was
	Spawned
	Died
	Hit
	Missed
	Switched
	Event // the game logged one
	Wrong // the log states another result than the solver gives
	Apart // the unit moves otherwise than its ghost
)

// Outcome returns the most eventful outcome in m.
func (m Mark) Outcome() physics.Outcome {
	outcome := physics.Blocked
	for outcome > physics.Idle && m&(1<<outcome) == 0 {
		outcome--
	}
	return outcome
}

// trace is the ticks of a segment on which a unit had lines, after a point for where it began.
type trace struct {
	points []point
	marks  Mark    // of all of them
	walked float32 // by the last
	paces  []pace
}

// pace is a unit's dt from a tick on.
type pace struct {
	tick int
	dt   fixmath.Num
}

// point is narrow because a replay.Match keeps positions within limits.Roam.
type point struct {
	tick     int32
	position [3]int32
	walked   float32 // since the segment began, in units
	mark     Mark
	gone     bool
}

func narrow(p fixmath.Vec) [3]int32 { return [3]int32{int32(p.X), int32(p.Y), int32(p.Z)} }

func widen(p [3]int32) fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(p[0]), Y: fixmath.Num(p[1]), Z: fixmath.Num(p[2])}
}

// add joins p to the last point if that is of the same tick.
func (t *trace) add(p point) {
	t.marks, t.walked = t.marks|p.mark, t.walked+p.walked
	p.walked = t.walked
	if last := len(t.points) - 1; last >= 0 && t.points[last].tick == p.tick {
		p.mark |= t.points[last].mark
		t.points = t.points[:last]
	}
	t.points = append(t.points, p)
}

// after returns the place of the first point after a tick.
func (t *trace) after(tick int) int {
	return sort.Search(len(t.points), func(i int) bool { return int(t.points[i].tick) > tick })
}

// Course is one unit's part in a recording: its marks and positions by tick, with no need to play
// anything. That of the name "" has the marks of all lines.
type Course struct {
	recording *Recording
	unit      string
}

// Course returns the course of a unit, which need not be in the recording.
func (r *Recording) Course(unit string) Course { return Course{r, unit} }

// flags reports whether a trouble gives the course the mark Flagged. The judge may find it some ticks
// late, so the traces do not have it.
func (c Course) flags(t Trouble) bool {
	return !t.Wrong && !t.Kind.IsNote() && (c.unit == "" || t.Unit == c.unit)
}

// Marks returns the marks of the ticks first to last together.
func (c Course) Marks(first, last int) (marks Mark) {
	ends := make([]*trace, 0, 2) // they come last, since whole segments mostly have their marks already
	for s := range c.recording.segmentsOf(first, last) {
		switch trace := s.traces[c.unit]; {
		case trace == nil:
		case first <= s.first && s.last <= last:
			marks |= trace.marks
		default:
			ends = append(ends, trace)
		}
	}
	for _, trace := range ends {
		if trace.marks&^marks != 0 {
			for _, p := range trace.points[trace.after(first-1):trace.after(last)] {
				marks |= p.mark
			}
		}
	}
	if slices.ContainsFunc(c.recording.Troubles(first, last), c.flags) {
		marks |= Flagged
	}
	return marks
}

// Find returns the nearest tick after from (or before it, if step is -1) that has any of the marks.
func (c Course) Find(from, step int, marks Mark) (int, bool) {
	t, found := c.findInTraces(from, step, marks)
	if marks&Flagged == 0 {
		return t, found
	}
	troubles := slices.All(c.recording.Troubles(from+1, MaxTicks))
	if step < 0 {
		troubles = slices.Backward(c.recording.Troubles(0, from-1))
	}
	for _, trouble := range troubles {
		if c.flags(trouble) && (!found || (trouble.At-t)*step < 0) {
			return trouble.At, true
		}
	}
	return t, found
}

func (c Course) findInTraces(from, step int, marks Mark) (int, bool) {
	segments := c.recording.segments
	for at := c.recording.segmentOf(from); 0 <= at && at < len(segments); at += step {
		trace := segments[at].traces[c.unit]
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

// FindRun is Find for the ticks that begin a run of marked ticks, so that a long slide along a wall is one stop.
func (c Course) FindRun(from, step int, marks Mark) (int, bool) {
	for t, ok := c.Find(from, step, marks); ok; t, ok = c.Find(t, step, marks) {
		if t == 1 || c.Marks(t-1, t-1)&marks == 0 {
			return t, true
		}
	}
	return from, false
}

// Position returns where the unit is shown after tick t, if it is there then.
func (c Course) Position(t int) (fixmath.Vec, bool) {
	if t < 1 || t > c.recording.ticks {
		return fixmath.Vec{}, false
	}
	trace := c.recording.segments[c.recording.segmentOf(t)].traces[c.unit]
	if trace == nil || trace.after(t) == 0 {
		return fixmath.Vec{}, false
	}
	p := &trace.points[trace.after(t)-1]
	return widen(p.position), !p.gone
}

// Elapsed returns the seconds from the start to the end of tick t, and how far the unit has walked by then.
// Skills and teleports add no distance.
func (c Course) Elapsed(t int) (seconds, walked float64) {
	r := c.recording
	last := pace{1, r.stage.Level.Player.DT}
	advance := func(next pace) {
		seconds, last = seconds+float64(r.Number(next.tick-1)-r.Number(last.tick-1))*last.dt.Float64(), next
	}
	for s := range r.segmentsOf(1, t) {
		trace := s.traces[c.unit]
		switch {
		case trace == nil:
			continue
		case s.last <= t:
			walked += float64(trace.walked)
		case trace.after(t) > 0:
			walked += float64(trace.points[trace.after(t)-1].walked)
		}
		for _, next := range trace.paces {
			if next.tick <= t {
				advance(next)
			}
		}
	}
	advance(pace{tick: t + 1})
	return seconds, walked
}

// Nearest returns t if the unit is there then, or else the tick of its next spawn or its last death.
func (c Course) Nearest(t int) (int, bool) {
	if _, there := c.Position(t); there || c.Marks(t, t)&Died != 0 {
		return t, true
	}
	if next, found := c.Find(t, 1, Spawned); found {
		return next, true
	}
	return c.Find(t, -1, Died)
}

// Stride is the way that a unit walked on one tick.
type Stride struct {
	Tick     int
	From, To fixmath.Vec
}

// Trail yields the strides of the ticks from last back to first, as far as the unit's spawn. Skills and
// teleports leave none.
func (c Course) Trail(first, last int) iter.Seq[Stride] {
	return func(yield func(Stride) bool) {
		r := c.recording
		for _, s := range slices.Backward(r.segments[r.segmentOf(first):min(r.segmentOf(last)+1, len(r.segments))]) {
			trace := s.traces[c.unit]
			if trace == nil {
				return
			}
			for i := trace.after(last) - 1; i > 0; i-- {
				from, to := &trace.points[i-1], &trace.points[i]
				if int(to.tick) < first || (from.mark|to.mark)&Died != 0 {
					return
				}
				walked := to.mark&(Skill|Teleport) == 0 && from.position != to.position
				if walked && !yield(Stride{int(to.tick), widen(from.position), widen(to.position)}) || from.gone {
					return
				}
			}
		}
	}
}

// UnitWith returns the unit that has a mark on tick t, or "". Of several it takes the first by name.
func (r *Recording) UnitWith(mark Mark, t int) (first string) {
	for s := range r.segmentsOf(t, t) {
		for unit, trace := range s.traces {
			if trace.marks&mark != 0 && unit != "" && (first == "" || unit < first) && r.Course(unit).Marks(t, t)&mark != 0 {
				first = unit
			}
		}
	}
	return first
}
