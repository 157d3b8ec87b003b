package desk

import (
	"slices"

	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// Fit shows the whole level, clear of what floats over the view.
func Fit(d *Desk) { d.fit(d.state.Statuses()) }

func (d *Desk) fit(statuses []Status) {
	s := &d.state
	area, room := s.Map.Bounds, s.Layout.View.Inset(16)
	for _, status := range statuses {
		room.Min.Y = min(status.Place.Max.Y+4, room.Center().Y)
	}
	for _, outline := range s.UnityOutlines {
		area = plan.Union(area, outline.Bounds())
	}
	room.Max.Y = scene.ScaleBarPlace(s.Layout.View, false).Min.Y
	if s.ViewOnly { // a picture must hold the body, wherever it has got to
		area = plan.Union(area, plan.Around(plan.Point(s.Timeline().Body().Position), 1))
	} else {
		room.Min.Y += s.Layout.Hints.H() - 10
	}
	radius := s.Level().Player.Radius.Float64()
	if d.levelAlone() {
		radius = 0
	}
	s.Viewport.Fit(area, room, radius)
}

// levelAlone reports that this is a still picture without a walk, where the level is all that matters.
func (d *Desk) levelAlone() bool { return !d.state.Interactive && d.state.Timeline().Len() == 0 }

// frameOpened points the camera at what was just opened. It leaves no room yet for the notice of a log
// that agrees: each fit leaves its rounding in the camera, and users pin pictures to the pixel.
func (d *Desk) frameOpened() {
	agrees := d.state.Timeline().PartingGhost() == nil
	d.frame(slices.DeleteFunc(d.state.Statuses(), func(s Status) bool { return agrees && s.Name == "ghost" }))
}

// frame shows the whole level clear of some notices, or else the body if that would be lost in it.
func (d *Desk) frame(statuses []Status) {
	const (
		smallBody = 2  // pixels: a level that fits only with a smaller body opens at the body instead
		bodySize  = 13 // pixels: the body's radius then
	)
	d.fit(statuses)
	v, body := &d.state.Viewport, d.state.Timeline().Body()
	if radius := body.Radius.Float64(); radius*v.Zoom < smallBody && !d.levelAlone() {
		v.LookAtBody(plan.Point(body.Position), bodySize/radius)
	}
	v.Follow(true)
}

// LookAtBody centres on the body, and follows it.
func LookAtBody(d *Desk) {
	d.state.Viewport.LookAtBody(plan.Point(d.state.Timeline().Body().Position), d.state.Viewport.Zoom)
}

// LookAt selects a collider and brings it to the middle of the view, with room for the outline that
// Unity draws, if there is one.
func LookAt(collider int, drawn *physics.Collider) Command {
	return func(d *Desk) {
		area := d.state.Map.Shapes[collider].Bounds()
		if drawn != nil {
			area = plan.Union(area, plan.Of(drawn).Bounds())
		}
		d.Session.Editor.Select([]int{collider})
		d.state.Viewport.LookAt(area)
	}
}

// Reveal selects colliders, and brings them into the view if they are out of it.
func Reveal(colliders []int) Command {
	return func(d *Desk) {
		Select(colliders...)(d)
		d.revealSelection()
	}
}

func (d *Desk) revealSelection() {
	s := &d.state
	if len(s.Selection()) == 0 {
		return
	}
	area := s.Map.Shapes[s.Selection()[0]].Bounds()
	for _, i := range s.Selection() {
		area = plan.Union(area, s.Map.Shapes[i].Bounds())
	}
	s.Viewport.Reveal(area)
}

// Zoom zooms about the middle of the view.
func Zoom(notches float64) Command {
	return func(d *Desk) { d.state.Viewport.Wheel(d.state.Layout.View.Center(), notches) }
}

// ZoomLens zooms the lens.
func ZoomLens(notches float64) Command { return func(d *Desk) { d.state.Viewport.WheelLens(notches) } }

// ToggleLayer turns a part of the picture on or off.
func ToggleLayer(layer scene.Layer) Command {
	return func(d *Desk) {
		d.state.Layers[layer] = !d.state.Layers[layer]
		d.placeViewport()
	}
}

// ToggleRaw switches between decimals and raw numbers.
func ToggleRaw(d *Desk) { d.state.Raw = !d.state.Raw }

// Light lights a collider up, or none for -1.
func Light(collider int) Command { return func(d *Desk) { d.state.Lit = collider } }

// ShowHelp shows or hides the list of keys.
func ShowHelp(on bool) Command { return func(d *Desk) { d.state.Help = on } }
