package document

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Side is whose version a merge takes where both have changed the same thing in different ways.
type Side bool

// The sides.
const (
	Mine   Side = false
	Theirs Side = true
)

// merger collects one merge.
type merger struct {
	winner    Side
	edit      Edit
	conflicts []text.Arg
}

// Merge returns the document's edits as an edit of next, a later state of the level as it was opened,
// and names what both have changed. For each collider of next, match has its index in Original, or -1.
func (d *Document) Merge(next *levels.Level, match []int, winner Side) (e Edit, conflicts []text.Arg) {
	m := merger{winner: winner, edit: Edit{Set: map[int]levels.Collider{}}}
	base, mine := d.original, d.Level()
	originals := d.OriginalIndices()
	inMine, inNext := invert(originals, len(base.Colliders)), invert(match, len(base.Colliders))
	for i, was := range base.Colliders {
		switch my, their := inMine[i], inNext[i]; {
		case my >= 0 && their >= 0:
			m.edit.Set[their] = m.collider(was, mine.Colliders[my], next.Colliders[their])
		case my >= 0 && !isSame(was, mine.Colliders[my]) && m.conflict(label(was)):
			m.edit.Add = append(m.edit.Add, mine.Colliders[my])
		case their >= 0 && (isSame(was, next.Colliders[their]) || m.conflict(label(was))):
			m.edit.Remove = append(m.edit.Remove, their)
		}
	}
	arrived := map[physics.Collider]int{} // what both have added is added once
	for their, was := range match {
		if was < 0 {
			arrived[next.Colliders[their].Collider]++
		}
	}
	for my, was := range originals {
		if c := mine.Colliders[my]; was < 0 && arrived[c.Collider] > 0 {
			arrived[c.Collider]--
		} else if was < 0 {
			m.edit.Add = append(m.edit.Add, c)
		}
	}
	player := mine.Player
	player.Position = pick(&m, text.Phrase("the spawn point"), base.Player.Position, mine.Player.Position, next.Player.Position)
	m.edit.Player, m.edit.Name = &player, &mine.Name
	return m.edit, slices.Compact(m.conflicts)
}

// invert returns for each of n indices where in list it stands, or -1.
func invert(list []int, n int) []int {
	at := slices.Repeat([]int{-1}, n)
	for i, index := range list {
		if index >= 0 && index < n {
			at[index] = i
		}
	}
	return at
}

func isSame(a, b levels.Collider) bool { return a.Collider == b.Collider && a.Name == b.Name }

func label(c levels.Collider) text.Arg { return text.Verbatim(text.Escape(cmp.Or(c.Path, c.Name))) }

// conflict notes one, and reports whether my side wins it.
func (m *merger) conflict(what text.Arg) bool {
	m.conflicts = append(m.conflicts, what)
	return m.winner == Mine
}

// collider merges the name and the shape each by itself.
func (m *merger) collider(base, mine, theirs levels.Collider) levels.Collider {
	if isSame(base, mine) {
		return theirs
	}
	merged := theirs
	merged.Name = pick(m, label(theirs), base.Name, mine.Name, theirs.Name)
	merged.Collider = pick(m, label(theirs), base.Collider, mine.Collider, theirs.Collider)
	if merged.Collider != theirs.Collider {
		merged.Yaw = mine.Yaw
	}
	return merged
}

func pick[T comparable](m *merger, what text.Arg, base, mine, theirs T) T {
	if mine != base && (theirs == base || theirs == mine || m.conflict(what)) {
		return mine
	}
	return theirs
}

// Match finds the colliders of one level again in the next, after an undo or a reload. It returns for
// each collider of next its index in old, or -1. One that is unchanged is found wherever it went.
// One that changed is found by a name and path that it alone has, or else by its place, if as many
// changed there as before.
func Match(old, next *levels.Level) []int {
	was, now := old.Colliders, next.Colliders
	match, taken := slices.Repeat([]int{-1}, len(now)), make([]bool, len(was))
	pair := func(i, j int) { match[j], taken[i] = i, true }
	head, shorter := 0, min(len(was), len(now))
	for ; head < shorter && was[head] == now[head]; head++ {
		pair(head, head)
	}
	for tail := 1; head+tail <= shorter && was[len(was)-tail] == now[len(now)-tail]; tail++ {
		pair(len(was)-tail, len(now)-tail)
	}
	pairBy := func(key func(levels.Collider) levels.Collider, onlyUnique bool) {
		free := map[levels.Collider][]int{}
		for i := range was {
			if !taken[i] {
				free[key(was[i])] = append(free[key(was[i])], i)
			}
		}
		for j := range now {
			if match[j] >= 0 {
				continue
			}
			k := key(now[j])
			if candidates := free[k]; len(candidates) > 0 && (!onlyUnique || len(candidates) == 1 && k.Name != "") {
				pair(candidates[0], j)
				free[k] = candidates[1:]
			}
		}
	}
	pairBy(func(c levels.Collider) levels.Collider { return c }, false)
	pairBy(func(c levels.Collider) levels.Collider { return levels.Collider{Name: c.Name, Path: c.Path} }, true)
	if len(was) == len(now) {
		pairBy(func(levels.Collider) levels.Collider { return levels.Collider{} }, false)
	}
	return match
}

// Reselect carries a selection from one level to the next.
func Reselect(old, next *levels.Level, selected []int) (found []int) {
	if len(selected) == 0 {
		return nil
	}
	for now, was := range Match(old, next) {
		if _, ok := slices.BinarySearch(selected, was); ok {
			found = append(found, now)
		}
	}
	return found
}
