package drawtest

import (
	"math"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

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
