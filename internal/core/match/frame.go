package match

import (
	"encoding/binary"
	"iter"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Frame is the lines of one tick, packed to about a third of their text.
type Frame struct {
	Number int64
	packed string
}

// Lines fills e with each line in turn, as a replay.Reader gave it.
func (f Frame) Lines(e *replay.Event) iter.Seq[*replay.Event] {
	return func(yield func(*replay.Event) bool) {
		for in := (unpacker{rest: f.packed}); in.rest != ""; {
			in.event(e)
			e.Number = f.Number
			if !yield(e) {
				return
			}
		}
	}
}

// Size returns the bytes that the lines take, as a measure of the work in them.
func (f Frame) Size() int { return len(f.packed) }

// The bits that follow a line's kind.
const (
	isNumbered = 1 << iota
	isYes      // solid, hit or active
	hasState
	hasStart
	hasSpeed
	hasRadius
	hasDT
	hasSolver
	isStalled
	doesThrow
	isFreed
	isBounded
)

func bit(set bool, value int64) int64 {
	if set {
		return value
	}
	return 0
}

type packer []byte

func (p *packer) int(n int64)       { *p = binary.AppendVarint(*p, n) }
func (p *packer) num(n fixmath.Num) { p.int(int64(n)) }
func (p *packer) vec(v fixmath.Vec) { p.num(v.X); p.num(v.Y); p.num(v.Z) }
func (p *packer) text(s string)     { p.int(int64(len(s))); *p = append(*p, s...) }

// pack appends all of a line but its tick. The unpacker reads it back, step for step.
func pack(b []byte, e *replay.Event) []byte {
	p, c := packer(append(b, byte(e.Kind))), &e.Change
	p.int(bit(e.Numbered, isNumbered) | bit(e.Solid || e.Hit || e.Active, isYes) | bit(len(e.State) > 0, hasState) |
		bit(c.Start != nil, hasStart) | bit(c.Speed != nil, hasSpeed) | bit(c.Radius != nil, hasRadius) |
		bit(c.DT != nil, hasDT) | bit(c.Solver != nil, hasSolver) |
		bit(e.Stalled, isStalled) | bit(e.Throws, doesThrow) | bit(e.Freed, isFreed) | bit(e.Bounded, isBounded))
	p.int(int64(e.Line))
	p.text(e.Unit)
	if c.Start != nil {
		p.vec(*c.Start)
	}
	for _, number := range [...]*fixmath.Num{c.Speed, c.Radius, c.DT} {
		if number != nil {
			p.num(*number)
		}
	}
	if c.Solver != nil {
		p.int(int64(*c.Solver))
	}
	switch e.Kind {
	case replay.KindMove:
		p.move(e)
	case replay.KindSpawn:
		p.text(e.Team)
	case replay.KindMoved:
		p.text(e.Name)
		p.vec(e.Position)
	case replay.KindTest:
		p.text(e.Name)
		p.shape(&e.Shape)
	case replay.KindSwitch:
		p.int(int64(e.Collider))
	}
	if len(e.State) > 0 {
		p.int(int64(len(e.State)))
		for _, value := range e.State {
			p.text(value.Key)
			p.text(value.JSON)
		}
	}
	return p
}

func (p *packer) move(e *replay.Event) {
	p.int(int64(e.Has))
	p.vec(e.Input)
	p.vec(e.Position)
	p.vec(e.Dir.Sub(e.Input))
	p.vec(e.Adjust)
	if e.Has&replay.FieldOutcome != 0 {
		p.int(int64(e.Outcome))
	}
	if e.Has&replay.FieldContacts != 0 {
		p.int(int64(len(e.Contacts)))
		for i := range e.Contacts {
			p.int(int64(e.Contacts[i].Collider))
			p.vec(e.Contacts[i].Normal)
			p.vec(e.Contacts[i].BorderAdjust)
			unit := ""
			if i < len(e.Touched) {
				unit = e.Touched[i]
			}
			p.text(unit)
		}
	}
	if e.Has&replay.FieldCone != 0 {
		p.vec(e.Cone.Center)
		p.int(int64(e.Cone.HalfAngle))
		p.int(int64(e.Cone.Angle))
	}
	if e.Has&replay.FieldVia != 0 {
		p.int(int64(len(e.Via)))
		for _, point := range e.Via {
			p.vec(point)
		}
	}
	if e.Has&replay.FieldHash != 0 {
		p.int(int64(e.Hash))
	}
}

func (p *packer) shape(c *physics.Collider) {
	p.int(int64(c.Shape))
	p.vec(c.Center)
	p.num(c.Radius)
	p.num(c.HalfX)
	p.num(c.HalfZ)
	p.vec(c.Right)
	p.vec(c.Forward)
}
