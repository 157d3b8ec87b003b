package draw

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// slowShrink cuts a strip off the polygon along each side in turn.
func slowShrink(corners []Point, d float64) []Point {
	left := corners
	for i, from := range corners {
		inward := corners[(i+1)%len(corners)].Sub(from).Perp().Unit()
		var kept []Point
		for j, a := range left {
			b := left[(j+1)%len(left)]
			depthA, depthB := a.Sub(from).Dot(inward)-d, b.Sub(from).Dot(inward)-d
			if depthA >= 0 {
				kept = append(kept, a)
			}
			if (depthA >= 0) != (depthB >= 0) {
				kept = append(kept, a.Lerp(b, depthA/(depthA-depthB)))
			}
		}
		left = kept
	}
	return left
}

func TestOffsetMatchesCutting(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		angles := rapid.SliceOfNDistinct(rapid.IntRange(0, 71), 3, 12, rapid.ID).Draw(t, "angles, in steps of 5°")
		slices.Sort(angles)
		squash := float64(rapid.IntRange(1, 20).Draw(t, "squash"))
		var corners []Point
		for _, angle := range angles {
			p := Polar(40, float64(angle)*math.Pi/36)
			corners = append(corners, Point{p.X, p.Y / squash})
		}
		var shape Convex
		shape.set(corners)
		d := float64(rapid.IntRange(1, 400).Draw(t, "tenths")) / 10 / squash
		got, want := shape.Offset(nil, -d), slowShrink(corners, d)
		if math.Abs(Area(got)-Area(want)) > 1e-6 {
			t.Fatalf("shrunk to %v, want %v", got, want)
		}
		grown := shape.Offset(nil, d)
		if len(got) > 0 && len(got) != len(grown) {
			t.Fatalf("%d corners when shrunk, and %d when grown", len(got), len(grown))
		}
		for _, p := range grown {
			if !slices.ContainsFunc(corners, func(q Point) bool { return p.Sub(q).Len() <= 2.001*d }) {
				t.Fatalf("%v is a spike on %v grown by %v", p, corners, d)
			}
		}
	})
}

func TestAHugeCircleHasFewCorners(t *testing.T) {
	for radius := 1.0; radius < 1e15; radius *= 10 {
		p := path{view: XYWH(0, 0, 2000, 2000)}
		p.circle(Point{1000 + 0.6*radius, 1000 + 0.8*radius}, radius, 1)
		if len(p.points) > 300 {
			t.Errorf("%d corners at radius %g", len(p.points), radius)
		}
	}
}
