package viewer

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// layout is where the parts of the window lie.
type layout struct {
	size      draw.Point
	scale     float64
	leastLens float64 // its height, if there is room

	top, side, timeline, legend, view draw.Rect
	entries                           [scene.Trail]draw.Rect // of the legend
}

const (
	toolbarHeight  = 42
	captionHeight  = 70
	timelineHeight = 86
	legendRow      = 24
	hintHeight     = 30
)

func (a *app) resize(size draw.Point, scale float64) {
	l := layout{size: size, scale: scale, leastLens: 230}
	rest := draw.Rect{Max: draw.Pt(max(size.X, leastView.X), max(size.Y, leastView.Y))}
	if a.config.ViewOnly {
		l.top, l.leastLens = draw.XYWH(0, 0, rest.W(), captionHeight), 300 // the lens stands in for the numbers too
	} else {
		rest.Max = draw.Pt(max(size.X, leastWindow.X), max(size.Y, leastWindow.Y))
		width := math.Round(min(max(rest.W()*0.28, 300), 380))
		l.top = draw.XYWH(0, 0, rest.W(), toolbarHeight)
		l.timeline = draw.XYWH(0, rest.Max.Y-timelineHeight, rest.W(), timelineHeight)
		l.side = draw.Rect{Min: draw.Pt(rest.Max.X-width, toolbarHeight), Max: draw.Pt(rest.Max.X, l.timeline.Min.Y)}
		rest.Max = draw.Pt(l.side.Min.X, l.timeline.Min.Y)
	}
	rest.Min.Y = l.top.Max.Y

	at := draw.Pt(ui.Padding, 0)
	for layer := range l.entries {
		width := scene.SwatchWidth + 6 + theme.Small.Width(a.say(scene.Layer(layer).Title()))
		if at.X+width > rest.W()-8 {
			at = draw.Pt(ui.Padding, at.Y+legendRow)
		}
		l.entries[layer] = draw.XYWH(at.X, at.Y, width, legendRow)
		at.X += width + 12
	}
	l.legend = rest
	l.legend.Min.Y = rest.Max.Y - at.Y - legendRow - 6
	for layer, r := range l.entries {
		l.entries[layer] = draw.XYWH(r.Min.X, l.legend.Min.Y+3+r.Min.Y, r.W(), r.H())
	}
	l.view = draw.Rect{Min: rest.Min, Max: draw.Pt(rest.Max.X, l.legend.Min.Y)}

	a.layout, a.eye.View = l, l.view
	if a.eye.fitted {
		a.fit()
	}
}

// lensAt returns the lens's place in the bottom left corner of the view, or else in the right one.
func (l *layout) lensAt(right bool) draw.Rect {
	height := math.Round(min(max(l.view.H()*0.45, l.leastLens), l.view.H()-20, l.view.W()*0.36, 400))
	width := math.Round(height * 1.08)
	if right {
		return draw.XYWH(l.view.Max.X-width-10, l.view.Max.Y-height-10, width, height)
	}
	return draw.XYWH(l.view.Min.X+10, l.view.Max.Y-height-10, width, height)
}
