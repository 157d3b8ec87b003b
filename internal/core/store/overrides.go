package store

import (
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Overrides is what --spawn, --speed, --radius, --dt and --solver gave.
type Overrides replay.Change

// Apply returns a level's player with the overrides, or an error if no level may have that player.
func (o Overrides) Apply(player physics.Body) (physics.Body, error) {
	if o.Start != nil && !limits.Within(*o.Start, limits.Coordinate) {
		return player, text.Msg("--spawn {1} is past the limit of ±{2}", *o.Start, limits.Coordinate)
	}
	changed := replay.Change(o).Apply(player)
	if err := limits.CheckBody(changed); err != nil {
		return player, text.Msg("with the flags given, {1}", err)
	}
	return changed, nil
}

// level returns plain with the overrides. The two share their colliders.
func (o Overrides) level(plain *levels.Level) (level *levels.Level, err error) {
	if plain == nil {
		return nil, nil
	}
	level = new(*plain)
	level.Player, err = o.Apply(plain.Player)
	return level, err
}
