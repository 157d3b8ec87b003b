package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// none stands for no collider.
const none = -1

// spot is a position and the two colliders nearest to it, as far as they are within reach.
type spot struct {
	position fixmath.Vec
	nearest  [2]int         // the nearer first, or none
	distance [2]fixmath.Num // from the centre; the terrain's reach where there is none
}

// surveyor measures positions against the exact shapes. It keeps the colliders round the last place
// that it was asked about, since the next is rarely far off. That changes no answer.
type surveyor struct {
	*terrain
	covered geom.Rect
	near    []int // every collider within reach of covered; nil at first
	far     []int // scratch space
}

// around returns the colliders that may be within reach of the segment, in rising order.
func (s *surveyor) around(from, to fixmath.Vec) []int {
	if s.near == nil || !s.covered.Contains(from) || !s.covered.Contains(to) {
		s.covered = geom.RectAt(from).With(to).Grown(2 * s.stride)
		area := s.covered.Grown(s.reach)
		if s.near = s.world.Near(s.near[:0], area.Low(), area.High()); s.near == nil {
			s.near = []int{}
		}
	}
	return s.near
}

func (s *surveyor) survey(p fixmath.Vec) spot {
	return s.measure(p, s.around(p, p), s.reach)
}

// surveyFar is survey without a bound on the distance, other than the size of the level.
func (s *surveyor) surveyFar(p fixmath.Vec) spot {
	size := s.area.Size()
	for distance := 3 * s.reach; ; distance *= 2 {
		at := s.measure(p, s.collidersNear(p, distance), distance)
		if at.nearest[1] != none || distance > size.X+size.Z {
			return at
		}
	}
}

// room returns how far the body can go from p, up to a limit, and meet nothing on the tick after.
func (s *surveyor) room(p fixmath.Vec, limit fixmath.Num) fixmath.Num {
	margin := s.reach + 2*blind
	return s.measure(p, s.collidersNear(p, limit+margin), limit+margin).distance[0] - margin
}

func (s *surveyor) collidersNear(p fixmath.Vec, distance fixmath.Num) []int {
	area := geom.Around(p, distance)
	s.far = s.world.Near(s.far[:0], area.Low(), area.High())
	return s.far
}

// measure finds the nearest two of some colliders, up to a distance.
func (s *surveyor) measure(p fixmath.Vec, colliders []int, limit fixmath.Num) spot {
	at := spot{position: p, nearest: [2]int{none, none}, distance: [2]fixmath.Num{limit, limit}}
	for _, i := range colliders {
		switch d := s.shapes[i].Distance(p); {
		case d < at.distance[0]:
			at.nearest, at.distance = [2]int{i, at.nearest[0]}, [2]fixmath.Num{d, at.distance[0]}
		case d < at.distance[1]:
			at.nearest[1], at.distance[1] = i, d
		}
	}
	return at
}

// depth returns how far the body overlaps the nearest collider. It is negative if the body is clear.
func (t *terrain) depth(at *spot) fixmath.Num { return t.radius - at.distance[0] }

// entered returns the first collider that the segment enters from outside, or none.
func (s *surveyor) entered(from, to fixmath.Vec) int {
	for _, i := range s.around(from, to) {
		if s.shapes[i].Enters(from, to) {
			return i
		}
	}
	return none
}

// buried reports whether p is strictly inside a collider.
func (s *surveyor) buried(p fixmath.Vec) bool {
	for _, i := range s.around(p, p) {
		if s.shapes[i].Crosses(p, p) {
			return true
		}
	}
	return false
}
