package physics

import "github.com/contactlens/contactlens/fixmath"

// move makes the tick's move from the origin.
//
// A gap that is narrower than the body by less than twice maxDepth lets a lucky line graze through.
// So that it cannot be a one-way door, a body that is wedged tries again as deep as it may go, and
// keeps that path if it gets through.
func (s *sweep) move(asked fixmath.Vec, r *Report) {
	if asked.IsZero() {
		return
	}
	whole := offset(fixmath.Vec{}, asked)
	s.heading = whole.direction()
	length, before := whole.along(s.heading), len(r.Via)
	p := s.slide(length, skin, r)
	if p.wedged {
		s.forget(before, r)
		if p = s.slide(length, s.radius-s.core-4*hair, r); p.wedged || p.cut {
			s.forget(before, r)
			p = s.slide(length, skin, r)
		}
	}
	if p.straight {
		r.Position, r.Dir = s.origin.Add(asked), r.Input
		return
	}
	r.Bounded = r.Bounded || p.cut
	r.Dir = p.dir.times(scale(offset(fixmath.Vec{}, r.Input).along(s.heading), p.pace)).rounded()
	s.land(&p, before, r)
}

// forget takes a path out of the report.
func (s *sweep) forget(bends int, r *Report) {
	s.anchor, r.Via, r.Contacts, r.Corrector = vec{}, r.Via[:bends], r.Contacts[:0], -1
	for i := range s.nearby {
		s.nearby[i].contact = 0
	}
	s.place(vec{})
}

// path is the state of the body as it slides.
type path struct {
	at      vec
	dir     vec   // the way it goes on
	pace    int64 // the share of the input that dir keeps; 0 at rest
	side    int64 // its sign is the side to which the touches at this point turn the body
	lastDir vec   // the way it came

	straight bool // it made the whole move without a touch
	wedged   bool // it rests between two surfaces that may be a gap
	strayed  bool // its last bend could not be reported
	cut      bool // it stopped at the bound on work
}

// slide follows the body in fine units, leg by leg, until the move is spent or the body rests. A
// collider stops it at the given depth.
//
// Every leg goes along the input, or along a surface with the input's projection on it. So every leg
// gains ground along the input, and the path cannot turn back on itself.
func (s *sweep) slide(left, stop int64, r *Report) path {
	s.stop = stop
	p := path{dir: s.heading, pace: unit}
	for casts := range maxCasts {
		length := scale(left, p.pace)
		hit := s.cast(p.at, p.dir, length, r)
		if hit.contact >= 0 {
			if !s.turn(&p, &hit) {
				r.Corrector = -1
				return p
			}
			r.Corrector = hit.contact
			continue
		}
		if p.straight = casts == 0 && hit.travel == length; p.straight {
			return p
		}
		p.strayed = !s.bend(p.at, r)
		p.at, p.lastDir = p.at.add(p.dir.times(hit.travel)), p.dir
		if hit.travel == length {
			return p
		}
		// Each new place begins with the plain input, which may pass where a slide would not.
		s.place(p.at)
		left -= mulDiv(hit.travel, unit, p.pace)
		p.dir, p.pace, p.side, r.Corrector = s.heading, unit, 0, -1
	}
	p.cut = true
	return p
}

// turn sends the body along the surface that it hit. It returns false if the body must rest, because
// that surface faces it squarely or turns it back toward another.
func (s *sweep) turn(p *path, hit *hit) bool {
	side := hit.normal.across(s.heading)
	if !hit.pinched && side != 0 && hit.normal.along(s.heading) < 0 && (p.side == 0 || (side < 0) == (p.side < 0)) {
		if p.side, p.pace, p.dir = side, abs(side), hit.normal.left(); side > 0 {
			p.dir = p.dir.neg()
		}
		return true
	}
	// Surfaces that close in at an angle a take at least radius × a²/4 more of the gap before they part.
	angle := hit.facing
	if hit.pinched {
		angle = min(2*angle, unit)
	}
	p.pace, p.wedged = 0, (hit.pinched || p.side != 0) && scale(scale(s.radius, angle), angle)/4 < 2*maxDepth
	return false
}
