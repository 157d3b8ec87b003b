package draw

import (
	"image"
	"math"
	"slices"
)

// Backend paints the few things that every [Op] comes down to. All its measures are device pixels.
type Backend interface {
	// Clip confines what follows. It is called before anything else.
	Clip(r image.Rectangle)
	// Box fills whole pixels, all inside the clip.
	Box(r image.Rectangle, c Color)
	// Fill fills a polygon, which is valid during the call.
	Fill(shape *Convex, c Color)
	// Stroke draws a line centred on the sides of a polygon.
	Stroke(shape *Convex, width float64, c Color)
	// Glyph paints through a mask with its origin at pen. A mask never changes, and the same
	// character mostly comes as the same pointer.
	Glyph(mask *image.Alpha, pen image.Point, c Color)
}

// CircleBackend is a [Backend] with a cheaper way to paint small circles than as polygons.
type CircleBackend interface {
	// Circle fills the space between two circles, of which the inner may have a radius of 0.
	Circle(center Point, inner, outer float64, c Color)
}

// smallCircle is the largest radius that a [CircleBackend] is given, in device pixels.
const smallCircle = 32

// Pixels returns the frame in device pixels.
func (l *List) Pixels() image.Rectangle {
	return image.Rect(0, 0, int(max(0, math.Round(l.Size.X*l.Scale))), int(max(0, math.Round(l.Size.Y*l.Scale))))
}

// Render hands a back end what can be seen of the list, but for its background.
func (l *List) Render(to Backend) {
	r := renderer{to: to, scale: l.Scale, clip: l.Pixels()}
	r.circles, _ = to.(CircleBackend)
	to.Clip(r.clip)
	for i := range l.Ops {
		switch op := &l.Ops[i]; {
		case op.Kind == KindClip:
			r.clip = visible(r.snap(op.Rect), l.Pixels())
			to.Clip(r.clip)
		case op.Color.A == 0 || r.clip.Empty():
		case op.Kind == KindText:
			r.text(op)
		default:
			r.shape(op)
		}
	}
}

type renderer struct {
	to      Backend
	circles CircleBackend // or nil
	scale   float64
	clip    image.Rectangle
	path    path
	convex  Convex
}

// snap returns a rectangle in whole device pixels, at least one each way unless it has no area.
func (r *renderer) snap(rect Rect) Rect {
	if !(rect.W() > 0 && rect.H() > 0) {
		return Rect{}
	}
	round := func(v float64) float64 { return math.Floor(float64(max(-1e15, min(v, 1e15))*r.scale) + 0.5) }
	low := Point{round(rect.Min.X), round(rect.Min.Y)}
	return Rect{low, Point{max(low.X+1, round(rect.Max.X)), max(low.Y+1, round(rect.Max.Y))}}
}

func visible(r Rect, clip image.Rectangle) image.Rectangle {
	if !r.Overlaps(rectOf(clip)) {
		return image.Rectangle{}
	}
	return r.Intersect(rectOf(clip)).pixels()
}

// shape paints any operation but a clip or text.
func (r *renderer) shape(op *Op) {
	at, radius, width := op.At.Mul(r.scale), float64(op.Radius*r.scale), float64(op.Width*r.scale)
	stroked := op.Kind == KindFrame || op.Kind == KindOutline || op.Kind == KindRing
	if (stroked || op.Kind == KindLine) && !(width > 0 && width < 1e15) {
		return
	}
	p := &r.path
	p.points, p.view = p.points[:0], rectOf(r.clip).Inset(-2) // room for antialiasing
	margin := 0.0
	if stroked {
		margin, p.view = float64(width/2), p.view.Inset(-width-1)
	}
	switch op.Kind {
	case KindRect, KindFrame:
		rect := r.snap(op.Rect)
		width = max(1, math.Round(width))
		stroked = stroked && 2*width < min(rect.W(), rect.H())
		switch area := visible(rect, r.clip); {
		case area.Empty():
		case stroked:
			p.roundedRect(rect.Inset(float64(width/2)), radius-float64(width/2))
		case radius > 0:
			p.roundedRect(rect, radius)
		default:
			r.to.Box(area, op.Color)
		}
	case KindPolygon, KindOutline:
		for _, point := range op.Points {
			p.points = append(p.points, point.Mul(r.scale))
		}
		if Area(p.points) < 0 {
			slices.Reverse(p.points)
		}
	case KindLine: // one of no length has corners that are not numbers, which trim turns away
		to := op.To.Mul(r.scale)
		half := unit(to.Sub(at)).Perp().Mul(width / 2)
		p.points = append(p.points, at.Sub(half), to.Sub(half), to.Add(half), at.Add(half))
	case KindDisc, KindRing:
		switch inner, outer := 0.0, radius+margin; {
		case !(radius >= 0 && radius < 1e15) || !p.view.Inset(-radius).Has(at):
		case r.circles != nil && outer <= smallCircle:
			if stroked {
				inner = max(0, radius-margin)
			}
			r.circles.Circle(at, inner, outer, op.Color)
		default:
			// Corners on the circle would leave every side inside it, so they go a little outside.
			p.circle(at, radius+float64(min(radius*0.1, flatness/3)), margin)
		}
	}
	if !p.trim() {
		return
	}
	r.convex.set(p.points)
	if stroked {
		r.to.Stroke(&r.convex, width, op.Color)
	} else {
		r.to.Fill(&r.convex, op.Color)
	}
}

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
