// Package layout says where the parts of the window lie.
package layout

import (
	"math"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// Layout is the place of each part, in logical pixels. A part that is left out has an empty one.
type Layout struct {
	Size  draw.Point
	Scale float64

	Top, Side, Timeline, Legend, View draw.Rect
	Hints                             draw.Rect              // over the top of View
	LegendEntries                     [scene.Trail]draw.Rect // by overlay

	leastLens float64 // its height, if there is room
}

// The least sizes of a picture of the view alone, and of the whole window.
var (
	LeastView   = draw.Pt(320, 240)
	LeastWindow = draw.Pt(host.LeastWidth, host.LeastHeight)
)

const (
	toolbarHeight  = 42
	captionHeight  = 70
	timelineHeight = 86
	legendRow      = 24
	hintHeight     = 30
)

// New lays out the whole window, or the view alone under a caption.
func New(size draw.Point, scale float64, viewOnly bool, lang text.Lang) Layout {
	l := Layout{Size: size, Scale: scale, leastLens: 230}
	rest := draw.Rect{Max: draw.Pt(max(size.X, LeastView.X), max(size.Y, LeastView.Y))}
	if viewOnly {
		l.Top, l.leastLens = draw.XYWH(0, 0, rest.W(), captionHeight), 300 // the lens stands in for the numbers too
	} else {
		rest.Max = draw.Pt(max(size.X, LeastWindow.X), max(size.Y, LeastWindow.Y))
		width := math.Round(min(max(rest.W()*0.28, 300), 380))
		l.Top = draw.XYWH(0, 0, rest.W(), toolbarHeight)
		l.Timeline = draw.XYWH(0, rest.Max.Y-timelineHeight, rest.W(), timelineHeight)
		l.Side = draw.Rect{Min: draw.Pt(rest.Max.X-width, toolbarHeight), Max: draw.Pt(rest.Max.X, l.Timeline.Min.Y)}
		rest.Max = draw.Pt(l.Side.Min.X, l.Timeline.Min.Y)
	}
	rest.Min.Y = l.Top.Max.Y
	l.placeLegend(rest, lang)
	l.View = draw.Rect{Min: rest.Min, Max: draw.Pt(rest.Max.X, l.Legend.Min.Y)}
	if !viewOnly {
		l.Hints = draw.XYWH(l.View.Min.X, l.View.Min.Y, l.View.W(), hintHeight)
	}
	return l
}

// placeLegend takes as many rows as the legend needs from the bottom of room.
func (l *Layout) placeLegend(room draw.Rect, lang text.Lang) {
	at := draw.Pt(ui.Padding, 0)
	for layer := range l.LegendEntries {
		width := scene.SwatchWidth + 6 + theme.Small.Width(lang.Say(scene.Layer(layer).Title()))
		if at.X+width > room.W()-8 {
			at = draw.Pt(ui.Padding, at.Y+legendRow)
		}
		l.LegendEntries[layer] = draw.XYWH(at.X, at.Y, width, legendRow)
		at.X += width + 12
	}
	l.Legend = room
	l.Legend.Min.Y = room.Max.Y - at.Y - legendRow - 6
	for layer, r := range l.LegendEntries {
		l.LegendEntries[layer] = draw.XYWH(room.Min.X+r.Min.X, l.Legend.Min.Y+3+r.Min.Y, r.W(), r.H())
	}
}

// Lens returns the lens's place in the bottom left corner of the view, or else in the right one.
func (l *Layout) Lens(right bool) draw.Rect {
	height := math.Round(min(max(l.View.H()*0.45, l.leastLens), l.View.H()-20, l.View.W()*0.36, 400))
	width := math.Round(height * 1.08)
	if right {
		return draw.XYWH(l.View.Max.X-width-10, l.View.Max.Y-height-10, width, height)
	}
	return draw.XYWH(l.View.Min.X+10, l.View.Max.Y-height-10, width, height)
}

// Status returns the place of a standing notice, counted from the top of the view.
func (l *Layout) Status(index int, words string) draw.Rect {
	y := l.View.Min.Y + 10 + max(l.Hints.H()-6, 0) + 28*float64(index)
	return draw.XYWH(l.View.Min.X+10, y, min(theme.Small.Width(words)+20, l.View.W()-20), 24)
}
