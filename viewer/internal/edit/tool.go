// Package edit is the edit mode's pointer: the selection's handles, and the selection or the edit
// that a press, a drag or a key stands for. It changes neither itself; the session does.
package edit

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Tool holds the gesture in progress. Selections are indices of colliders, in rising order.
type Tool struct {
	Options

	drag    *drag
	hovered int // the index of the collider under the pointer, plus 1

	// partnerOf is the index of the collider that was last grabbed alone, plus 1, and partner is the
	// index of its nearest neighbour at that time.
	partner, partnerOf int
}

// Options are what the user has set.
type Options struct {
	Mode      Mode
	Snap      Snap
	Thickness float64 // of a new wall
}

// NewTool returns a tool that snaps to tenths of a unit and to five degrees.
func NewTool() Tool {
	return Tool{Options: Options{Snap: Snap{ToGrid: true, ToAngles: true, Grid: 0.1, Angle: 5}, Thickness: 1}}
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

// Press begins a gesture at a point of the screen, and returns the new selection. With extend it adds
// to the selection, or takes from it.
func (t *Tool) Press(m *plan.Map, cam *camera.Camera, selected []int, at draw.Point, extend bool) []int {
	p := cam.ToLevel(at)
	d := &drag{base: m, selected: slices.Clone(selected), from: p, to: p, grabbed: m.Pick(p, Slack/cam.Zoom)}
	handle, onHandle := handleAt(m, cam, selected, at)
	place, isSelected := slices.BinarySearch(selected, d.grabbed)
	switch {
	case t.Mode == DrawingWalls:
		d.handle.Kind, d.selected = wall, nil
	case t.Mode == DrawingPillars:
		d.handle.Kind, d.selected = pillar, nil
	case onHandle:
		d.handle = handle
	case d.grabbed < 0:
		d.handle.Kind = marquee
		if !extend {
			d.selected = nil
		}
	case extend && isSelected:
		return slices.Delete(d.selected, place, place+1)
	case extend:
		d.selected = slices.Insert(d.selected, place, d.grabbed)
	case !isSelected:
		d.selected = []int{d.grabbed}
	}
	t.drag, t.partnerOf = d, 0
	if len(d.selected) == 1 {
		t.partner, t.partnerOf = neighbour(m, d.selected[0], m.Level.Player.Radius), d.selected[0]+1
	}
	return d.selected
}

// Dragging reports whether a gesture is in progress.
func (t *Tool) Dragging() bool { return t.drag != nil }

// Drag continues the gesture to a point of the level, and returns the edit that the whole of it
// stands for, if any. With free nothing snaps.
func (t *Tool) Drag(to draw.Point, free bool) (document.Edit, bool) {
	d, snap := t.drag, t.Snap
	d.to = to
	if free {
		snap = Snap{}
	}
	switch d.handle.Kind {
	case marquee:
		return document.Edit{}, false
	case wall, pillar:
		return d.draw(snap, t.Thickness), true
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

// Enclosed returns the selection that a drag over empty floor stands for.
func (t *Tool) Enclosed() []int {
	d := t.drag
	selected := slices.Clone(d.selected)
	for _, i := range d.base.Near(nil, d.area()) {
		if bounds := d.base.Shapes[i].Bounds(); bounds.Intersect(d.area()) == bounds {
			selected = append(selected, i)
		}
	}
	slices.Sort(selected)
	return slices.Compact(selected)
}

// Nudge moves the selection on by some grid steps, in a gesture that lasts until Release. It does
// nothing during a drag.
func (t *Tool) Nudge(m *plan.Map, selected []int, steps draw.Point) (document.Edit, bool) {
	if t.drag == nil {
		t.drag = &drag{handle: Handle{Kind: nudge}, base: m, selected: selected}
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
