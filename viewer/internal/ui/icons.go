package ui

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
)

// Icon is a picture on a button.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	Play
	Pause
	StepBack
	StepOn
	Previous
	Next
	FoldLeft
	FoldRight
	Close
	Plus
)

func (icon Icon) draw(l *draw.List, at draw.Point, ink draw.Color) {
	toward := draw.Pt(1, 0)
	if icon == StepBack || icon == Previous || icon == FoldLeft {
		toward.X = -1
	}
	bar := func(x, width float64) { l.Rect(draw.XYWH(at.X+x-width/2, at.Y-5, width, 10), 0, ink) }
	stroke := func(x0, y0, x1, y1 float64) {
		l.Line(at.Add(draw.Pt(x0*toward.X, y0)), at.Add(draw.Pt(x1*toward.X, y1)), 1.5, ink)
	}
	switch icon {
	case Play:
		pen.Triangle(l, at.Add(toward), toward, 6, ink)
	case Pause:
		bar(-2.5, 3)
		bar(2.5, 3)
	case StepBack, StepOn:
		pen.Triangle(l, at.Sub(toward), toward, 5, ink)
		bar(4*toward.X, 2)
	case Previous, Next:
		pen.Triangle(l, at.Sub(toward.Mul(3)), toward, 4, ink)
		pen.Triangle(l, at.Add(toward.Mul(4)), toward, 4, ink)
	case FoldLeft, FoldRight:
		stroke(-2.5, -4.5, 2.5, 0.5)
		stroke(-2.5, 4.5, 2.5, -0.5)
	case Close:
		stroke(-4, -4, 4, 4)
		stroke(-4, 4, 4, -4)
	case Plus:
		bar(0, 2)
		l.Rect(draw.XYWH(at.X-5, at.Y-1, 10, 2), 0, ink)
	}
}
