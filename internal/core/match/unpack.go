package match

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// unpacker reads what pack wrote. Its texts are parts of the frame, and cost no allocation.
type unpacker struct{ rest string }

func (u *unpacker) int() int64 {
	var zigzag uint64
	for i := 0; ; i++ {
		c := u.rest[i]
		zigzag |= uint64(c&127) << (7 * i)
		if c < 128 {
			u.rest = u.rest[i+1:]
			return int64(zigzag>>1) ^ -int64(zigzag&1)
		}
	}
}

func (u *unpacker) num() fixmath.Num { return fixmath.Num(u.int()) }
func (u *unpacker) vec() fixmath.Vec { return fixmath.Vec{X: u.num(), Y: u.num(), Z: u.num()} }

func (u *unpacker) text() (s string) {
	length := u.int()
	s, u.rest = u.rest[:length], u.rest[length:]
	return s
}

func (u *unpacker) event(e *replay.Event) {
	contacts, via := e.Contacts[:0], e.Via[:0]
	*e = replay.Event{Kind: replay.Kind(u.rest[0]), Touched: e.Touched[:0], State: e.State[:0]}
	e.Contacts, e.Via, e.Corrector, u.rest = contacts, via, -1, u.rest[1:]
	bits := u.int()
	e.Line, e.Unit, e.Numbered = int(u.int()), u.text(), bits&isNumbered != 0
	e.Stalled, e.Throws, e.Freed, e.Bounded = bits&isStalled != 0, bits&doesThrow != 0, bits&isFreed != 0, bits&isBounded != 0
	u.change(&e.Change, bits)
	yes := bits&isYes != 0
	switch e.Kind {
	case replay.KindMove:
		u.move(e)
	case replay.KindSpawn:
		e.Team, e.Solid = u.text(), yes
	case replay.KindMoved:
		e.Name, e.Position = u.text(), u.vec()
	case replay.KindTest:
		e.Name, e.Shape, e.Hit = u.text(), u.shape(), yes
	case replay.KindSwitch:
		e.Collider, e.Active = int(u.int()), yes
	}
	if bits&hasState != 0 {
		for range u.int() {
			e.State = append(e.State, replay.Value{Key: u.text(), JSON: u.text()})
		}
	}
}

func (u *unpacker) change(c *replay.Change, bits int64) {
	if bits&hasStart != 0 {
		c.Start = new(u.vec())
	}
	if bits&hasSpeed != 0 {
		c.Speed = new(u.num())
	}
	if bits&hasRadius != 0 {
		c.Radius = new(u.num())
	}
	if bits&hasDT != 0 {
		c.DT = new(u.num())
	}
	if bits&hasSolver != 0 {
		c.Solver = new(physics.Solver(u.int()))
	}
}

func (u *unpacker) move(e *replay.Event) {
	e.Has, e.Input, e.Position = replay.Field(u.int()), u.vec(), u.vec()
	e.Dir, e.Adjust = u.vec().Add(e.Input), u.vec()
	if e.Has&replay.FieldOutcome != 0 {
		e.Outcome = physics.Outcome(u.int())
	}
	if e.Has&replay.FieldContacts != 0 {
		for range u.int() {
			e.Contacts = append(e.Contacts, physics.Contact{Collider: int(u.int()), Normal: u.vec(), BorderAdjust: u.vec()})
			e.Touched = append(e.Touched, u.text())
		}
	}
	if e.Has&replay.FieldCone != 0 {
		e.Cone = physics.Cone{Center: u.vec(), HalfAngle: fixmath.Angle(u.int()), Angle: fixmath.Angle(u.int())}
	}
	if e.Has&replay.FieldVia != 0 {
		for range u.int() {
			e.Via = append(e.Via, u.vec())
		}
	}
	if e.Has&replay.FieldHash != 0 {
		e.Hash = uint64(u.int())
	}
}

func (u *unpacker) shape() physics.Collider {
	return physics.Collider{
		Shape: physics.Shape(u.int()), Center: u.vec(), Radius: u.num(),
		HalfX: u.num(), HalfZ: u.num(), Right: u.vec(), Forward: u.vec(),
	}
}
