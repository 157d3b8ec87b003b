package timeline

import (
	"encoding/binary"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// codec packs or unpacks, so that one list of fields serves both ways.
type codec struct {
	data    []byte
	writing bool
}

func (c *codec) tick(t *replay.Tick) {
	integer(c, &t.Has)
	integer(c, &t.Hash)
	integer(c, &t.Outcome)
	integer(c, &t.Cone.HalfAngle)
	integer(c, &t.Cone.Angle)
	c.vectors(&t.Input, &t.Position, &t.Dir, &t.Adjust, &t.Cone.Center)
	c.flags(&t.Stalled, &t.Throws, &t.Freed, &t.Bounded)
	for i := range length(c, &t.Contacts) {
		integer(c, &t.Contacts[i].Collider)
		c.vectors(&t.Contacts[i].Normal, &t.Contacts[i].BorderAdjust)
	}
	for i := range length(c, &t.Via) {
		c.vectors(&t.Via[i])
	}
}

func (c *codec) vectors(vectors ...*fixmath.Vec) {
	for _, v := range vectors {
		integer(c, &v.X)
		integer(c, &v.Y)
		integer(c, &v.Z)
	}
}

func (c *codec) flags(flags ...*bool) {
	set := 0
	for i, flag := range flags {
		if *flag {
			set |= 1 << i
		}
	}
	integer(c, &set)
	for i, flag := range flags {
		*flag = set&(1<<i) != 0
	}
}

func length[E physics.Contact | fixmath.Vec](c *codec, list *[]E) int {
	n := len(*list)
	integer(c, &n)
	*list = slices.Grow((*list)[:0], n)[:n]
	return n
}

func integer[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64](c *codec, value *T) {
	if c.writing {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	read, size := binary.Varint(c.data)
	*value, c.data = T(read), c.data[size:]
}
