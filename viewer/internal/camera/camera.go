// Package camera maps the level seen from above to a rectangle of the screen.
package camera

import "github.com/contactlens/contactlens/internal/screen/draw"

// The range of Zoom: from the largest level in a small window to two raw units in a few pixels.
const (
	MinZoom = 0.001
	MaxZoom = 4000
)

// Camera shows the point Center in the middle of View.
type Camera struct {
	View   draw.Rect
	Center draw.Point
	Zoom   float64 // logical pixels to a unit
}

// ToScreen returns where a point of the level appears.
func (c *Camera) ToScreen(p draw.Point) draw.Point {
	return c.View.Center().Add(Flip(p.Sub(c.Center)).Mul(c.Zoom))
}

// ToLevel is the inverse of ToScreen.
func (c *Camera) ToLevel(p draw.Point) draw.Point {
	return c.Center.Add(Flip(p.Sub(c.View.Center())).Mul(1 / c.Zoom))
}

// Flip turns a direction of the level, where z is up, into one on the screen, and back.
func Flip(p draw.Point) draw.Point { return draw.Pt(p.X, -p.Y) }

// RectToScreen returns where an area of the level appears.
func (c *Camera) RectToScreen(r draw.Rect) draw.Rect {
	return draw.Rect{Min: c.ToScreen(draw.Pt(r.Min.X, r.Max.Y)), Max: c.ToScreen(draw.Pt(r.Max.X, r.Min.Y))}
}

// Visible returns the area of the level that is in view.
func (c *Camera) Visible() draw.Rect {
	half := draw.Pt(c.View.W(), c.View.H()).Mul(0.5 / c.Zoom)
	return draw.Rect{Min: c.Center.Sub(half), Max: c.Center.Add(half)}
}

// Pan moves the picture by a distance on the screen.
func (c *Camera) Pan(by draw.Point) { c.Center = c.Center.Sub(Flip(by).Mul(1 / c.Zoom)) }

// ZoomAbout multiplies the zoom, and keeps what is under a point of the screen there.
func (c *Camera) ZoomAbout(at draw.Point, factor float64) {
	fixed := c.ToLevel(at)
	c.Zoom = min(max(c.Zoom*factor, MinZoom), MaxZoom)
	c.Pan(at.Sub(c.ToScreen(fixed)))
}

// FitZoom returns the zoom at which area just fits into a part of the screen.
func FitZoom(area, into draw.Rect) float64 {
	return min(max(min(into.W()/area.W(), into.H()/area.H()), MinZoom), MaxZoom)
}

// Show puts a point of the level at a point of the screen.
func (c *Camera) Show(p, at draw.Point) { c.Pan(at.Sub(c.ToScreen(p))) }

// Keep pans as little as will hold a point of the level within a part of the screen.
func (c *Camera) Keep(p draw.Point, within draw.Rect) {
	if at := c.ToScreen(p); !within.Has(at) {
		c.Show(p, within.Nearest(at))
	}
}
