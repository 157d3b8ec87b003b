// Package scene turns the viewer's state into shapes: the level from above, the overlays of a tick,
// and the lens. It draws what the report says, and works no physics out again.
package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// State is all that a picture of the level shows. Points are in the level's units.
type State struct {
	Lang   text.Lang
	Map    *topdown.Map
	Layers Layers

	Body   Unit // the selected one
	Others []Unit
	Ghosts []Figure
	Tick   *Tick // nil before the first
	Tests  []Test
	Skills []Skill
	Off    []int // colliders that are switched off, in rising order

	HidesSpawn bool // the units did not begin at the level's spawn point

	Lit      int // a collider to light up, or -1
	Selected []int
	Blamed   []int           // colliders that the finding in question names, or that have just been switched on
	Drawn    []topdown.Shape // outlines that Unity draws and the game ignores
	Pins     []Pin
	Changes  []Change
	Editing  *edit.Picture

	Floor       *floor.Cells // that a check could reach
	FloorRadius fixmath.Num
	Overlay     *session.Overlay
	Places      []Place
	Route       []fixmath.Vec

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
	topdown.Shape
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
	camera  *topdown.Camera
	labels  labels
	visible []int
	specks  specks

	pinPlaces [][2]draw.Rect // each pin's number and mark
}

// View draws the level as cam sees it.
func (p *Painter) View(list *draw.List, cam *topdown.Camera, s *State) {
	p.begin(list, cam, s, s.Covered)
	if s.Overlay != nil {
		floorPainter{p}.overlay()
	} else {
		floorPainter{p}.floor()
		p.grid()
	}
	p.colliders()
	floorPainter{p}.routeLines()
	p.changes()
	if !s.HidesSpawn || s.Editing != nil {
		p.spawn()
	}
	unitPainter{p}.draw(s.Body.At, 1)
	combatPainter{p}.draw()
	if s.Tick != nil {
		p.overlays(false)
	}
	if s.Uncluttered {
		p.labels.taken = append(p.labels.taken, draw.Around(cam.ToScreen(s.Body.At), p.onScreen(s.Body.Radius)*1.5+8))
	}
	p.pins()
	p.changeLabel()
	if s.Editing != nil {
		editPainter{p}.draw()
	}
	floorPainter{p}.places()
	combatPainter{p}.label(false)
	unitPainter{p}.ghostNames()
	unitPainter{p}.names()
	floorPainter{p}.bandTimes()
	namePainter{p}.offNames()
	namePainter{p}.names()
}

func (p *Painter) begin(list *draw.List, cam *topdown.Camera, s *State, covered []draw.Rect) {
	p.State, p.list, p.camera = s, list, cam
	p.labels.reset(cam.View.Inset(3), covered)
	p.visible = s.Map.Near(p.visible[:0], cam.Visible())
	list.Clip(cam.View)
}

// at returns where a position appears.
func (p *Painter) at(v fixmath.Vec) draw.Point { return p.camera.ToScreen(topdown.Point(v)) }

// heading returns the unit vector on the screen for a direction.
func heading(v fixmath.Vec) draw.Point { return topdown.Flip(topdown.Point(v)).Unit() }

// Layer is a part of the picture that can be turned off.
type Layer uint8

// The layers. Those before Trail are the overlays of a tick, which the legend lists.
const (
	Input Layer = iota
	Predicted
	Points
	Normals
	Adjusts
	Sum
	Direction
	Cone
	Trail
	Names
	Grid
	Lens
	LayerCount
)

var layerTable = [LayerCount]struct {
	flag         string
	title, about text.Phrase
}{
	{"input", "input", "The direction in which the player wants to go."},
	{"predicted", "predicted", "Where the step would end with nothing in the way. The game looks for walls only here."},
	{"points", "contact{#point}", "The point of a collider that is nearest to the body."},
	{"normals", "normal", "The direction in which a collider pushes. A red ring means that it does not push at all."},
	{"adjusts", "borderAdjust", "How far one collider pushes the body out of itself."},
	{"sum", "sum", "All the pushes added up. This is what moves the body."},
	{"direction", "corrected", "The input, less its part into the wall. The game shows it as the facing."},
	{"cone", "centre normal, cone", "Among two or more colliders, the directions that count as pushing into the corner. Such a step is cancelled."},
	{"trail", "trail", "The path that the body took."},
	{"names", "names", "The colliders' names."},
	{"grid", "grid", "Lines a round distance apart."},
	{"lens", "lens", "The tick, magnified. The wheel zooms it."},
}

// Title returns the layer's name in the interface.
func (l Layer) Title() text.Phrase { return layerTable[l].title }

// About returns a sentence on what the layer shows.
func (l Layer) About() text.Phrase { return layerTable[l].about }

// Layers says which layers are on.
type Layers [LayerCount]bool

// ParseLayers reads names with commas between. Plain names give just those layers; if the first has
// a minus, the list starts from all of them, as an empty one does.
func ParseLayers(list string) (layers Layers, err error) {
	flags := make([]string, LayerCount)
	for l := range layers {
		flags[l] = layerTable[l].flag
	}
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' })
	if len(names) == 0 || names[0][0] == '-' {
		names = append([]string{"all"}, names...)
	}
	for _, name := range names {
		name, off := strings.CutPrefix(name, "-")
		switch l := slices.Index(flags, name); {
		case l >= 0:
			layers[l] = !off
		case name == "all" || name == "none":
			for l := range layers {
				layers[l] = (name == "all") != off
			}
		default:
			return layers, fmt.Errorf("unknown layer %.40q: use all, none, %s", name, strings.Join(flags, ", "))
		}
	}
	return layers, nil
}

// SwatchWidth is the width of a [Swatch].
const SwatchWidth = 20

// Swatch draws an overlay in small, about a point, for the legend.
func Swatch(l *draw.List, layer Layer, at draw.Point, strength float64) {
	from, to := at.Sub(draw.Pt(SwatchWidth/2, 0)), at.Add(draw.Pt(SwatchWidth/2, 0))
	ink := func(c draw.Color) draw.Color { return theme.Fade(c, strength) }
	switch layer {
	case Input:
		l.OpenArrow(from, to, 2, ink(theme.Input))
	case Predicted:
		l.DashedRing(at, 7, 1.5, ink(theme.Predicted))
	case Points:
		l.Diamond(at, 5, ink(theme.Normal))
	case Normals:
		l.Arrow(from, to, 1.5, ink(theme.Normal))
	case Adjusts:
		l.Arrow(from, to, 3, ink(theme.Adjust))
	case Sum:
		l.DashedArrow(from, to, 1.5, ink(theme.Sum))
	case Direction:
		doubleArrow(l, from, to, 2, ink(theme.Direction))
	case Cone:
		l.Wedge(from, SwatchWidth-2, 0, 0.45, theme.Fade(ink(theme.Slide), 0.3), ink(theme.Slide))
	}
}

// doubleArrow has two heads, one behind the other, which sets the corrected direction apart.
func doubleArrow(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	l.Arrow(from, to, width, c)
	if back := 3 + 1.6*width; to.Sub(from).Len() > 2*back {
		l.Arrow(from, to.Add(from.Sub(to).Unit().Mul(back)), width, c)
	}
}
