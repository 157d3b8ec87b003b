// Package draw is the display list: a frame as plain shapes and text, for either back end to paint.
//
// Coordinates are logical pixels, and may lie far outside the frame. Shapes are painted in order,
// antialiased, and blended over what is there.
package draw

import (
	"image/color"
	"math"
)

// Color is not premultiplied.
type Color = color.NRGBA

// Kind says which fields of an [Op] count.
type Kind uint8

// The kinds of operation. Each has the method of [List] that makes it.
const (
	KindClip    Kind = iota // Rect
	KindRect                // Rect, Radius, Color
	KindFrame               // Rect, Radius, Width, Color
	KindPolygon             // Points, Color
	KindOutline             // Points, Width, Color
	KindLine                // At, To, Width, Color
	KindDisc                // At, Radius, Color
	KindRing                // At, Radius, Width, Color
	KindText                // At, Text, Font, Color
)

// Op is one entry of a list.
type Op struct {
	Kind          Kind
	Color         Color
	Font          Font
	Rect          Rect
	At, To        Point
	Radius, Width float64
	Points        []Point
	Text          string
}

// List is one frame.
type List struct {
	Size       Point   // in logical pixels
	Scale      float64 // device pixels to a logical pixel
	Background Color
	Ops        []Op

	points []Point // the storage of every Op.Points
}

// Reset starts a new frame and keeps the storage.
func (l *List) Reset(size Point, scale float64, background Color) {
	*l = List{Size: size, Scale: scale, Background: background, Ops: l.Ops[:0], points: l.points[:0]}
}

// Clip confines what follows to r, in place of any earlier clip.
func (l *List) Clip(r Rect) { l.Ops = append(l.Ops, Op{Kind: KindClip, Rect: r}) }

// Rect fills r, with its sides snapped to device pixels and its corners rounded by radius. A
// rectangle with any area covers at least one device pixel each way.
func (l *List) Rect(r Rect, radius float64, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindRect, Rect: r, Radius: radius, Color: c})
}

// Frame draws a border just inside what [List.Rect] would fill.
func (l *List) Frame(r Rect, radius, width float64, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindFrame, Rect: r, Radius: radius, Width: width, Color: c})
}

// Polygon fills a convex polygon, of either winding.
func (l *List) Polygon(c Color, points ...Point) {
	l.Ops = append(l.Ops, Op{Kind: KindPolygon, Points: l.keep(points), Color: c})
}

// Outline draws a line centred on the edges of a convex polygon.
func (l *List) Outline(width float64, c Color, points ...Point) {
	l.Ops = append(l.Ops, Op{Kind: KindOutline, Points: l.keep(points), Width: width, Color: c})
}

// Line draws a straight line that ends flat at from and to.
func (l *List) Line(from, to Point, width float64, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindLine, At: from, To: to, Width: width, Color: c})
}

// Disc fills a circle.
func (l *List) Disc(center Point, radius float64, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindDisc, At: center, Radius: radius, Color: c})
}

// Ring draws a line centred on a circle.
func (l *List) Ring(center Point, radius, width float64, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindRing, At: center, Radius: radius, Width: width, Color: c})
}

// Text draws one line, with at on its baseline at the left.
func (l *List) Text(at Point, text string, font Font, c Color) {
	l.Ops = append(l.Ops, Op{Kind: KindText, At: at, Text: text, Font: font, Color: c})
}

func (l *List) keep(points []Point) []Point {
	start := len(l.points)
	l.points = append(l.points, points...)
	return l.points[start:len(l.points):len(l.points)]
}

// Arrow draws an arrow whose tip is exactly at to. A short arrow is all head.
func (l *List) Arrow(from, to Point, width float64, c Color) {
	if neck, ok := l.arrowHead(from, to, width, c); ok {
		l.Line(from, neck, width, c)
	}
}

// DashedArrow is [List.Arrow] with a dashed shaft.
func (l *List) DashedArrow(from, to Point, width float64, c Color) {
	if neck, ok := l.arrowHead(from, to, width, c); ok {
		l.Dashed(from, neck, width, c)
	}
}

// OpenArrow is an arrow with a head of two strokes, to tell it from others without colour.
func (l *List) OpenArrow(from, to Point, width float64, c Color) {
	back := from.Sub(to).Unit().Mul(3 + 2*width)
	l.Line(from, to, width, c)
	l.Line(to, to.Add(back).Add(back.Perp().Mul(0.75)), width, c)
	l.Line(to, to.Add(back).Sub(back.Perp().Mul(0.75)), width, c)
	l.Disc(to, width/2, c)
}

func (l *List) arrowHead(from, to Point, width float64, c Color) (neck Point, hasShaft bool) {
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
func (l *List) Dashed(from, to Point, width float64, c Color) {
	count := min(math.Ceil(to.Sub(from).Len()/7), maxDashes)
	for i := 0.0; i < count; i++ {
		l.Line(from.Lerp(to, (i+0.2)/count), from.Lerp(to, (i+0.8)/count), width, c)
	}
}

// DashedRing draws a dashed circle.
func (l *List) DashedRing(center Point, radius, width float64, c Color) {
	count := min(max(math.Round(radius*2*math.Pi/8), 6), maxDashes)
	for i := 0.0; i < count; i++ {
		from, to := 2*math.Pi*i/count, 2*math.Pi*(i+0.6)/count
		l.Line(center.Add(Polar(radius, from)), center.Add(Polar(radius, to)), width, c)
	}
}

// Wedge draws the sector that spreads by half radians on each side of the direction about.
func (l *List) Wedge(center Point, radius, about, half float64, fill, edge Color) {
	steps := max(math.Ceil(half*10), 1) * 2
	rim := make([]Point, int(steps)+1)
	for i := range rim {
		rim[i] = center.Add(Polar(radius, about-half+2*half*float64(i)/steps))
	}
	if middle := len(rim) / 2; half > math.Pi/2 { // not convex as a whole
		l.Polygon(fill, append([]Point{center}, rim[:middle+1]...)...)
		l.Polygon(fill, append([]Point{center}, rim[middle:]...)...)
	} else {
		l.Polygon(fill, append([]Point{center}, rim...)...)
	}
	last := center
	for _, p := range append(rim, center) {
		l.Line(last, p, 1, edge)
		last = p
	}
}

// Diamond draws a square on its corner.
func (l *List) Diamond(at Point, radius float64, c Color) {
	across, down := Pt(radius, 0), Pt(0, radius)
	l.Polygon(c, at.Sub(down), at.Add(across), at.Add(down), at.Sub(across))
}

// Triangle draws a small triangle about at that points along the unit vector toward.
func (l *List) Triangle(at, toward Point, size float64, c Color) {
	tip, side := toward.Mul(size*0.85), toward.Perp().Mul(size)
	l.Polygon(c, at.Add(tip), at.Sub(tip).Add(side), at.Sub(tip).Sub(side))
}
