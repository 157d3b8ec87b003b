package playback

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/keys"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// Keyboard knows which walking keys are down. A tap shorter than a tick is kept for the next one.
type Keyboard struct {
	held, tapped uint8 // one bit for each of walkKeys
}

// walkKeys come in two sets of north, south, east and west.
var walkKeys = []host.Key{"W", "S", "D", "A", "ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft"}

func keyBit(key host.Key) uint8 {
	if i := slices.Index(walkKeys, key); i >= 0 {
		return 1 << i
	}
	return 0
}

// Heading returns the way that a key walks, as -1, 0 or 1 along x and z. It is zero for any other key.
func Heading(key host.Key) (x, z int) { return axes(keyBit(key)) }

func axes(down uint8) (x, z int) {
	set := int(down | down>>4)
	return set>>2&1 - set>>3&1, set&1 - set>>1&1
}

// Press notes that a key went down.
func (k *Keyboard) Press(key host.Key) {
	k.held |= keyBit(key)
	k.tapped |= keyBit(key)
}

// Release notes that a key came up.
func (k *Keyboard) Release(key host.Key) { k.held &^= keyBit(key) }

// ForgetTaps keeps only the keys that are still down.
func (k *Keyboard) ForgetTaps() { k.tapped = 0 }

// Clear lets go of all keys.
func (k *Keyboard) Clear() { *k = Keyboard{} }

// Take returns the direction for one tick.
func (k *Keyboard) Take() fixmath.Vec {
	x, z := axes(k.held | k.tapped)
	k.ForgetTaps()
	return keys.Direction(fixmath.Num(x), fixmath.Num(z))
}
