package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// specks draws a crowd of colliders that are too small to make out as cells of the screen, so that
// the cost of painting is bounded by the size of the view.
type specks struct{ filled []bool }

const (
	speckSize  = 3    // pixels: the side of a cell
	speckCrowd = 3000 // with fewer colliders in view, each is drawn as it is
)

// draw paints the small ones among the visible shapes, and returns the rest.
func (s *specks) draw(l *draw.List, cam *camera.Camera, shapes []plan.Shape, visible []int) []int {
	if len(visible) < speckCrowd {
		return visible
	}
	columns, rows := int(cam.View.W()/speckSize)+2, int(cam.View.H()/speckSize)+1
	s.filled = slices.Grow(s.filled[:0], columns*rows)[:columns*rows]
	clear(s.filled)
	large := visible[:0]
	for _, i := range visible {
		shape := &shapes[i]
		if (max(shape.Half.X, shape.Half.Y)+shape.Radius)*cam.Zoom > speckSize*1.5 {
			large = append(large, i)
		} else if at := cam.ToScreen(shape.Center); cam.View.Has(at) {
			at = at.Sub(cam.View.Min)
			s.filled[int(at.Y/speckSize)*columns+int(at.X/speckSize)] = true
		}
	}
	// The last column is never filled, so no run goes on into the next row.
	for start := 0; start < len(s.filled); start++ {
		if length := slices.Index(s.filled[start:], false); length > 0 {
			x, y := float64(start%columns*speckSize), float64(start/columns*speckSize)
			l.Rect(draw.XYWH(cam.View.Min.X+x, cam.View.Min.Y+y, float64(length*speckSize), speckSize), 0, theme.Hover)
			start += length
		}
	}
	return large
}
