package unity

import (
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
		if where == text.UnitySpawnBeside {
			b.Warnings = append(b.Warnings, Warning{Kind: Spawn, Collider: -1, Message: text.UnityNoFreeSpot.With()})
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
	for n := range b.Level.Colliders {
		if c := &b.Level.Colliders[n]; geom.Distance(&c.Collider, body.Position) < body.Radius {
			b.warn(Spawn, b.player, n, text.UnitySpawnOverlaps.With(text.Verbatim(c.Path)))
			break
		}
	}
}

// spawnAt returns the spawn point that an object gives.
func (h *hierarchy) spawnAt(i index, rule string) fixmath.Vec {
	point := h.worldPosition(i).fixed()
	if rule == ShapesCollider {
		point.Y = 0
	}
	return point
}
