package replay

import (
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// order holds the lines of a match to the order of time.
type order struct {
	begun        bool
	latest       int64 // no line may have an earlier tick
	highest      int64 // of all lines, also of those that were withdrawn
	lines        int   // of the latest tick
	hasConfirmed bool
	confirmed    int64
}

func (o *order) admit(e *Event) error {
	switch {
	case e.Kind == KindConfirmed:
		if !o.hasConfirmed || e.Number > o.confirmed {
			o.hasConfirmed, o.confirmed = true, e.Number
		}
	case e.Kind == KindRollback:
		if o.hasConfirmed && e.Number <= o.confirmed {
			return text.Msg("the rollback to tick {1} reaches tick {2}, which was confirmed", e.Number, o.confirmed)
		}
		if o.begun && e.Number < o.highest-limits.Rollback {
			return text.Msg("the rollback to tick {1} reaches back more than {2} ticks from tick {3}", e.Number, limits.Rollback, o.highest)
		}
		if e.Number <= o.latest {
			o.latest, o.lines = e.Number, 0
		}
	case !o.begun:
		o.begun, o.latest, o.highest, o.lines = true, e.Number, e.Number, 1
	case e.Number < o.latest:
		return text.Msg(`tick {1} follows tick {2}: a game that goes back writes a "rollback" line first`, e.Number, o.latest)
	case e.Number > o.latest:
		o.latest, o.highest, o.lines = e.Number, max(o.highest, e.Number), 1
	case o.lines == limits.TickLines:
		return text.Msg("tick {1} is over the limit of {2} lines: does the game count its ticks on?", e.Number, limits.TickLines)
	default:
		o.lines++
	}
	return nil
}
