package panels

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// details is the right side: what the mode is about, over the lens.
type details struct {
	canvas *canvas
	check  checkPage
	edit   editPage
}

const headingHeight = 38

func (d *details) declare(p *pass) {
	area := p.Layout.Details
	if area.W() == 0 {
		return
	}
	p.ui.Cover(area)
	p.list.Rect(area, 0, theme.Panel)
	page := area
	if lens := p.Lens(); lens.W() > 0 {
		page.Max.Y = p.Layout.Dock.Min.Y
		d.canvas.declareLens(p, lens)
	}
	switch p.Mode {
	case desk.Walking:
		inspector{}.declare(p, page)
	case desk.Checking:
		d.check.declare(p, page)
	case desk.Editing:
		d.edit.declare(p, page)
	}
	p.list.Rect(draw.XYWH(area.Min.X, area.Min.Y, 1, area.H()), 0, theme.Border)
	if x, dragged := p.ui.Splitter("edge.details", draw.XYWH(area.Min.X-3, area.Min.Y, 6, area.H())); dragged {
		p.do(desk.DragDetails(x))
	}
}
