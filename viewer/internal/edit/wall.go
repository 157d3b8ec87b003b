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

// BuildWall returns the wall through some points, joined to the walls and the pillars that it meets.
func BuildWall(m *topdown.Map, path []draw.Point, o Options, heroes []Hero) Wall {
	b := builder{Options: o, level: m, heroes: heroes}
	area := draw.Around(path[0], 0)
	for i, to := range path[1:] {
		b.addBox(path[i], to)
		area = area.Union(draw.Around(to, 0))
	}
	if b.Flaw.Refused() {
		return b.Wall
	}
	own := slices.Clone(b.lines)
	widest := b.postRadius(max(o.Thickness, 1), SharpestCorner*degree)
	for _, i := range m.Near(nil, area.Inset(-3*widest)) {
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
	b.checkGaps()
	return b.Wall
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
	return post(input) > input || byCorner || byFace && bend < 45*degree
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

// arcPath returns the corners of the arc from one point to another through a third. It has as many pieces as leave
// room for their posts, and at most one for 15°.
func arcPath(from, to, through draw.Point, o Options, heroes []Hero) []draw.Point {
	sweep := 2 * math.Remainder(to.Sub(through).Angle()-through.Sub(from).Angle(), 2*math.Pi)
	chord := to.Sub(from)
	if near(through, from) || near(through, to) || math.Abs(sweep) > 350*degree {
		return []draw.Point{from, to}
	}
	for pieces := math.Ceil(math.Abs(sweep) / (15 * degree)); pieces > 1; pieces-- {
		centre := from.Lerp(to, 0.5).Add(chord.Perp().Mul(0.5 / math.Tan(sweep/2)))
		arm, path := from.Sub(centre), []draw.Point{from}
		for i := 1.0; i < pieces; i++ {
			p := centre.Add(draw.Polar(arm.Len(), arm.Angle()+sweep*i/pieces))
			path = append(path, draw.Pt(topdown.Snap(p.X, 0.01), topdown.Snap(p.Y, 0.01)))
		}
		b := builder{Options: o, heroes: heroes}
		post, room := b.postRadius(o.Thickness/2, math.Pi-math.Abs(sweep)/pieces), 0.0
		for _, h := range heroes {
			room = max(room, 2*(post+h.Radius+h.Step))
		}
		if path[1].Sub(from).Len() >= room || pieces == 2 {
			return append(path, to)
		}
	}
	return []draw.Point{from, to}
}

// anchor returns the point at which a wall joins the collider at p: the middle of a pillar, the end of a wall if that
// is near, or else the nearest point of its centre line.
func anchor(m *topdown.Map, p draw.Point, thickness, slack float64) (at draw.Point, found bool) {
	for _, i := range m.Near(nil, draw.Around(p, slack)) {
		s := m.Shapes[i]
		switch l, isWall := lineOf(s, thickness); {
		case s.Nearest(p).Sub(p).Len() > slack:
		case s.Round():
			return s.Center, true
		case isWall:
			at, found = l.nearest(p), true
			for _, end := range []draw.Point{l.from, l.to} {
				if end.Sub(at).Len() < 3*l.half+slack {
					at = end
				}
			}
		}
	}
	return at, found
}

// Sketch is a wall while its points are clicked.
type Sketch struct {
	Pointer draw.Point // in the level, where a click would put the next point
	Joins   bool       // that is on a collider, which the wall then joins
	Points  []draw.Point
	Wall    Wall // what that click would make
}

// Sketch returns the wall that is being drawn, with the pointer at a point of the screen. With free nothing snaps.
func (t *Tool) Sketch(m *topdown.Map, cam *topdown.Camera, at draw.Point, free bool, heroes []Hero) Sketch {
	snap, p := t.Snap, cam.ToLevel(at)
	if free {
		snap = Snap{}
	}
	s := Sketch{Points: t.points, Pointer: snap.point(p)}
	if !t.Mode.DrawsWalls() {
		return s
	}
	if len(t.points) == 2 {
		s.Wall = BuildWall(m, arcPath(t.points[0], t.points[1], s.Pointer, t.Options, heroes), t.Options, heroes)
		return s
	}
	if len(t.points) == 1 {
		s.Pointer = snap.straighten(t.points[0], s.Pointer)
	}
	if _, joins := anchor(m, p, t.Thickness, Slack/cam.Zoom); joins && !free {
		on, _ := anchor(m, s.Pointer, t.Thickness, Slack/cam.Zoom+s.Pointer.Sub(p).Len())
		if s.Pointer, s.Joins = on, true; on.Sub(snap.point(on)).Len() < samePlace/2 {
			s.Pointer = snap.point(on)
		}
	}
	if len(t.points) == 1 && t.points[0].Sub(p).Len()*cam.Zoom <= 2*Slack {
		s.Pointer = t.points[0]
	}
	if len(t.points) == 1 && !near(t.points[0], s.Pointer) {
		s.Wall = BuildWall(m, []draw.Point{t.points[0], s.Pointer}, t.Options, heroes)
	}
	return s
}

// Place takes a click, and reports whether the sketch's wall is to be made. A wall goes on from there, unless it has
// joined another. A second click on the same point ends it.
func (t *Tool) Place(s Sketch) (makes bool) {
	switch {
	case len(t.points) == 1 && near(t.points[0], s.Pointer):
		t.EndWall()
	case len(t.points) == 0, len(t.points) == 1 && t.Mode == DrawingArcs:
		t.points = append(slices.Clip(t.points), s.Pointer)
	case s.Wall.Flaw.Refused():
	case s.Joins || t.Mode == DrawingArcs:
		t.EndWall()
		return true
	default:
		t.points = []draw.Point{s.Pointer}
		return true
	}
	return false
}

// Sketching reports whether a wall has been begun.
func (t *Tool) Sketching() bool { return len(t.points) > 0 }

// EndWall ends the wall at its last point.
func (t *Tool) EndWall() { t.points = nil }

func (s Snap) point(p draw.Point) draw.Point {
	return draw.Pt(topdown.Snap(p.X, s.grid()), topdown.Snap(p.Y, s.grid()))
}

// straighten makes a wall upright or diagonal if it nearly is.
func (s Snap) straighten(from, to draw.Point) draw.Point {
	along := to.Sub(from)
	angle := topdown.Snap(along.Angle(), 45*degree)
	if !s.ToAngles || math.Abs(angle-along.Angle()) > min(s.Angle/2*degree, 0.3/along.Len()) {
		return to
	}
	unit := draw.Pt(math.Round(math.Cos(angle)), math.Round(math.Sin(angle)))
	return from.Add(unit.Mul(topdown.Snap(along.Dot(unit)/unit.Dot(unit), s.grid())))
}
