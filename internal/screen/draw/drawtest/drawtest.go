// Package drawtest holds display lists for testing back ends.
package drawtest

import (
	"math"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

// Sheet returns a frame of 640×440 logical pixels with every kind of operation, in ordinary and in
// awkward forms. Its numbers are exact, so it is the same on every processor.
func Sheet(scale float64) *draw.List {
	white, blue := draw.Color{R: 222, G: 226, B: 232, A: 255}, draw.Color{R: 90, G: 170, B: 255, A: 255}
	amber, veil := draw.Color{R: 255, G: 190, B: 70, A: 255}, draw.Color{R: 120, G: 220, B: 160, A: 90}
	l := new(draw.List)
	l.Reset(draw.Pt(640, 440), scale, draw.Color{R: 20, G: 23, B: 28, A: 255})
	for i, font := range []draw.Font{{Size: 11}, {Size: 12}, {Size: 13}, {Size: 15}, {Face: draw.Bold, Size: 13}, {Face: draw.Mono, Size: 12}, {Face: draw.Bold, Size: 18}} {
		l.Text(draw.Pt(10, float64(20+20*i)), "Blocked: 12° off the normal (0, −0.233) → ① ▸ 北墙 碰撞检测，防御塔 é 😀", font, white)
	}
	for i := range 12 {
		x, n := float64(20+50*i), float64(i)
		l.Line(draw.Pt(x, 160), draw.Pt(x+4*n, 205-4*n), 1, white)
		l.Line(draw.Pt(x, 210), draw.Pt(x+40, 216), (n+1)/4, amber)
		l.Disc(draw.Pt(x+10, 240), n*n/8+0.25, blue)
		l.Ring(draw.Pt(x+10, 280), n*n/8+0.25, 1.5, amber)
		box := []draw.Point{{X: x, Y: 310}, {X: x + 32, Y: 318}, {X: x + 32 - n*n/32, Y: 318 + n*n/8}, {X: x - n*n/32, Y: 310 + n*n/8}}
		l.Polygon(veil, box...)
		l.Outline(1, white, box...)
		l.Polygon(blue, draw.Pt(x, 345), draw.Pt(x, 345+n), draw.Pt(x+36, 348))
	}
	l.Rect(draw.XYWH(10.25, 370, 80, 24), 6, blue)
	l.Frame(draw.XYWH(100, 370, 80, 24), 6, 1, white)
	l.Frame(draw.XYWH(190, 370, 80, 24), 0, 2, veil)
	l.Rect(draw.XYWH(10, 405, 260, 0.125), 0, white)
	l.Outline(3, veil, draw.Pt(10, 415), draw.Pt(10, 430), draw.Pt(200, 420))
	l.Clip(draw.XYWH(300, 370, 320, 60))
	l.Disc(draw.Pt(460, 1e9+400), 1e9, veil)
	l.Ring(draw.Pt(400-3e8, 400-4e8), 5e8, 2, amber)
	l.Line(draw.Pt(500-1e9, 400-1e9), draw.Pt(500+1e9, 400+1e9), 1, white)
	l.Text(draw.Pt(570, 376), "cut off at two sides", draw.Font{Size: 13}, white)
	return l
}

// WildOp makes any operation but a clip, from numbers that are ordinary, huge, tiny or not numbers.
// Its polygons need not be convex.
func WildOp() *rapid.Generator[draw.Op] {
	ordinary := rapid.Map(rapid.IntRange(-8, 72), func(quarters int) float64 { return float64(quarters) / 4 })
	odd := rapid.SampledFrom([]float64{1e-300, 1e-5, 8 + 1e-9, 1e9, -1e9, 1e14, 1e30, -1e30, 1e300, math.Inf(1), math.Inf(-1), math.NaN()})
	number := rapid.OneOf(ordinary, ordinary, ordinary, ordinary, odd)
	point := rapid.Custom(func(t *rapid.T) draw.Point { return draw.Pt(number.Draw(t, "x"), number.Draw(t, "y")) })
	return rapid.Custom(func(t *rapid.T) draw.Op {
		return draw.Op{
			Kind:   draw.Kind(rapid.IntRange(int(draw.KindRect), int(draw.KindText)).Draw(t, "kind")),
			Color:  draw.Color{R: 255, A: 255},
			Font:   draw.Font{Face: draw.Face(rapid.IntRange(0, 4).Draw(t, "face")), Size: uint8(rapid.IntRange(0, 20).Draw(t, "size"))},
			Rect:   draw.Rect{Min: point.Draw(t, "min"), Max: point.Draw(t, "max")},
			At:     point.Draw(t, "at"),
			To:     point.Draw(t, "to"),
			Radius: number.Draw(t, "radius"),
			Width:  number.Draw(t, "width"),
			Points: rapid.SliceOfN(point, 0, 6).Draw(t, "points"),
			Text:   rapid.StringN(0, 3, -1).Draw(t, "text"),
		}
	})
}
