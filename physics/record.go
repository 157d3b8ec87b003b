package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// recordTouch puts a collider in the report's contacts, or updates it there. Out is the way from its
// rectangle to the body, in its own frame.
func (s *sweep) recordTouch(n *neighbour, at, out vec, normal direction, depth length, r *Report) {
	point := at.sub(normal.times(s.radius - depth))
	touched := n.solid
	if touched.radius == 0 { // a box, whose normal may have been smoothed
		point = at.sub(touched.global(out))
	}
	if n.contact == 0 {
		r.Contacts = append(r.Contacts, Contact{Collider: int(n.index)})
		n.contact = int32(len(r.Contacts))
	}
	c := &r.Contacts[n.contact-1]
	c.Normal = normal.times(lengthOf(fixmath.One)).rounded()
	c.Point, c.Depth = s.origin.Add(point.rounded()), depth.truncated()
}

// recordBend adds to Via a point at which a leg begins. It fails if a thin body has no safe way to it on
// the grid; a later point may still be in sight of the anchor.
func (s *sweep) recordBend(at vec, r *Report) bool {
	p, ok := s.anchor, true
	if s.core < thinCore {
		p, ok = s.snap(at, false)
	} else if at.sub(s.anchor).span() >= minBend {
		p = vecOf(at.rounded())
	}
	if ok && p != s.anchor {
		s.anchor, r.Via = p, append(r.Via, s.origin.Add(p.rounded()))
	}
	return ok
}

// forgetPath takes a path out of the report, and puts the body back at the origin.
func (s *sweep) forgetPath(viaBefore int, r *Report) {
	s.anchor, r.Via, r.Contacts, r.Corrector = vec{}, r.Via[:viaBefore], r.Contacts[:0], -1
	for i := range s.nearby {
		s.nearby[i].contact = 0
	}
	s.place(vec{})
}

// summarize completes the report of a swept tick, once its path and contacts are known.
func (sc *scene) summarize(asked fixmath.Vec, r *Report) {
	if r.Input.IsZero() {
		return
	}
	from := r.Start
	if r.Freed {
		from = r.Via[0]
	}
	switch {
	case len(r.Contacts) == 0 && !r.Bounded:
		r.Dir, r.Outcome = r.Input, Free
		return
	case r.Position == from:
		r.Dir, r.Outcome, r.Corrector = fixmath.Vec{}, Blocked, -1
	default:
		r.Outcome = Slide
	}
	r.Stalled = stalled(r.Position.Sub(from), asked)
	if len(r.Contacts) < 2 {
		return
	}
	// The contacts came in the order of the path. Corrector must follow its own through the sort.
	corrector := -1
	if r.Corrector >= 0 {
		corrector = r.Contacts[r.Corrector].Collider
	}
	slices.SortFunc(r.Contacts, sc.inOrder)
	r.Corrector = slices.IndexFunc(r.Contacts, func(c Contact) bool { return c.Collider == corrector })
	r.Cone = coneOf(r.Contacts, r.Input)
}
