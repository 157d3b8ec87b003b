package timeline

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// GhostKind says what a track is compared with.
type GhostKind uint8

// The kinds of ghost.
const (
	Recorded        GhostKind = iota // what the opened file states, against our own result
	SecondRecording                  // what another file states
	OtherSolver                      // the same keys under the other solver
	Earlier                          // the same keys before the level changed
)

// Ghost is a second body beside a track, and the ticks at which the two part.
type Ghost struct {
	Kind      GhostKind
	recording *Recording // for Recorded and SecondRecording
	earlier   *Stage     // for Earlier

	followed trackID // the track of which the rest speaks
	track    *Track
	done     int     // how many of its ticks have been compared
	apart    []int32 // those that differ

	rerun  *Track         // the ghost's own ticks, without a recording
	player *replay.Player // at the end of rerun; with a recording, after the ticks that are done
	hashed bool           // the player has taken over the recording's hash
}

// backlog returns how many ticks of a track are still to be compared.
func (g *Ghost) backlog(id trackID, track *Track) int {
	if g.followed != id {
		return track.ticks + 1 // also an empty track has to be taken up
	}
	return max(g.reach(track)-g.done, 0)
}

// reach returns how many ticks of a track can be compared. The rest wait for a second log to grow.
func (g *Ghost) reach(track *Track) int {
	if g.Kind != SecondRecording {
		return track.ticks
	}
	last := g.recording.Number(g.recording.ticks)
	return sort.Search(track.ticks, func(count int) bool { return track.Number(count+1) > last })
}

// follow brings the ghost up to date with a track. Only new ticks cost anything.
func (g *Ghost) follow(ctx context.Context, id trackID, track *Track) {
	if g.followed != id {
		*g = Ghost{Kind: g.Kind, recording: g.recording, earlier: g.earlier, followed: id}
		g.rerun = &Track{stage: cmp.Or(g.earlier, track.stage)}
		g.player = g.rerun.playerAfter(0)
	}
	g.track = track
	parts := g.partsInMotion
	if g.recording != nil {
		parts = g.partsInRecord
	}
	var mine, theirs replay.Tick
	for reach := g.reach(track); g.done < reach && !cancelled(ctx, g.done); {
		g.done++
		if parts(g.done, &mine, &theirs) {
			g.apart = append(g.apart, int32(g.done))
		}
	}
}

// partsInMotion plays tick t again. Bodies that have parted stay apart, so it compares their moves.
func (g *Ghost) partsInMotion(t int, _, theirs *replay.Tick) bool {
	if g.rerun.ticks != t-1 { // it left the limits
		return false
	}
	change, input := g.track.Move(t)
	if g.Kind == OtherSolver && (t == 1 || change.Solver != nil) {
		change.Solver = new(OtherThan(g.track.Body(t).Solver))
	}
	if g.rerun.step(g.player, change, input, theirs) != nil {
		return true
	}
	difference := g.track.Position(t).Sub(g.rerun.Position(t))
	if change.Start == nil {
		difference = difference.Sub(g.track.Position(t - 1).Sub(g.rerun.Position(t - 1)))
	}
	const noticeable = fixmath.One / 100 // the solvers round differently along any wall
	return max(difference.X.Abs(), difference.Z.Abs()) > noticeable
}

// partsInRecord compares tick t with the recording's. It plays the tick again for its hash.
func (g *Ghost) partsInRecord(t int, mine, theirs *replay.Tick) bool {
	change, input := g.track.Move(t)
	if g.player.Step(change, input, mine) != nil {
		return true
	}
	hash := mine.Hash
	if own := g.track.recording; g.stated(t, mine) && t <= own.agreed {
		mine.Hash, mine.Has = hash, own.has
	}
	if !g.theirs(t, theirs) {
		return false
	}
	// A hash covers all the ticks before it, which a log that begins in mid-match does not hold.
	switch first := g.recording.Number(1); {
	case g.Kind == SecondRecording && first != g.track.Number(1):
		theirs.Has &^= replay.FieldHash
	case g.Kind == Recorded && first > 1 && !g.hashed && !g.recording.hashAgreed() && theirs.Has&replay.FieldHash != 0:
		g.player.Resume(int64(t), theirs.Hash)
		mine.Hash, g.hashed = theirs.Hash, true
	}
	return replay.Compare(mine, theirs) != nil
}

// stated fills tick with what the track's own file says of tick t. Two recordings are compared as
// they were written, until the level is edited or the walk leaves the file.
func (g *Ghost) stated(t int, tick *replay.Tick) bool {
	own := g.track.recording
	return g.Kind == SecondRecording && t <= g.track.recorded && own != nil && own.track.stage == g.track.stage &&
		own.tick(g.track.Number(t), tick)
}

// theirs fills tick with the ghost's side of the track's tick t, if it has one.
func (g *Ghost) theirs(t int, tick *replay.Tick) bool {
	if g.recording != nil {
		return g.recording.tick(g.track.Number(t), tick)
	}
	if t < 1 || t > g.rerun.ticks {
		return false
	}
	g.rerun.Tick(t, tick)
	return true
}

// OtherThan returns the solver that s is not.
func OtherThan(s physics.Solver) physics.Solver {
	if s == physics.Classic {
		return physics.Swept
	}
	return physics.Classic
}

// Position returns where the ghost is after the track's tick t, if that is known.
func (g *Ghost) Position(t int) (fixmath.Vec, bool) {
	if g.recording == nil {
		return g.rerun.Position(t), t <= g.rerun.ticks
	}
	var tick replay.Tick
	found := g.theirs(t, &tick)
	return tick.Position, found && tick.Has&replay.FieldPos != 0
}

// StatedPosition returns where the side that the ghost is compared with is after tick t. That is
// the track's own position, unless two files are compared.
func (g *Ghost) StatedPosition(t int) (fixmath.Vec, bool) {
	var tick replay.Tick
	if g.stated(t, &tick) {
		return tick.Position, tick.Has&replay.FieldPos != 0
	}
	return g.track.Position(t), t > 0
}

// Parts returns the first tick from first to last at which the two part.
func (g *Ghost) Parts(first, last int) (int, bool) {
	i, _ := slices.BinarySearch(g.apart, int32(first))
	if i == len(g.apart) || int(g.apart[i]) > last {
		return 0, false
	}
	return int(g.apart[i]), true
}

// First returns the first tick at which the two part.
func (g *Ghost) First() (int, bool) { return g.Parts(1, MaxTicks) }
