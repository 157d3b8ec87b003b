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
var stations = map[string]Station{
	"1 · Wall":              {text.TourWall, text.TourWallTry, text.TourWallHappens},
	"2 · Pillar":            {text.TourPillar, text.TourPillarTry, text.TourPillarHappens},
	"3 · Right corner":      {text.TourRight, text.TourRightTry, text.TourRightHappens},
	"4 · Acute corner":      {text.TourAcute, text.TourAcuteTry, text.TourAcuteHappens},
	"5 · Obtuse corner":     {text.TourObtuse, text.TourObtuseTry, text.TourObtuseHappens},
	"6 · Seams":             {text.TourSeams, text.TourSeamsTry, text.TourSeamsHappens},
	"7 · Corridor":          {text.TourCorridor, text.TourCorridorTry, text.TourCorridorHappens},
	"8 · Leak: hold S here": {text.TourLeak, text.TourLeakTry, text.TourLeakHappens},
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
		if marked, ok := stations[c.Name]; ok && geom.Distance(&c.Collider, at) < nearest {
			station, found, nearest = marked, true, geom.Distance(&c.Collider, at)
		}
	}
	return station, found
}
