package check

import "slices"

// maxBlamed is the most colliders that a finding names.
const maxBlamed = 4

// blame lists the colliders that had a part in f on the last step, the chief one first.
func (w *walker) blame(f fault) (blamed []int) {
	add := func(indices ...int) {
		for _, i := range indices {
			if i != none && len(blamed) < maxBlamed && !slices.Contains(blamed, i) {
				blamed = append(blamed, i)
			}
		}
	}
	switch f {
	case spawn:
		return []int{w.nearest[0]}
	case trap:
		add(w.nearest[:]...)
		return blamed
	case breach:
		add(w.hit)
		if w.tooFast() {
			return blamed
		}
	case sink:
		add(w.nearest[0])
	case jitter:
		if contacts := w.report.Contacts; w.alone >= shakeTicks && len(contacts) > 0 {
			return []int{contacts[0].Collider} // it may have pushed the body nearer to another
		} else if w.alone >= shakeTicks {
			return []int{w.nearest[0]}
		}
	}
	for _, contact := range w.report.Contacts {
		add(contact.Collider)
	}
	if f == breach || f == sink { // what pushed the body in may have done so on an earlier tick
		add(w.shover)
	}
	if len(blamed) < 2 {
		earlier := w.survey(w.before)
		add(earlier.nearest[:]...)
	}
	return blamed
}
