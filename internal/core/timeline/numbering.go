package timeline

import "sort"

// numbering gives each counted tick the number that its file gave it. A game's log may begin at any
// number and leave gaps. The zero value numbers ticks by their count.
type numbering []restart

// restart is a tick whose number does not follow from the one before it.
type restart struct {
	count  int
	number int64
}

// note records the number of the next tick.
func (n *numbering) note(count int, number int64) {
	if n.Number(count) != number {
		*n = append(*n, restart{count, number})
	}
}

func (n numbering) upTo(count int) numbering {
	end := sort.Search(len(n), func(i int) bool { return n[i].count > max(count, 1) })
	return n[:end:end]
}

// Number returns the number of the tick with a count.
func (n numbering) Number(count int) int64 {
	last := restart{}
	if n = n.upTo(count); len(n) > 0 {
		last = n[len(n)-1]
	}
	return last.number + int64(count-last.count)
}

// find returns the count, from 0 to ticks, that has a number.
func (n numbering) find(number int64, ticks int) (int, bool) {
	count := sort.Search(ticks, func(count int) bool { return n.Number(count) >= number })
	return count, n.Number(count) == number
}
