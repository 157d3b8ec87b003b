package physics

import "github.com/contactlens/contactlens/fixmath"

// This file is the whole course of a swept tick:
//
//  1. Gather the colliders in reach (nearby.go), and lift a buried body out of them (free.go).
//  2. Cast the body along the input to its first touch (cast.go).
//  3. Turn it along the surface touched, and cast again, until the move is spent or it rests.
//  4. Squeeze: if it rests in a narrow gap, try once more at the greatest depth allowed.
//  5. Land it on the grid of positions (land.go).
//  6. If it has not moved, and a seam between long tiles holds it, step over that (seam.go).
//  7. Complete the report (record.go).
//
// The number types are in numbers.go, and the tolerances and bounds in tolerances.go.

// stepSwept makes one tick. The report arrives with Input, Start and Predicted set, and Position at Start.
func (sc *scene) stepSwept(radius fixmath.Num, r *Report) {
	r.Predicted.Y = r.Start.Y
	radius = max(radius, 1)
	if sc.surelyEmpty(around(r.Start, radius).union(around(r.Predicted, radius))) {
		if !r.Input.IsZero() {
			r.Position, r.Dir, r.Outcome = r.Predicted, r.Input, Free
		}
		return
	}
	asked := r.Predicted.Sub(r.Start)
	var storage [usualNearby]neighbour
	s, fits := sc.newSweep(storage[:], r.Start, radius, asked)
	if fits && !s.buried() {
		s.move(asked, r)
	} else {
		sc.stepBuriedOrCrowded(radius, asked, r)
	}
	r.Adjust = r.Position.Sub(r.Predicted)
	sc.summarize(asked, r)
}

// stepBuriedOrCrowded frees the body if it must, and halves the move until the colliders in reach fit.
// It stands apart so that a usual tick does not pay to clear its storage.
func (sc *scene) stepBuriedOrCrowded(radius fixmath.Num, asked fixmath.Vec, r *Report) {
	var storage [maxNearby]neighbour
	s, fits := sc.newSweep(storage[:], r.Start, radius, fixmath.Vec{})
	if !fits {
		r.Bounded = true
		return
	}
	if s.buried() {
		r.Position, r.Freed = sc.nearestFree(storage[:], r.Start, s.radius)
		if !r.Freed {
			r.Bounded = true
			return
		}
		r.Via = append(r.Via, r.Position)
	}
	for ; !asked.IsZero(); asked = asked.Div(2 * fixmath.One) {
		s, fits = sc.newSweep(storage[:], r.Position, radius, asked)
		if fits {
			s.move(asked, r)
			return
		}
		r.Bounded = true
	}
}

// move slides the body from the origin, squeezes it if it is wedged, and lands it.
func (s *sweep) move(asked fixmath.Vec, r *Report) {
	if asked.IsZero() {
		return
	}
	s.heading = vecOf(asked).direction()
	distance, viaBefore := vecOf(asked).along(s.heading), len(r.Via)
	p := s.slide(distance, skin, r)
	if p.wedged {
		// A lucky line can graze through a gap that is narrower than the body by less than twice
		// maxDepth. Without this second try, such a gap would be a one-way door.
		s.forgetPath(viaBefore, r)
		p = s.slide(distance, s.radius-s.core-4*epsilon, r)
		if p.wedged || p.outOfCasts {
			s.forgetPath(viaBefore, r)
			p = s.slide(distance, skin, r)
		}
	}
	if p.untouched {
		r.Position, r.Dir = s.origin.Add(asked), r.Input
		return
	}
	r.Bounded = r.Bounded || p.outOfCasts
	r.Dir = p.dir.times(vecOf(r.Input).along(s.heading).times(p.pace)).rounded()
	s.land(&p, viaBefore, r)
	if r.Position == s.origin && len(s.nearby) > 1 && !r.Bounded {
		s.stepOverSeam(distance, r)
	}
}

// path is the state of the body as it slides. A leg is one straight piece of it.
type path struct {
	at      vec
	dir     direction // of the next leg
	lastDir direction // of the leg that ended at this point
	pace    ratio     // the share of the input's speed that is left along dir; 0 at rest
	side    ratio     // its sign is the side to which the touches at this point turn the body; 0 before any

	untouched  bool // it made the whole move in one leg, without a touch
	wedged     bool // it rests between two surfaces that may be a gap
	bendLost   bool // the start of its last leg could not be reported
	outOfCasts bool // it stopped at maxCasts
}

// slide follows the body leg by leg, until it rests or has spent what remains of the move, which is
// measured at the input's full speed. A collider stops it at stopDepth.
//
// Every leg goes along the input, or along a surface with the input's projection on it. So every leg
// gains ground along the input, and the path cannot turn back on itself.
func (s *sweep) slide(remaining, stopDepth length, r *Report) path {
	s.stopDepth = stopDepth
	p := path{dir: s.heading, pace: whole}
	for casts := range maxCasts {
		wanted := remaining.times(p.pace)
		hit := s.cast(p.at, p.dir, wanted, r)
		if hit.contact >= 0 { // a surface that the body already touches is in the way
			if !s.turn(&p, &hit) {
				r.Corrector = -1
				return p
			}
			r.Corrector = hit.contact
			continue
		}
		if casts == 0 && hit.travel == wanted {
			p.untouched = true
			return p
		}
		p.bendLost = !s.recordBend(p.at, r)
		p.at, p.lastDir = p.at.add(p.dir.times(hit.travel)), p.dir
		if hit.travel == wanted {
			return p
		}
		// Each new place begins with the plain input, which may pass where a slide would not.
		s.place(p.at)
		remaining -= hit.travel.over(p.pace)
		p.dir, p.pace, p.side, r.Corrector = s.heading, whole, 0, -1
	}
	p.outOfCasts = true
	return p
}

// turn sends the body along the surface that it hit. It returns false if the body must rest, because
// that surface faces it squarely or turns it back toward another.
func (s *sweep) turn(p *path, hit *hit) bool {
	side := hit.normal.across(s.heading)
	if !hit.pinched && side != 0 && hit.normal.along(s.heading) < 0 && (p.side == 0 || (side < 0) == (p.side < 0)) {
		p.side, p.pace, p.dir = side, side.abs(), hit.normal.left()
		if side > 0 {
			p.dir = p.dir.neg()
		}
		return true
	}
	// Surfaces that close in at an angle a take at least radius × a²/4 more of the gap before they
	// part, so a squeeze can help only if that is under twice maxDepth. The sine stands in for a.
	angle := hit.facing
	if hit.pinched {
		angle = min(2*angle, whole)
	}
	p.pace = 0
	p.wedged = (hit.pinched || p.side != 0) && s.radius.times(angle).times(angle)/4 < 2*maxDepth
	return false
}
