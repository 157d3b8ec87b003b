package edit

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Kind is what dragging a handle does.
type Kind uint8

// The kinds of handle.
const (
	shift Kind = iota
	marquee
	nudge
	wall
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
}

// Picture returns what to draw for a body.
func (t *Tool) Picture(m *plan.Map, cam *camera.Camera, selected []int, body physics.Body) *Picture {
	picture := &Picture{Handles: handlesOf(m, cam, selected), Rulers: t.Rulers(m, selected, body)}
	if t.Mode != Selecting { // a press would not take hold of them
		picture.Handles = handlesOf(m, cam, nil)
	}
	if t.drag != nil && t.drag.handle.Kind == marquee {
		picture.Marquee = t.drag.area()
	}
	return picture
}

func handlesOf(m *plan.Map, cam *camera.Camera, selected []int) []Handle {
	handles := []Handle{{Kind: Spawn, At: cam.ToScreen(plan.Point(m.Level.Player.Position))}}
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
		handles = append(handles, Handle{Kind: Turn, Stem: stem, At: stem.Add(camera.Flip(s.Right.Perp()).Mul(26))})
	}
	return handles
}

func handleAt(m *plan.Map, cam *camera.Camera, selected []int, at draw.Point) (nearest Handle, found bool) {
	distance := 2.0 * Slack
	for _, h := range handlesOf(m, cam, selected) {
		if d := h.At.Sub(at).Len(); d <= distance {
			nearest, distance, found = h, d, true
		}
	}
	return nearest, found
}

// handleFrame returns the shape that carries the handles: the one collider, or a box around them all.
func handleFrame(m *plan.Map, selected []int) plan.Shape {
	s := m.Shapes[selected[0]]
	if len(selected) == 1 {
		return s
	}
	bounds := s.Bounds()
	for _, i := range selected {
		bounds = plan.Union(bounds, m.Shapes[i].Bounds())
	}
	return plan.Shape{Center: bounds.Center(), Right: draw.Pt(1, 0), Half: draw.Pt(bounds.W()/2, bounds.H()/2)}
}
