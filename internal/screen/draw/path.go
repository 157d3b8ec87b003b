package draw

// flatness is how far, in device pixels, a polygon may stray from the curve that it stands for.
const flatness = 0.06

// path builds the corners of one convex shape in device pixels, clockwise.
type path struct {
	points, spare []Point
	view          Rect // what lies outside this cannot be seen, and need not be accurate
}

// quarter adds a quarter of a circle, from the given point of the compass up to but not including
// the next. The line drawn along it will reach margin farther out.
func (p *path) quarter(center Point, radius, margin float64, from int) {
	p.arc(center, radius, margin, compass[from], compass[(from+1)%4])
}

// arc halves an arc until it is flat or out of view, so a huge circle costs little more than a small one.
func (p *path) arc(center Point, radius, margin float64, from, to Point) {
	start, middle := center.Add(from.Mul(radius)), unit(from.Add(to))
	bulge := 1 - from.Dot(middle) // for a radius of 1; it reaches 0, which bounds the recursion
	// A line a million pixels wide brings all its circle into view, and must make do with less.
	flat := bulge < 1e-15 || bulge*(radius+margin) <= max(flatness, margin/1e5)
	// An arc within one quarter lies in the box of its ends.
	if flat || !boundsOf(start, center.Add(to.Mul(radius))).Overlaps(p.view) {
		p.points = append(p.points, start)
		return
	}
	p.arc(center, radius, margin, from, middle)
	p.arc(center, radius, margin, middle, to)
}

func (p *path) circle(center Point, radius, margin float64) {
	for from := range compass {
		p.quarter(center, radius, margin, from)
	}
}

func (p *path) roundedRect(r Rect, radius float64) {
	if !(radius > 0) {
		radius = 0
	}
	radius = min(radius, r.W()/2, r.H()/2)
	r = r.Inset(radius)
	for from, center := range [...]Point{r.Max, {r.Min.X, r.Max.Y}, r.Min, {r.Max.X, r.Min.Y}} {
		p.quarter(center, radius, 0, from)
		p.points = append(p.points, center.Add(compass[(from+1)%4].Mul(radius)))
	}
}

// trim cuts off what lies outside the view, so that back ends meet no huge coordinates. It reports
// whether anything is left.
func (p *path) trim() bool {
	if len(p.points) == 0 {
		return false
	}
	bounds := boundsOf(p.points...)
	const far = 1e100 // products stay finite, and the comparison also turns away NaN
	if !(bounds.W() < far && bounds.H() < far) || !bounds.Overlaps(p.view) {
		return false
	}
	if p.view.Has(bounds.Min) && p.view.Has(bounds.Max) {
		return true
	}
	for i, limit := range [...]float64{p.view.Max.X, p.view.Max.Y, -p.view.Min.X, -p.view.Min.Y} {
		p.cut(compass[i], limit)
	}
	return len(p.points) > 0
}

// cut keeps the part that reaches no farther than limit in a direction of the compass.
func (p *path) cut(direction Point, limit float64) {
	kept := p.spare[:0]
	for i, a := range p.points {
		b := p.points[(i+1)%len(p.points)]
		overA, overB := a.Dot(direction)-limit, b.Dot(direction)-limit
		if overA <= 0 {
			kept = append(kept, a)
		}
		if (overA <= 0) == (overB <= 0) {
			continue
		}
		if overA > 0 { // measuring from the inner end loses less to rounding
			a, b, overA, overB = b, a, overB, overA
		}
		met := a.Lerp(b, overA/(overA-overB))
		if direction.X != 0 {
			met.X = limit * direction.X
		} else {
			met.Y = limit * direction.Y
		}
		kept = append(kept, met)
	}
	p.points, p.spare = kept, p.points
}
