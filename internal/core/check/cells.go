package check

// cells is a set of cells. The zero value is empty.
//
// Looking cells up is the larger part of a search, and most look-ups miss the cache. A cell is a
// hash already, so a flat table takes one such miss where a Go map takes several.
type cells struct {
	slots []cell // a power of two of them, at most half in use; 0 is free
	count int
}

// slot returns the place that holds c, or else the one that would.
func (s *cells) slot(c cell) *cell {
	mask := uint64(len(s.slots) - 1)
	i := uint64(c) >> 32 & mask
	for s.slots[i] != 0 && s.slots[i] != c {
		i = (i + 1) & mask
	}
	return &s.slots[i]
}

func (s *cells) has(c cell) bool { return s.count > 0 && *s.slot(c) == c }

// add reports whether c is new.
func (s *cells) add(c cell) bool {
	if 2*s.count >= len(s.slots) {
		old := s.slots
		s.slots = make([]cell, max(2*len(old), 1024))
		for _, kept := range old {
			if kept != 0 {
				*s.slot(kept) = kept
			}
		}
	}
	slot := s.slot(c)
	if *slot == c {
		return false
	}
	*slot = c
	s.count++
	return true
}

// reset empties the set, and keeps its storage.
func (s *cells) reset() {
	clear(s.slots)
	s.count = 0
}
