package unity

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
)

// placePlayer sets the spawn point: the player object's position, or else a free spot.
func (b *builder) placePlayer() {
	body := &b.Level.Player
	if b.player == none {
		spot, where := freeSpot(b.Level.Colliders, body.Radius)
		body.Position = spot
		b.Summary.Spawn = SpawnPoint{spot, where}
		if where == text.UnitySpawnBeside && b.options.Spawn == nil {
			b.Warnings = append(b.Warnings, Warning{Kind: Spawn, Collider: -1, Message: text.UnityNoFreeSpot.With(b.spawnAdvice(b.floors))})
		}
		return
	}
	path := b.path(b.player)
	body.Position = b.scene.spawnAt(b.player, b.rule)
	if !limits.Within(body.Position, limits.Coordinate) {
		b.err = b.outOfRange(b.player)
		return
	}
	b.Summary.Spawn = SpawnPoint{body.Position, text.UnitySpawnObject.With(text.Verbatim(plain.Line(path)))}
	for n := 0; n < len(b.Level.Colliders) && b.options.Spawn == nil; n++ {
		if c := &b.Level.Colliders[n]; geom.Distance(&c.Collider, body.Position) < body.Radius {
			floors := slices.DeleteFunc(slices.Clone(b.floors), func(s solid) bool { return s.source != b.sources[n] })
			b.warn(Spawn, b.player, n, text.UnitySpawnOverlaps.With(text.Verbatim(c.Path), b.spawnAdvice(floors)))
			break
		}
	}
}

// spawnAdvice says how to get a free spawn point. No other point helps if a floor was taken as a wall.
func (b *builder) spawnAdvice(inTheWay []solid) text.Arg {
	opts := b.options
	opts.Shapes, opts.Height = ShapesCollider, nil
	switch {
	case len(inTheWay) == 0 || b.collidersWith(opts) == 0:
	case b.rule == ShapesTransform:
		return text.UnityTryDropFloors
	case b.options.Height != nil:
		return text.UnityTryOtherCut
	}
	return text.UnityTrySpawn
}

// spawnAt returns the spawn point that an object gives.
func (h *hierarchy) spawnAt(i index, rule string) fixmath.Vec {
	point := h.worldPosition(i).fixed()
	if rule == ShapesCollider {
		point.Y = 0
	}
	return point
}
