package trouble

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Judge follows the lines that a match plays. It does not look ahead, and a skill may go on, be landed or be
// lost, so it judges a skill only once that is over.
type Judge struct {
	walls *walls
	off   []int  // replaced, and never changed
	units []unit // by slot
	found []Trouble
}

// unit is what a judge remembers of one.
type unit struct {
	name           string // empty in a vacant slot
	numbered, walk bool
	own            bool // the game has its own solver
	shown          fixmath.Vec
	radius         fixmath.Num
	tick           int64 // of its last move or skill

	skill   skill // as far as the lines go
	held    skill // as far as a move has taken the collider along
	pending bool  // there has been a skill since its last move

	// The floor is costly, so it is asked only after something that could have taken the unit past a wall.
	began    fixmath.Vec // where it spawned, or where the game last put it
	sure     fixmath.Vec // where it was before that something
	unsure   bool
	unwalled bool // it is known not to have begun on walled floor, among the colliders that are on now
	cause    Cause
	causeWhy string
}

// skill is a run of skill lines with one name, on ticks that follow each other.
type skill struct {
	begun, shifts bool // it shifts the unit if it is more than a knock-up
	why           string
	last          int64 // its last tick
	from, to      fixmath.Vec

	crosses     bool
	wall        int // the first that it crosses
	crossedTick int64
}

// NewJudge returns a judge for a match that has not begun.
func NewJudge(level *levels.Level, world *physics.World) *Judge {
	return &Judge{walls: &walls{level: level, world: world}}
}

// Clone returns a judge that goes on from here by itself, on any goroutine. It only reads j.
func (j *Judge) Clone() *Judge {
	return &Judge{walls: j.walls, off: j.off, units: slices.Clone(j.units)}
}

// Line judges the line that a match has just played. The trouble may be of earlier ticks, and is valid until the next call.
func (j *Judge) Line(m *replay.Match, p *replay.Played) []Trouble {
	j.found = j.found[:0]
	switch line := p.Line; line.Kind {
	case replay.KindSpawn:
		if p.Slot >= len(j.units) {
			j.units = append(j.units, make([]unit, p.Slot+1-len(j.units))...)
		}
		at := p.After.Shown
		j.units[p.Slot] = unit{name: p.After.Name, numbered: line.Numbered, walk: line.Walk, own: p.Logged.Scale != 0, shown: at, radius: p.After.Body.Radius, began: at, sure: at}
	case replay.KindMove:
		j.move(&j.units[p.Slot], p)
	case replay.KindSkill:
		j.skill(&j.units[p.Slot], p)
	case replay.KindGone:
		j.conclude(&j.units[p.Slot])
		j.units[p.Slot] = unit{}
	case replay.KindSwitch:
		j.switched(m, line)
	}
	return j.found
}

// Pending returns the trouble that the end of the log would add. It only reads j.
func (j *Judge) Pending() []Trouble {
	ending := Judge{walls: j.walls, off: j.off}
	for _, u := range j.units {
		ending.conclude(&u)
	}
	return ending.found
}

func (j *Judge) report(u *unit, t Trouble) {
	t.Unit, t.Numbered, t.Walk, t.Own = u.name, u.numbered, u.walk, u.own
	j.found = append(j.found, t)
}

// conclude judges all that is still open about a unit.
func (j *Judge) conclude(u *unit) {
	j.endSkill(u)
	j.checkEscape(u, u.shown, u.tick)
}

func (j *Judge) move(u *unit, p *replay.Played) {
	line, tick, to := p.Line, p.Line.Number, p.After.Shown
	from, jumped := p.Before.Body.Position, false
	if start := line.Change.Start; start != nil {
		from, jumped = *start, *start != p.Before.Shown
	}
	agrees, own := p.Solved.Position == to, p.Logged.Scale != 0 // a game's own solver has one position, and may not log its contacts
	u.own = own
	switch {
	case u.pending && !own && undoesSkill(p):
		j.report(u, Trouble{Kind: LostSkill, Tick: tick, Cause: BySkill, Why: u.skill.why, Collider: -1, From: p.Before.Body.Position, To: p.Before.Shown})
		u.skill = u.held
		j.endSkill(u)
	case jumped: // the game has set both positions, as for a respawn, and is obeyed
		u.skill, u.shown = u.held, p.Before.Body.Position
		j.conclude(u)
		u.begin(from)
	case u.pending:
		u.held = u.skill
		if line.Change.Start != nil || !agrees || !p.Counted || own {
			from = p.Before.Shown
		}
	case u.skill.begun && (!line.Input.IsZero() || tick > u.skill.last+1):
		j.endSkill(u)
	}
	u.pending, u.shown, u.radius, u.tick = false, to, p.After.Body.Radius, tick

	if p.Solved.Throws || line.Throws {
		j.report(u, Trouble{Kind: Throw, Tick: tick, Collider: -1, From: from, To: to})
	}
	switch {
	case !agrees && line.Change.Start == nil && p.Before.Unknown&replay.UnknownPosition != 0: // it went there in a gap of the log
		u.begin(to)
	case from == to && len(p.Solved.Via) == 0:
	case agrees && !own && len(p.Solved.Contacts) == 0 && !p.Solved.Freed && within(from, to, u.radius*15/16):
		j.stayedClear(u) // the whole way lies in a body that touches nothing
	case agrees:
		j.judgePath(u, &p.Solved.Report)
	default:
		j.judgePath(u, &physics.Report{Start: from, Position: to})
	}
}

// undoesSkill reports whether a move took a unit on from its collider, and not from where a skill had shown it.
func undoesSkill(p *replay.Played) bool {
	collider, shown, solved := p.Before.Body.Position, p.Before.Shown, p.Solved.Position
	if start := p.Line.Change.Start; start != nil {
		return *start == collider && collider != shown
	}
	// A log that parts from the solver goes by which of the two it is nearer to.
	away := func(from fixmath.Vec) fixmath.Num {
		d := p.After.Shown.Sub(from)
		return max(d.X.Abs(), d.Y.Abs(), d.Z.Abs())
	}
	return collider != shown && p.Counted && away(solved) <= min(away(shown), away(shown.Add(solved.Sub(collider))))
}

func within(a, b fixmath.Vec, distance fixmath.Num) bool {
	x, z := (a.X - b.X).Abs(), (a.Z - b.Z).Abs()
	return max(x, z) < distance && x*x+z*z < distance*distance
}

// stayedClear follows a move that cannot have passed a wall.
func (j *Judge) stayedClear(u *unit) {
	switch {
	case u.skill.shifts: // which may have, and is judged when it ends
	case !u.unsure:
		u.sure = u.shown
	case !u.skill.begun:
		j.checkEscape(u, u.shown, u.tick)
	}
}

// judgePath follows a move that may have entered a collider, or have squeezed between two.
func (j *Judge) judgePath(u *unit, path *physics.Report) {
	crowded := false
	wall := Entered(path, func(from, to fixmath.Vec) int {
		wall, near := j.walls.entered(from, to, 2*u.radius, j.off)
		crowded = crowded || near > 1
		return wall
	})
	if wall >= 0 {
		j.report(u, Trouble{Kind: Breach, Tick: u.tick, Collider: wall, From: path.Start, To: path.Position})
	}
	if wall < 0 && !crowded && !path.Freed {
		j.stayedClear(u)
		return
	}
	u.doubt(ByMove, "")
	// Along a wall of many colliders, it is enough to ask now and then.
	if !u.skill.begun && (wall >= 0 || !within(u.sure, u.shown, 4*u.radius)) {
		j.checkEscape(u, u.shown, u.tick)
	}
}

// begin forgets where the unit has been.
func (u *unit) begin(at fixmath.Vec) { u.began, u.sure, u.unsure, u.unwalled = at, at, false, false }

// doubt notes that the unit may have passed a wall. A move is not blamed for what a skill or a switch began.
func (u *unit) doubt(cause Cause, why string) {
	if !u.unsure || cause != ByMove {
		u.unsure, u.cause, u.causeWhy = true, cause, why
	}
}

func (j *Judge) skill(u *unit, p *replay.Played) {
	why, tick, from, to := p.Line.Name, p.Line.Number, p.Before.Shown, p.After.Shown
	if why == replay.Landing && u.pending { // the lines before it only asked
		why, from, u.skill, u.pending = u.skill.why, p.Before.Body.Position, u.held, false
	}
	if s := &u.skill; s.begun && !u.pending && (why != s.why || tick > s.last+1) {
		j.endSkill(u)
	}
	s := &u.skill
	if !s.begun {
		*s = skill{begun: true, from: from}
	}
	s.why, s.last, s.to = why, tick, to
	if from.X != to.X || from.Z != to.Z {
		s.shifts = true
		if wall, _ := j.walls.entered(from, to, 0, j.off); wall >= 0 && !s.crosses {
			s.crosses, s.wall, s.crossedTick = true, wall, tick
		}
	}
	u.pending, u.shown, u.tick = true, to, tick
}

// endSkill judges a skill that is over by where it has left the unit.
func (j *Judge) endSkill(u *unit) {
	s := u.skill
	u.skill, u.held = skill{}, skill{}
	if !s.shifts {
		return
	}
	t := Trouble{Kind: InWall, Tick: s.last, Cause: BySkill, Why: s.why, Collider: j.walls.holding(s.to, j.off), From: s.from, To: s.to}
	if t.Collider >= 0 {
		j.report(u, t)
	} else if s.crosses {
		t.Kind, t.Tick, t.Collider = OverWall, s.crossedTick, s.wall
		j.report(u, t)
	}
	u.doubt(BySkill, s.why)
	j.checkEscape(u, s.to, s.last)
}

func (j *Judge) switched(m *replay.Match, line *replay.Event) {
	_, wasOff := slices.BinarySearch(j.off, line.Collider)
	if wasOff != line.Active {
		return
	}
	// What has happened so far is judged among the colliders that it happened in.
	for i := range j.units {
		if u := &j.units[i]; !u.pending && u.skill.last+1 < line.Number {
			j.conclude(u)
		}
	}
	j.off = m.Off()
	for i := range j.units {
		u := &j.units[i]
		if u.unwalled = false; line.Active && u.name != "" && j.walls.holds(line.Collider, u.shown) {
			j.report(u, Trouble{Kind: InWall, Tick: line.Number, Cause: BySwitch, Collider: line.Collider, From: u.shown, To: u.shown})
			u.doubt(BySwitch, "")
		}
	}
}

// checkEscape asks the floor about a unit that may have passed a wall. In a wall, the question stays open.
func (j *Judge) checkEscape(u *unit, at fixmath.Vec, tick int64) {
	if !u.unsure {
		return
	}
	side := func(p fixmath.Vec) side { return j.walls.side(p, u.radius, j.off) }
	now := outside
	if !u.unwalled {
		now = side(at)
	}
	if now == inWall {
		return
	}
	u.unwalled = u.unwalled || now == outside && side(u.began) != walledIn
	if now == outside && !u.unwalled && side(u.sure) != outside {
		j.report(u, Trouble{Kind: Escape, Tick: tick, Cause: u.cause, Why: u.causeWhy, Collider: -1, From: u.sure, To: at})
	}
	u.sure, u.unsure = at, false
}
