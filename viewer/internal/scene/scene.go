// Package scene turns the viewer's state into shapes: the level from above, the overlays of a tick,
// and the lens. It draws what the report says, and works no physics out again.
package scene

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// State is all that a picture of the level shows. Points are in the level's units.
type State struct {
	Lang   text.Lang
	Map    *plan.Map
	Layers Layers

	Body   Figure // the selected unit
	Ghosts []Figure
	Tick   *Tick  // nil before the first
	Match  *Match // nil in a walk

	Lit      int // a collider to light up, or -1
	Selected []int
	Blamed   []int        // colliders that the finding in question names, or that have just been switched on
	Drawn    []plan.Shape // outlines that Unity draws and the game ignores
	Floor    *check.Floor
	Pins     []Pin
	Changes  []Change
	Editing  *edit.Picture

	// Uncluttered leaves the tick's labels to the lens, and keeps all others away from the body.
	Uncluttered bool
	// Covered is the parts of the view that something floats over, for labels to avoid.
	Covered []draw.Rect
}

// Figure is a body and the path that it took.
type Figure struct {
	At, Facing draw.Point
	Radius     float64
	Name       string
	Trail      []Stride
}

// Stride is one tick of a trail.
type Stride struct {
	From, To draw.Point
	Strength float64 // from 0 to 1
}

// Tick is the tick whose overlays are shown.
type Tick struct {
	physics.Report
	Before physics.Body
	Stale  bool // it is the last contact, kept on show after the keys were let go
	// Touched has what each of the first MaxContacts contacts is with.
	Touched []Touched
}

// Touched is the other side of a contact.
type Touched struct {
	plan.Shape
	Collider int    // in the level on show, or -1
	Unit     string // if it is one
}

// Pin marks a finding.
type Pin struct {
	At     draw.Point
	Number string
	Color  draw.Color
	Chosen bool
}

// Painter draws scenes. It keeps storage from one frame to the next.
type Painter struct {
	*State
	list    *draw.List
	camera  *camera.Camera
	labels  labels
	visible []int
	specks  specks

	pinPlaces [][2]draw.Rect // each pin's number and mark
}

// View draws the level as cam sees it.
func (p *Painter) View(list *draw.List, cam *camera.Camera, s *State) {
	p.begin(list, cam, s, s.Covered)
	p.grid()
	p.floor()
	p.colliders()
	p.changes()
	if s.Match == nil || s.Editing != nil {
		p.spawn()
	}
	p.figures(s.Body.At, 1)
	matchPainter{p}.deeds()
	if s.Tick != nil {
		p.overlays(false)
	}
	if s.Uncluttered {
		p.labels.taken = append(p.labels.taken, plan.Around(cam.ToScreen(s.Body.At), p.onScreen(s.Body.Radius)*1.5+8))
	}
	p.pins()
	if s.Editing != nil {
		p.editing()
	}
	matchPainter{p}.deedLabels(false)
	p.ghostNames()
	matchPainter{p}.unitNames()
	matchPainter{p}.offNames()
	p.names()
}

func (p *Painter) begin(list *draw.List, cam *camera.Camera, s *State, covered []draw.Rect) {
	p.State, p.list, p.camera = s, list, cam
	p.labels.reset(cam.View.Inset(3), covered)
	p.visible = s.Map.Near(p.visible[:0], cam.Visible())
	list.Clip(cam.View)
}

// at returns where a position appears.
func (p *Painter) at(v fixmath.Vec) draw.Point { return p.camera.ToScreen(plan.Point(v)) }

// heading returns the unit vector on the screen for a direction.
func heading(v fixmath.Vec) draw.Point { return camera.Flip(plan.Point(v)).Unit() }
