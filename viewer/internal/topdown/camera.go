package topdown

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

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
	c.Show(fixed, at)
}

// FitZoom returns the zoom at which area just fits into a part of the screen.
func FitZoom(area, into draw.Rect) float64 {
	return min(max(min(into.W()/area.W(), into.H()/area.H()), MinZoom), MaxZoom)
}

// Show puts a point of the level at a point of the screen.
func (c *Camera) Show(p, at draw.Point) {
	c.Center = p.Sub(Flip(at.Sub(c.View.Center())).Mul(1 / c.Zoom))
}

// Keep pans as little as will hold a point of the level within a part of the screen.
func (c *Camera) Keep(p draw.Point, within draw.Rect) {
	if at := c.ToScreen(p); !within.Has(at) {
		c.Show(p, within.Nearest(at))
	}
}

// Viewport is the camera and how it behaves: it fits the level, follows the body, and keeps the lens out of its way.
type Viewport struct {
	Camera
	LensPower float64
	LensRight bool // the lens has stepped aside for the body

	following bool
	fitted    bool
	lens      [2]draw.Rect // its place on the left and on the right; empty while it is off
}

const closestFit = 110 // pixels to a unit: a tiny level is not blown up past this

// NewViewport returns a viewport that still needs its place.
func NewViewport() Viewport { return Viewport{LensPower: 1} }

// Place says where the view is, and the two places of the lens, which are empty if it is off.
func (v *Viewport) Place(view, lensLeft, lensRight draw.Rect) {
	if v.Zoom > 0 && !v.following { // the level stays where it is on the screen
		v.Center = v.ToLevel(view.Center())
	}
	v.View, v.lens = view, [2]draw.Rect{lensLeft, lensRight}
}

// Fitted reports that the camera has not moved since it fitted the level.
func (v *Viewport) Fitted() bool { return v.fitted }

// Lens returns the lens's place, which is empty while it is off.
func (v *Viewport) Lens() draw.Rect {
	if v.LensRight {
		return v.lens[1]
	}
	return v.lens[0]
}

// Fit shows an area of the level in room. With a radius, that of the body, it keeps clear of the
// lens if that costs little.
func (v *Viewport) Fit(area, room draw.Rect, radius float64) {
	const ampleBody = 10 // pixels: a radius at which the level can spare room for the lens
	zoom := func(into draw.Rect) float64 { return min(FitZoom(area, into), closestFit) }
	if lens := v.lens[0]; lens.W() > 0 && radius > 0 {
		beside, above := room, room
		beside.Min.X, above.Max.Y = lens.Max.X+10, lens.Min.Y-10
		if zoom(above) > zoom(beside) {
			beside = above
		}
		if zoom(beside) >= min(0.75*zoom(room), ampleBody/radius) {
			room = beside
		}
	}
	v.Zoom = zoom(room)
	v.Show(area.Center(), room.Center())
	v.fitted, v.following = true, false
}

// Focus returns the middle of the part of the view that the lens leaves free.
func (v *Viewport) Focus() draw.Point { return v.View.Center().Add(draw.Pt(v.lens[0].W()*0.4, 0)) }

// Follow says whether the camera goes after the body.
func (v *Viewport) Follow(on bool) { v.following = on }

// LookAtBody brings the body to the focus, at a zoom, and follows it.
func (v *Viewport) LookAtBody(body draw.Point, zoom float64) {
	v.Zoom = min(max(zoom, MinZoom), MaxZoom)
	v.Show(body, v.Focus())
	v.fitted, v.following = false, true
}

// LookAt brings an area to the focus, with some room around it.
func (v *Viewport) LookAt(area draw.Rect) {
	v.show(area, min(FitZoom(area.Inset(-4), v.View)*0.7, closestFit))
}

// Frame brings an area to the focus, as large as the view has room for.
func (v *Viewport) Frame(area draw.Rect) { v.show(area, FitZoom(area, v.View)) }

func (v *Viewport) show(area draw.Rect, zoom float64) {
	v.Zoom = zoom
	v.Show(area.Center(), v.Focus())
	v.hold()
}

// Reveal brings an area to the focus unless all of it is in view, and zooms out if it must.
func (v *Viewport) Reveal(area draw.Rect) {
	if area.Intersect(v.Visible()) != area {
		v.show(area, min(v.Zoom, FitZoom(area, v.View)*0.8))
	}
}

// CenterOn puts a point of the level in the very middle of the view.
func (v *Viewport) CenterOn(p draw.Point) {
	v.Center = p
	v.hold()
}

// Drag moves the picture by a distance on the screen.
func (v *Viewport) Drag(by draw.Point) {
	v.Pan(by)
	v.hold()
}

// Wheel zooms about a point of the screen.
func (v *Viewport) Wheel(at draw.Point, notches float64) {
	v.ZoomAbout(at, math.Pow(1.2, notches))
	v.hold()
}

// WheelLens zooms the lens.
func (v *Viewport) WheelLens(notches float64) {
	v.LensPower = min(max(v.LensPower*math.Pow(1.25, notches), 0.25), 32)
}

// hold leaves the camera where the user has put it.
func (v *Viewport) hold() { v.fitted, v.following = false, false }

// KeepInSight lets the camera follow the body unless it is held still, and moves the lens out of
// the body's way if it is on show.
func (v *Viewport) KeepInSight(body draw.Point, heldStill, lensShown bool) {
	wholeLevel := v.fitted && v.View.Inset(8).Has(v.ToScreen(body))
	if v.following && !wholeLevel && !heldStill {
		v.fitted = false
		v.Keep(body, draw.Around(v.Focus(), min(v.View.W(), v.View.H())*0.15))
	}
	at := v.ToScreen(body)
	under := func(side int) bool { return v.lens[side].Inset(-12).Has(at) }
	v.LensRight = lensShown && (under(0) || v.LensRight && !under(1) && at.X < v.View.Center().X)
}
