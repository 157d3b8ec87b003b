package history

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Recording is the results that a file states, which need not be ours. It packs them as varints,
// at some 30 bytes a tick.
type Recording struct {
	numbering
	starts []uint32
	data   []byte
}

// Read takes in all the ticks of a file. If walk is not nil, it also walks their inputs.
func Read(name string, reader *replay.Reader, walk *Walk) (*Recording, error) {
	const maxBytes = 1 << 30
	r := new(Recording)
	var tick replay.Tick
	for {
		if err := reader.Next(&tick); errors.Is(err, io.EOF) {
			return r, nil
		} else if err != nil {
			return nil, err
		}
		if len(r.starts) == MaxTicks || len(r.data) > maxBytes {
			return nil, fmt.Errorf("%s: over the viewer's limit of %d ticks or 1 GB, though verify and diff can read it", name, MaxTicks)
		}
		r.starts = append(r.starts, uint32(len(r.data)))
		r.note(len(r.starts), tick.Number)
		packer := codec{data: r.data, writing: true}
		packer.tick(&tick)
		r.data = packer.data
		if walk != nil {
			walk.numbering, walk.readFrom = r.numbering, r
			if err := walk.Append(walk.news(tick.Change), tick.Input); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
}

// news returns the part of a change that changes anything. A game may write its position and speed on
// every line, and those are no teleports.
func (w *Walk) news(change replay.Change) replay.Change {
	if w.ticks == 0 || change.IsZero() {
		return change
	}
	last := w.Body(w.ticks)
	next := change.Apply(last)
	if next == last {
		return replay.Change{}
	}
	news := Tuning(last, next)
	if next.Position != last.Position {
		news.Start = change.Start
	}
	return news
}

// tick fills t with the tick of a number, if the recording has it.
func (r *Recording) tick(number int64, t *replay.Tick) bool {
	count, found := r.find(number, len(r.starts))
	if !found || count == 0 {
		return false
	}
	unpacker := codec{data: r.data[r.starts[count-1]:]}
	unpacker.tick(t)
	t.Number = number
	return true
}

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
