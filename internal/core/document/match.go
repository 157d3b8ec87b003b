package document

import (
	"slices"

	"github.com/contactlens/contactlens/levels"
)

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
