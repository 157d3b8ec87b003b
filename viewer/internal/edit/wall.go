package edit

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// A wall is a box for each straight piece, and a round post wherever the centre lines of two boxes meet. Under the
// classic solver two boxes cannot meet soundly by themselves: at a flush joint it throws, at a notch the body
// snags, and in a sharp corner each box pushes it into the other.

const degree = math.Pi / 180

// SharpestCorner is the least angle between two walls, in degrees. The post of a sharper one would be a wedge itself.
const SharpestCorner = 45

// samePlace is how far apart two points may be and still be one joint. The rounded axes of a long box move its ends.
const samePlace = 0.06

// Hero is a body that walls must be sound for.
type Hero struct {
	Radius float64
	Step   float64 // how far a tick at its top speed takes it
}

// Wall is a wall that is not made yet.
type Wall struct {
	Edit   document.Edit // without the twins
	Shapes []topdown.Shape
	Flaw   Flaw
	At     draw.Point // of the flaw
}

// Flaw is why a wall is not sound.
type Flaw uint8

// The flaws, the worst last.
const (
	Sound    Flaw = iota
	TooNear       // it leaves a tight gap to another collider, or touches one without a joint; it can still be made
	TooShort      // a piece has no room between its posts
	TooSharp      // see [SharpestCorner]
)

// Refused reports that the wall cannot be made.
func (f Flaw) Refused() bool { return f > TooNear }

// line is the centre line of a box.
type line struct {
	from, to draw.Point
	half     float64 // of its thickness
}

// lineOf returns false for a cylinder, and for a box that is more of a block than a wall.
func lineOf(s topdown.Shape, thickness float64) (line, bool) {
	end, half := draw.Pt(s.Half.X, 0), s.Half.Y
	if s.Half.Y > s.Half.X {
		end, half = draw.Pt(0, s.Half.Y), s.Half.X
	}
	return line{s.At(end.Mul(-1)), s.At(end), half}, !s.Round() && half <= max(thickness, 1) && half < end.Len()
}

func (l line) nearest(p draw.Point) draw.Point {
	along := l.to.Sub(l.from)
	return l.from.Lerp(l.to, min(max(p.Sub(l.from).Dot(along)/along.Dot(along), 0), 1))
}

func (l line) has(p draw.Point) bool { return near(l.nearest(p), p) }

func (l line) crossing(other line) (draw.Point, bool) {
	along, across := l.to.Sub(l.from), other.to.Sub(other.from).Perp()
	p := l.from.Add(along.Mul(other.from.Sub(l.from).Dot(across) / along.Dot(across)))
	return p, l.has(p) && other.has(p) // false for parallel lines, where p is not finite
}

func near(a, b draw.Point) bool { return a.Sub(b).Len() < samePlace }

// joint is a post.
type joint struct {
	at     draw.Point
	radius float64
}

// builder makes one [Wall].
type builder struct {
	Wall
	Options
	level  *topdown.Map
	heroes []Hero

	others []topdown.Shape // the level's colliders nearby, and the twins of the new ones
	lines  []line          // of all boxes nearby, the new ones first
	joints []joint         // on those lines, old and new
}

// buildWall returns the wall through some points, joined to the walls and the pillars that it meets.
func buildWall(m *topdown.Map, path []draw.Point, o Options, heroes []Hero) Wall {
	b := builder{Options: o, level: m, heroes: heroes}
	for i, to := range path[1:] {
		b.addBox(path[i], to)
	}
	if b.Flaw.Refused() {
		return b.Wall
	}
	own := slices.Clone(b.lines)
	for _, i := range b.nearby() {
		b.addOther(m.Shapes[i])
	}
	b.addTwins(b.Edit.Add)
	for _, l := range own {
		b.join(l.from)
		b.join(l.to)
		for _, other := range b.lines {
			if p, crosses := l.crossing(other); crosses {
				b.join(p)
			}
		}
	}
	for _, l := range b.lines {
		b.checkLength(l)
	}
	if b.Flaw == Sound {
		b.checkGaps()
	}
	return b.Wall
}

// nearby returns the level's colliders that the wall's boxes and its largest posts can affect.
func (b *builder) nearby() (indices []int) {
	reach := 3 * b.postRadius(max(b.Thickness, 1), SharpestCorner*degree)
	for n, box := range b.Shapes {
		for _, i := range b.level.Near(nil, box.Bounds().Inset(-reach)) {
			s := b.level.Shapes[i]
			if b.lines[n].nearest(s.Center).Sub(s.Center).Len() < reach+s.Half.Len()+s.Radius {
				indices = append(indices, i)
			}
		}
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

func (b *builder) flaw(f Flaw, at draw.Point) {
	if f > b.Flaw {
		b.Flaw, b.At = f, at
	}
}

func (b *builder) add(c levels.Collider, at draw.Point) {
	c.Center.Y = b.level.Level.Player.Position.Y
	place(&c, draw.Pt(topdown.Snap(at.X, 0.001), topdown.Snap(at.Y, 0.001)))
	b.Edit.Add, b.Shapes = append(b.Edit.Add, c), append(b.Shapes, topdown.ShapeOf(&c.Collider))
}

func (b *builder) addBox(from, to draw.Point) {
	var c levels.Collider
	along := to.Sub(from)
	c.HalfX, c.HalfZ = topdown.Num(topdown.Snap(along.Len(), 0.01)/2), topdown.Num(b.Thickness/2)
	degrees := topdown.Snap(math.Remainder(-along.Angle()/degree, 180), 0.01)
	if c.HalfX <= c.HalfZ {
		b.flaw(TooShort, to)
	}
	if math.Abs(degrees) == 90 { // an upright wall needs no yaw
		c.HalfX, c.HalfZ, degrees = c.HalfZ, c.HalfX, 0
	}
	SetYaw(&c, topdown.Num(degrees))
	b.add(c, from.Lerp(to, 0.5))
	b.lines = append(b.lines, line{from, to, b.Thickness / 2})
}

func (b *builder) addOther(s topdown.Shape) {
	b.others = append(b.others, s)
	if l, isWall := lineOf(s, b.Thickness); isWall {
		b.lines = append(b.lines, l)
	} else if s.Round() {
		b.joints = append(b.joints, joint{s.Center, s.Radius})
	}
}

func (b *builder) addTwins(colliders []levels.Collider) {
	for _, twin := range b.Twinned(new(levels.Level), document.Edit{Add: colliders}).Add[len(colliders):] {
		b.addOther(topdown.ShapeOf(&twin.Collider))
	}
}

// join puts a post where lines meet, or makes the one that is there large enough.
func (b *builder) join(at draw.Point) {
	var arms []float64 // their directions
	var half float64
	for _, l := range b.lines {
		for _, end := range []draw.Point{l.from, l.to} {
			if l.has(at) && !near(end, at) {
				arms, half = append(arms, end.Sub(at).Angle()), max(half, l.half)
			}
		}
	}
	corner := math.Pi
	for i := range arms {
		for _, other := range arms[:i] {
			corner = min(corner, math.Abs(math.Remainder(arms[i]-other, 2*math.Pi)))
		}
	}
	if corner < (SharpestCorner-0.5)*degree {
		b.flaw(TooSharp, at)
		return
	}
	radius := b.postRadius(half, corner)
	if i := slices.IndexFunc(b.joints, func(j joint) bool { return near(j.at, at) }); i >= 0 {
		b.enlarge(&b.joints[i], radius)
	} else if len(arms) > 1 {
		b.addPost(at, radius)
	}
}

func (b *builder) addPost(at draw.Point, radius float64) {
	if image := b.image(at); near(image, at) { // it must be its own twin exactly, or there would be two
		at = at.Lerp(image, 0.5)
	}
	b.add(levels.Collider{Collider: physics.Collider{Shape: physics.Cylinder, Radius: topdown.Num(radius)}}, at)
	b.joints = append(b.joints, joint{at, radius})
	b.addTwins(b.Edit.Add[len(b.Edit.Add)-1:])
}

func (b *builder) enlarge(j *joint, radius float64) {
	for _, i := range b.level.Near(nil, draw.Around(j.at, 0)) {
		if c := b.level.Level.Colliders[i]; c.Shape == physics.Cylinder && topdown.Point(c.Center) == j.at && c.Radius < topdown.Num(radius) {
			if b.Edit.Set == nil {
				b.Edit.Set = map[int]levels.Collider{}
			}
			c.Radius, j.radius = topdown.Num(radius), radius
			b.Edit.Set[i], b.Shapes = c, append(b.Shapes, topdown.ShapeOf(&c.Collider))
		}
	}
}

// postRadius returns the least that suits every hero, for walls of a half thickness whose sharpest corner is given.
func (b *builder) postRadius(half, corner float64) (radius float64) {
	for _, h := range b.heroes {
		side, crease := half+h.Radius, 20*degree // near 0 the solver throws
		for crease < 60*degree && h.snags(side, crease, math.Pi-corner) {
			crease += degree
		}
		// Inside the corner, the post keeps the body from touching both walls. A sharp one needs a margin.
		inside := (side + h.Step*(1+math.Cos(corner))/3) / math.Sin(corner/2)
		radius = max(radius, max(side/math.Cos(crease), inside)-h.Radius)
	}
	return math.Ceil(radius*100) / 100
}

// snags reports whether a post stops a body that could slide past it. The body's centre is at side from the wall's
// centre line, crease is the angle between the normals of the wall and the post where it touches both, and the next
// box turns toward it by bend, or on the other side away from it.
//
// The solver looks for contacts a step deep in the wall, and blocks an input that is within their cone. There the
// post's normal stands at a wider angle, and the next box may add a third.
func (h Hero) snags(side, crease, bend float64) bool {
	const slides = 22 * degree // an input this far off every normal keeps nearly half the speed
	post := func(input float64) float64 { return math.Acos((1 - h.Step*math.Cos(input)/side) * math.Cos(crease)) }
	input := crease + slides
	ahead, off := side*math.Tan(crease)-h.Step*math.Sin(input), h.Radius-h.Step*math.Cos(input)
	byCorner := math.Hypot(ahead, off) < h.Radius && math.Acos(off/h.Radius) > input
	inBend := max(crease, bend) + slides
	byFace := 2*(post(inBend)+bend)/3 > inBend // the cone is as wide on both sides of the mean normal
	const held = 5 * degree                    // just outside the cone, the pushes can still add up to the whole step
	return post(input)+held > input || byCorner || byFace && bend < 45*degree
}

// checkLength wants room for a step to either side between two posts of a line, and between a post and a free end.
// It passes over those that were there before.
func (b *builder) checkLength(l line) {
	stops := slices.DeleteFunc(slices.Clone(b.joints), func(j joint) bool { return !l.has(j.at) })
	for _, end := range []draw.Point{l.from, l.to} {
		if !slices.ContainsFunc(stops, func(j joint) bool { return near(j.at, end) }) {
			stops = append(stops, joint{at: end})
		}
	}
	isNew := func(j joint) bool {
		return slices.ContainsFunc(b.Shapes, func(s topdown.Shape) bool { return s.Nearest(j.at).Sub(j.at).Len() < samePlace })
	}
	for i, j := range stops {
		for _, other := range stops[:i] {
			for _, h := range b.heroes {
				hidden := func(j joint) float64 { // how much of the wall the post keeps the body from
					return math.Sqrt(max(math.Pow(j.radius+h.Radius, 2)-math.Pow(l.half+h.Radius, 2), 0))
				}
				if j.radius+other.radius > 0 && j.at.Sub(other.at).Len() < hidden(j)+hidden(other)+2*h.Step && (isNew(j) || isNew(other)) {
					b.flaw(TooShort, j.at.Lerp(other.at, 0.5))
				}
			}
		}
	}
}

// checkGaps looks for a collider that some hero can touch together with the wall, other than at a joint.
func (b *builder) checkGaps() {
	var ample float64
	for _, h := range b.heroes {
		ample = max(ample, 2*(h.Radius+h.Step))
	}
	all := slices.Concat(b.Shapes, b.others)
	for i, s := range b.Shapes {
		for _, other := range all[i+1:] {
			if p, q, apart := topdown.Gap(s, other); (!apart || p.Sub(q).Len() < ample) && !b.joined(s, other, p.Lerp(q, 0.5)) {
				b.flaw(TooNear, p.Lerp(q, 0.5))
			}
		}
	}
}

// joined reports whether two shapes have a joint in common, or else whether a box that joins both fills the gap
// between them, whose middle is given. checkLength has made room there.
func (b *builder) joined(s, other topdown.Shape, middle draw.Point) bool {
	has := func(s topdown.Shape, j joint) bool {
		centre, isWall := lineOf(s, b.Thickness)
		return isWall && centre.has(j.at) || s.Round() && near(s.Center, j.at)
	}
	meets := func(s topdown.Shape, l line) bool {
		return slices.ContainsFunc(b.joints, func(j joint) bool { return l.has(j.at) && has(s, j) })
	}
	return slices.ContainsFunc(b.joints, func(j joint) bool { return has(s, j) && has(other, j) }) ||
		slices.ContainsFunc(b.lines, func(l line) bool {
			return meets(s, l) && meets(other, l) && l.nearest(middle).Sub(middle).Len() < l.half+samePlace
		})
}

// buildArc returns the wall along the arc from one point to another through a third. It has as many pieces as are
// sound, and at most one for 15°.
func buildArc(m *topdown.Map, from, to, through draw.Point, o Options, heroes []Hero) Wall {
	sweep := 2 * math.Remainder(to.Sub(through).Angle()-through.Sub(from).Angle(), 2*math.Pi)
	if near(through, from) || near(through, to) || math.Abs(sweep) < 15*degree || math.Abs(sweep) > 350*degree {
		return buildWall(m, []draw.Point{from, to}, o, heroes)
	}
	centre := from.Lerp(to, 0.5).Add(to.Sub(from).Perp().Mul(0.5 / math.Tan(sweep/2)))
	arm, best := from.Sub(centre), Wall{Flaw: TooSharp}
	for pieces := math.Ceil(math.Abs(sweep) / (15 * degree)); pieces >= max(math.Abs(sweep)/(90*degree), 2); pieces-- {
		path := []draw.Point{from}
		for i := 1.0; i < pieces; i++ {
			path = append(path, Snap{}.point(centre.Add(draw.Polar(arm.Len(), arm.Angle()+sweep*i/pieces))))
		}
		if wall := buildWall(m, append(path, to), o, heroes); wall.Flaw < best.Flaw || best.Shapes == nil {
			if best = wall; wall.Flaw == Sound {
				break
			}
		}
	}
	return best
}
