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
	line   int // each line's number is packed as its distance from the one before; this comes before the first
}

// SameLines reports whether two frames hold the same lines, wherever in their files those stand.
func (f Frame) SameLines(other Frame) bool { return f.packed == other.packed }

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
	c := codec{reading: true, in: f.packed, line: f.line}
	c.event(e)
	e.Number = f.Number
	return Frame{f.Number, c.in[c.at:], e.Line}
}

// Size returns the bytes that the lines take, as a measure of the work in them.
func (f Frame) Size() int { return len(f.packed) }

// pack appends all of a line but its tick. Before is the number of the line before it.
func pack(b []byte, e *replay.Event, before int) []byte {
	c := codec{out: b, line: before}
	c.event(e)
	return c.out
}

// codec packs or unpacks, so that one list of fields serves both ways. Unpacked texts are parts of the frame,
// and cost no allocation. What it unpacks into must be zero.
type codec struct {
	reading bool
	out     []byte
	in      string
	at      int
	line    int
}

func (c *codec) event(e *replay.Event) {
	walker, changes, states := e.Unit == replay.WalkUnit, !e.Change.IsZero(), len(e.State) > 0
	integer(c, &e.Kind)
	scaled, placed, step := e.Scale != 0, e.At != "", e.Line-c.line
	if integer(c, &step); c.reading {
		e.Line = c.line + step
	}
	c.flags(&walker, &changes, &states, &e.Numbered, &e.Walk, &e.Restated, &scaled, &placed)
	if scaled {
		integer(c, &e.Scale)
	}
	if placed {
		c.text(&e.At)
	}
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
		if integer(c, &e.Has); e.Has&replay.FieldHash != 0 {
			c.hash(&e.Hash)
		}
	case replay.KindEvent, replay.KindChecksum:
		c.text(&e.Name)
		c.value(&e.Data)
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
			c.value(&e.State[i])
		}
	}
}

func (c *codec) value(v *replay.Value) {
	c.text(&v.JSON)
	integer(c, &v.Scale)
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
	more := len(e.Via) > 0 || e.Cone != physics.Cone{}
	c.flags(&more, &e.Stalled, &e.Throws, &e.Freed, &e.Bounded)
	integer(c, &e.Has)
	integer(c, &e.Outcome)
	if e.Has&replay.FieldHash != 0 {
		c.hash(&e.Hash)
	}
	c.vec(&e.Input)
	c.vec(&e.Position)
	c.vec(&e.Dir)
	c.vec(&e.Adjust)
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
	if !more {
		return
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

func integer[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32](c *codec, value *T) {
	if c.reading {
		*value = T(c.next())
	} else {
		c.out = binary.AppendVarint(c.out, int64(*value))
	}
}

// The sizes of a packed vector, which are also its first byte. Most are flat and short, and whole words are
// several times quicker than varints.
const (
	zeroVec  = 1
	shortVec = 1 + 2*2
	flatVec  = 1 + 2*4
	wideVec  = 1 + 2*8
	fullVec  = 1 + 3*8
)

func (c *codec) vec(v *fixmath.Vec) {
	le := binary.LittleEndian
	if c.reading {
		in := c.in[c.at:]
		c.at += int(in[0])
		switch in[0] {
		case shortVec:
			both := le.Uint32([]byte(in[1:5]))
			v.X, v.Z = fixmath.Num(int16(both)), fixmath.Num(int16(both>>16))
		case flatVec:
			both := word(in[1:])
			v.X, v.Z = fixmath.Num(int32(both)), fixmath.Num(int32(both>>32))
		case wideVec:
			v.X, v.Z = fixmath.Num(word(in[1:])), fixmath.Num(word(in[9:]))
		case fullVec:
			v.X, v.Y, v.Z = fixmath.Num(word(in[1:])), fixmath.Num(word(in[9:])), fixmath.Num(word(in[17:]))
		}
		return
	}
	switch x, y, z := v.X, v.Y, v.Z; {
	case x|y|z == 0:
		c.out = append(c.out, zeroVec)
	case y == 0 && x == fixmath.Num(int16(x)) && z == fixmath.Num(int16(z)):
		c.out = append(c.out, shortVec, byte(x), byte(x>>8), byte(z), byte(z>>8))
	case y == 0 && x == fixmath.Num(int32(x)) && z == fixmath.Num(int32(z)):
		c.out = le.AppendUint64(append(c.out, flatVec), uint64(uint32(x))|uint64(z)<<32)
	case y == 0:
		c.out = le.AppendUint64(le.AppendUint64(append(c.out, wideVec), uint64(x)), uint64(z))
	default:
		c.out = le.AppendUint64(le.AppendUint64(le.AppendUint64(append(c.out, fullVec), uint64(x)), uint64(y)), uint64(z))
	}
}

func word(in string) uint64 { return binary.LittleEndian.Uint64([]byte(in[:8])) }

func (c *codec) hash(hash *uint64) {
	if c.reading {
		*hash, c.at = word(c.in[c.at:]), c.at+8
	} else {
		c.out = binary.LittleEndian.AppendUint64(c.out, *hash)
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
