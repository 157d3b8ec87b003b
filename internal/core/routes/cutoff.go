package routes

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// CutOff is a place that a level's player cannot walk to from the spawn point.
type CutOff struct {
	Place
	// Colliders are the two sides of the narrowest passage on the widest way there. There are none if the
	// place is walled off from a body of any size.
	Colliders []int
	Passage   fixmath.Vec // its middle
	Width     fixmath.Num
	// Input leads from the spawn point up to the passage. It is empty if there is none, or if the level is
	// past the limits for routes.
	Input replay.Script
}

// slimmest is the radius of the smallest body that a passage is looked for with. The floor lets a body overlap
// by 2 raw units, and turned tiles stand about as far apart.
const slimmest = 8

// CutOffs returns those of some places for which [IsCutOff] holds, or none if ctx is done.
func CutOffs(ctx context.Context, level *levels.Level, places []Place) (all []CutOff) {
	if len(places) == 0 {
		return nil
	}
	g := groundOf(level)
	for _, place := range places {
		if ctx.Err() == nil && g.cutsOff(level.Player.Position, place.At) {
			all = append(all, g.cutOff(ctx, level, place))
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return all
}

// IsCutOff reports whether a level's player has floor at the spawn point, and cannot walk from there to a place.
func IsCutOff(level *levels.Level, place fixmath.Vec) bool {
	return groundOf(level).cutsOff(level.Player.Position, place)
}

func (g *ground) cutsOff(spawn, place fixmath.Vec) bool {
	home := g.spots(spawn)
	return len(home) > 0 && !g.crowded() && len(joined(g.spots(place), home)) == 0
}

// cutOff finds the largest body that gets to a place. The passage to blame is as wide as that body.
func (g *ground) cutOff(ctx context.Context, level *levels.Level, place Place) CutOff {
	cut, spawn := CutOff{Place: place}, level.Player.Position
	var slim *ground
	sort.Search(int(g.radius-slimmest), func(more int) bool {
		tried := newGround(g.colliders, g.world, slimmest+fixmath.Num(more))
		if ctx.Err() != nil || len(joined(tried.spots(place.At), tried.spots(spawn))) == 0 {
			return true
		}
		slim = tried
		return false
	})
	if slim == nil {
		return cut
	}
	through := way{pointOf(spawn), pointOf(place.At)}
	if len(g.colliders) <= MaxColliders {
		// A little smaller still, so that rounding does not close the way.
		slimmer := newGraph(ctx, newGround(g.colliders, g.world, slim.radius-margin))
		if found := slimmer.shortest(ctx, slimmer.spots(spawn), slimmer.spots(place.At)); found != nil {
			through = found
		}
	}
	passage, ok := slim.narrowest(through, 2*g.radius)
	if !ok {
		return cut
	}
	middle := passage.at(0.5)
	cut.Colliders, cut.Passage, cut.Width = passage.colliders[:], middle.vec(), fixmath.Num(math.Round(passage.width))
	if len(g.colliders) <= MaxColliders {
		cut.Input = newGraph(ctx, g).approach(ctx, level, through.upTo(middle))
	}
	return cut
}

// narrowest returns the narrowest passage under a width, on a way that the body only just fits. That is
// the gap of the body's own width that is nearest to the way: one that ends in a slot need not cross it.
func (g *ground) narrowest(through way, under fixmath.Num) (found gap, ok bool) {
	least := math.Inf(1)
	for i := range g.colliders {
		for _, gap := range g.gapsOf(i, under) {
			middle := gap.at(0.5)
			if gap.colliders[1] < i || gap.width >= float64(under) || gap.width < float64(2*g.radius-2*margin) {
				continue
			}
			part := through.upTo(middle)
			away := max(part[len(part)-1].distance(middle)-gap.width/2, 0)
			// One that is clearly wider, or has a third collider in it, is to blame only if there is no other.
			if !g.roomAt(middle, gap.width/2-margin) {
				away += 1e12
			}
			if rank := away + float64(1e6*max(gap.width-float64(2*g.radius+2*margin), 0)); rank < least {
				found, least, ok = gap, rank, true
			}
		}
	}
	return found, ok
}

// roomAt reports whether no collider is nearer to p than a distance.
func (g *ground) roomAt(p point, distance float64) bool {
	return !slices.ContainsFunc(g.within(geom.Around(p.vec(), fixmath.Num(distance))), func(i int) bool {
		return float64(geom.Distance(&g.colliders[i], p.vec())) < distance
	})
}

// approach returns the input that takes a level's player to the last point of a way that it can get to.
func (g *graph) approach(ctx context.Context, level *levels.Level, along way) replay.Script {
	spawn := level.Player.Position
	home := g.fitting(pointOf(spawn))
	for i := len(along) - 1; i > 0; i-- {
		line := segment{along[i], along[i-1]}
		for count, k := min(math.Ceil(8*line.from.distance(line.to)/float64(g.radius)), 4096), 0.0; k < count; k++ {
			if way := g.shortest(ctx, home, g.fitting(line.at(k/count))); way != nil {
				route, _ := g.walk(ctx, level.Player, way)
				if route == nil || route.Seconds == 0 {
					return nil
				}
				route.Input[0].Change = replay.Change{}
				return route.Input
			}
		}
	}
	return nil
}
