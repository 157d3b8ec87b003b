package desk

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/layout"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// Mode is what the user is doing, and so what the details are about.
type Mode uint8

// The modes.
const (
	Walking Mode = iota
	Checking
	Editing
)

// Tab is what the lists show.
type Tab uint8

// The tabs.
const (
	FindingsTab Tab = iota
	CollidersTab
	SceneTab
	OptionsTab
	UnitsTab // only while a match is open
)

// SetMode switches the mode. Checking starts a check, unless one was asked for before.
func SetMode(mode Mode) Command {
	return func(d *Desk) {
		s := &d.state
		s.Mode, s.Tool.Mode = mode, edit.Selecting
		if mode == Checking {
			ShowTab(FindingsTab)(d)
		}
		if mode == Checking && !s.Checks().Asked() {
			d.Session.Checker.Check()
		}
		if mode != Walking && s.Window.Details.Folded {
			FoldDetails(d)
		}
	}
}

// ToggleEditing starts or stops editing.
func ToggleEditing(d *Desk) {
	if d.state.Mode == Editing {
		SetMode(Walking)(d)
	} else {
		SetMode(Editing)(d)
	}
}

// ShowTab shows one of the lists.
func ShowTab(tab Tab) Command {
	return func(d *Desk) {
		d.state.Tab = tab
		if d.state.Window.Lists.Folded {
			FoldLists(d)
		}
	}
}

// FoldLists hides or shows the left side.
func FoldLists(d *Desk) {
	d.state.Window.Lists.Folded = !d.state.Window.Lists.Folded
	d.layOut()
}

// FoldDetails hides or shows the right side.
func FoldDetails(d *Desk) {
	d.state.Window.Details.Folded = !d.state.Window.Details.Folded
	d.layOut()
}

// DragLists moves the edge of the left side to x.
func DragLists(x float64) Command {
	return func(d *Desk) {
		d.state.Window.Lists.Width = max(int(x), 1)
		d.layOut()
	}
}

// DragDetails moves the edge of the right side to x.
func DragDetails(x float64) Command {
	return func(d *Desk) {
		d.state.Window.Details.Width = max(int(d.state.Layout.Size.X-x), 1)
		d.layOut()
	}
}

// Resize lays the window out for a size.
func Resize(size draw.Point, scale float64) Command {
	return func(d *Desk) {
		s := &d.state
		s.Layout.Size, s.Layout.Scale = size, scale
		s.Window.Width, s.Window.Height = int(size.X), int(size.Y)
		d.layOut()
	}
}

func (d *Desk) layOut() {
	s := &d.state
	if s.ViewOnly {
		s.Layout = layout.ViewAlone(s.Layout.Size, s.Layout.Scale, s.Lang)
	} else {
		s.Layout = layout.Window(s.Layout.Size, s.Layout.Scale, s.Window.Lists, s.Window.Details, s.Lang)
	}
	d.placeViewport()
	if s.Viewport.Fitted() {
		Fit(d)
	}
}

func (d *Desk) placeViewport() {
	s := &d.state
	var left, right draw.Rect
	if s.Layers[scene.Lens] && !s.Layout.Docked() {
		left, right = s.Layout.FloatingLens(false), s.Layout.FloatingLens(true)
	}
	s.Viewport.Place(s.Layout.View, left, right)
}
