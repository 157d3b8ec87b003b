package unity

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/physics"
)

// findPlayer returns the object that gives the spawn point, or None. It is never a part of the user
// interface, where a portrait or an icon on the minimap often has the player's name.
func findPlayer(s *scenegraph.Scene) scenegraph.Index {
	best, bestRank := scenegraph.None, scenegraph.NotPlayer
	for _, script := range s.Scripts {
		target, rank := script.Player.Target, scenegraph.RankOfField(script.Player.Field)
		if rank < bestRank && s.Exists(script.Object) && s.Exists(target) && !isUI(s, target) {
			best, bestRank = target, rank
		}
	}
	if bestRank < scenegraph.ByTag {
		return best
	}
	named := s.Filter(func(i scenegraph.Index) bool {
		return (s.Objects[i].Tag == "Player" || s.Objects[i].Name == "Player") && !isUI(s, i)
	})
	for _, hidden := range []bool{false, true} {
		for _, tagged := range []bool{true, false} {
			if n := slices.IndexFunc(named, func(i scenegraph.Index) bool {
				return s.Hidden(i) == hidden && (s.Objects[i].Tag == "Player") == tagged
			}); n >= 0 {
				return named[n]
			}
		}
	}
	return best
}

func isUI(s *scenegraph.Scene, i scenegraph.Index) bool {
	const layerUI = 5 // one of Unity's built-in layers
	return s.Inherited[i].UI || s.Objects[i].Layer == layerUI
}

// placePlayer sets the spawn point: the player object's position, or else a free spot.
func (b *builder) placePlayer() {
	body := &b.Level.Player
	if b.Player == scenegraph.None {
		colliders := make([]physics.Collider, len(b.Level.Colliders))
		for i, c := range b.Level.Colliders {
			colliders[i] = c.Collider
		}
		spot, where := floor.FreeSpot(colliders, body.Radius)
		body.Position = spot
		b.Summary.Spawn = SpawnPoint{spot, freeSpotNames[where]}
		if where == floor.Beside && b.Options.Spawn == nil {
			b.Warnings = append(b.Warnings, Warning{Kind: Spawn, Collider: -1, Message: text.Msg("no free spot was found among the colliders, so the player starts beside them: {1}", b.spawnAdvice(b.floors))})
		}
		return
	}
	path := b.path(b.Player)
	body.Position = b.SpawnAt(b.Scene.Hierarchy)
	if !limits.Within(body.Position, limits.Coordinate) {
		b.err = b.outOfRange(b.Player)
		return
	}
	b.Summary.Spawn = SpawnPoint{body.Position, text.Msg("the object {1}", text.Escape(path))}
	for n := 0; n < len(b.Level.Colliders) && b.Options.Spawn == nil; n++ {
		if c := &b.Level.Colliders[n]; geom.Distance(&c.Collider, body.Position) < body.Radius {
			floors := slices.DeleteFunc(slices.Clone(b.floors), func(s solid) bool { return s.source != b.Sources[n] })
			b.warn(Spawn, b.Player, n, text.Msg("the player starts overlapping {1}: {2}", c.Path, b.spawnAdvice(floors)))
			break
		}
	}
}

// spawnAdvice says how to get a free spawn point. No other point helps if a floor was taken as a wall.
func (b *builder) spawnAdvice(inTheWay []solid) text.Arg {
	opts := b.Options
	opts.Shapes, opts.Height = ShapesCollider, nil
	switch {
	case len(inTheWay) == 0 || b.collidersWith(opts) == 0:
	case b.Rule == ShapesTransform:
		return text.Phrase("a floor was taken as a wall, so drop floors with --shapes collider")
	case b.Options.Height != nil:
		return text.Phrase("the cut goes through a floor, so leave out --height")
	}
	return text.Phrase("choose another place with --spawn")
}

// SpawnAt returns the spawn point that the player's object gives in h, which is the scene or a changed copy.
func (r *Result) SpawnAt(h *scenegraph.Hierarchy) fixmath.Vec {
	point := h.WorldPosition(r.Player).Fixed()
	if r.Rule == ShapesCollider {
		point.Y = 0
	}
	return point
}

// freeSpotNames say where a free spot was found.
var freeSpotNames = [...]text.Phrase{
	floor.Walled: "a free spot inside the walls",
	floor.Among:  "a free spot among the colliders, which enclose nothing",
	floor.Beside: "beside the colliders",
}
