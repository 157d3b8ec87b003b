package document

import (
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Edit is one change to a level. Indices are those before the edit.
type Edit struct {
	Set    map[int]levels.Collider
	Remove []int             // in any order; it wins over Set
	Add    []levels.Collider // appended
	// Player replaces the spawn point, radius, speed and dt. Its Solver is ignored: switching solvers
	// is a way to look at a level, not an edit of it.
	Player *physics.Body
	Name   *string
}

// step is an edit that can be taken back. It holds only the colliders that it touches.
type step struct {
	before, after levels.Level // without colliders
	old, set      []placed     // in pairs, by rising index
	removed       []placed     // by rising index
	added         []levels.Collider

	undo, redo func() // all there is to a step that was made outside the level
}

type placed struct {
	index    int
	collider levels.Collider
	entry    entry
}

// newStep checks e against the state, and returns nil if it changes nothing.
func newStep(from state, e Edit) (*step, error) {
	colliders := from.level.Colliders
	s := &step{before: levels.Level{Name: from.level.Name, Player: from.level.Player}}
	s.after = s.before
	if e.Name != nil {
		s.after.Name = *e.Name
	}
	if e.Player != nil {
		s.after.Player = *e.Player
		s.after.Player.Solver = s.before.Player.Solver
	}
	set, remove := slices.Sorted(maps.Keys(e.Set)), slices.Compact(slices.Sorted(slices.Values(e.Remove)))
	for _, i := range slices.Concat(set, remove) {
		if i < 0 || i >= len(colliders) {
			return nil, text.Msg("there is no collider #{1}", i)
		}
	}
	for _, i := range remove {
		s.removed = append(s.removed, placed{i, colliders[i], from.entries[i]})
	}
	for _, i := range set {
		_, removed := slices.BinarySearch(remove, i)
		if c := canonical(e.Set[i]); !removed && c != canonical(colliders[i]) {
			s.old = append(s.old, placed{i, colliders[i], from.entries[i]})
			s.set = append(s.set, placed{i, c, entry{from.entries[i].original, true}})
		}
	}
	for _, c := range e.Add {
		s.added = append(s.added, canonical(c))
	}
	if len(s.set)+len(s.removed)+len(s.added) == 0 && !s.changesHead() {
		return nil, nil
	}
	if len(colliders)-len(s.removed)+len(s.added) > limits.Colliders {
		return nil, text.Msg("a level holds at most {1} colliders", limits.Colliders)
	}
	return s, s.validate()
}

func (s *step) changesHead() bool {
	return s.before.Name != s.after.Name || s.before.Player != s.after.Player
}

// validate checks only what the step brings in, so that its cost does not grow with the level.
func (s *step) validate() error {
	part := levels.Level{Name: s.after.Name, Player: levels.New().Player, Colliders: slices.Clone(s.added)}
	if s.after.Player != s.before.Player { // else a spawn point from an override might bar every edit
		part.Player = s.after.Player
	}
	for _, p := range s.set {
		part.Colliders = append(part.Colliders, p.collider)
	}
	return limits.Unnumbered(part.Validate()) // its numbers count within the part, and would mislead
}

// canonical drops what has no effect and is not saved, so that a saved collider reads back equal.
func canonical(c levels.Collider) levels.Collider {
	if c.Shape == physics.Cylinder {
		c.Collider, c.Yaw = physics.Collider{Shape: c.Shape, Center: c.Center, Radius: c.Radius}, 0
		return c
	}
	if right, forward := physics.YawAxes(c.Yaw); right != c.Right || forward != c.Forward {
		c.Yaw = 0
	}
	c.Radius = 0
	return c
}

func (s *step) forward(from state) state {
	to := from.copy(s.after, len(s.added))
	to.put(s.set)
	if len(s.removed) > 0 {
		kept, removed := 0, s.removed
		for i := range to.entries {
			if len(removed) > 0 && removed[0].index == i {
				removed = removed[1:]
				continue
			}
			to.move(kept, i)
			kept++
		}
		to.resize(kept)
	}
	for _, c := range s.added {
		to.level.Colliders, to.entries = append(to.level.Colliders, c), append(to.entries, entry{original: -1})
	}
	return to
}

func (s *step) backward(from state) state {
	to := from.copy(s.before, len(s.removed))
	to.resize(len(from.entries) - len(s.added) + len(s.removed))
	for i, gaps := len(to.entries)-1, len(s.removed); gaps > 0; i-- {
		if s.removed[gaps-1].index == i {
			gaps--
		} else {
			to.move(i, i-gaps)
		}
	}
	to.put(s.removed)
	to.put(s.old)
	return to
}

// copy returns a state with the name and player of head, and room for extra colliders.
func (s state) copy(head levels.Level, extra int) state {
	n := len(s.entries)
	head.Colliders = make([]levels.Collider, n+extra)
	copy(head.Colliders, s.level.Colliders)
	to := state{&head, append(make([]entry, 0, n+extra), s.entries...)}
	to.resize(n)
	return to
}

func (s *state) resize(n int) { s.level.Colliders, s.entries = s.level.Colliders[:n], s.entries[:n] }

func (s *state) move(to, from int) {
	s.level.Colliders[to], s.entries[to] = s.level.Colliders[from], s.entries[from]
}

func (s *state) put(list []placed) {
	for _, p := range list {
		s.level.Colliders[p.index], s.entries[p.index] = p.collider, p.entry
	}
}
