// Package edit is the edit mode's pointer: what is selected, its handles, and the edit that a drag
// or a key stands for. It changes nothing itself; the document does.
package edit

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Tool holds the selection and the gesture in progress.
type Tool struct {
	Selected []int // in rising order
	Snap     Snap

	drag    *drag
	hovered int // the index of the collider under the pointer, plus 1

	partner, partnerOf int // the nearest neighbour of a collider (plus 1) when it was last grabbed
}

// Snap says what a drag rounds to.
type Snap struct {
	ToGrid, ToAngles bool
	Grid, Angle      float64 // units and degrees
}

// Without snapping, a drag still lands on numbers that read well in the file.
func (s Snap) grid() float64 {
	if s.ToGrid {
		return s.Grid
	}
	return 0.01
}

func (s Snap) angle() float64 {
	if s.ToAngles {
		return s.Angle
	}
	return 0.5
}

// drag is a gesture, with the level as it was when the gesture began.
type drag struct {
	handle   Handle
	base     *plan.Map
	selected []int
	grabbed  int // the collider under the pointer, whose centre snaps
	from, to draw.Point
}

// Slack is how far from a thing, in pixels, the pointer still hits it.
const Slack = 4

// Press begins a gesture at a point of the screen. With extend it adds to the selection, or takes
// from it.
func (t *Tool) Press(m *plan.Map, cam *camera.Camera, at draw.Point, extend bool) {
	p := cam.ToLevel(at)
	d := &drag{base: m, from: p, to: p, grabbed: m.Pick(p, Slack/cam.Zoom)}
	handle, onHandle := t.handleAt(m, cam, at)
	place, selected := slices.BinarySearch(t.Selected, d.grabbed)
	switch {
	case onHandle:
		d.handle = handle
	case d.grabbed < 0:
		if d.handle.Kind = marquee; !extend {
			t.Selected = nil
		}
	case extend && selected:
		t.Selected = slices.Delete(t.Selected, place, place+1)
		return
	case extend:
		t.Selected = slices.Insert(t.Selected, place, d.grabbed)
	case !selected:
		t.Selected = []int{d.grabbed}
	}
	d.selected, t.drag = slices.Clone(t.Selected), d
	if t.partnerOf = 0; len(t.Selected) == 1 {
		t.partner, t.partnerOf = neighbour(m, t.Selected[0], m.Level.Player.Radius), t.Selected[0]+1
	}
}

// Dragging reports whether a gesture is in progress.
func (t *Tool) Dragging() bool { return t.drag != nil }

// Drag continues the gesture to a point of the level, and returns the edit that the whole of it
// stands for, if any. With free nothing snaps.
func (t *Tool) Drag(to draw.Point, free bool) (document.Edit, bool) {
	d, snap := t.drag, t.Snap
	if d.to = to; free {
		snap = Snap{}
	}
	switch d.handle.Kind {
	case marquee:
		t.Selected = slices.Clone(d.selected)
		for _, i := range d.base.Near(nil, d.area()) {
			if bounds := d.base.Shapes[i].Bounds(); bounds.Intersect(d.area()) == bounds {
				t.Selected = append(t.Selected, i)
			}
		}
		slices.Sort(t.Selected)
		t.Selected = slices.Compact(t.Selected)
		return document.Edit{}, false
	case Spawn:
		return d.moveSpawn(snap), true
	case Turn:
		return d.turn(snap), true
	case Resize:
		return d.resize(snap), true
	case Scale:
		return d.scale(snap), true
	}
	return move(d.base.Level, d.selected, d.offset(d.base.Shapes[d.grabbed].Center, snap)), true
}

// Nudge moves the selection on by some grid steps, in a gesture that lasts until Release. It does
// nothing during a drag.
func (t *Tool) Nudge(m *plan.Map, steps draw.Point) (document.Edit, bool) {
	if t.drag == nil {
		t.drag = &drag{handle: Handle{Kind: nudge}, base: m, selected: t.Selected}
	}
	if !t.Nudging() {
		return document.Edit{}, false
	}
	t.drag.to = t.drag.to.Add(steps.Mul(t.Snap.grid()))
	return move(t.drag.base.Level, t.drag.selected, t.drag.to), true
}

// Nudging reports whether the gesture in progress is made with keys.
func (t *Tool) Nudging() bool { return t.drag != nil && t.drag.handle.Kind == nudge }

// Release ends the gesture.
func (t *Tool) Release() { t.drag = nil }

// Hover notes the collider under the pointer, or -1, for the ruler.
func (t *Tool) Hover(index int) { t.hovered = index + 1 }

func (d *drag) area() draw.Rect { return plan.Union(plan.Around(d.from, 0), plan.Around(d.to, 0)) }

// offset returns the move that snaps a dragged point. An axis along which the pointer has hardly
// moved keeps its value, even off the grid.
func (d *drag) offset(p draw.Point, snap Snap) draw.Point {
	along := func(start, by float64) float64 {
		if math.Abs(by) < snap.grid()/2 {
			return 0
		}
		return plan.Snap(start+by, snap.grid()) - start
	}
	by := d.to.Sub(d.from)
	return draw.Pt(along(p.X, by.X), along(p.Y, by.Y))
}
