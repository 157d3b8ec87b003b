// Package pen draws what the display list has no single operation for: arrows, dashes, wedges,
// badges, and text that fits its place.
package pen

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Arrow draws an arrow whose tip is exactly at to. A short arrow is all head.
func Arrow(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	if neck, ok := head(l, from, to, width, c); ok {
		l.Line(from, neck, width, c)
	}
}

// DashedArrow is [Arrow] with a dashed shaft.
func DashedArrow(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	if neck, ok := head(l, from, to, width, c); ok {
		Dashed(l, from, neck, width, c)
	}
}

// OpenArrow is an arrow with a head of two strokes, to tell it from others without colour.
func OpenArrow(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	back := from.Sub(to).Unit().Mul(3 + 2*width)
	l.Line(from, to, width, c)
	l.Line(to, to.Add(back).Add(back.Perp().Mul(0.75)), width, c)
	l.Line(to, to.Add(back).Sub(back.Perp().Mul(0.75)), width, c)
	l.Disc(to, width/2, c)
}

func head(l *draw.List, from, to draw.Point, width float64, c draw.Color) (neck draw.Point, hasShaft bool) {
	length := to.Sub(from).Len()
	if length < 0.5 {
		return to, false
	}
	along, size := to.Sub(from).Unit(), min(4+2.2*width, length)
	neck = to.Sub(along.Mul(size))
	side := along.Perp().Mul(max(size*0.48, width))
	l.Polygon(c, to, neck.Add(side), neck.Sub(side))
	return neck.Add(along.Mul(0.5)), length > size
}

// maxDashes bounds the cost of a line that runs far off the screen; its dashes grow instead.
const maxDashes = 200

// Dashed draws a dashed line.
func Dashed(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	count := min(math.Ceil(to.Sub(from).Len()/7), maxDashes)
	for i := 0.0; i < count; i++ {
		l.Line(from.Lerp(to, (i+0.2)/count), from.Lerp(to, (i+0.8)/count), width, c)
	}
}

// DashedRing draws a dashed circle.
func DashedRing(l *draw.List, center draw.Point, radius, width float64, c draw.Color) {
	count := min(max(math.Round(radius*2*math.Pi/8), 6), maxDashes)
	for i := 0.0; i < count; i++ {
		from, to := 2*math.Pi*i/count, 2*math.Pi*(i+0.6)/count
		l.Line(center.Add(draw.Polar(radius, from)), center.Add(draw.Polar(radius, to)), width, c)
	}
}

// Wedge draws the sector that spreads by half radians on each side of the direction about.
func Wedge(l *draw.List, center draw.Point, radius, about, half float64, fill, edge draw.Color) {
	steps := max(math.Ceil(half*10), 1) * 2
	rim := make([]draw.Point, int(steps)+1)
	for i := range rim {
		rim[i] = center.Add(draw.Polar(radius, about-half+2*half*float64(i)/steps))
	}
	if middle := len(rim) / 2; half > math.Pi/2 { // not convex as a whole
		l.Polygon(fill, append([]draw.Point{center}, rim[:middle+1]...)...)
		l.Polygon(fill, append([]draw.Point{center}, rim[middle:]...)...)
	} else {
		l.Polygon(fill, append([]draw.Point{center}, rim...)...)
	}
	last := center
	for _, p := range append(rim, center) {
		l.Line(last, p, 1, edge)
		last = p
	}
}

// Diamond draws a square on its corner.
func Diamond(l *draw.List, at draw.Point, radius float64, c draw.Color) {
	across, down := draw.Pt(radius, 0), draw.Pt(0, radius)
	l.Polygon(c, at.Sub(down), at.Add(across), at.Add(down), at.Sub(across))
}

// Triangle draws a small triangle about at that points along the unit vector toward.
func Triangle(l *draw.List, at, toward draw.Point, size float64, c draw.Color) {
	tip, side := toward.Mul(size*0.85), toward.Perp().Mul(size)
	l.Polygon(c, at.Add(tip), at.Sub(tip).Add(side), at.Sub(tip).Sub(side))
}

// BadgeRadius is the size of a [Badge].
const BadgeRadius = 8.5

// Badge draws a short number on a disc.
func Badge(l *draw.List, at draw.Point, number string, c draw.Color) {
	width := theme.Tag.Width(number)
	l.Disc(at, max(BadgeRadius, width/2+2), c)
	l.Text(at.Add(draw.Pt(-width/2, 4)), number, theme.Tag, theme.Ground)
}

// Tag is a square [Badge]. Contacts are numbered on discs, and findings on squares.
func Tag(l *draw.List, at draw.Point, number string, c draw.Color) {
	width := theme.Tag.Width(number)
	half := draw.Pt(max(BadgeRadius, width/2+2), BadgeRadius)
	l.Rect(draw.Rect{Min: at.Sub(half), Max: at.Add(half)}, 3, c)
	l.Text(at.Add(draw.Pt(-width/2, 4)), number, theme.Tag, theme.Ground)
}

// Card draws the background of something that floats over the view.
func Card(l *draw.List, r draw.Rect, border draw.Color) {
	l.Rect(r, 6, theme.Panel)
	l.Frame(r, 6, 1, border)
}
