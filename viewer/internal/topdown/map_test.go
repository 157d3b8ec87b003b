package topdown_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

func shapes() *rapid.Generator[topdown.Shape] {
	return rapid.Custom(func(t *rapid.T) topdown.Shape {
		number := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "tenths")) / 10 }
		s := topdown.Shape{Center: draw.Pt(number(-40, 40), number(-40, 40)), Right: draw.Polar(1, number(0, 62))}
		if rapid.Bool().Draw(t, "round") {
			s.Radius = number(1, 20)
		} else {
			s.Half = draw.Pt(number(1, 30), number(1, 30))
		}
		return s
	})
}

// The gap is also the widest strip that separates the shapes, tried here at every angle.
func TestGapIsTheWidestSeparation(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		a, b, widest := shapes().Draw(t, "a"), shapes().Draw(t, "b"), math.Inf(-1)
		for angle := 0.0; angle < 2*math.Pi; angle += 0.0005 {
			across := draw.Polar(1, angle)
			widest = max(widest, b.Center.Sub(a.Center).Dot(across)-a.Reach(across)-b.Reach(across))
		}
		from, to, apart := topdown.Gap(a, b)
		if apart && math.Abs(to.Sub(from).Len()-widest) > 0.005 || !apart && widest > 0.005 {
			t.Fatalf("the gap is %v (%v), want %v", to.Sub(from).Len(), apart, widest)
		}
	})
}

func TestOverlapLiesInBoth(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		s := shapes().Draw(t, "shape")
		overlap := topdown.Overlap(s, draw.Point{}, 2)
		if deep := s.Nearest(draw.Point{}).Len() < 1.95; deep && len(overlap) < 3 {
			t.Fatal("no overlap")
		}
		for _, p := range overlap {
			if p.Len() > 2.001 || s.Nearest(p).Sub(p).Len() > 0.02 {
				t.Fatalf("%v is outside", p)
			}
		}
	})
}
