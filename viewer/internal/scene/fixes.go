package scene

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Change is one step of a fix that is not made yet.
type Change struct {
	Added, Removed []plan.Shape
	At             draw.Point
	Label          string
}

// changes previews a fix: what goes is dashed, and what comes is filled.
func (p *Painter) changes() {
	for _, change := range p.Changes {
		for _, s := range change.Removed {
			p.dashedOutline(s, theme.Bad)
		}
		for _, s := range change.Added {
			p.fill(s, theme.Fade(theme.Accent, 0.45))
			p.outline(s, 1.75, theme.Accent)
		}
		at := p.camera.ToScreen(change.At)
		if len(change.Added) > 0 && change.Added[0].Bounds().W()*p.camera.Zoom < 16 { // too small to be noticed
			p.list.Ring(at, 9, 1.25, theme.Accent)
		}
		p.labels.taken = append(p.labels.taken, plan.Around(at, 10))
	}
	for _, change := range p.Changes {
		if at := p.camera.ToScreen(change.At); p.camera.View.Has(at) {
			p.label(at, draw.Pt(1, -1), change.Label, theme.Accent)
		}
	}
}
