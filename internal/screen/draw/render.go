package draw

import (
	"image"
	"math"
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
