package explain

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// HitTest is a hit test, with the distance that decided it.
type HitTest struct {
	Hit      bool
	Distance fixmath.Num // from the shape to the unit's centre
	Radius   fixmath.Num // the unit's
	Height   fixmath.Num // between the two, if that alone made it a miss
}

// MeasureHit measures the test of a shape against a unit's collider.
func MeasureHit(shape *physics.Collider, body physics.Body) HitTest {
	t := HitTest{Radius: body.Radius}
	_, t.Hit = shape.DetectContact(body.Position, body.Radius)
	apart := body.Position.Sub(shape.Center)
	t.Distance = geom.Distance(shape, body.Position)
	if shape.Shape == physics.Cylinder { // which acts as a sphere
		between := math.Hypot(math.Hypot(float64(apart.X), float64(apart.Z)), float64(apart.Y))
		t.Distance = fixmath.Num(math.Round(between)) - shape.Radius
	}
	atItsHeight := body.Position
	atItsHeight.Y = shape.Center.Y
	if _, flatHit := shape.DetectContact(atItsHeight, body.Radius); flatHit && !t.Hit {
		t.Height = apart.Y.Abs()
	}
	// The solver decides by rounded squares, so at the very edge its word counts.
	if t.Hit {
		t.Distance = min(max(t.Distance, 0), t.Radius)
	} else {
		t.Distance = max(t.Distance, t.Radius+1)
	}
	return t
}

// Gap returns by how much the test missed.
func (t HitTest) Gap() fixmath.Num { return t.Distance - t.Radius }

// Sentence says why the test hit, or by how much it missed.
func (t HitTest) Sentence() *text.Message {
	if t.Hit && t.Distance == 0 {
		return text.Msg("It is hit: its centre is inside the shape.")
	}
	if t.Hit {
		return text.Msg("It is hit: its centre is {1} from the shape, within the {2} that counts as touching.", t.Distance, t.Radius)
	}
	missed := text.Msg("It is missed by {1}: its centre is {2} from the shape, and touching takes {3}.", t.Gap(), t.Distance, t.Radius)
	if t.Height != 0 {
		return text.Msg("{1} {2}", missed, text.Msg("Seen from above it is a hit, but a cylinder is tested as a sphere, and their heights differ by {1}.", t.Height))
	}
	return missed
}
