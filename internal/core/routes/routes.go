// Package routes answers who gets where in a level, and how fast.
//
// Where a body fits, and which places are joined, is for the [physics.Floor] to say. A passage that the body
// only just fits through counts as open. On that floor, ground.go draws a polygon round each collider at the
// body's radius, graph.go finds the shortest way among their corners, and walk.go follows it with the level's
// solver. The time of a route is that of this walk.
package routes

import (
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Limits. The cost of a search grows with the square of the colliders, and that of a table with the square of the places.
const (
	MaxColliders = 5_000
	MaxPlaces    = 100
	maxTicks     = 1_000_000 // of one route
)

// Place is a point of a level that has a name. Its height does not count.
type Place struct {
	Name string
	At   fixmath.Vec
}

// Route is a walk between two places, which neither breaches nor throws.
type Route struct {
	// Input begins with a jump to the first place, and ends within a step of the second.
	Input   replay.Script
	Seconds fixmath.Num
	// Path has the start, and where each hold of the input ends.
	Path []fixmath.Vec
}

// Table holds the route from each of some places to each other, which is nil if there is no way.
type Table [][]*Route

// Map is a level as its player can walk it. It is for one goroutine.
type Map struct {
	*graph
	body physics.Body
}

// NewMap prepares a valid level. It fails if the level has too many colliders, or if ctx is done.
func NewMap(ctx context.Context, level *levels.Level) (*Map, error) {
	if len(level.Colliders) > MaxColliders {
		return nil, text.Msg("the level has {1} colliders, which is over the limit of {2} for routes", len(level.Colliders), MaxColliders)
	}
	g := groundOf(level)
	if g.crowded() {
		return nil, text.Msg("too many colliders lie on top of each other to find routes")
	}
	return &Map{newGraph(ctx, g), level.Player}, ctx.Err()
}

func groundOf(level *levels.Level) *ground {
	colliders := make([]physics.Collider, len(level.Colliders))
	for i := range colliders {
		colliders[i] = level.Colliders[i].Collider
	}
	return newGround(colliders, physics.NewWorld(colliders), level.Player.Radius)
}

// Between returns the routes of a level's player between every two places, in both directions.
func Between(ctx context.Context, level *levels.Level, places []Place) (Table, error) {
	if len(places) > MaxPlaces {
		return nil, text.Msg("the level has {1} places, which is over the limit of {2} for routes", len(places), MaxPlaces)
	}
	m, err := NewMap(ctx, level)
	if err != nil {
		return nil, err
	}
	table, spots := make(Table, len(places)), make([][]spot, len(places))
	for i, place := range places {
		table[i], spots[i] = make([]*Route, len(places)), m.spots(place.At)
	}
	for from := range places {
		for to := range from {
			way := m.shortest(ctx, spots[from], spots[to])
			if way.length() > maxTicks*float64(m.body.Speed.Mul(m.body.DT)) {
				return nil, text.Msg("the walk from {1} to {2} is over the limit of {3} ticks", text.Quote(places[to].Name), text.Quote(places[from].Name), maxTicks)
			}
			table[from][to] = m.follow(ctx, way, places[from].At, places[to].At)
			slices.Reverse(way)
			table[to][from] = m.follow(ctx, way, places[to].At, places[from].At)
		}
	}
	return table, ctx.Err()
}

// maxDetours bounds the passages of one route that may turn out closed.
const maxDetours = 8

// follow walks a way between two places. The classic solver cannot get through every passage that the body
// fits, such as a corridor of exactly its width. So where the body is stuck, the way is planned again round
// a pin that stands there.
func (m *Map) follow(ctx context.Context, way way, from, to fixmath.Vec) *Route {
	colliders := slices.Clip(m.colliders)
	for detours := 0; way != nil && detours <= maxDetours; detours++ {
		route, stuck := m.walk(ctx, m.body, way)
		if route != nil {
			return route
		}
		colliders = append(colliders, physics.Collider{Shape: physics.Cylinder, Center: stuck.vec(), Radius: 1})
		pinned := newGraph(ctx, newGround(colliders, physics.NewWorld(colliders), m.radius))
		way = pinned.shortest(ctx, pinned.fitting(m.nearestFits(from)...), pinned.fitting(m.nearestFits(to)...))
	}
	return nil
}
