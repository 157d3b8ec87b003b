package window

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
)

// meshOnly is a back end that stops short of the screen.
type meshOnly struct{ painter }

func (*meshOnly) Clip(image.Rectangle)                        {}
func (*meshOnly) Glyph(*image.Alpha, image.Point, draw.Color) {}

// inked returns the area of the triangles, weighted by the alpha that detail.kage gives them.
func (m *mesh) inked() (ink float64) {
	const grid = 64
	for i := 0; i < len(m.indices); i += 3 {
		a, b, c := m.vertices[m.indices[i]], m.vertices[m.indices[i+1]], m.vertices[m.indices[i+2]]
		area := math.Abs(float64((b.DstX-a.DstX)*(c.DstY-a.DstY)-(b.DstY-a.DstY)*(c.DstX-a.DstX))) / 2
		for j := range grid * grid {
			u, v := (float32(j%grid)+0.3)/grid, (float32(j/grid)+0.6)/grid
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			at := func(a, b, c float32) float64 { return float64(a + u*(b-a) + v*(c-a)) }
			distance := draw.Pt(at(a.Custom0, b.Custom0, c.Custom0), at(a.Custom1, b.Custom1, c.Custom1)).Len()
			within := func(radius float32) float64 { return min(1, max(0, float64(radius)+0.5-distance)) }
			ink += area / (grid * grid) * at(a.ColorA, b.ColorA, c.ColorA) * (within(a.Custom2) - within(a.Custom3))
		}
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
		switch rapid.IntRange(0, 4).Draw(t, "kind") {
		case 0:
			list.Polygon(opaque, center, center.Add(x), center.Add(y))
			want = a * b / 2
		case 1:
			list.Line(center, center.Add(x), width, opaque)
			want = a * width
		case 2:
			list.Outline(width, opaque, center, center.Add(x), center.Add(x).Add(y), center.Add(y))
			want = (a+width)*(b+width) - max(0, a-width)*max(0, b-width)
		case 3:
			list.Disc(center, 2*a, opaque)
			want = math.Pi * 4 * a * a
		case 4:
			list.Ring(center, a, width, opaque)
			want = math.Pi * (math.Pow(a+width/2, 2) - math.Pow(max(0, a-width/2), 2))
		}
		var m meshOnly
		list.Render(&m)
		if got := m.inked(); math.Abs(got-want) > 0.15*want+0.01 && !(want > 0.5 && math.Abs(got-want) < 0.5) {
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
