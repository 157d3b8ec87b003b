package fixmath

import "math"

//go:generate go run ../internal/dev/acosgen acos_table.go

// Angle is an angle in radians × 10000, PEArgs in C#.
type Angle int32

// RightAngle is 90 degrees.
const RightAngle Angle = 15708

// Acos returns the arc cosine of a, clamped to ±1, from a table with steps of 1/512. Near 0 and 180
// degrees one step is 3.6 degrees.
func Acos(a Num) Angle {
	return Angle(acosTable[(min(max(a, -One), One)+One)>>1])
}

// Degrees converts a for display. Nothing that affects a position may use it.
func (a Angle) Degrees() float64 { return float64(a) * (180 / math.Pi / 10000) }
