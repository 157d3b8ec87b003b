package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// Layout is the place of each part, in logical pixels. A part that is left out has an empty one.
// It follows from the window's size, the mode and the sidebars, and from nothing that is selected.
type Layout struct {
	Size  draw.Point
	Scale float64

	Top, Lists, Details, Timeline, Legend, View draw.Rect
	Hints                                       draw.Rect              // over the top of View
	Dock                                        draw.Rect              // the bottom of Details, for the lens
	FloorLegend                                 draw.Rect              // under View, in the modes that colour the floor
	LegendEntries                               [scene.Trail]draw.Rect // by overlay

	leastLens float64 // the height of one that floats, if there is room
}

// The least sizes of a picture of the view alone, and of the whole window.
var (
	LeastView   = draw.Pt(320, 240)
	LeastWindow = draw.Pt(host.LeastWidth, host.LeastHeight)
)

const (
	toolbarHeight  = 42
	captionHeight  = 70
	timelineHeight = 86
	legendRow      = 24
	hintHeight     = 30

	leastSidebar = 264
	leastCanvas  = host.LeastWidth - 2*leastSidebar
)

// viewOnlyLayout lays out the view under a caption.
func viewOnlyLayout(size draw.Point, scale float64, lang text.Lang) Layout {
	l := Layout{Size: size, Scale: scale, leastLens: 300} // the lens stands in for the numbers too
	whole := draw.Pt(max(size.X, LeastView.X), max(size.Y, LeastView.Y))
	l.Top = draw.XYWH(0, 0, whole.X, captionHeight)
	l.placeView(draw.Rect{Min: draw.Pt(0, captionHeight), Max: whole}, lang)
	return l
}

// windowLayout lays out the whole window.
func windowLayout(size draw.Point, scale float64, mode Mode, lists, details session.Sidebar, lang text.Lang) Layout {
	l := Layout{Size: size, Scale: scale, leastLens: 230}
	whole := draw.Pt(max(size.X, LeastWindow.X), max(size.Y, LeastWindow.Y))
	l.Top = draw.XYWH(0, 0, whole.X, toolbarHeight)
	l.Timeline = draw.XYWH(0, whole.Y-timelineHeight, whole.X, timelineHeight)
	middle := draw.Rect{Min: draw.Pt(0, toolbarHeight), Max: draw.Pt(whole.X, l.Timeline.Min.Y)}

	width := func(sidebar session.Sidebar, usual, most float64) float64 {
		if sidebar.Folded {
			return 0
		}
		return math.Round(max(min(cmp.Or(float64(sidebar.Width), usual), most), leastSidebar))
	}
	left := width(lists, min(whole.X*0.21, 340), whole.X-leastCanvas-leastSidebar)
	usual, lensShare := min(whole.X*0.27, 400), 0.4
	if mode == Walking { // the lens gets the room that the lists leave
		usual, lensShare = max(min(whole.X*0.42, 720)-left*0.4, usual), 0.52
	}
	if mode == Routing { // for the table
		usual = min(whole.X*0.36, 520)
	}
	right := width(details, usual, whole.X-leastCanvas-left)
	if left > 0 {
		l.Lists = draw.XYWH(0, middle.Min.Y, left, middle.H())
	}
	if right > 0 {
		l.Details = draw.XYWH(whole.X-right, middle.Min.Y, right, middle.H())
		l.Dock = l.Details
		l.Dock.Min.Y = l.Dock.Max.Y - math.Round(min(right*0.9, middle.H()*lensShare))
	}
	middle.Min.X, middle.Max.X = left, whole.X-right
	if l.View = middle; mode == Walking {
		l.placeView(middle, lang)
	} else {
		l.FloorLegend = middle
		l.FloorLegend.Min.Y = middle.Max.Y - 6 - legendRow
		l.View.Max.Y = l.FloorLegend.Min.Y
	}
	l.Hints = draw.XYWH(l.View.Min.X, l.View.Min.Y, l.View.W(), hintHeight)
	return l
}

// placeView gives the legend as many rows of room as it needs, and the view the rest.
func (l *Layout) placeView(room draw.Rect, lang text.Lang) {
	at := draw.Pt(ui.Padding, 0)
	for layer := range l.LegendEntries {
		width := scene.SwatchWidth + 6 + theme.Small.Width(lang.Say(scene.Layer(layer).Title()))
		if at.X+width > room.W()-8 {
			at = draw.Pt(ui.Padding, at.Y+legendRow)
		}
		l.LegendEntries[layer] = draw.XYWH(at.X, at.Y, width, legendRow)
		at.X += width + 12
	}
	l.Legend, l.View = room, room
	l.Legend.Min.Y = room.Max.Y - at.Y - legendRow - 6
	l.View.Max.Y = l.Legend.Min.Y
	for layer, r := range l.LegendEntries {
		l.LegendEntries[layer] = draw.XYWH(room.Min.X+r.Min.X, l.Legend.Min.Y+3+r.Min.Y, r.W(), r.H())
	}
}

// Docked reports whether the lens has a place beside the view, and need not float over it.
func (l *Layout) Docked() bool { return l.Dock.W() > 0 }

// FloatingLens returns the lens's place in the bottom left corner of the view, or else in the right one.
func (l *Layout) FloatingLens(right bool) draw.Rect {
	height := math.Round(min(max(l.View.H()*0.45, l.leastLens), l.View.H()-20, l.View.W()*0.36, 400))
	width := math.Round(height * 1.08)
	if right {
		return draw.XYWH(l.View.Max.X-width-10, l.View.Max.Y-height-10, width, height)
	}
	return draw.XYWH(l.View.Min.X+10, l.View.Max.Y-height-10, width, height)
}

// Status returns the place of a standing notice, counted from the top of the view.
func (l *Layout) Status(index int, words string) draw.Rect {
	y := l.View.Min.Y + 10 + max(l.Hints.H()-6, 0) + 28*float64(index)
	return draw.XYWH(l.View.Min.X+10, y, min(theme.Small.Width(words)+20, l.View.W()-20), 24)
}

// Mode is what the user is doing, and so what the details are about.
type Mode uint8

// The modes.
const (
	Walking Mode = iota
	Checking
	Editing
	Routing
)

// Tab is what the lists show.
type Tab uint8

// The tabs.
const (
	CollidersTab Tab = iota
	FindingsTab
	SceneTab
	OptionsTab
	LogTab // only while a log is open
)

// SetMode switches the mode. Checking starts a check, unless one was asked for before.
func SetMode(mode Mode) Command {
	return func(m *Model) {
		s := &m.state
		m.enter(mode)
		if mode == Checking {
			ShowTab(FindingsTab)(m)
		}
		if mode == Checking && !s.Checks().Asked() {
			m.Session.Checker.Check()
		}
		if checks := s.Checks(); mode == Routing && !s.Timeline().InLog() && checks.Picked().Problem == nil { // so that the body is the table's hero
			m.Try(m.Session.Checker.PickHero(slices.Index(checks.Heroes, checks.Picked())))
		}
		if mode != Walking && s.Window.Details.Folded {
			FoldDetails(m)
		}
	}
}

// enter switches the mode, and the layout with it. A level that was all in view stays so.
func (m *Model) enter(mode Mode) {
	s := &m.state
	s.Mode, s.Tool.Mode = mode, edit.Selecting
	endWall(m)
	if tabs := s.Tabs(); !slices.Contains(tabs, s.Tab) || tabs[0] == LogTab {
		s.Tab = tabs[0]
	}
	whole := func() bool { return s.Map.Bounds.Intersect(s.Viewport.Visible()) == s.Map.Bounds }
	wasWhole := whole()
	if m.layOut(); wasWhole && !whole() {
		Fit(m)
	}
}

// ToggleEditing starts or stops editing.
func ToggleEditing(m *Model) {
	if m.state.Mode == Editing {
		SetMode(Walking)(m)
	} else {
		SetMode(Editing)(m)
	}
}

// Tabs returns the lists that there are in the mode, for what is open.
func (s *State) Tabs() []Tab {
	switch {
	case s.Mode == Checking:
		return []Tab{FindingsTab, CollidersTab, SceneTab}
	case s.Mode == Editing:
		return []Tab{CollidersTab, SceneTab}
	case s.Timeline().HasLog():
		return []Tab{LogTab, CollidersTab, SceneTab, OptionsTab}
	}
	return []Tab{CollidersTab, SceneTab, OptionsTab}
}

// ShowTab shows one of the lists, in the mode that has it.
func ShowTab(tab Tab) Command {
	return func(m *Model) {
		s := &m.state
		if tab == FindingsTab {
			m.enter(Checking)
		} else if !slices.Contains(s.Tabs(), tab) {
			m.enter(Walking)
		}
		s.Tab, *s.listsFolded() = tab, false
		m.layOut()
	}
}

// listsFolded returns the mode's own switch for the left sidebar. Only Check needs a list before one is asked for.
func (s *State) listsFolded() *bool {
	if s.Mode == Checking {
		return &s.Window.Lists.Folded
	}
	return &s.otherListsFolded
}

// FoldLists hides or shows the left sidebar.
func FoldLists(m *Model) {
	folded := m.state.listsFolded()
	*folded = !*folded
	m.layOut()
}

// FoldDetails hides or shows the right sidebar.
func FoldDetails(m *Model) {
	m.state.Window.Details.Folded = !m.state.Window.Details.Folded
	m.layOut()
}

// DragLists moves the edge of the left sidebar to x.
func DragLists(x float64) Command {
	return func(m *Model) {
		m.state.Window.Lists.Width = max(int(x), 1)
		m.layOut()
	}
}

// DragDetails moves the edge of the right sidebar to x.
func DragDetails(x float64) Command {
	return func(m *Model) {
		m.state.Window.Details.Width = max(int(m.state.Layout.Size.X-x), 1)
		m.layOut()
	}
}

// Resize lays the window out for a size.
func Resize(size draw.Point, scale float64) Command {
	return func(m *Model) {
		s := &m.state
		s.Layout.Size, s.Layout.Scale = size, scale
		s.Window.Width, s.Window.Height = int(size.X), int(size.Y)
		m.layOut()
	}
}

func (m *Model) layOut() {
	s := &m.state
	if s.ViewOnly {
		s.Layout = viewOnlyLayout(s.Layout.Size, s.Layout.Scale, s.Lang)
	} else {
		lists := session.Sidebar{Width: s.Window.Lists.Width, Folded: *s.listsFolded()}
		s.Layout = windowLayout(s.Layout.Size, s.Layout.Scale, s.Mode, lists, s.Window.Details, s.Lang)
	}
	m.placeViewport()
	if s.Viewport.Fitted() {
		Fit(m)
	}
}

func (m *Model) placeViewport() {
	s := &m.state
	var left, right draw.Rect
	if s.Layers[scene.Lens] && !s.Layout.Docked() {
		left, right = s.Layout.FloatingLens(false), s.Layout.FloatingLens(true)
	}
	s.Viewport.Place(s.Layout.View, left, right)
}
