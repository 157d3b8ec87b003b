package window

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/draw/drawtest"
	"github.com/contactlens/contactlens/internal/testkit"
)

// meshOnly is a back end that stops short of the screen.
type meshOnly struct{ painter }

func (*meshOnly) Clip(image.Rectangle)                        {}
func (*meshOnly) Glyph(*image.Alpha, image.Point, draw.Color) {}

// inked returns the area of the triangles, each weighted by its mean alpha.
func (m *mesh) inked() (ink float64) {
	for i := 0; i < len(m.indices); i += 3 {
		var corners []draw.Point
		alpha := 0.0
		for _, index := range m.indices[i : i+3] {
			v := m.vertices[index]
			corners, alpha = append(corners, draw.Pt(float64(v.DstX), float64(v.DstY))), alpha+float64(v.ColorA)/3
		}
		ink += math.Abs(draw.Area(corners)) * alpha
	}
	return ink
}

func TestTrianglesCarryTheInkOfTheShape(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		size := func(name string) float64 { return math.Pow(10, float64(rapid.IntRange(-15, 15).Draw(t, name))/10) }
		a, b, width, opaque := size("a"), size("b"), size("width"), draw.Color{A: 255}
		center, turn := draw.Pt(100, 100), draw.Polar(1, float64(rapid.IntRange(0, 6).Draw(t, "turn")))
		x, y := turn.Mul(a), turn.Perp().Mul(b)
		var list draw.List
		list.Reset(center.Mul(2), 1, draw.Color{})
		var want float64
		switch rapid.IntRange(0, 2).Draw(t, "kind") {
		case 0:
			list.Polygon(opaque, center, center.Add(x), center.Add(y))
			want = a * b / 2
		case 1:
			list.Line(center, center.Add(x), width, opaque)
			want = a * width
		case 2:
			list.Outline(width, opaque, center, center.Add(x), center.Add(x).Add(y), center.Add(y))
			want = (a+width)*(b+width) - max(0, a-width)*max(0, b-width)
		}
		var m meshOnly
		list.Render(&m)
		if got := m.inked(); math.Abs(got-want) > 0.15*want+0.01 && math.Abs(got-want) > min(want, 1) {
			t.Fatalf("%v pixels of ink, want %v, for %+v", got, want, list.Ops[0])
		}
	})
}

func TestWildNumbersMakeSoundTriangles(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		list := draw.List{Size: draw.Pt(16, 16), Scale: 1, Ops: []draw.Op{drawtest.WildOp().Draw(t, "op")}}
		var m meshOnly
		list.Render(&m)
		if ink := m.inked(); !(ink >= 0) || math.IsInf(ink, 0) { // a bad index panics, as it would in Ebitengine
			t.Fatalf("%v pixels of ink", ink)
		}
	})
}
