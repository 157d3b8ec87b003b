package replay

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Unit is a unit of a match. It has two positions, as in the games: its collider's, which is the
// Body's, and the one that is shown, which skills change.
type Unit struct {
	Name, Team string
	Numbered   bool // its spawn writes the name as an integer
	Solid      bool
	Unknown    Unknown
	Body       physics.Body
	Shown      fixmath.Vec
	Facing     fixmath.Vec // the last dir that was not zero
}

// Unknown is a set of things that a log has not told about a unit, and that no level or solver gives.
// The unit then has its last known value.
type Unknown uint8

// What can be unknown.
const (
	UnknownPosition Unknown = 1 << iota // the collider's
	UnknownShown
	UnknownSpeed
	UnknownRadius
	unknownDT
	unknownSolver
	UnknownMoves // the log is in a gap
	UnknownSpawn // only its state has been logged

	unknownBody = UnknownMoves - 1
)

// Apply sets the values of a change. Its start sets both positions.
func (u *Unit) Apply(c *Change) {
	if c.Start != nil {
		u.Body.Position, u.Shown, u.Unknown = *c.Start, *c.Start, u.Unknown&^(UnknownPosition|UnknownShown)
	}
	if c.Speed != nil {
		u.Body.Speed, u.Unknown = *c.Speed, u.Unknown&^UnknownSpeed
	}
	if c.Radius != nil {
		u.Body.Radius, u.Unknown = *c.Radius, u.Unknown&^UnknownRadius
	}
	if c.DT != nil {
		u.Body.DT, u.Unknown = *c.DT, u.Unknown&^unknownDT
	}
	if c.Solver != nil {
		u.Body.Solver, u.Unknown = *c.Solver, u.Unknown&^unknownSolver
	}
}

// move is one tick of the solver from the collider's position, on the stage unless that is nil. If the move counts,
// the unit is shown at its result. Either way the collider ends at the shown position, which becomes the report's.
// So what a skill did to that position holds only if the move does not count.
func (u *Unit) move(world *physics.World, stage *physics.Stage, slot int, input *fixmath.Vec, r *physics.Report) (counted bool) {
	// Vectors travel as three numbers here. To copy one that has just been written field by field stalls the
	// processor, and cost a tenth of a tick.
	at := &u.Body.Position
	body := physics.Body{Position: fixmath.Vec{X: at.X, Y: at.Y, Z: at.Z}, Radius: u.Body.Radius, Speed: u.Body.Speed, DT: u.Body.DT, Solver: u.Body.Solver}
	if stage == nil {
		world.Step(body, *input, r)
	} else {
		stage.Step(slot, body, *input, r)
	}
	if counted = !r.Dir.IsZero() || r.Position != r.Start; !counted { // a swept move can move the body and end at rest
		r.Position = u.Shown
	}
	at.X, at.Y, at.Z = r.Position.X, r.Position.Y, r.Position.Z
	u.Shown.X, u.Shown.Y, u.Shown.Z = r.Position.X, r.Position.Y, r.Position.Z
	return counted
}

// moved notes a move that has ended with a dir.
func (u *Unit) moved(dir *fixmath.Vec) {
	if !dir.IsZero() {
		u.Facing = *dir
	}
	u.Unknown &^= UnknownPosition | UnknownShown | UnknownMoves
}

// follow is move with no solver: it takes what the line tells.
func (u *Unit) follow(t *Tick) {
	known := u.Unknown&UnknownShown == 0 && t.Has&NoInput == 0 && t.Input.IsZero()
	if t.Has&FieldPos != 0 {
		u.Shown, known = t.Position, true
	}
	u.Body.Position = u.Shown
	u.moved(&t.Dir)
	if !known {
		u.Unknown |= UnknownPosition | UnknownShown
	}
}

// The constants of 64-bit FNV-1a, which a log applies to whole numbers and not to bytes.
const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

func hashMove(hash uint64, r *physics.Report) uint64 { return mix(mix(hash, &r.Position), &r.Dir) }

func mix(hash uint64, v *fixmath.Vec) uint64 {
	hash = (hash ^ uint64(v.X)) * hashPrime
	hash = (hash ^ uint64(v.Y)) * hashPrime
	return (hash ^ uint64(v.Z)) * hashPrime
}

// Player plays scripts on one unit that is alone in a world. It numbers and hashes the ticks as version 1 does,
// and keeps the body inside the limits within which no arithmetic overflows. To roll back, keep a copy of the value.
type Player struct {
	world   *physics.World
	unit    Unit
	checked bool   // the body is known to be inside the limits
	pending Change // applied, and still to be recorded with the next tick
	played  int
	number  int64
	hash    uint64
}

// NewPlayer returns a player whose first tick has the number 1.
func NewPlayer(world *physics.World, body physics.Body) *Player {
	return &Player{world: world, unit: Unit{Body: body, Shown: body.Position}, hash: hashStart}
}

// Body returns the body as it is now.
func (p *Player) Body() physics.Body { return p.unit.Body }

// Ticks returns the number of the last tick, or 0 before the first.
func (p *Player) Ticks() int64 { return p.number }

// Hash returns the hash of the ticks so far.
func (p *Player) Hash() uint64 { return p.hash }

// Resume makes the player go on as if its last tick had had this number and hash, for a log that
// begins in mid-match.
func (p *Player) Resume(number int64, hash uint64) { p.number, p.hash = number, hash }

// Step applies a change, plays one tick and describes it in t. It returns an error that names the
// tick if the body, the input or the length of the walk passes a limit.
func (p *Player) Step(change Change, input fixmath.Vec, t *Tick) error {
	return p.hold(&Hold{Change: change, Input: input, Ticks: 1}, t)
}

// Play plays a script. Unless it is nil, each is called after every tick, and an error from it ends
// the walk and is returned.
func (p *Player) Play(script Script, each func(*Tick) error) error {
	var t Tick
	for i := range script {
		hold := &script[i]
		if each == nil || hold.Ticks <= 0 {
			if err := p.hold(hold, &t); err != nil {
				return err
			}
			continue
		}
		change := hold.Change
		for range hold.Ticks {
			if err := p.Step(change, hold.Input, &t); err != nil {
				return err
			}
			if err := each(&t); err != nil {
				return err
			}
			change = Change{}
		}
	}
	return nil
}

// hold plays h and leaves its last tick in t. All that is the same throughout a hold is checked once.
func (p *Player) hold(h *Hold, t *Tick) error {
	if !h.Change.IsZero() {
		p.unit.Apply(&h.Change)
		p.pending, p.checked = p.pending.then(h.Change), false
	}
	if h.Ticks <= 0 {
		return nil
	}
	if err := p.check(h); err != nil {
		return atTick(p.number+1, err)
	}
	for range h.Ticks {
		p.unit.move(p.world, nil, 0, &h.Input, &t.Report)
		p.number, p.hash = p.number+1, hashMove(p.hash, &t.Report)
		if !limits.Within(t.Position, limits.Roam) {
			p.checked = false
			return atTick(p.number, limits.CheckStep(p.unit.Body))
		}
	}
	p.played += h.Ticks
	t.Number, t.Has, t.Hash = p.number, allFields, p.hash
	t.Change, p.pending = p.pending, Change{}
	return nil
}

func (p *Player) check(h *Hold) error {
	if h.Ticks > limits.Ticks-p.played {
		return errTooManyTicks
	}
	if !p.checked {
		if err := limits.CheckStep(p.unit.Body); err != nil {
			return err
		}
		p.checked = true
	}
	return checkInput(h.Input, limits.LogInput)
}

func atTick(number int64, err error) error {
	return text.Msg("tick {1}: {2}", number, err)
}
