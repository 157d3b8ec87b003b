package timeline

import (
	"context"
	"slices"
	"sort"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// MaxTicks bounds a track, at 20 bytes a tick.
const MaxTicks = 10_000_000

// Track is the ticks of a walk. They are counted from 1, and 0 is the moment before the first.
//
// It stores only each tick's input, position and mark. A tick's whole report comes from stepping
// once from the position before it, so seeking costs the same everywhere.
type Track struct {
	numbering
	stage   *Stage
	ticks   int
	chunks  []*chunk // the full ones never change, and are shared between branches
	changes []changeAt

	recording *Recording // the file that the first ticks came from, or nil
	recorded  int        // how many came from it
}

const chunkTicks = 256

type chunk struct {
	entries [chunkTicks]entry
	marks   Mark // of all its entries together
}

// entry is narrow because a replay.Player keeps positions within limits.Roam, and inputs within
// limits.LogInput.
type entry struct {
	position [3]int32
	input    [3]int16
	mark     Mark
}

// changeAt is a change before a tick, with the body that resulted.
type changeAt struct {
	tick   int
	change replay.Change
	body   physics.Body
}

// Len returns the number of ticks.
func (k *Track) Len() int { return k.ticks }

// Stage returns the colliders that the ticks ran among, which are those that their contacts name.
func (k *Track) Stage() *Stage { return k.stage }

// Count returns the tick that has a number, if the track holds it.
func (k *Track) Count(number int64) (int, bool) { return k.find(number, k.ticks) }

// Position returns where the body is after tick t. Past the last tick it stays where it is.
func (k *Track) Position(t int) fixmath.Vec {
	t = min(t, k.ticks)
	if t == 0 {
		return k.stage.Level.Player.Position
	}
	return widen(k.entry(t).position)
}

func narrow(p fixmath.Vec) [3]int32 { return [3]int32{int32(p.X), int32(p.Y), int32(p.Z)} }

func widen(p [3]int32) fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(p[0]), Y: fixmath.Num(p[1]), Z: fixmath.Num(p[2])}
}

// Body returns the body after tick t.
func (k *Track) Body(t int) physics.Body {
	body := k.stage.Level.Player
	if n := k.changesUpTo(t); n > 0 {
		body = k.changes[n-1].body
	}
	body.Position = k.Position(t)
	return body
}

// Move returns what was asked of tick t.
func (k *Track) Move(t int) (change replay.Change, input fixmath.Vec) {
	if n := k.changesUpTo(t); n > 0 && k.changes[n-1].tick == t {
		change = k.changes[n-1].change
	}
	in := k.entry(t).input
	return change, fixmath.Vec{X: fixmath.Num(in[0]), Y: fixmath.Num(in[1]), Z: fixmath.Num(in[2])}
}

// Tick fills tick with the results of tick t, less its hash, and returns the body that the tick began with.
func (k *Track) Tick(t int, tick *replay.Tick) physics.Body {
	change, input := k.Move(t)
	before := change.Apply(k.Body(t - 1))
	_ = replay.NewPlayer(k.stage.World, before).Step(replay.Change{}, input, tick) // it passed the limits when it was added
	tick.Has &^= replay.FieldHash
	return before
}

// playerAfter returns a player that goes on from tick t. Its hashes start afresh there.
func (k *Track) playerAfter(t int) *replay.Player {
	player := replay.NewPlayer(k.stage.World, k.Body(t))
	player.Resume(k.Number(t+1)-1, player.Hash())
	return player
}

// step plays one more tick with a player that stands at the track's end, and leaves it in tick.
// After an error the track is as it was.
func (k *Track) step(player *replay.Player, change replay.Change, input fixmath.Vec, tick *replay.Tick) error {
	player.Resume(k.Number(k.ticks+1)-1, player.Hash())
	if err := player.Step(change, input, tick); err != nil {
		return err
	}
	return k.add(tick)
}

// add stores a tick that a player has played from the track's end.
func (k *Track) add(tick *replay.Tick) error {
	if k.ticks == MaxTicks {
		return text.Msg("the walk is at the viewer's limit of {1} ticks", strconv.Itoa(MaxTicks))
	}
	if k.ticks%chunkTicks == 0 {
		k.chunks = append(k.chunks, new(chunk))
	}
	mark := markOf(k.stage, &tick.Report)
	if !tick.Change.IsZero() {
		k.changes = append(k.changes, changeAt{k.ticks + 1, tick.Change, tick.Change.Apply(k.Body(k.ticks))})
	}
	if tick.Change.Start != nil {
		mark |= Jumped
	}
	k.ticks++
	in := tick.Input
	*k.entry(k.ticks) = entry{
		position: narrow(tick.Position),
		input:    [3]int16{int16(in.X), int16(in.Y), int16(in.Z)},
		mark:     mark,
	}
	k.chunks[len(k.chunks)-1].marks |= mark
	return nil
}

func (k *Track) entry(t int) *entry { return &k.chunks[(t-1)/chunkTicks].entries[(t-1)%chunkTicks] }

func (k *Track) changesUpTo(t int) int {
	return sort.Search(len(k.changes), func(i int) bool { return k.changes[i].tick > t })
}

// fork returns a new track of the first t ticks. Neither sees what is added to the other.
func (k *Track) fork(t int) *Track {
	t = min(t, k.ticks)
	fork := &Track{numbering: k.upTo(t), stage: k.stage, ticks: t, recording: k.recording, recorded: min(k.recorded, t)}
	fork.chunks = slices.Clip(k.chunks[:t/chunkTicks])
	fork.changes = slices.Clip(k.changes[:k.changesUpTo(t)])
	if rest := t % chunkTicks; rest > 0 {
		last := new(chunk)
		copy(last.entries[:], k.chunks[t/chunkTicks].entries[:rest])
		for _, e := range last.entries {
			last.marks |= e.mark
		}
		fork.chunks = append(fork.chunks, last)
	}
	return fork
}

// repeat plays those moves of another track that this one does not have yet.
func (k *Track) repeat(ctx context.Context, other *Track) error {
	k.numbering, k.recording, k.recorded = other.numbering, other.recording, other.recorded
	player := k.playerAfter(k.ticks)
	var tick replay.Tick
	for k.ticks < other.ticks && !cancelled(ctx, k.ticks) {
		change, input := other.Move(k.ticks + 1)
		if err := k.step(player, change, input, &tick); err != nil {
			return err
		}
	}
	return nil
}

// cancelled looks at ctx once in a chunk of ticks.
func cancelled(ctx context.Context, tick int) bool { return tick%chunkTicks == 0 && ctx.Err() != nil }
