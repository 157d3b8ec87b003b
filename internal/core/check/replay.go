package check

import (
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// replay plays a route from the spawn point, tick by tick, and describes the fault on its last tick.
// It returns nil if there is none, so that no flaw in the search can raise a false alarm.
func (w *walker) replay(f fault, way route) *witness {
	w.jump(w.level.Player.Position)
	var found faults
	var gap escapeGap
	for _, h := range way {
		for range h.ticks {
			if w.ends(found) {
				return nil
			}
			found = w.step(h.move)
			if f == escape {
				gap.follow(w)
			}
		}
	}
	if len(way) == 0 && !w.startsWith(f) || len(way) > 0 && !w.shows(f, found) {
		return nil
	}
	confirmed := &witness{w.describe(f, gap), w.place(f), way}
	confirmed.Input = way.script(w.speed)
	if f == escape {
		confirmed.place = gap.place(w)
	}
	return confirmed
}

// startsWith reports whether f shows before any tick.
func (w *walker) startsWith(f fault) bool {
	return f == spawn && w.overlapping() || f == trap && w.trapped()
}

// Replayer plays the scripts of findings in a level that may have been edited since they were found.
// It builds the level's shapes once for all of them. Each goroutine needs its own.
type Replayer struct{ walker *walker }

// NewReplayer returns a replayer for the level's player. world must be the level's.
func NewReplayer(level *levels.Level, world *physics.World) Replayer {
	return Replayer{newWalker(newTerrain(level, world))}
}

// Reproduces reports whether a finding's script still runs into its kind of fault, on any tick. No tick
// is faster than the level's player.
func (r Replayer) Reproduces(f Finding) bool {
	w, wanted := r.walker, f.Kind.fault()
	w.jump(w.level.Player.Position)
	if w.startsWith(wanted) {
		return true
	}
	speed := w.speed
	for _, h := range f.Input {
		if h.Change.Speed != nil {
			speed = min(*h.Change.Speed, w.speed)
		}
		for range h.Ticks {
			found := w.step(moveOf(h.Input, speed))
			if shows := w.shows(wanted, found); shows || found.has(breach) {
				return shows
			}
		}
	}
	return false
}
