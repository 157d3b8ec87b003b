package scene

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// specks draws a crowd of colliders that are too small to make out as cells of the screen, shaded by
// how much of each they cover, so that the cost of painting is bounded by the size of the view.
type specks struct{ cover []float32 }

const (
	speckSize   = 5    // pixels: the side of a cell
	speckCrowd  = 3000 // with fewer colliders in view, each is drawn as it is
	speckShades = 4
)

// draw paints the small ones among the visible shapes, and returns the rest.
func (s *specks) draw(l *draw.List, cam *topdown.Camera, shapes []topdown.Shape, visible []int) []int {
	if len(visible) < speckCrowd {
		return visible
	}
	// The last column stays empty, so that no run goes on into the next row.
	columns, rows := int(cam.View.W()/speckSize)+2, int(cam.View.H()/speckSize)+1
	s.cover = slices.Grow(s.cover[:0], columns*rows)[:columns*rows]
	clear(s.cover)
	large, cellsToUnit := visible[:0], cam.Zoom/speckSize
	for _, i := range visible {
		shape := &shapes[i]
		if (max(shape.Half.X, shape.Half.Y)+shape.Radius)*cellsToUnit > 1 {
			large = append(large, i)
		} else if at := cam.ToScreen(shape.Center); cam.View.Has(at) {
			at = at.Sub(cam.View.Min)
			area := 4*shape.Half.X*shape.Half.Y + math.Pi*shape.Radius*shape.Radius
			s.cover[int(at.Y/speckSize)*columns+int(at.X/speckSize)] += float32(area * cellsToUnit * cellsToUnit)
		}
	}
	shade := func(cell int) float64 {
		return math.Ceil(math.Sqrt(min(float64(s.cover[cell]), 1))*speckShades) / speckShades
	}
	for start, end := 0, 1; end < len(s.cover); end++ {
		if shade(end) == shade(start) {
			continue
		}
		if x, y := float64(start%columns*speckSize), float64(start/columns*speckSize); shade(start) > 0 {
			l.Rect(draw.XYWH(cam.View.Min.X+x, cam.View.Min.Y+y, float64((end-start)*speckSize), speckSize), 0, theme.Fade(theme.Edge, shade(start)*shade(start)))
		}
		start = end
	}
	return large
}
