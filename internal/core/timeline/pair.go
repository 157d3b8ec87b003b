package timeline

import (
	"slices"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Side is one tick, with the level whose colliders its contacts name.
type Side struct {
	replay.Tick
	Level *levels.Level
}

// Pair is a tick of a track and the same tick of its ghost.
type Pair struct {
	Mine, Theirs Side
	differences  []replay.Difference
}

// Pair returns both sides of tick t, from 1, or nil if the ghost does not have that tick.
func (g *Ghost) Pair(t int) *Pair {
	p := &Pair{Mine: Side{Level: g.track.stage.Level}, Theirs: Side{Level: g.rerun.stage.Level}}
	if !g.theirs(t, &p.Theirs.Tick) {
		return nil
	}
	if !g.stated(t, &p.Mine.Tick) {
		g.track.Tick(t, &p.Mine.Tick)
	}
	// Lists of different lengths differ as a whole, so their common part is compared too.
	mine, theirs := p.Mine.Tick, p.Theirs.Tick
	mine.Has &^= replay.FieldHash
	if len(mine.Contacts) != len(theirs.Contacts) {
		p.differences = replay.Compare(&mine, &theirs)
	}
	common := min(len(mine.Contacts), len(theirs.Contacts))
	mine.Contacts, theirs.Contacts = mine.Contacts[:common], slices.Clone(theirs.Contacts[:common])
	if g.Kind == Earlier {
		p.renumber(theirs.Contacts)
	}
	p.differences = append(p.differences, replay.Compare(&mine, &theirs)...)
	return p
}

// renumber makes the earlier level's contacts comparable with the present ones. An edit may shift
// the colliders' indices, so one that has a name goes by that.
func (p *Pair) renumber(theirs []physics.Contact) {
	for i := range theirs {
		index := p.Mine.Contacts[i].Collider
		now, was := &p.Mine.Level.Colliders[index], &p.Theirs.Level.Colliders[theirs[i].Collider]
		if now.Name != was.Name {
			theirs[i].Collider = -1
		} else if now.Name != "" {
			theirs[i].Collider = index
		}
	}
}

// Differs reports whether the sides disagree on a field, named as in a [replay.Difference]. What
// either side does not state is no difference.
func (p *Pair) Differs(field string) bool {
	return slices.ContainsFunc(p.differences, func(d replay.Difference) bool { return d.Field == field })
}

// Agrees reports whether the sides agree on all but perhaps their hashes.
func (p *Pair) Agrees() bool { return len(p.differences) == 0 }
