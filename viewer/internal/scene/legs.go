package scene

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// LegEnds returns where each leg of the swept solver's path ends. A tick that touched nothing, or
// went nowhere, has none worth telling.
func (t *Tick) LegEnds() []fixmath.Vec {
	if t.Before.Solver != physics.Swept || len(t.Via) == 0 && (len(t.Contacts) == 0 || t.Position == t.Start) {
		return nil
	}
	return slices.Compact(append(slices.Clone(t.Via), t.Position))
}

// LegName returns what to call a leg. The lift out of a collider comes first, and is not counted.
func (t *Tick) LegName(lang text.Lang, index int) string {
	if !t.Freed {
		index++
	} else if index == 0 {
		return lang.Say("freed")
	}
	return lang.Say("leg {1}", index)
}

// legs draws the swept solver's path through the tick.
func (o *overlay) legs() {
	if !o.Layers[Direction] {
		return
	}
	from := o.at(o.Tick.Start)
	for i, end := range o.Tick.LegEnds() {
		to, arrow := o.at(end), (*draw.List).Arrow
		if o.Tick.Freed && i == 0 {
			arrow = (*draw.List).DashedArrow
		}
		arrow(o.list, from, to, min(max(o.radius/30, 1), 2), o.ink(theme.Direction))
		if o.labels.keepClear(from, to); i < 3 {
			o.caption(from.Lerp(to, 0.5), to.Sub(from).Perp(), o.Tick.LegName(o.Lang, i), theme.Direction)
		}
		from = to
	}
}
