package model

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Fit shows the whole level, clear of what floats over the view.
func Fit(m *Model) {
	s := &m.state
	area, room := s.Map.Bounds, s.Layout.View.Inset(16)
	for _, outline := range s.UnityOutlines {
		area = area.Union(outline.Bounds())
	}
	room.Max.Y = scene.ScaleBarPlace(s.Layout.View, false).Min.Y
	if s.ViewOnly { // a picture must hold the body, wherever it has got to
		area = area.Union(draw.Around(topdown.Point(s.Timeline().Body().Position), 1))
	} else {
		room.Min.Y += s.Layout.Hints.H() - 10
	}
	radius := s.Level().Player.Radius.Float64()
	if m.levelAlone() {
		radius = 0
	}
	s.Viewport.Fit(area, room, radius)
	for _, status := range s.Statuses() { // the level moves only for those that would cover it
		if status.Place.Overlaps(s.Viewport.RectToScreen(area)) {
			room.Min.Y = min(status.Place.Max.Y+4, room.Center().Y)
			s.Viewport.Fit(area, room, radius)
		}
	}
}

// levelAlone reports that this is a still picture without a walk, where the level is all that matters.
func (m *Model) levelAlone() bool { return !m.state.Interactive && m.state.Timeline().Len() == 0 }

// frame shows the whole level, or else the body if that would be lost in it.
func (m *Model) frame() {
	const (
		smallBody = 2  // pixels: a level that fits only with a smaller body opens at the body instead
		bodySize  = 13 // pixels: the body's radius then
	)
	Fit(m)
	v, body := &m.state.Viewport, m.state.Timeline().Body()
	if radius := body.Radius.Float64(); radius*v.Zoom < smallBody && !m.levelAlone() || m.showsBuiltinMatch() {
		v.LookAtBody(topdown.Point(body.Position), bodySize/radius)
	}
	v.Follow(true)
}

// LookAtBody centres on the body, and follows it.
func LookAtBody(m *Model) {
	m.state.Viewport.LookAtBody(topdown.Point(m.state.Timeline().Body().Position), m.state.Viewport.Zoom)
}

// LookAt selects a collider and brings it to the middle of the view, with room for the outline that
// Unity draws, if there is one.
func LookAt(collider int, drawn *physics.Collider) Command {
	return func(m *Model) {
		area := m.state.Map.Shapes[collider].Bounds()
		if drawn != nil {
			area = area.Union(topdown.ShapeOf(drawn).Bounds())
		}
		m.Session.Editor.Select([]int{collider})
		m.state.Viewport.LookAt(area)
	}
}

// Reveal selects colliders, and brings them into the view if they are out of it.
func Reveal(colliders []int) Command {
	return func(m *Model) {
		Select(colliders...)(m)
		m.revealSelection()
	}
}

func (m *Model) revealSelection() {
	s := &m.state
	if len(s.Selection()) == 0 {
		return
	}
	area := s.Map.Shapes[s.Selection()[0]].Bounds()
	for _, i := range s.Selection() {
		area = area.Union(s.Map.Shapes[i].Bounds())
	}
	s.Viewport.Reveal(area)
}

// Zoom zooms about the middle of the view.
func Zoom(notches float64) Command {
	return func(m *Model) { m.state.Viewport.Wheel(m.state.Layout.View.Center(), notches) }
}

// ZoomLens zooms the lens.
func ZoomLens(notches float64) Command { return func(m *Model) { m.state.Viewport.WheelLens(notches) } }

// ToggleLayer turns a part of the picture on or off.
func ToggleLayer(layer scene.Layer) Command {
	return func(m *Model) {
		m.state.Layers[layer] = !m.state.Layers[layer]
		m.placeViewport()
	}
}

// ToggleRaw switches between decimals and raw numbers.
func ToggleRaw(m *Model) { m.state.Raw = !m.state.Raw }

// Light lights a collider up, or none for -1.
func Light(collider int) Command { return func(m *Model) { m.state.Lit = collider } }

// ShowHelp shows or hides the list of keys.
func ShowHelp(on bool) Command { return func(m *Model) { m.state.Help = on } }
