package viewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/keys"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// keyboard knows which walking keys are down. A tap shorter than a tick is kept for the next one.
type keyboard struct {
	held, tapped uint8               // one bit for each of walkKeys
	repeating    bool                // the last key event came from holding a key
	labels       map[host.Key]string // what the layout prints on each key
}

// walkKeys come in two sets of north, south, east and west.
var walkKeys = []host.Key{"W", "S", "D", "A", "ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft"}

func keyBit(key host.Key) uint8 {
	if i := slices.Index(walkKeys, key); i >= 0 {
		return 1 << i
	}
	return 0
}

func (k *keyboard) press(key host.Key) {
	k.held |= keyBit(key)
	k.tapped |= keyBit(key)
}

func (k *keyboard) release(key host.Key) { k.held &^= keyBit(key) }
func (k *keyboard) forgetTaps()          { k.tapped = 0 }
func (k *keyboard) clear()               { k.held, k.tapped = 0, 0 }

// take returns the direction for one tick.
func (k *keyboard) take() fixmath.Vec {
	x, z := axes(k.held | k.tapped)
	k.forgetTaps()
	return keys.Direction(fixmath.Num(x), fixmath.Num(z))
}

// axes returns -1, 0 or 1 along x and z for a set of walking keys.
func axes(down uint8) (x, z int) {
	set := int(down | down>>4)
	return set>>2&1 - set>>3&1, set&1 - set>>1&1
}

var usLabels = map[host.Key]string{
	"Comma": ",", "Period": ".", "BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "=", "Escape": "Esc",
}

// label returns what is printed on a key.
func (k *keyboard) label(key host.Key) string {
	return cmp.Or(strings.TrimSpace(k.labels[key]), usLabels[key], string(key))
}

// walkLabel is "WASD", or what stands in its place on another layout.
func (k *keyboard) walkLabel() string {
	return k.label("W") + k.label("A") + k.label("S") + k.label("D")
}
