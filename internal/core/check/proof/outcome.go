package proof

import (
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// outcome bounds the ticks that predict a position in some square.
type outcome struct {
	cone      cone // these are undone
	ends      rect // the others end here,
	push      raw  // at most this far from the predicted position,
	clear     raw  // and at least this far from every collider
	several   bool // it may touch two obstacles at once
	unbounded bool // one of them leaves the body's height, or is pushed beyond farthestPush
}

// farthestPush keeps the offset of an end within 32 bits, and the square of a push within 64.
const farthestPush = 1 << 30

// sampler works out outcomes. Each goroutine needs its own.
type sampler struct {
	*model
	*meter
	ends         []vec2 // of each point of the last square that was sampled
	touched, met []int  // the obstacles round that square, and round its ends
	normals      []vec2
	sunk         []edge
	pushes       []push
	extent       rect // of all that the broad phase was asked for
}

func newSampler(ctx context.Context, s *model, limit int64) sampler {
	return sampler{model: s, meter: &meter{ctx: ctx, limit: limit, stopped: ctx.Err() != nil}, extent: geom.Empty}
}

// around is the model's, and notes what was looked at.
func (s *sampler) around(storage []int, area rect) []int {
	s.extent = s.extent.Union(area.Grown(s.body.Radius + minNormalDistance))
	return s.model.around(storage, area)
}

// maxBounded is the most obstacles whose bounds are put together.
const maxBounded = 4

// bounded returns the outcome for a square, if the bounds on the obstacles that it touches show that
// every tick ends at a clear position.
func (s *sampler) bounded(area rect) (outcome, bool) {
	s.touched, s.pushes = s.around(s.touched, area), s.pushes[:0]
	s.spend(squareCost * int64(1+len(s.touched)))
	if len(s.touched) == 0 || len(s.touched) > maxBounded {
		return outcome{ends: area, clear: s.standoff}, len(s.touched) == 0
	}
	out := outcome{clear: s.standoff, several: len(s.touched) > 1}
	centre, radius := area.Middle(), radiusOf(area)
	for _, i := range s.touched {
		one, ok := s.obstacles[i].landing(area, s.body.Position.Y)
		if !ok {
			return outcome{}, false
		}
		centre.X, centre.Z, radius, out.push = centre.X+one.mean.x, centre.Z+one.mean.z, radius+one.slack, out.push+one.most
		s.pushes = append(s.pushes, one)
	}
	// A wider disc might seem to reach the floor behind a thin wall.
	if 4*radius > 5*s.body.Radius || !agree(s.pushes) {
		return outcome{}, false
	}
	out.ends = geom.RectAt(centre).Grown(radius)
	s.met = s.around(s.met, out.ends)
	return out, !slices.ContainsFunc(s.met, func(i int) bool {
		return !slices.Contains(s.touched, i) && s.obstacles[i].shape.Distance(centre)-radius-farSlack < s.obstacles[i].standoff
	})
}

// agree reports whether the other pushes take less than one raw unit from each, along its true normal.
// One that is within a right angle of that normal takes only what its truncation does, which is less than
// that, and nothing if it would give as much.
func agree(pushes []push) bool {
	for i := range pushes {
		losses := 0
		for j := range pushes {
			if i == j {
				continue
			}
			own, other := pushes[i].normals, pushes[j].normals
			cosine := (own.way.x*other.way.x+own.way.z*other.way.z)>>10 - own.angle - other.angle
			if cosine*pushes[j].least < fixmath.One {
				losses++
			}
			if cosine < 0 || losses > 1 {
				return false
			}
		}
	}
	return true
}

// sample returns the outcome for a square by finding the contacts of each raw point.
func (s *sampler) sample(area rect) outcome {
	s.touched, s.ends = s.around(s.touched, area), s.ends[:0]
	out := outcome{cone: cone{all: true}, ends: geom.Empty, several: len(s.touched) > 1}
	var longest raw // the square of the push
	for z := area.Z0; z <= area.Z1; z++ {
		for x := area.X0; x <= area.X1; x++ {
			adjust, steep, rises := s.detect(vec2{x, z})
			if max(adjust.x.Abs(), adjust.z.Abs()) > farthestPush {
				out.cone, out.unbounded, adjust = cone{}, true, vec2{}
			} else if steep {
				out.cone, out.unbounded = cone{}, out.unbounded || rises
			} else if !out.cone.empty() {
				own := coneOf(s.normals)
				out.cone.narrow(&own)
			}
			end := vec2{x + adjust.x, z + adjust.z}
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
func (s *sampler) detect(p vec2) (sum vec2, steep, rises bool) {
	s.normals = s.normals[:0]
	for _, i := range s.touched {
		o := &s.obstacles[i]
		normal, adjust, touches, tilted := o.contact(p, s.body.Position.Y)
		if touches {
			sum, s.normals = vec2{sum.x + adjust.x, sum.z + adjust.z}, append(s.normals, normal)
		}
		if tilted {
			c, _ := o.DetectContact(fixmath.Vec{X: p.x, Y: s.body.Position.Y, Z: p.z}, s.body.Radius)
			steep, rises = true, rises || c.BorderAdjust.Y != 0
		}
	}
	return sum, steep, rises
}

// entry is a square of predicted positions, and where its ticks lead.
type entry struct {
	area rect
	outcome
	exit rect   // holds the ends that are clear
	sunk []edge // the cells of the others, from the area's corner
}

// cellCache keeps the entries of one width of cell, which are the same at every speed. If it is nil
// it keeps none.
type cellCache map[uint64]*entry

// at returns the entry for a cell.
func (known cellCache) at(s *sampler, area rect) *entry {
	if e := known[keyOf(area)]; e != nil {
		return e
	}
	e := s.entryOf(area)
	if known != nil && !s.stopped && len(known) < maxHeld {
		known[keyOf(area)] = e
	}
	return e
}

func (s *sampler) entryOf(area rect) *entry {
	if out, ok := s.bounded(area); ok {
		return &entry{area: area, outcome: out, exit: out.ends}
	}
	e := &entry{area: area, outcome: s.sample(area), exit: geom.Empty}
	if _, clear := s.clearance(s.met, e.ends); clear {
		e.exit = e.ends
		return e
	}
	size := widthOf(area)
	s.sunk = s.sunk[:0]
	for _, end := range s.ends {
		cell := edge{int32(end.x&-size - area.X0), int32(end.z&-size - area.Z0)}
		switch p := (fixmath.Vec{X: end.x, Z: end.z}); {
		case slices.Contains(s.sunk, cell):
		case s.isClear(s.met, p):
			e.exit = e.exit.Union(geom.RectAt(p))
		default:
			s.sunk = append(s.sunk, cell)
		}
	}
	s.spend(int64(len(s.ends) * len(s.met)))
	e.sunk = slices.Clone(s.sunk)
	return e
}

// cone holds reversed inputs for which a tick is surely undone: those strictly between two edges
// that are less than half a turn apart. The zero value holds none.
type cone struct {
	first, last edge // anticlockwise
	all         bool
}

type edge struct{ x, z int32 }

func (e edge) vec2() vec2 { return vec2{raw(e.x), raw(e.z)} }

func (e edge) cross(f edge) int64 { return int64(e.x)*int64(f.z) - int64(e.z)*int64(f.x) }

// coneLoss, over the length of the centre normal, is what truncating a dot product takes from a
// cosine, for the shortest input. The rest covers lengths that the solver rounds up.
const coneLoss = dotLoss*fixmath.One*fixmath.One/shortestInput + 1 + 4

// sines holds the sine for each cosine, rounded down.
var sines = func() (table [fixmath.One]int16) {
	for cosine := range fixmath.One {
		table[cosine] = int16(rootDown(fixmath.One*fixmath.One - cosine*cosine))
	}
	return table
}()

// coneOf returns the cone of a position whose contacts have these normals.
func coneOf(normals []vec2) cone {
	if len(normals) < 2 {
		return cone{}
	}
	var centre vec2
	for _, normal := range normals {
		centre = vec2{centre.x + normal.x, centre.z + normal.z}
	}
	if count := raw(len(normals)); count == 2 { // the usual case needs no division
		centre = vec2{centre.x / 2, centre.z / 2}
	} else {
		centre = vec2{centre.x / count, centre.z / count}
	}
	length := centre.length()
	if length == 0 { // every angle is 0, and none exceeds another
		return cone{all: true}
	}
	cosine := fixmath.One // of the half angle, as Vec.Angle finds it, but not below 0
	for _, normal := range normals {
		if lengths := length.Mul(normal.length()); lengths != 0 {
			cosine = min(cosine, raw(uint32(max(centre.dot(normal), 0)*fixmath.One)/uint32(lengths)))
		}
	}
	// The table of angles ignores the last bit.
	cosine = cosine&^1 + raw(uint32(coneLoss+length-1)/uint32(length))
	if cosine >= fixmath.One {
		return cone{}
	}
	x, z, c, s := int32(centre.x), int32(centre.z), int32(cosine), int32(sines[cosine])
	return cone{first: edge{x*c + z*s, z*c - x*s}, last: edge{x*c - z*s, z*c + x*s}}
}

func (c *cone) empty() bool { return !c.all && c.first == edge{} }

// spans reports whether e lies between the edges or on one.
func (c *cone) spans(e edge) bool { return c.first.cross(e) >= 0 && e.cross(c.last) >= 0 }

// narrow leaves in c what is in d too.
func (c *cone) narrow(d *cone) {
	switch {
	case d.all || c.empty():
		return
	case c.all || d.empty():
		*c = *d
		return
	}
	if d.spans(c.first) && d.spans(c.last) {
		return
	}
	both := *c
	if c.spans(d.first) {
		both.first = d.first
	}
	if c.spans(d.last) {
		both.last = d.last
	}
	if !d.spans(both.first) || !d.spans(both.last) || both.first.cross(both.last) <= 0 {
		both = cone{}
	}
	*c = both
}

// blocks reports whether every tick that starts in from and predicts a position in to is undone.
//
// The cone tests the input, which is not quite the direction of the step: each part of the step was
// truncated twice, by less than 1 + dt in all. A step that may be 0 says nothing of its input, and
// then lies in no cone.
func (c *cone) blocks(from, to rect, dt fixmath.Num) bool {
	if c.all || c.empty() {
		return c.all
	}
	const scale = fixmath.One
	back := geom.RectOf((from.X0-to.X1)*scale, (from.Z0-to.Z1)*scale, (from.X1-to.X0)*scale, (from.Z1-to.Z0)*scale).Grown(scale + dt)
	positive := func(x, z int32) bool { // of the dot product with all of back
		return min(raw(x)*back.X0, raw(x)*back.X1)+min(raw(z)*back.Z0, raw(z)*back.Z1) > 0
	}
	return positive(-c.first.z, c.first.x) && positive(c.last.z, -c.last.x)
}
