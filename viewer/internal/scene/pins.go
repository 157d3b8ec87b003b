package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// pins marks the findings. Their numbers stand beside them, where there is room.
func (p *Painter) pins() {
	for _, pin := range p.Pins {
		at := p.camera.ToScreen(pin.At)
		p.list.Disc(at, 3, pin.Color)
		if p.list.Ring(at, 7, 1.5, pin.Color); pin.Chosen {
			p.list.Ring(at, 11, 1.5, theme.Fade(pin.Color, 0.6))
		}
		p.labels.taken = append(p.labels.taken, plan.Around(at, 6))
	}
	p.pinPlaces = p.pinPlaces[:0]
	for _, pin := range p.Pins {
		var places [2]draw.Rect
		if at := p.camera.ToScreen(pin.At); p.camera.View.Has(at) {
			number, ok := p.badgePlace(at, draw.Pt(1, -1), pin.Color)
			if places = [2]draw.Rect{number, plan.Around(at, 7)}; ok {
				pen.Tag(p.list, number.Center(), pin.Number, pin.Color)
			}
		}
		p.pinPlaces = append(p.pinPlaces, places)
	}
}

// PinAt returns the index of the pin that was last drawn at a point of the screen, or -1.
func (p *Painter) PinAt(at draw.Point) int {
	return slices.IndexFunc(p.pinPlaces, func(places [2]draw.Rect) bool { return places[0].Has(at) || places[1].Has(at) })
}
