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

// Pixels returns the frame in device pixels.
func (l *List) Pixels() image.Rectangle {
	return image.Rect(0, 0, int(max(0, math.Round(l.Size.X*l.Scale))), int(max(0, math.Round(l.Size.Y*l.Scale))))
}

// Render hands a back end what can be seen of the list, but for its background.
func (l *List) Render(to Backend) {
	r := renderer{to: to, scale: l.Scale, clip: l.Pixels()}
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
	to     Backend
	scale  float64
	clip   image.Rectangle
	path   path
	convex Convex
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

func (r *renderer) shape(op *Op) {
	at, radius, width := times(op.At, r.scale), float64(op.Radius*r.scale), float64(op.Width*r.scale)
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
			p.points = append(p.points, times(point, r.scale))
		}
		if Area(p.points) < 0 {
			slices.Reverse(p.points)
		}
	case KindLine: // one of no length has corners that are not numbers, which trim turns away
		to := times(op.To, r.scale)
		half := times(unit(to.Sub(at)).Perp(), width/2)
		p.points = append(p.points, at.Sub(half), to.Sub(half), to.Add(half), at.Add(half))
	case KindDisc, KindRing:
		if radius >= 0 && radius < 1e15 {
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
