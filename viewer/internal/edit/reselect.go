package edit

import (
	"slices"

	"github.com/contactlens/contactlens/levels"
)

// Reselect finds colliders of one level again in the next, after an undo or a reload. One that is
// unchanged is found wherever it went. One that changed is found by its place among those that
// did not, if none came or went there.
func Reselect(old, next *levels.Level, selected []int) (found []int) {
	was, now := old.Colliders, next.Colliders
	head, tail := 0, 0
	for head < min(len(was), len(now)) && was[head] == now[head] {
		head++
	}
	for head+tail < min(len(was), len(now)) && was[len(was)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	var moved map[levels.Collider]int
	for _, i := range selected {
		switch {
		case i < head:
			found = append(found, i)
		case i >= len(was)-tail:
			found = append(found, i+len(now)-len(was))
		default:
			if moved == nil {
				moved = map[levels.Collider]int{}
				for j := head; j < len(now)-tail; j++ {
					moved[now[j]] = j
				}
			}
			if j, ok := moved[was[i]]; ok {
				found = append(found, j)
			} else if len(was) == len(now) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
