package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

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
		pen.OpenArrow(l, from, to, 2, ink(theme.Input))
	case Predicted:
		pen.DashedRing(l, at, 7, 1.5, ink(theme.Predicted))
	case Points:
		pen.Diamond(l, at, 5, ink(theme.Normal))
	case Normals:
		pen.Arrow(l, from, to, 1.5, ink(theme.Normal))
	case Adjusts:
		pen.Arrow(l, from, to, 3, ink(theme.Adjust))
	case Sum:
		pen.DashedArrow(l, from, to, 1.5, ink(theme.Sum))
	case Direction:
		doubleArrow(l, from, to, 2, ink(theme.Direction))
	case Cone:
		pen.Wedge(l, from, SwatchWidth-2, 0, 0.45, theme.Fade(ink(theme.Slide), 0.3), ink(theme.Slide))
	}
}

// doubleArrow has two heads, one behind the other, which sets the corrected direction apart.
func doubleArrow(l *draw.List, from, to draw.Point, width float64, c draw.Color) {
	pen.Arrow(l, from, to, width, c)
	if back := 3 + 1.6*width; to.Sub(from).Len() > 2*back {
		pen.Arrow(l, from, to.Add(from.Sub(to).Unit().Mul(back)), width, c)
	}
}
