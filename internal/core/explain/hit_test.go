package explain_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
)

func TestAHitTestSaysByHowMuch(t *testing.T) {
	arrow := physics.Collider{HalfX: 512, HalfZ: 128, Center: fixmath.Vec{Y: 1536}, Right: fixmath.Vec{X: 1024}, Forward: fixmath.Vec{Z: 1024}}
	stomp := physics.Collider{Shape: physics.Cylinder, Radius: 1024}
	for _, c := range []struct {
		shape *physics.Collider
		at    fixmath.Vec
		want  string
	}{
		{&arrow, fixmath.Vec{Z: 896}, "It is missed by 0.25: its centre is 0.75 from the shape, and touching takes 0.5."},
		{&arrow, fixmath.Vec{Z: 640}, "It is hit: its centre is 0.5 from the shape"},
		{&arrow, fixmath.Vec{}, "It is hit: its centre is inside the shape."},
		{&stomp, fixmath.Vec{X: 2048}, "It is missed by 0.5: its centre is 1 from the shape, and touching takes 0.5."},
		{&stomp, fixmath.Vec{Y: 2048}, "touching takes 0.5. Seen from above it is a hit, but a cylinder is tested as a sphere, and their heights differ by 2."},
		{&stomp, fixmath.Vec{X: 900_000 * 1024}, "It is missed by 899998.5"},
	} {
		if got := explain.MeasureHit(c.shape, physics.Body{Position: c.at, Radius: 512}).Sentence().Error(); !strings.Contains(got, c.want) {
			t.Errorf("at %v: got %q, want %q", c.at, got, c.want)
		}
	}
}
