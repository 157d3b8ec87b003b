package draw

import (
	"math"
	"slices"
)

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
