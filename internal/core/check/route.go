package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/keys"
	"github.com/contactlens/contactlens/replay"
)

// key is one of the eight directions, clockwise from W. The key opposite k is (k+4)%8.
type key uint8

const keyCount = 8

var inputs = [keyCount]fixmath.Vec{
	keys.Direction(0, 1), keys.Direction(1, 1), keys.Direction(1, 0), keys.Direction(1, -1),
	keys.Direction(0, -1), keys.Direction(-1, -1), keys.Direction(-1, 0), keys.Direction(-1, 1),
}

// hold is one key for some ticks.
type hold struct {
	key   key
	ticks int
}

// route is a script of keys. No hold is empty, and no two in a row have the same key.
type route []hold

// then appends holds to r, and keeps it tidy.
func (r route) then(holds ...hold) route {
	for _, h := range holds {
		switch last := len(r) - 1; {
		case h.ticks <= 0:
		case last >= 0 && r[last].key == h.key:
			r[last].ticks += h.ticks
		default:
			r = append(r, h)
		}
	}
	return r
}

func (r route) ticks() (sum int) {
	for _, h := range r {
		sum += h.ticks
	}
	return sum
}

// cost is how hard a route is to read and to play: a change of key weighs as much as 20 ticks.
func (r route) cost() int { return 20*len(r) + r.ticks() }

func (r route) script() (script replay.Script) {
	for _, h := range r {
		script = append(script, replay.Hold{Input: inputs[h.key], Ticks: h.ticks})
	}
	return script
}
