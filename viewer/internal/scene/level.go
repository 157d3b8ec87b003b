package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// grid draws lines a power of ten apart, with every fifth one stronger.
func (p *Painter) grid() {
	if !p.Layers[Grid] {
		return
	}
	const closest = 10 // pixels
	step := 0.001
	for step*p.camera.Zoom < closest {
		step *= 10
	}
	view, visible := p.camera.View, p.camera.Visible()
	color := func(line float64) draw.Color {
		if math.Mod(line, 5) == 0 {
			return theme.GridMajor
		}
		return theme.Fade(theme.GridMinor, (step*p.camera.Zoom-closest)/closest) // a close mesh would be noise
	}
	for line := math.Ceil(visible.Min.X / step); line*step <= visible.Max.X; line++ {
		x := p.camera.ToScreen(draw.Pt(line*step, 0)).X
		p.list.Rect(draw.XYWH(x-0.5, view.Min.Y, 1, view.H()), 0, color(line))
	}
	for line := math.Ceil(visible.Min.Y / step); line*step <= visible.Max.Y; line++ {
		y := p.camera.ToScreen(draw.Pt(0, line*step)).Y
		p.list.Rect(draw.XYWH(view.Min.X, y-0.5, view.W(), 1), 0, color(line))
	}
}

// spawn marks the spawn point with a cross.
func (p *Painter) spawn() {
	at := p.at(p.Map.Level.Player.Position)
	p.list.Line(at.Sub(draw.Pt(5, 0)), at.Add(draw.Pt(5, 0)), 1.5, theme.Faint)
	p.list.Line(at.Sub(draw.Pt(0, 5)), at.Add(draw.Pt(0, 5)), 1.5, theme.Faint)
}

// ScaleBarPlace returns the room that [ScaleBar] takes, in a view's bottom right or left corner.
func ScaleBarPlace(view draw.Rect, left bool) draw.Rect {
	if left {
		return draw.XYWH(view.Min.X+12, view.Max.Y-36, 88, 28)
	}
	return draw.XYWH(view.Max.X-100, view.Max.Y-36, 88, 28)
}

// ScaleBar draws a bar of a round length.
func ScaleBar(l *draw.List, cam *topdown.Camera, lang text.Lang, left bool) {
	place := ScaleBarPlace(cam.View, left)
	thousandths := 1.0
	for i := 0; ; i++ {
		next := thousandths * [...]float64{2, 2.5, 2}[i%3]
		if next/1000*cam.Zoom > place.W() {
			break
		}
		thousandths = next
	}
	length := thousandths / 1000
	caption := lang.Say("{1} units", strconv.FormatFloat(length, 'f', -1, 64))
	if length == 1 {
		caption = lang.Say("1 unit")
	}
	bar := draw.XYWH(place.Max.X-length*cam.Zoom, place.Max.Y-5, length*cam.Zoom, 1.5)
	l.Rect(bar, 0, theme.Muted)
	l.Rect(draw.XYWH(bar.Min.X, bar.Min.Y-4, 1.5, 5), 0, theme.Muted)
	l.Rect(draw.XYWH(bar.Max.X-1.5, bar.Min.Y-4, 1.5, 5), 0, theme.Muted)
	l.TextRight(draw.XYWH(place.Min.X, place.Min.Y, place.W(), 18), caption, theme.Small, theme.Muted)
}

// colliders draws every fill and then every edge, so that seams and buried edges show.
func (p *Painter) colliders() {
	p.switchedOff()
	p.visible = p.specks.draw(p.list, p.camera, p.Map.Shapes, p.visible)
	for _, i := range p.visible {
		p.fill(p.Map.Shapes[i], theme.Solid)
	}
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			p.fill(touched.Shape, p.ink(theme.LitSolid))
		}
	}
	for _, i := range p.visible {
		p.outline(p.Map.Shapes[i], 1, theme.Edge)
	}
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			p.outline(touched.Shape, 1.25, p.ink(theme.LitEdge))
		}
	}
	visible := p.camera.Visible()
	for _, s := range p.Drawn {
		if s.Bounds().Overlaps(visible) && s.Bounds().W()*p.camera.Zoom > speckSize {
			p.dashedOutline(s, theme.Warning)
		}
	}
	for _, i := range p.Selected {
		if s := p.Map.Shapes[i]; s.Bounds().Overlaps(visible) {
			p.fill(s, theme.Fade(theme.Accent, 0.18))
			p.outline(s, 1.75, theme.Accent)
		}
	}
	if p.Lit >= 0 {
		p.fill(p.Map.Shapes[p.Lit], theme.Fade(theme.Normal, 0.22))
		p.outline(p.Map.Shapes[p.Lit], 2, theme.Normal)
	}
}

func (p *Painter) corners(s topdown.Shape) [4]draw.Point {
	corners := s.Corners()
	for i := range corners {
		corners[i] = p.camera.ToScreen(corners[i])
	}
	return corners
}

func (p *Painter) fill(s topdown.Shape, c draw.Color) {
	if s.Round() {
		p.list.Disc(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, c)
		return
	}
	corners := p.corners(s)
	p.list.Polygon(c, corners[:]...)
}

func (p *Painter) outline(s topdown.Shape, width float64, c draw.Color) {
	if s.Round() {
		p.list.Ring(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, width, c)
		return
	}
	corners := p.corners(s)
	p.list.Outline(width, c, corners[:]...)
}

func (p *Painter) dashedOutline(s topdown.Shape, c draw.Color) {
	if s.Round() {
		p.list.DashedRing(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, 1.25, c)
		return
	}
	corners := p.corners(s)
	for i, corner := range corners {
		p.list.Dashed(corner, corners[(i+1)%4], 1.25, c)
	}
}

// switchedOff draws the colliders that are off as dashed outlines, and takes them from those in sight.
func (p *Painter) switchedOff() {
	if len(p.Off) == 0 {
		return
	}
	p.visible = slices.DeleteFunc(p.visible, func(i int) bool {
		_, off := slices.BinarySearch(p.Off, i)
		if off {
			p.dashedOutline(p.Map.Shapes[i], theme.Edge)
		}
		return off
	})
}
