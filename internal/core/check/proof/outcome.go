package proof

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// outcome bounds the ticks that predict a position in some square.
type outcome struct {
	cone  cone // these are undone
	ends  rect // the others end here,
	push  raw  // at most this far from the predicted position,
	clear raw  // and at least this far from every collider
	lost  bool // one of them leaves the body's height, or is pushed beyond farthestPush
}

// farthestPush keeps the offset of an end within 32 bits, and the square of a push within 64.
const farthestPush = 1 << 30

// sampler works out outcomes. Each goroutine needs its own.
type sampler struct {
	*scene
	*meter
	ends         []flat // of each point of the last square that was sampled
	touched, met []int  // the obstacles round that square, and round its ends
	normals      []flat
	sunk         []edge
}

// bounded returns the outcome for a square in which at most one obstacle is touched, if the bounds
// on that obstacle show that every tick ends at a clear position.
func (s *sampler) bounded(area rect) (outcome, bool) {
	s.touched = s.around(s.touched, area)
	s.spend(squareCost * int64(1+len(s.touched)))
	if len(s.touched) != 1 {
		return outcome{ends: area, clear: s.keep}, len(s.touched) == 0
	}
	only := s.touched[0]
	centre, radius, push, ok := s.obstacles[only].landing(area, s.body.Position.Y)
	if !ok || radius > s.body.Radius {
		return outcome{}, false
	}
	ends := geom.RectAt(centre).Grown(radius)
	s.met = s.around(s.met, ends)
	return outcome{ends: ends, push: push, clear: s.keep}, !slices.ContainsFunc(s.met, func(i int) bool {
		return i != only && s.obstacles[i].shape.Distance(centre)-radius-farSlack < s.obstacles[i].keep
	})
}

// sample returns the outcome for a square by finding the contacts of each raw point.
func (s *sampler) sample(area rect) outcome {
	s.touched, s.ends = s.around(s.touched, area), s.ends[:0]
	out := outcome{cone: cone{all: true}, ends: geom.Empty}
	var longest raw // the square of the push
	for z := area.Z0; z <= area.Z1; z++ {
		for x := area.X0; x <= area.X1; x++ {
			adjust, steep, rises := s.detect(flat{x, z})
			if max(adjust.x.Abs(), adjust.z.Abs()) > farthestPush {
				out.cone, out.lost, adjust = cone{}, true, flat{}
			} else if steep {
				out.cone, out.lost = cone{}, out.lost || rises
			} else if !out.cone.empty() {
				own := coneOf(s.normals)
				out.cone.narrow(&own)
			}
			end := flat{x + adjust.x, z + adjust.z}
			s.ends, out.ends = append(s.ends, end), out.ends.Union(geom.RectOf(end.x, end.z, end.x, end.z))
			longest = max(longest, adjust.x*adjust.x+adjust.z*adjust.z)
		}
		if !s.spend(int64(widthOf(area)) * int64(1+contactCost*len(s.touched))) {
			break
		}
	}
	s.met = s.around(s.met, out.ends)
	s.spend(squareCost * int64(1+len(s.met)))
	out.push = rootUp(longest)
	out.clear, _ = s.clearance(s.met, out.ends)
	return out
}

// detect returns the sum of the borderAdjusts at p, and keeps the normals. It also reports whether
// a normal has a height, and whether a push has.
func (s *sampler) detect(p flat) (sum flat, steep, rises bool) {
	s.normals = s.normals[:0]
	for _, i := range s.touched {
		o := &s.obstacles[i]
		normal, adjust, touches, tilted := o.contact(p, s.body.Position.Y)
		if touches {
			sum, s.normals = flat{sum.x + adjust.x, sum.z + adjust.z}, append(s.normals, normal)
		}
		if tilted {
			c, _ := o.DetectContact(fixmath.Vec{X: p.x, Y: s.body.Position.Y, Z: p.z}, s.body.Radius)
			steep, rises = true, rises || c.BorderAdjust.Y != 0
		}
	}
	return sum, steep, rises
}
