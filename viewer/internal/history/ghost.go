package history

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// GhostKind says what a walk is compared with.
type GhostKind uint8

// The kinds of ghost.
const (
	Recorded    GhostKind = iota // what the opened file states, against our own result
	Other                        // a second recording
	OtherSolver                  // the same keys under the other solver
	Earlier                      // the same keys before the level changed
)

// Ghost is a second body beside a walk, and the ticks at which the two part.
type Ghost struct {
	Kind GhostKind

	recording *Recording // for Recorded and Other
	rerun     *Walk      // for OtherSolver and Earlier
	earlier   *plan.Map

	// own is what the file of ownWalk states. Two recordings are compared as they were written.
	own     *Recording
	ownWalk *Walk

	walk   *Walk // what apart was worked out for
	player *replay.Player
	hashed bool // the player has taken over the recording's hash
	done   int
	apart  []int32
}

// RecordedGhost compares a walk with what its own file states.
func RecordedGhost(r *Recording) *Ghost { return &Ghost{Kind: Recorded, recording: r} }

// OtherGhost compares a walk with a second recording. Own is what the walk's file states, or nil.
func OtherGhost(other, own *Recording, walk *Walk) *Ghost {
	return &Ghost{Kind: Other, recording: other, own: own, ownWalk: walk}
}

// SolverGhost runs a walk's keys with the solver that it does not use.
func SolverGhost() *Ghost { return &Ghost{Kind: OtherSolver} }

// EarlierGhost runs a walk's keys on an earlier map.
func EarlierGhost(m *plan.Map) *Ghost { return &Ghost{Kind: Earlier, earlier: m} }

// Concerns reports whether the ghost has anything to do with a walk. What a file states concerns only
// the walks that go back to that file.
func (g *Ghost) Concerns(w *Walk) bool { return g.Kind != Recorded || w.readFrom == g.recording }

// Follow brings the ghost up to date with a walk. Only new ticks cost anything.
func (g *Ghost) Follow(w *Walk) {
	if g.walk != w {
		g.walk, g.done, g.apart, g.hashed = w, 0, nil, false
		g.player = replay.NewPlayer(w.Map.World, w.Map.Level.Player)
		g.rerun = NewWalk(cmp.Or(g.earlier, w.Map))
	}
	var mine, theirs replay.Tick
	for g.done < w.Len() {
		if g.done++; g.recording == nil && g.partsInMotion(g.done) || g.recording != nil && g.partsInRecord(g.done, &mine, &theirs) {
			g.apart = append(g.apart, int32(g.done))
		}
	}
}

// partsInMotion reruns tick t. Bodies that have parted stay apart, so it compares their moves.
func (g *Ghost) partsInMotion(t int) bool {
	if g.rerun.Len() != t-1 { // it left the limits
		return false
	}
	change, input := g.walk.Move(t)
	if g.Kind == OtherSolver && (t == 1 || change.Solver != nil) {
		change.Solver = new(OtherThan(g.walk.Body(t).Solver))
	}
	if g.rerun.Append(change, input) != nil {
		return true
	}
	difference := g.walk.Position(t).Sub(g.rerun.Position(t))
	if change.Start == nil {
		difference = difference.Sub(g.walk.Position(t - 1).Sub(g.rerun.Position(t - 1)))
	}
	const noticeable = fixmath.One / 100 // the solvers round differently along any wall
	return max(difference.X.Abs(), difference.Z.Abs()) > noticeable
}

func (g *Ghost) partsInRecord(t int, mine, theirs *replay.Tick) bool {
	if change, input := g.walk.Move(t); g.player.Step(change, input, mine) != nil {
		return true
	}
	if hash := mine.Hash; g.stated(t, mine) && t <= g.own.agreed {
		mine.Hash, mine.Has = hash, g.own.has
	}
	if !g.Tick(t, theirs) {
		return false
	}
	// A hash covers all the ticks before it, which a log that begins in mid-match does not hold.
	switch first := g.recording.Number(1); {
	case g.Kind == Other && first != g.walk.Number(1):
		theirs.Has &^= replay.FieldHash
	case g.Kind == Recorded && first > 1 && !g.hashed && !g.recording.hashAgreed() && theirs.Has&replay.FieldHash != 0:
		g.player.Resume(int64(t), theirs.Hash)
		mine.Hash, g.hashed = theirs.Hash, true
	}
	return len(replay.Compare(mine, theirs)) > 0
}

// stated fills tick with what the walk's own file says of tick t, if that is what is compared.
func (g *Ghost) stated(t int, tick *replay.Tick) bool {
	return g.own != nil && g.ownWalk == g.walk && g.own.tick(g.walk.Number(t), tick)
}

// Level returns the level whose colliders the ghost's contacts name.
func (g *Ghost) Level() *levels.Level { return g.rerun.Map.Level }

// OtherThan returns the solver that s is not.
func OtherThan(s physics.Solver) physics.Solver {
	if s == physics.Classic {
		return physics.Swept
	}
	return physics.Classic
}

// Tick fills tick with the ghost's side of the walk's tick t, if it has one.
func (g *Ghost) Tick(t int, tick *replay.Tick) bool {
	if g.recording != nil {
		return g.recording.tick(g.walk.Number(t), tick)
	}
	return g.rerun.fill(t, tick)
}

// Mine fills tick with the side of tick t that the ghost is compared with.
func (g *Ghost) Mine(t int, tick *replay.Tick) bool { return g.stated(t, tick) || g.walk.fill(t, tick) }

func (w *Walk) fill(t int, tick *replay.Tick) bool {
	if t < 1 || t > w.ticks {
		return false
	}
	w.Report(t, &tick.Report)
	tick.Has = ^replay.FieldHash
	return true
}

// Position returns where the ghost is after the walk's tick t, if that is known.
func (g *Ghost) Position(t int) (fixmath.Vec, bool) {
	if g.recording == nil {
		return g.rerun.Position(min(t, g.rerun.Len())), t <= g.rerun.Len()
	}
	var tick replay.Tick
	found := g.Tick(t, &tick)
	return tick.Position, found && tick.Has&replay.FieldPos != 0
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
