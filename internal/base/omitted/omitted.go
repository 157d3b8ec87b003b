// Package omitted names the parts of a tick that a game's log may leave out. Each is
// a bit of a replay.Field, above those of the results.
package omitted

// The parts of a contact, and those of the cone, each in the order of a line.
const (
	Collider = 1 << (24 + iota)
	Normal
	BorderAdjust
	Center
	HalfAngle
	Angle
)

// Input marks a line of version 1 that has results and no input, as in a log of hashes alone.
const Input = Angle << 1
