package unity

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// placePlayer sets the spawn point: the player object's position, or else a free spot.
func (b *builder) placePlayer() {
	body := &b.Level.Player
	if b.player == none {
		spot, where := freeSpot(b.Level.Colliders, body.Radius)
		body.Position = spot
		b.Summary.Spawn = SpawnPoint{spot, where}
		if where == "beside the colliders" && b.options.Spawn == nil {
			b.Warnings = append(b.Warnings, Warning{Kind: Spawn, Collider: -1, Message: text.Msg("no free spot was found among the colliders, so the player starts beside them: {1}", b.spawnAdvice(b.floors))})
		}
		return
	}
	path := b.path(b.player)
	body.Position = b.scene.spawnAt(b.player, b.rule)
	if !limits.Within(body.Position, limits.Coordinate) {
		b.err = b.outOfRange(b.player)
		return
	}
	b.Summary.Spawn = SpawnPoint{body.Position, text.Msg("the object {1}", text.Escape(path))}
	for n := 0; n < len(b.Level.Colliders) && b.options.Spawn == nil; n++ {
		if c := &b.Level.Colliders[n]; geom.Distance(&c.Collider, body.Position) < body.Radius {
			floors := slices.DeleteFunc(slices.Clone(b.floors), func(s solid) bool { return s.source != b.sources[n] })
			b.warn(Spawn, b.player, n, text.Msg("the player starts overlapping {1}: {2}", c.Path, b.spawnAdvice(floors)))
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
		return text.Phrase("a floor was taken as a wall, so drop floors with --shapes collider")
	case b.options.Height != nil:
		return text.Phrase("the cut goes through a floor, so leave out --height")
	}
	return text.Phrase("choose another place with --spawn")
}

// spawnAt returns the spawn point that an object gives.
func (h *hierarchy) spawnAt(i index, rule string) fixmath.Vec {
	point := h.worldPosition(i).fixed()
	if rule == ShapesCollider {
		point.Y = 0
	}
	return point
}
