package explain

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Station is a stop of the built-in tour.
type Station struct {
	Title, Try, Happens text.Phrase
}

// stations go by the names of the colliders that mark them.
var stations = map[text.Phrase]Station{
	"1 · Wall":              {"Station 1 · Wall", "Walk up into it, then at a slant.", "The wall pushes you back out of itself, so you stop, or slide along it."},
	"2 · Pillar":            {"Station 2 · Pillar", "Walk into it off centre.", "The push turns as you go round, so you slide past."},
	"3 · Right corner":      {"Station 3 · Right corner", "Walk up and right, into the corner.", "Two walls oppose you at once, so the game cancels the step. This corner is sound."},
	"4 · Acute corner":      {"Station 4 · Acute corner", "Walk up to the tip, then press sideways.", "Each wall pushes you into the other, so you sink in. Most breaches begin like this."},
	"5 · Obtuse corner":     {"Station 5 · Obtuse corner", "Walk down into it, then at a slant.", "Only a push straight into the corner is cancelled. Any other slides on."},
	"6 · Seams":             {"Station 6 · Seams", "Walk down and left, along the wall.", "At each joint two boxes push you out, each in full, so you hop or stop dead."},
	"7 · Corridor":          {"Station 7 · Corridor", "Walk down into the gap, then down and left.", "You fit exactly, but the two pushes cancel, and the game takes that for a dead end."},
	"8 · Leak: hold S here": {"Station 8 · Leak", "Keep walking down the ramp.", "The ramp is three boxes, and each pushes you in full. That throws you through the wall opposite."},
}

// StationAt returns the station nearest to a position, if the level is the tour and one is near.
func StationAt(level *levels.Level, world *physics.World, at fixmath.Vec) (station Station, found bool) {
	if level.Name != "tour" {
		return station, false
	}
	nearest := 3 * fixmath.One
	reach := fixmath.Vec{X: nearest, Z: nearest}
	for _, i := range world.Near(nil, at.Sub(reach), at.Add(reach)) {
		c := &level.Colliders[i]
		if marked, ok := stations[text.Phrase(c.Name)]; ok && geom.Distance(&c.Collider, at) < nearest {
			station, found, nearest = marked, true, geom.Distance(&c.Collider, at)
		}
	}
	return station, found
}
