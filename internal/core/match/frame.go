package match

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Frame is the lines of one tick, packed to a third of their text or less.
type Frame struct {
	Number int64
	packed string
}

// Lines fills e with each line in turn, as a replay.Reader gave it.
func (f Frame) Lines(e *replay.Event) iter.Seq[*replay.Event] {
	return func(yield func(*replay.Event) bool) {
		for rest := f; rest.Size() > 0; {
			if rest = rest.Cut(e); !yield(e) {
				return
			}
		}
	}
}

// Cut fills e with the first line of a frame that has any, and returns the rest.
func (f Frame) Cut(e *replay.Event) Frame {
	e.Reset()
	c := codec{reading: true, in: f.packed}
	c.event(e)
	e.Number = f.Number
	return Frame{f.Number, c.in[c.at:]}
}

// Size returns the bytes that the lines take, as a measure of the work in them.
func (f Frame) Size() int { return len(f.packed) }

// pack appends all of a line but its tick.
func pack(b []byte, e *replay.Event) []byte {
	c := codec{out: b}
	c.event(e)
	return c.out
}

// codec packs or unpacks, so that one list of fields serves both ways. Unpacked texts are parts of the frame,
// and cost no allocation.
type codec struct {
	reading bool
	out     []byte
	in      string
	at      int
}

func (c *codec) event(e *replay.Event) {
	walker, changes, states := e.Unit == replay.WalkUnit, !e.Change.IsZero(), len(e.State) > 0
	integer(c, &e.Kind)
	integer(c, &e.Line)
	c.flags(&walker, &changes, &states, &e.Numbered, &e.Walk)
	if !walker {
		c.text(&e.Unit)
	} else if c.reading {
		e.Unit = replay.WalkUnit
	}
	if changes {
		c.change(&e.Change)
	}
	switch e.Kind {
	case replay.KindMove:
		c.move(e)
	case replay.KindSpawn:
		c.text(&e.Team)
		c.flags(&e.Solid)
	case replay.KindSkill:
		c.text(&e.Name)
		c.vec(&e.Position)
	case replay.KindTest:
		c.text(&e.Name)
		c.shape(&e.Shape)
		c.flags(&e.Hit)
	case replay.KindSwitch:
		integer(c, &e.Collider)
		c.flags(&e.Active)
	}
	if states {
		for i := range length(c, &e.State) {
			c.text(&e.State[i].Key)
			c.text(&e.State[i].JSON)
		}
	}
}

func (c *codec) change(change *replay.Change) {
	if present(c, &change.Start) {
		c.vec(change.Start)
	}
	for _, number := range [...]**fixmath.Num{&change.Speed, &change.Radius, &change.DT} {
		if present(c, number) {
			integer(c, *number)
		}
	}
	if present(c, &change.Solver) {
		integer(c, change.Solver)
	}
}

func (c *codec) move(e *replay.Event) {
	corrected := e.Dir != e.Input || !e.Adjust.IsZero()
	touches := len(e.Contacts)+len(e.Via) > 0 || e.Cone != physics.Cone{}
	c.flags(&corrected, &touches, &e.Stalled, &e.Throws, &e.Freed, &e.Bounded)
	integer(c, &e.Has)
	integer(c, &e.Outcome)
	integer(c, &e.Hash)
	c.vec(&e.Input)
	c.vec(&e.Position)
	if corrected {
		c.vec(&e.Dir)
		c.vec(&e.Adjust)
	} else if c.reading {
		e.Dir = e.Input
	}
	if !touches {
		return
	}
	for i := range length(c, &e.Contacts) {
		unit := ""
		if i < len(e.Touched) {
			unit = e.Touched[i]
		}
		integer(c, &e.Contacts[i].Collider)
		c.vec(&e.Contacts[i].Normal)
		c.vec(&e.Contacts[i].BorderAdjust)
		if c.text(&unit); c.reading {
			e.Touched = append(e.Touched, unit)
		}
	}
	c.vec(&e.Cone.Center)
	integer(c, &e.Cone.HalfAngle)
	integer(c, &e.Cone.Angle)
	for i := range length(c, &e.Via) {
		c.vec(&e.Via[i])
	}
}

func (c *codec) shape(shape *physics.Collider) {
	integer(c, &shape.Shape)
	c.vec(&shape.Center)
	integer(c, &shape.Radius)
	integer(c, &shape.HalfX)
	integer(c, &shape.HalfZ)
	c.vec(&shape.Right)
	c.vec(&shape.Forward)
}

// next unpacks a number, as binary.Varint does from bytes.
func (c *codec) next() int64 {
	var zigzag uint64
	for shift := uint(0); ; shift += 7 {
		b := c.in[c.at]
		c.at++
		if zigzag |= uint64(b&127) << (shift & 63); b < 128 {
			return int64(zigzag>>1) ^ -int64(zigzag&1)
		}
	}
}

func integer[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64](c *codec, value *T) {
	if c.reading {
		*value = T(c.next())
	} else {
		c.out = binary.AppendVarint(c.out, int64(*value))
	}
}

func (c *codec) vec(v *fixmath.Vec) {
	if c.reading {
		v.X, v.Y, v.Z = fixmath.Num(c.next()), fixmath.Num(c.next()), fixmath.Num(c.next())
	} else {
		c.out = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(c.out, int64(v.X)), int64(v.Y)), int64(v.Z))
	}
}

// flags takes up to eight.
func (c *codec) flags(flags ...*bool) {
	if c.reading {
		for i, flag := range flags {
			*flag = c.in[c.at]>>i&1 != 0
		}
		c.at++
		return
	}
	var set byte
	for i, flag := range flags {
		if *flag {
			set |= 1 << i
		}
	}
	c.out = append(c.out, set)
}

func (c *codec) text(s *string) {
	size := len(*s)
	if integer(c, &size); c.reading {
		*s, c.at = c.in[c.at:c.at+size], c.at+size
	} else {
		c.out = append(c.out, *s...)
	}
}

// length codes the length of a list. To unpack, it makes room for the elements.
func length[E physics.Contact | fixmath.Vec | replay.Value](c *codec, list *[]E) int {
	n := len(*list)
	if integer(c, &n); c.reading {
		*list = slices.Grow(*list, n)[:n]
		clear(*list)
	}
	return n
}

// present codes whether a value is set. To unpack, it makes room for it.
func present[T fixmath.Vec | fixmath.Num | physics.Solver](c *codec, value **T) bool {
	set := *value != nil
	if c.flags(&set); set && c.reading {
		*value = new(T)
	}
	return set
}
