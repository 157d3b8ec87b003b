package timeline

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// Recording is the results that a file states, which need not be ours. It grows by one line at a
// time. For as long as the results are ours, the track of the file's inputs stands in for them. The
// rest are packed, at some 50 bytes a tick.
type Recording struct {
	numbering
	ticks int

	track  *Track // what the file's inputs give, or nil if they are not played
	player *replay.Player
	ours   replay.Tick
	agreed int          // how many of the first ticks state just what the track gives
	has    replay.Field // the results that each of those states

	starts []uint32 // of the later ticks, in data
	data   []byte

	live *Recording // this one, or the one of which this is a snapshot
}

// NewRecording returns an empty recording. Unless stage is nil, its inputs are played there.
func NewRecording(stage *Stage) *Recording {
	r := new(Recording)
	r.live = r
	if stage != nil {
		r.track = &Track{stage: stage, recording: r}
		r.player = r.track.playerAfter(0)
	}
	return r
}

// Add takes in the next tick of the file. After an error the recording takes no more.
func (r *Recording) Add(stated *replay.Tick) error {
	const maxBytes = 1 << 30
	if r.ticks == MaxTicks || len(r.data) > maxBytes {
		return text.Msg("over the viewer's limit of {1} ticks or 1 GB, though verify and diff can read it", strconv.Itoa(MaxTicks))
	}
	r.note(r.ticks+1, stated.Number)
	if r.track != nil {
		r.track.numbering = r.numbering
		if err := r.track.step(r.player, r.effective(stated.Change), stated.Input, &r.ours); err != nil {
			return err
		}
		r.track.recorded++
	}
	r.ticks++
	if r.ticks == 1 {
		r.has = stated.Has
	}
	if r.track != nil && r.starts == nil && stated.Has == r.has && replay.Compare(stated, &r.ours) == nil {
		r.agreed++
		return nil
	}
	r.starts = append(r.starts, uint32(len(r.data)))
	packer := codec{data: r.data, writing: true}
	packer.tick(stated)
	r.data = packer.data
	return nil
}

// effective returns the part of a change that changes anything. A game may write its position and
// speed on every line, and those are no teleports.
func (r *Recording) effective(change replay.Change) replay.Change {
	if r.ticks == 0 || change.IsZero() {
		return change
	}
	last := r.player.Body()
	next := change.Apply(last)
	effective := Tuning(last, next)
	if next.Position != last.Position {
		effective.Start = change.Start
	}
	return effective
}

// tick fills t with the tick of a number, if the recording has it. One that agreed comes without its hash.
func (r *Recording) tick(number int64, t *replay.Tick) bool {
	count, found := r.find(number, r.ticks)
	switch {
	case !found || count == 0:
		return false
	case count <= r.agreed:
		r.track.Tick(count, t)
		t.Has = r.has &^ replay.FieldHash
	default:
		unpacker := codec{data: r.data[r.starts[count-1-r.agreed]:]}
		unpacker.tick(t)
	}
	t.Number = number
	return true
}

// Len returns the number of ticks.
func (r *Recording) Len() int { return r.ticks }

// Agrees reports that every tick is known to state just what its input gives.
func (r *Recording) Agrees() bool { return r.agreed == r.ticks }

// hashAgreed reports that the file's hashes are known to start where ours do.
func (r *Recording) hashAgreed() bool { return r.agreed > 0 && r.has&replay.FieldHash != 0 }

// snapshot returns a copy that another goroutine may read while r grows. That of nil is nil.
func (r *Recording) snapshot() *Recording {
	if r == nil {
		return nil
	}
	frozen := *r
	if r.track != nil {
		frozen.track = r.track.fork(r.track.ticks)
	}
	return &frozen
}
