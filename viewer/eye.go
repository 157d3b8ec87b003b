package viewer

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// eye is the camera and the lens, and how they behave.
type eye struct {
	camera.Camera
	following bool
	fitted    bool // the camera has not moved since it fitted the level, so a resize fits again
	lensPower float64
	lensRight bool // the lens has stepped aside for the body
}

const (
	closestFit = 110 // pixels to a unit: a tiny level is not blown up past this
	smallBody  = 2   // pixels: a level that fits only with a smaller body opens at the body instead
	ampleBody  = 10  // pixels: a radius at which the level can spare room for the lens
	bodyZoom   = 13  // pixels: the body's radius then
)

// fit shows the whole level, clear of the lens if that costs little room.
func (a *app) fit() {
	bounds, room := a.plan().Bounds, a.layout.view.Inset(16)
	for _, status := range a.statuses() {
		room.Min.Y = min(status.place.Max.Y+4, room.Center().Y)
	}
	for _, s := range a.subject.drawn {
		bounds = plan.Union(bounds, s.Bounds())
	}
	room.Max.Y = scene.ScaleBarPlace(a.layout.view, false).Min.Y
	if a.config.ViewOnly { // a picture must hold the body, wherever it has got to
		bounds = plan.Union(bounds, plan.Around(plan.Point(a.history.Body().Position), 1))
	} else {
		room.Min.Y += hintHeight - 10
	}
	zoom := func(into draw.Rect) float64 { return min(camera.FitZoom(bounds, into), closestFit) }
	if a.layers[scene.Lens] && !a.levelAlone() {
		lens, beside, above := a.layout.lensAt(false), room, room
		beside.Min.X, above.Max.Y = lens.Max.X+10, lens.Min.Y-10
		if zoom(above) > zoom(beside) {
			beside = above
		}
		if zoom(beside) >= min(0.75*zoom(room), ampleBody/a.plan().Level.Player.Radius.Float64()) {
			room = beside
		}
	}
	a.eye.Zoom = zoom(room)
	a.eye.Show(bounds.Center(), room.Center())
	a.eye.fitted, a.eye.following = true, false
}

// levelAlone reports that this is a still picture without a walk, where the level is all that matters.
func (a *app) levelAlone() bool { return !a.config.Interactive && a.history.Walk().Len() == 0 }

// frameLevel points the camera at a level that was just opened.
func (a *app) frameLevel() {
	a.fit()
	if radius := a.history.Body().Radius.Float64(); radius*a.eye.Zoom < smallBody && !a.levelAlone() {
		a.eye.Zoom = bodyZoom / radius
		a.lookAtBody()
	}
	a.eye.following = true
}

// focus is the middle of the part of the view that the lens leaves free.
func (a *app) focus() draw.Point {
	focus := a.layout.view.Center()
	if a.layers[scene.Lens] {
		focus.X += a.layout.lensAt(false).W() * 0.4
	}
	return focus
}

func (a *app) lookAtBody() {
	a.eye.Show(plan.Point(a.history.Body().Position), a.focus())
	a.eye.fitted, a.eye.following = false, true
}

// lookAt selects a collider and brings it to the middle of the view, with room for the outline that
// Unity draws, if there is one.
func (a *app) lookAt(collider int, drawn *physics.Collider) {
	s := a.plan().Shapes[collider]
	bounds := s.Bounds()
	if drawn != nil {
		bounds = plan.Union(bounds, plan.Of(drawn).Bounds())
	}
	a.tool.Selected = []int{collider}
	a.eye.Zoom = min(camera.FitZoom(bounds.Inset(-4), a.layout.view)*0.7, closestFit)
	a.eye.Show(bounds.Center(), a.focus())
	a.eye.fitted, a.eye.following = false, false
}

func (a *app) zoom(at draw.Point, notches float64) {
	a.eye.ZoomAbout(at, math.Pow(1.2, notches))
	a.eye.fitted, a.eye.following = false, false
}

// track keeps the body in sight: the camera follows it, and the lens gets out of its way.
func (a *app) track(body draw.Point) {
	e := &a.eye
	wholeLevel := e.fitted && e.View.Inset(8).Has(e.ToScreen(body))
	if e.following && !wholeLevel && !a.pointer.down {
		e.fitted = false
		e.Keep(body, plan.Around(a.focus(), min(e.View.W(), e.View.H())*0.15))
	}
	under := func(right bool) bool { return a.layout.lensAt(right).Inset(-12).Has(e.ToScreen(body)) }
	e.lensRight = under(false) || e.lensRight && !under(true) && e.ToScreen(body).X < e.View.Center().X
	e.lensRight = e.lensRight && a.lens().W() > 0
}

// lens returns the lens's place, which is empty while it is off or there is no tick to show.
func (a *app) lens() draw.Rect {
	if !a.layers[scene.Lens] || a.history.Walk().Len() == 0 {
		return draw.Rect{}
	}
	return a.layout.lensAt(a.eye.lensRight)
}
