// Package levels reads and writes the level file: a player and a list of static colliders, in YAML.
package levels

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/yamlread"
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

// version is the newest version of the file that this package reads, and the one that it writes.
const version = 1

// Marshal returns the level as YAML, one collider to a line, which [Parse] reads as the same
// level. It fails if the level is invalid, or if the file would pass a limit of Parse.
//
// What has no effect is not written: the numbers of the other shape, and a Yaw that does not give
// the box's axes.
func (l *Level) Marshal() ([]byte, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\nplayer: %s\n", leveltext.Join(l.head(), leveltext.Field.String, "\n"), leveltext.Flow(leveltext.Player(l.Player)))
	if len(l.Colliders) == 0 {
		out.WriteString("colliders: []\n")
	} else {
		out.WriteString("colliders:\n")
	}
	for i := range l.Colliders {
		out.WriteString("  - " + leveltext.Flow(l.Colliders[i].fields()) + "\n")
	}
	if err := checkLength(out.Len()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// head returns the fields that stand before the player.
func (l *Level) head() []leveltext.Field {
	fields := []leveltext.Field{{Key: "version", Numbers: []string{fmt.Sprint(version)}}}
	if l.Name != "" {
		fields = append(fields, leveltext.Text("name", l.Name))
	}
	return append(fields, leveltext.Number("dt", l.Player.DT), leveltext.Text("solver", l.Player.Solver.String()))
}

func (c *Collider) fields() []leveltext.Field {
	return leveltext.Collider(&c.Collider, c.Name, c.Path, c.Yaw)
}

// Validate returns the reasons, one to a line, for which [Parse] would refuse the level, or nil.
// No arithmetic overflows in a level that passes.
func (l *Level) Validate() error {
	var found []error
	if !utf8.ValidString(l.Name) {
		found = append(found, text.Msg("the name is not valid UTF-8"))
	}
	for _, f := range playerFaults(l.Player) {
		found = append(found, text.Msg("player: {1}", f.what))
	}
	if len(l.Colliders) > limits.Colliders {
		found = append(found, errTooManyColliders)
	}
	for i := 0; i < len(l.Colliders) && len(found) < yamlread.MaxErrors; i++ {
		for _, f := range l.Colliders[i].faults() {
			found = append(found, &limits.ColliderError{Shape: l.Colliders[i].Shape, Index: i, Fault: f.what})
		}
	}
	return errors.Join(found...)
}

// fault is a value that is out of bounds, with the key under which a file holds it.
type fault struct {
	key  key
	what *text.Message
}

type faults []fault

func (f *faults) add(k key, what *text.Message) { *f = append(*f, fault{k, what}) }

func (f *faults) point(k key, p fixmath.Vec) {
	if !limits.Within(p, limits.Coordinate) {
		f.add(k, text.Msg("{1} {2} is past the limit of ±{3} for a coordinate", k, p, limits.Coordinate))
	}
}

// length checks the least and the greatest of some values against 0 and limit. The message names
// the limit as shown, which for half sizes is that of the full size.
func (f *faults) length(k key, least, greatest, limit, shown fixmath.Num) {
	switch {
	case least <= 0:
		f.add(k, text.Msg("{1} is not positive once rounded to 1/{2}", k, text.Int(fixmath.One*limit/shown)))
	case greatest > limit:
		f.add(k, text.Msg("{1} is over the limit of {2}", k, shown))
	}
}

// axis allows a tenth either way: enough for axes typed with one decimal, and too little for [1, 1].
func (f *faults) axis(k key, v fixmath.Vec) {
	const shortest, longest = fixmath.One * 9 / 10, fixmath.One*11/10 + 1
	square := v.X*v.X + v.Y*v.Y + v.Z*v.Z
	if !limits.Within(v, longest) || square < shortest*shortest || square > longest*longest {
		f.add(k, text.Msg("{1} {2} is an axis, and must be about 1 long (0.9 to 1.1)", k, v))
	}
}

func playerFaults(b physics.Body) (f faults) {
	const unbounded = math.MaxInt32 // speed and dt have no limit but that of their product
	f.point(keyPosition, b.Position)
	f.length(keyRadius, b.Radius, b.Radius, limits.Radius, limits.Radius)
	f.length(keyDT, b.DT, 0, unbounded, unbounded)
	f.length(keySpeed, b.Speed, 0, unbounded, unbounded)
	if b.Speed > 0 && b.DT > 0 {
		if err := limits.CheckBody(physics.Body{Radius: 1, Speed: b.Speed, DT: b.DT}); err != nil {
			f.add(keySpeed, text.AsMessage(text.Cause(err)))
		}
	}
	if b.Solver != physics.Classic && b.Solver != physics.Swept {
		f.add(keySolver, text.Msg("{1} number {2} is unknown", keySolver, text.Int(b.Solver)))
	}
	return f
}

func (c *Collider) faults() (f faults) {
	f.point(keyCenter, c.Center)
	switch c.Shape {
	case physics.Cylinder:
		f.length(keyRadius, c.Radius, c.Radius, limits.Coordinate, limits.Coordinate)
	case physics.Box:
		f.length(keySize, min(c.HalfX, c.HalfZ), max(c.HalfX, c.HalfZ), limits.Coordinate/2, limits.Coordinate)
		f.axis(keyRight, c.Right)
		f.axis(keyForward, c.Forward)
		if c.Yaw < -limits.Coordinate || c.Yaw > limits.Coordinate {
			f.add(keyYaw, text.Msg("yaw {1} is past the limit of ±{2} degrees", c.Yaw, limits.Coordinate))
		}
	default:
		f.add(keyType, text.Msg("{1} number {2} is unknown", keyType, text.Int(c.Shape)))
	}
	if !utf8.ValidString(c.Name) || !utf8.ValidString(c.Path) {
		f.add(keyName, text.Msg("name or path is not valid UTF-8"))
	}
	return f
}

var errTooManyColliders = text.Msg("the level is over the limit of {1} colliders", limits.Colliders)
