package history

import (
	"errors"
	"fmt"
	"io"

	"github.com/contactlens/contactlens/replay"
)

// Recording is the results that a file states, which need not be ours. For as long as they are ours,
// the walk of the file's inputs stands in for them. The rest are packed, at some 50 bytes a tick.
type Recording struct {
	numbering
	ticks int

	walk   *Walk
	agreed int          // how many of the first ticks state just what the walk gives
	has    replay.Field // the results that each of those states

	starts []uint32 // of the later ticks, in data
	data   []byte
}

// Read takes in all the ticks of a file. If walk is not nil, it also walks their inputs.
func Read(name string, reader interface{ Next(*replay.Tick) error }, walk *Walk) (*Recording, error) {
	const maxBytes = 1 << 30
	r := &Recording{walk: walk}
	var player *replay.Player
	if walk != nil {
		player = replay.NewPlayer(walk.Map.World, walk.Map.Level.Player)
	}
	var tick, ours replay.Tick
	for {
		if err := reader.Next(&tick); errors.Is(err, io.EOF) {
			return r, nil
		} else if err != nil {
			return nil, err
		}
		if r.ticks == MaxTicks || len(r.data) > maxBytes {
			return nil, fmt.Errorf("%s: over the viewer's limit of %d ticks or 1 GB, though verify and diff can read it", name, MaxTicks)
		}
		if r.ticks++; r.ticks == 1 {
			r.has = tick.Has
		}
		if r.note(r.ticks, tick.Number); walk != nil {
			walk.numbering, walk.readFrom = r.numbering, r
			if err := walk.Append(walk.news(tick.Change), tick.Input); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		if walk != nil && r.starts == nil && tick.Has == r.has &&
			player.Step(tick.Change, tick.Input, &ours) == nil && replay.Compare(&tick, &ours) == nil {
			r.agreed++
			continue
		}
		r.starts = append(r.starts, uint32(len(r.data)))
		packer := codec{data: r.data, writing: true}
		packer.tick(&tick)
		r.data = packer.data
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

// tick fills t with the tick of a number, if the recording has it. One that agreed comes without its hash.
func (r *Recording) tick(number int64, t *replay.Tick) bool {
	count, found := r.find(number, r.ticks)
	switch {
	case !found || count == 0:
		return false
	case count <= r.agreed:
		r.walk.fill(count, t)
		t.Has &= r.has
	default:
		unpacker := codec{data: r.data[r.starts[count-1-r.agreed]:]}
		unpacker.tick(t)
	}
	t.Number = number
	return true
}

// hashAgreed reports that the file's hashes are known to start where ours do.
func (r *Recording) hashAgreed() bool { return r.agreed > 0 && r.has&replay.FieldHash != 0 }
