// Package edit is the edit mode's pointer: the selection's handles, and the selection or the edit
// that a press, a drag or a key stands for. It changes neither itself; the session does.
package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Tool holds the gesture in progress. Selections are indices of colliders, in rising order.
type Tool struct {
	Options

	drag    *drag
	points  []draw.Point // of the wall that is being drawn, from where it has been made up to
	hovered int          // the index of the collider under the pointer, plus 1

	// partnerOf is the index of the collider that was last grabbed alone, plus 1, and partner is the
	// index of its nearest neighbour at that time.
	partner, partnerOf int
}

// Options are what the user has set.
type Options struct {
	Mode      Mode
	Snap      Snap
	Thickness float64 // of a new wall
	Mirror    document.Mirror
	Symmetric bool // an edit is made to its twin in the mirror too
}

// Twinned returns an edit of a level, with the same for the twins if symmetry is on.
func (o Options) Twinned(level *levels.Level, e document.Edit) document.Edit {
	if !o.Symmetric {
		return e
	}
	return o.Mirror.Twinned(level, e)
}

// image returns the twin of a point, or the point itself without symmetry.
func (o Options) image(p draw.Point) draw.Point {
	if !o.Symmetric {
		return p
	}
	return topdown.Point(o.Mirror.Point(topdown.Vec(p)))
}

// NewTool returns a tool that snaps to tenths of a unit and to five degrees.
func NewTool() Tool {
	return Tool{Options: Options{Snap: Snap{ToGrid: true, ToAngles: true, Grid: 0.1, Angle: 5}, Thickness: 1, Mirror: document.Mirror{How: document.InX | document.InZ}}}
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
	base     *topdown.Map
	selected []int
	grabbed  int // the collider under the pointer, whose centre snaps
	from, to draw.Point
}

// Slack is how far from a thing, in pixels, the pointer still hits it.
const Slack = 4

// Press begins a gesture at a point of the screen, and returns the new selection. With extend it adds
// to the selection, or takes from it.
func (t *Tool) Press(m *topdown.Map, cam *topdown.Camera, selected []int, at draw.Point, extend bool) []int {
	p := cam.ToLevel(at)
	d := &drag{base: m, selected: slices.Clone(selected), from: p, to: p, grabbed: m.Pick(p, Slack/cam.Zoom)}
	handle, onHandle := handleAt(m, cam, selected, at)
	place, isSelected := slices.BinarySearch(selected, d.grabbed)
	switch {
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
	if d.handle.Kind == marquee {
		return document.Edit{}, false
	}
	return t.Twinned(d.base.Level, d.edit(snap)), true
}

func (d *drag) edit(snap Snap) document.Edit {
	switch d.handle.Kind {
	case pillar:
		return d.drawPillar(snap)
	case Spawn:
		return d.moveSpawn(snap)
	case Turn:
		return d.turn(snap)
	case Resize:
		return d.resize(snap)
	case Scale:
		return d.scale(snap)
	}
	return move(d.base.Level, d.selected, d.offset(d.base.Shapes[d.grabbed].Center, snap))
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
func (t *Tool) Nudge(m *topdown.Map, selected []int, steps draw.Point) (document.Edit, bool) {
	if t.drag == nil {
		t.drag = &drag{handle: Handle{Kind: nudge}, base: m, selected: selected}
	}
	if !t.Nudging() {
		return document.Edit{}, false
	}
	t.drag.to = t.drag.to.Add(steps.Mul(t.Snap.grid()))
	return t.Twinned(t.drag.base.Level, move(t.drag.base.Level, t.drag.selected, t.drag.to)), true
}

// Nudging reports whether the gesture in progress is made with keys.
func (t *Tool) Nudging() bool { return t.drag != nil && t.drag.handle.Kind == nudge }

// Release ends the gesture.
func (t *Tool) Release() { t.drag = nil }

// Hover notes the collider under the pointer, or -1, for the ruler.
func (t *Tool) Hover(index int) { t.hovered = index + 1 }

func (d *drag) area() draw.Rect { return draw.Around(d.from, 0).Union(draw.Around(d.to, 0)) }

// offset returns the move that snaps a dragged point. An axis along which the pointer has hardly
// moved keeps its value, even off the grid.
func (d *drag) offset(p draw.Point, snap Snap) draw.Point {
	along := func(start, by float64) float64 {
		if math.Abs(by) < snap.grid()/2 {
			return 0
		}
		return topdown.Snap(start+by, snap.grid()) - start
	}
	by := d.to.Sub(d.from)
	return draw.Pt(along(p.X, by.X), along(p.Y, by.Y))
}

// Mode is what a drag with the left button does.
type Mode uint8

// The modes.
const (
	Selecting Mode = iota
	DrawingWalls
	DrawingArcs
	DrawingPillars
)

// DrawsWalls reports whether clicks go to [Tool.Place], and not to [Tool.Press].
func (m Mode) DrawsWalls() bool { return m == DrawingWalls || m == DrawingArcs }

// drawPillar returns the edit that adds a pillar from where the drag began out to where it is. A drag that
// goes nowhere gives one of a handy size.
func (d *drag) drawPillar(snap Snap) document.Edit {
	var c levels.Collider
	c.Shape, c.Radius = physics.Cylinder, topdown.Num(cmp.Or(topdown.Snap(d.to.Sub(d.from).Len(), snap.grid()), 0.5))
	c.Center.Y = d.base.Level.Player.Position.Y
	place(&c, snap.point(d.from))
	return document.Edit{Add: []levels.Collider{c}}
}

// Drawing reports whether the gesture in progress adds a collider.
func (t *Tool) Drawing() bool {
	return t.drag != nil && t.drag.handle.Kind == pillar
}

// Kind is what dragging a handle does.
type Kind uint8

// The kinds of handle.
const (
	shift Kind = iota
	marquee
	nudge
	pillar
	Resize // one collider, by a side or a corner
	Scale  // several colliders, about their middle
	Turn
	Spawn
)

// Handle is a grip on the screen.
type Handle struct {
	Kind     Kind
	At, Stem draw.Point // a Turn handle stands on a line from Stem
	side     draw.Point // -1, 0 or 1 along each of the collider's axes
}

// Picture is what the edit mode shows.
type Picture struct {
	Handles []Handle
	Marquee draw.Rect // in the level's units
	Rulers  []Ruler
	Sketch  Sketch
	Mirror  *document.Mirror // while symmetry is on
}

// Picture returns what to draw for a body.
func (t *Tool) Picture(m *topdown.Map, cam *topdown.Camera, selected []int, body physics.Body) *Picture {
	picture := &Picture{Handles: handlesOf(m, cam, selected), Rulers: t.Rulers(m, selected, body)}
	if t.Mode != Selecting { // a press would not take hold of them
		picture.Handles = handlesOf(m, cam, nil)
	}
	if t.Symmetric {
		picture.Mirror = &t.Mirror
	}
	if t.drag != nil && t.drag.handle.Kind == marquee {
		picture.Marquee = t.drag.area()
	}
	return picture
}

func handlesOf(m *topdown.Map, cam *topdown.Camera, selected []int) []Handle {
	handles := []Handle{{Kind: Spawn, At: cam.ToScreen(topdown.Point(m.Level.Player.Position))}}
	if len(selected) == 0 {
		return handles
	}
	s, kind := handleFrame(m, selected), Resize
	if len(selected) > 1 {
		kind = Scale
	}
	// Handles stand off a thin shape, to leave its middle free for moving it.
	const least = 12 // pixels
	half := draw.Pt(max(s.Half.X+s.Radius, least/cam.Zoom), max(s.Half.Y+s.Radius, least/cam.Zoom))
	for _, side := range [...]draw.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		if corner := side.X*side.Y != 0; corner && s.Round() || !corner && kind == Scale {
			continue
		}
		handles = append(handles, Handle{Kind: kind, At: cam.ToScreen(s.At(draw.Pt(side.X*half.X, side.Y*half.Y))), side: side})
	}
	if !s.Round() {
		stem := cam.ToScreen(s.At(draw.Pt(0, half.Y)))
		handles = append(handles, Handle{Kind: Turn, Stem: stem, At: stem.Add(topdown.Flip(s.Right.Perp()).Mul(26))})
	}
	return handles
}

func handleAt(m *topdown.Map, cam *topdown.Camera, selected []int, at draw.Point) (nearest Handle, found bool) {
	distance := 2.0 * Slack
	for _, h := range handlesOf(m, cam, selected) {
		if d := h.At.Sub(at).Len(); d <= distance {
			nearest, distance, found = h, d, true
		}
	}
	return nearest, found
}

// handleFrame returns the shape that carries the handles: the one collider, or a box around them all.
func handleFrame(m *topdown.Map, selected []int) topdown.Shape {
	s := m.Shapes[selected[0]]
	if len(selected) == 1 {
		return s
	}
	bounds := s.Bounds()
	for _, i := range selected {
		bounds = bounds.Union(m.Shapes[i].Bounds())
	}
	return topdown.Shape{Center: bounds.Center(), Right: draw.Pt(1, 0), Half: draw.Pt(bounds.W()/2, bounds.H()/2)}
}
