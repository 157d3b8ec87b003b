package proof

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// A normal of at least fullNormal has no angle to an input, for the solver, only if the true one is under
// throwAngle, which is 7° in 1/1024ths of a radian.
const fullNormal, throwAngle = 900, 125

// throwAngleOf bounds that angle for one such normal.
//
// The solver finds no angle only if the dot product is at least the product of the lengths. Truncation
// takes under 2.02 from the input's length and under 1 from the product. It adds to the dot product only
// if one of its terms is negative, which needs a normal near an axis, and then under 1.
func throwAngleOf(n fixmath.Vec) raw {
	const one = fixmath.One * fixmath.One
	length, rounding := rootUp((n.X*n.X+n.Y*n.Y+n.Z*n.Z)*fixmath.One), raw(1) // the length is in 32nds
	if 32*7*min(n.X.Abs(), n.Z.Abs()) <= length {
		rounding++
	}
	loss := divUp(max(length-32*n.Length(), 0)*one+rounding*32*one*fixmath.One/shortestInput, length-1) + divUp(202*one, 100*shortestInput)
	return rootUp(2*loss) + 1 // loss is what the cosine may lack of one
}

const (
	throwCell = 8 // the width of the squares whose raw points are tried
	// maxThrows is how many ticks are kept for one place, which is as wide as the body.
	maxThrows = 8
)

// ThrowingTick is a tick that throws, and the tick before it.
type ThrowingTick struct {
	// Predicted is a predicted position that is pushed to From.
	Predicted, From fixmath.Vec
	Input           fixmath.Vec
	Speed           fixmath.Num
}

// fan holds the directions within an angle of a unit vector. From wide on, it holds all.
type fan struct {
	way   vec2
	angle raw // in 1/1024ths of a radian
}

const wide = 900

// meets reports false only if two fans have no direction in common.
func (f fan) meets(g fan) bool {
	apart := f.angle + g.angle
	return apart >= wide || f.way.dot(g.way) > 0 && (f.way.x*g.way.z-f.way.z*g.way.x).Abs() <= apart*fixmath.One
}

// leads reports false only if no tick with an input in the fan starts in from and predicts a position in to.
func (f fan) leads(from, to rect, dt fixmath.Num) bool {
	if f.angle >= wide {
		return true
	}
	// Each part of a step is within 1 + dt of the exact multiple of the input, and the products round.
	v, slack := to.Middle().Sub(from.Middle()), radiusOf(from)+radiusOf(to)+2*divUp(fixmath.One+dt, fixmath.One)+1
	along, across := (v.X*f.way.x+v.Z*f.way.z)/fixmath.One, (v.X*f.way.z-v.Z*f.way.x).Abs()/fixmath.One
	return along >= -slack && across <= slack+divUp(f.angle*(along.Abs()+across+slack), fixmath.One)
}

func leadsAny(fans []fan, from, to rect, dt fixmath.Num) bool {
	return slices.ContainsFunc(fans, func(f fan) bool { return f.leads(from, to, dt) })
}

// throwingPoint is a predicted position whose normals nearly agree, so that some input may throw.
type throwingPoint struct {
	at      fixmath.Vec
	normals []measured
	bounds  rect   // of the inputs that may throw
	inputs  []edge // those that do; nil until they are needed
}

// measured is a normal and its length, as the solver finds that.
type measured struct {
	vec2
	length raw
}

// throws reports whether the solver finds no angle between an input and any normal.
func (p *throwingPoint) throws(input vec2) bool {
	length := input.length()
	for _, n := range p.normals {
		if lengths := length.Mul(n.length); lengths != 0 && input.dot(n.vec2) < lengths {
			return false
		}
	}
	return true
}

// pointGroup is the points of one small square.
type pointGroup struct {
	area   rect
	fans   []fan // of their inputs
	points []throwingPoint
}

// startCell is a square of positions from which a tick may throw.
type startCell struct {
	rect
	groups []*pointGroup // those that it may lead to
}

// throwSearch finds the ticks of a finished closure that throw.
type throwSearch struct {
	*closure
	cells []*startCell
	index map[uint64]*startCell
}

// findThrows returns ticks that throw from where a tick of the closure ends. It also returns those that
// throw from other clear positions, at which the closure of another site may end.
func (c *closure) findThrows() (throws, unreached []ThrowingTick) {
	s := throwSearch{closure: c, index: map[uint64]*startCell{}}
	for _, e := range c.entries {
		if e.several {
			s.narrow(e.area)
		}
	}
	var areas []rect
	for _, cell := range s.cells {
		areas = append(areas, cell.rect)
	}
	// A tick that moves costs far more to find, so it is looked for only where no other throws.
	arrivals := c.arrivalsIn(areas, func(p fixmath.Vec) bool { return s.index[keyOf(cellAt(p, throwCell))] != nil })
	throws = c.appendThrows(c.appendThrows(nil, arrivals, maxThrows, s.standingThrow), arrivals, 1, s.anyThrow)
	for _, cell := range s.cells {
		if !c.spend(int64(len(throws))) || c.hasNear(throws, cell.Middle(), 1) { // the place is in doubt as it is
			continue
		}
		near := c.around(nil, cell.rect)
		for p := range pointsOf(cell.rect) {
			if c.spend(1) && c.mayBeClear(near, geom.RectAt(p)) {
				if tick, ok := s.anyThrow(p); ok {
					unreached = append(unreached, tick)
				}
			}
		}
	}
	return throws, unreached
}

// narrow divides a square of predicted positions for as long as two normals in it may agree with an
// input that leads there from a source.
func (s *throwSearch) narrow(area rect) {
	fans := s.fansOf(area)
	leads := func(from rect) bool { return leadsAny(fans, from, area, s.body.DT) }
	if len(fans) == 0 || !s.anySource(s.all, area, leads, nil) {
		return
	}
	if widthOf(area) > throwCell {
		for i := range 4 {
			s.narrow(quarterOf(area, i))
		}
		return
	}
	var points []throwingPoint
	for p := range pointsOf(area) {
		if point, ok := s.mayThrowAt(p); ok {
			points = append(points, point)
		}
	}
	if points == nil {
		return
	}
	group := &pointGroup{area, fans, points}
	s.anySource(s.all, area, leads, func(from rect) {
		for z := from.Z0 & -throwCell; z <= from.Z1; z += throwCell {
			for x := from.X0 & -throwCell; x <= from.X1; x += throwCell {
				s.addStart(cellAt(fixmath.Vec{X: x, Z: z}, throwCell), group)
			}
		}
	})
}

func (s *throwSearch) addStart(area rect, group *pointGroup) {
	cell := s.index[keyOf(area)]
	if cell == nil {
		cell = &startCell{rect: area}
		s.index[keyOf(area)], s.cells = cell, append(s.cells, cell)
	}
	if last := len(cell.groups) - 1; last < 0 || cell.groups[last] != group {
		cell.groups = append(cell.groups, group)
		s.hold(1)
	}
}

// fansOf returns fans that hold every input that throws in a square, and leaves its obstacles in touched.
func (s *throwSearch) fansOf(area rect) (fans []fan) {
	s.touched, s.pushes = s.around(s.touched, area), s.pushes[:0]
	s.spend(squareCost * int64(1+len(s.touched)*len(s.touched)))
	for _, i := range s.touched {
		push, ok := s.obstacles[i].landing(area, s.body.Position.Y)
		if !ok {
			push.normals.angle = wide
		}
		s.pushes = append(s.pushes, push)
	}
	for i := range s.pushes {
		own := fan{s.pushes[i].normals.way, s.pushes[i].normals.angle + throwAngle}
		for j := range s.pushes {
			other := fan{s.pushes[j].normals.way, s.pushes[j].normals.angle + throwAngle}
			// The narrower fan of a pair stands for it. Of two as narrow both do, so that their order does not count.
			if i != j && own.angle <= other.angle && own.meets(other) {
				fans = append(fans, own)
				break
			}
		}
	}
	return fans
}

// anySource reports whether a small square of a source is within a step of area and passes a test, as
// do the larger squares that hold it. With a visit it goes on to all of them.
func (c *closure) anySource(from *cluster, area rect, test func(rect) bool, visit func(rect)) (found bool) {
	if !c.spend(2) || !within(from.rect, area, c.step) || !test(from.rect) {
		return false
	}
	switch {
	case from.halves != nil:
		found = c.anySource(&from.halves[0], area, test, visit)
		return found && visit == nil || c.anySource(&from.halves[1], area, test, visit) || found
	case widthOf(from.rect) <= max(widthOf(area), min(c.cell, throwCell)):
		if visit != nil {
			visit(from.rect)
		}
		return true
	}
	var quarter cluster
	for i := 0; i < 4 && (!found || visit != nil); i++ {
		quarter.rect = quarterOf(from.rect, i)
		found = c.anySource(&quarter, area, test, visit) || found
	}
	return found
}

// mayThrowAt reports false only if no input throws on a tick that predicts p, among the obstacles in touched.
func (c *closure) mayThrowAt(p fixmath.Vec) (point throwingPoint, ok bool) {
	p.Y = c.body.Position.Y
	point = throwingPoint{at: p, bounds: rect{}.Grown(longestInput)}
	c.spend(4 * contactCost * int64(len(c.touched)))
	fans, normals := make([]fan, 0, maxBounded), make([]measured, 0, maxBounded)
	for _, i := range c.touched {
		contact, touches := c.obstacles[i].DetectContact(p, c.body.Radius)
		if !touches {
			continue
		}
		n := contact.Normal
		normals = append(normals, measured{vec2{n.X, n.Z}, n.Length()})
		length := rootDown(n.X*n.X + n.Y*n.Y + n.Z*n.Z)
		if length < fullNormal {
			continue
		}
		// The slack is for inputs that are not 1 long, and for rounding the way.
		way := n.Div(length)
		own := fan{vec2{way.X, way.Z}, throwAngleOf(n) + 2}
		near := geom.Around(way, own.angle+4)
		if !near.Overlaps(point.bounds) || slices.ContainsFunc(fans, func(other fan) bool { return !own.meets(other) }) {
			return point, false
		}
		point.bounds, fans = point.bounds.Clamped(near), append(fans, own)
	}
	// If no normal has a length, every move is undone.
	if len(normals) < 2 || !slices.ContainsFunc(normals, func(n measured) bool { return n.length != 0 }) {
		return point, false
	}
	point.normals = append(point.normals, normals...)
	return point, true
}

// inputsOf tries every input that may throw at a point. It returns those that do, and first the one whose
// length is nearest to 1.
func (c *closure) inputsOf(point *throwingPoint) []edge {
	if point.inputs != nil {
		return point.inputs
	}
	off := func(e edge) raw { return (raw(e.x*e.x+e.z*e.z) - fixmath.One*fixmath.One).Abs() }
	area := point.bounds
	point.inputs, point.bounds = c.inputs[:0], geom.Empty
	for x := area.X0; x <= area.X1 && c.spend(32); x++ {
		low, high := rootUp(max(shortestInput*shortestInput-x*x, 0)), rootDown(longestInput*longestInput-x*x)
		for _, row := range [...][2]raw{{-high, -low}, {low, high}} {
			for z := max(row[0], area.Z0); z <= min(row[1], area.Z1); z++ {
				if point.throws(vec2{x, z}) {
					point.inputs, point.bounds = append(point.inputs, edge{int32(x), int32(z)}), point.bounds.With(fixmath.Vec{X: x, Z: z})
					if last := len(point.inputs) - 1; off(point.inputs[last]) < off(point.inputs[0]) {
						point.inputs[0], point.inputs[last] = point.inputs[last], point.inputs[0]
					}
				}
			}
		}
	}
	c.inputs, point.inputs = point.inputs, append([]edge{}, point.inputs...)
	c.hold(len(point.inputs) / 16)
	return point.inputs
}

// standingThrow returns a tick that throws at a position at speed 0, if there is one.
func (s *throwSearch) standingThrow(p fixmath.Vec) (ThrowingTick, bool) {
	p.Y = s.body.Position.Y
	for _, group := range s.index[keyOf(cellAt(p, throwCell))].groups {
		for i := 0; i < len(group.points) && group.area.Contains(p); i++ {
			if point := &group.points[i]; point.at == p && len(s.inputsOf(point)) > 0 {
				return ThrowingTick{p, p, point.inputs[0].vec2().vec(), 0}, true
			}
		}
	}
	return ThrowingTick{}, false
}

// anyThrow returns a tick that throws from a position, if there is one.
func (s *throwSearch) anyThrow(p fixmath.Vec) (ThrowingTick, bool) {
	if tick, ok := s.standingThrow(p); ok {
		return tick, true
	}
	p.Y = s.body.Position.Y
	for _, group := range s.index[keyOf(cellAt(p, throwCell))].groups {
		if !s.spend(int64(2+len(group.points)/2)) || !leadsAny(group.fans, geom.RectAt(p), group.area, s.body.DT) {
			continue
		}
		for i := 0; i < len(group.points); i++ {
			point := &group.points[i]
			step := point.at.Sub(p)
			if point.bounds == geom.Empty || !s.mayStep(point.bounds, step) || len(s.inputsOf(point)) == 0 || !s.mayStep(point.bounds, step) {
				continue
			}
			for _, input := range s.inputsOf(point) {
				if speed, ok := s.speedFor(input.vec2().vec(), step); ok {
					return ThrowingTick{p, p, input.vec2().vec(), speed}, true
				}
			}
		}
	}
	return ThrowingTick{}, false
}

// mayStep reports false only if no input in an area gives a step at any speed. Each part of a step has
// the input's sign, and is short of the exact multiple by less than 1 + dt.
func (c *closure) mayStep(inputs rect, step fixmath.Vec) bool {
	// sizes returns the least and the greatest size of a part of those inputs that suit a part of the step.
	sizes := func(low, high, step raw) (least, most raw) {
		switch {
		case step > 0:
			return max(low, 0), high
		case step < 0:
			return max(-high, 0), -low
		}
		return max(low, -high, 0), max(high, -low)
	}
	leastX, mostX := sizes(inputs.X0, inputs.X1, step.X)
	leastZ, mostZ := sizes(inputs.Z0, inputs.Z1, step.Z)
	x, z, loss := step.X.Abs()*fixmath.One, step.Z.Abs()*fixmath.One, fixmath.One+c.body.DT
	return mostX*(z+loss) >= x*leastZ && mostZ*(x+loss) >= z*leastX && min(mostX, mostZ) >= 0
}

// speedFor returns a speed at which an input gives exactly a step. Neither part of a step shrinks as the
// speed rises, so only the least speed at which both are long enough need be tried.
func (c *closure) speedFor(input, step fixmath.Vec) (fixmath.Num, bool) {
	if c.used++; !c.mayStep(geom.RectAt(input), step) {
		return 0, false
	}
	least := func(input, step raw) raw {
		return divUp(divUp(step.Abs()*fixmath.One, c.body.DT)*fixmath.One, max(input.Abs(), 1))
	}
	speed := max(least(input.X, step.X), least(input.Z, step.Z))
	return speed, speed <= c.speed && physics.Body{Speed: speed, DT: c.body.DT}.Predict(input) == step
}

// hasNear reports whether some count of ticks start within the body's radius of p.
func (s *model) hasNear(ticks []ThrowingTick, p fixmath.Vec, count int) bool {
	for i := len(ticks) - 1; i >= 0 && count > 0; i-- {
		if x, z := ticks[i].From.X-p.X, ticks[i].From.Z-p.Z; x*x+z*z <= s.body.Radius*s.body.Radius {
			count--
		}
	}
	return count == 0
}

// arrival is a predicted position and its end.
type arrival struct{ predicted, end vec2 }

func (a arrival) push() raw {
	x, z := a.end.x-a.predicted.x, a.end.z-a.predicted.z
	return x*x + z*z
}

// arrivalsIn returns the ends of the closure's ticks that lie in some areas and that wanted picks, each with
// the shortest push that leads to it, the shortest first.
func (c *closure) arrivalsIn(areas []rect, wanted func(fixmath.Vec) bool) (arrivals []arrival) {
	areas = joined(areas, c.body.Radius/4)
	index := map[vec2]int{}
	var follow func(area, ends rect)
	follow = func(area, ends rect) {
		if !slices.ContainsFunc(areas, ends.Overlaps) || !c.anySource(c.all, area, func(rect) bool { return true }, nil) {
			return
		}
		if widthOf(area) > max(c.cell, throwCell) {
			for i := range 4 {
				out, ok := c.bounded(quarterOf(area, i))
				if !ok {
					out.ends = ends
				}
				follow(quarterOf(area, i), out.ends)
			}
			return
		}
		c.touched = c.around(c.touched, area)
		c.spend(int64(widthOf(area)*widthOf(area)) * int64(1+contactCost*len(c.touched)))
		for p := range pointsOf(area) {
			adjust, steep, _ := c.detect(vec2{p.X, p.Z})
			next := arrival{vec2{p.X, p.Z}, vec2{p.X + adjust.x, p.Z + adjust.z}}
			if !wanted(next.end.vec()) {
				continue
			}
			i, known := index[next.end]
			if known && arrivals[i].push() <= next.push() || !c.isEntered(geom.RectAt(p), steep) {
				continue
			}
			if known {
				arrivals[i] = next
			} else {
				index[next.end], arrivals = len(arrivals), append(arrivals, next)
			}
		}
	}
	for i := 0; i < len(c.entries) && len(areas) > 0; i++ {
		follow(c.entries[i].area, c.entries[i].ends)
	}
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.push(), b.push()) })
	return arrivals
}

// appendThrows adds the ticks that throw from some ends, up to a count for each place.
func (c *closure) appendThrows(throws []ThrowingTick, arrivals []arrival, count int, throwFrom func(fixmath.Vec) (ThrowingTick, bool)) []ThrowingTick {
	for _, a := range arrivals {
		if end := a.end.vec(); c.spend(int64(len(throws))) && !c.hasNear(throws, end, count) {
			if tick, ok := throwFrom(end); ok {
				tick.Predicted.X, tick.Predicted.Z = a.predicted.x, a.predicted.z
				throws = append(throws, tick)
			}
		}
	}
	return throws
}

// isEntered reports whether a tick from a source may predict the point that was last detected, and not be undone.
func (c *closure) isEntered(point rect, steep bool) bool {
	var own cone
	if !steep {
		own = coneOf(c.normals)
	}
	return c.anySource(c.all, point, func(from rect) bool { return !own.blocks(from, point, c.body.DT) }, nil)
}

// watch returns those of some ticks that start where a tick of the closure ends.
func (c *closure) watch(ticks []ThrowingTick) []ThrowingTick {
	var areas []rect
	byStart := map[uint64]ThrowingTick{}
	for _, tick := range ticks {
		areas, byStart[keyOf(geom.RectAt(tick.From))] = append(areas, geom.RectAt(tick.From)), tick
	}
	throwFrom := func(p fixmath.Vec) (ThrowingTick, bool) {
		tick, ok := byStart[keyOf(geom.RectAt(p))]
		return tick, ok
	}
	return c.appendThrows(nil, c.arrivalsIn(areas, func(p fixmath.Vec) bool { _, ok := throwFrom(p); return ok }), maxThrows, throwFrom)
}

// joined returns fewer rectangles that hold the same points, and some more.
func joined(areas []rect, gap raw) (boxes []rect) {
	for _, area := range areas {
		if i := slices.IndexFunc(boxes, area.Grown(gap).Overlaps); i >= 0 {
			boxes[i] = boxes[i].Union(area)
		} else {
			boxes = append(boxes, area)
		}
	}
	return boxes
}
