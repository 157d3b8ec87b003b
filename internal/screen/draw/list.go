// Package draw is the display list: a frame as plain shapes and text, for either back end to paint.
//
// Coordinates are logical pixels, and may lie far outside the frame. Shapes are painted in order,
// antialiased, and blended over what is there.
package draw

import "image/color"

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
