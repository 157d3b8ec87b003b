package playback

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// Controls knows which walking keys are down, and where a gamepad's stick is. A tap shorter than a
// tick is kept for the next one.
type Controls struct {
	held, tapped uint16 // one bit for each of walkKeys
	stick        draw.Point
}

// SteerKey makes the pointer a stick for as long as it is held.
const SteerKey host.Key = "Q"

// walkKeys come in two sets of north, south, east and west, and then the one that steers.
var walkKeys = []host.Key{"W", "S", "D", "A", "ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft", SteerKey}

func keyBit(key host.Key) uint16 {
	if i := slices.Index(walkKeys, key); i >= 0 {
		return 1 << i
	}
	return 0
}

// Heading returns the way that a key walks, as -1, 0 or 1 along x and z. It is zero for any other key.
func Heading(key host.Key) (x, z int) { return axes(keyBit(key)) }

func axes(down uint16) (x, z int) {
	set := int(down&15 | down>>4&15)
	return set>>2&1 - set>>3&1, set&1 - set>>1&1
}

// Press notes that a key went down.
func (k *Controls) Press(key host.Key) {
	k.held |= keyBit(key)
	k.tapped |= keyBit(key)
}

// Release notes that a key came up.
func (k *Controls) Release(key host.Key) { k.held &^= keyBit(key) }

// ForgetTaps keeps only the keys that are still down.
func (k *Controls) ForgetTaps() { k.tapped = 0 }

// Clear lets go of all keys.
func (k *Controls) Clear() { k.held, k.tapped = 0, 0 }

// Push notes where the stick is, with X for x and Y for z.
func (k *Controls) Push(stick draw.Point) { k.stick = stick }

// Take returns the direction for one tick: that of the keys, or else toward the pointer if the user
// steers, or else that of the stick. Like a game's, it is 1 long however far the stick is pushed.
func (k *Controls) Take(toPointer draw.Point) fixmath.Vec {
	down, toward := k.held|k.tapped, k.stick
	k.ForgetTaps()
	if x, z := axes(down); x != 0 || z != 0 {
		return geom.Compass(fixmath.Num(x), fixmath.Num(z))
	}
	if down&keyBit(SteerKey) != 0 {
		toward = toPointer
	}
	toward = toward.Unit().Mul(float64(fixmath.One))
	return fixmath.Vec{X: fixmath.Num(math.Round(toward.X)), Z: fixmath.Num(math.Round(toward.Y))}
}
