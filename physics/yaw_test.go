package physics_test

import (
	"math"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// A float sine is good to about 2^-50, so it is a fair judge of any value that is 2^-40 from a tie.
func TestYawAxesAtEveryAngle(t *testing.T) {
	for degrees := -360 * one; degrees <= 360*one; degrees++ {
		sin, cos := math.Sincos(degrees.Float64() * math.Pi / 180)
		for _, exact := range []float64{sin * 1024, cos * 1024} {
			if margin := (0.5 - math.Abs(exact-math.Round(exact))) / 1024; margin < 0x1p-40 {
				t.Fatalf("%v degrees is within %g of a tie", degrees, margin)
			}
		}
		s, c := num(math.Round(sin*1024)), num(math.Round(cos*1024))
		turns := degrees % 3 * 100 * 360 * one
		if right, forward := physics.YawAxes(degrees + turns); right != (vec{X: c, Z: -s}) || forward != (vec{X: s, Z: c}) {
			t.Fatalf("%v degrees: got %v and %v", degrees+turns, right, forward)
		}
	}
}
