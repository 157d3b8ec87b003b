package replay

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Player steps one body through a world, numbers and hashes its ticks, and keeps it inside the
// limits within which no arithmetic overflows. To roll back, keep a copy of the value.
type Player struct {
	world   *physics.World
	body    physics.Body
	checked bool   // the body is known to be inside the limits
	pending Change // applied, and still to be recorded with the next tick
	played  int
	number  int64
	hash    uint64
}

// The constants of 64-bit FNV-1a, which a replay applies to whole numbers and not to bytes.
const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

// NewPlayer returns a player whose first tick has the number 1.
func NewPlayer(world *physics.World, body physics.Body) *Player {
	return &Player{world: world, body: body, hash: hashStart}
}

// Body returns the body as it is now.
func (p *Player) Body() physics.Body { return p.body }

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
		p.body, p.pending, p.checked = h.Change.Apply(p.body), p.pending.then(h.Change), false
	}
	if h.Ticks <= 0 {
		return nil
	}
	if err := p.check(h); err != nil {
		return atTick(p.number+1, err)
	}
	// The position travels as three numbers. To copy a vector or a body that has just been written
	// field by field stalls the processor, and cost a tenth of a tick.
	x, y, z := p.body.Position.X, p.body.Position.Y, p.body.Position.Z
	ticks, inside := 0, true
	for ; ticks < h.Ticks && inside; ticks++ {
		p.world.Step(physics.Body{
			Position: fixmath.Vec{X: x, Y: y, Z: z},
			Radius:   p.body.Radius, Speed: p.body.Speed, DT: p.body.DT, Solver: p.body.Solver,
		}, h.Input, &t.Report)
		x, y, z = t.Position.X, t.Position.Y, t.Position.Z
		p.hash = mix(mix(p.hash, &t.Position), &t.Dir)
		inside = limits.Within(t.Position, limits.Roam)
	}
	p.body.Position = fixmath.Vec{X: x, Y: y, Z: z}
	p.number += int64(ticks)
	if !inside {
		p.checked = false
		return atTick(p.number, limits.CheckStep(p.body))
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
		if err := limits.CheckStep(p.body); err != nil {
			return err
		}
		p.checked = true
	}
	return checkInput(h.Input, limits.LogInput)
}

func atTick(number int64, err error) error {
	return text.Msg("tick {1}: {2}", number, err)
}

func mix(hash uint64, v *fixmath.Vec) uint64 {
	hash = (hash ^ uint64(v.X)) * hashPrime
	hash = (hash ^ uint64(v.Y)) * hashPrime
	return (hash ^ uint64(v.Z)) * hashPrime
}
