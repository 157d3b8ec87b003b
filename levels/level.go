// Package levels reads and writes the level file: a player and a list of static colliders, in YAML.
package levels

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Level is a player and the colliders that it moves among.
type Level struct {
	Name string
	// Player is the body at its spawn point. It carries the level's dt and solver too.
	Player    physics.Body
	Colliders []Collider
}

// Collider is a physics collider with what people need to find it again.
type Collider struct {
	physics.Collider
	// Name and Path, the place in a Unity hierarchy, may be empty and need not be unique.
	Name, Path string
	// Yaw is the angle in degrees that a box's axes came from. It is written in their place as long
	// as [physics.YawAxes] gives them; the axes are what counts.
	Yaw fixmath.Num
}

// New returns an empty level with the default player: at the origin, with radius 0.5, speed 5,
// dt 0.066 and the classic solver.
func New() *Level {
	return &Level{Player: physics.Body{Radius: fixmath.One / 2, Speed: 5 * fixmath.One, DT: 68}}
}

// World builds the environment of the level's colliders, in their order.
func (l *Level) World() *physics.World {
	colliders := make([]physics.Collider, len(l.Colliders))
	for i := range l.Colliders {
		colliders[i] = l.Colliders[i].Collider
	}
	return physics.NewWorld(colliders)
}
