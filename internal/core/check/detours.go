package check

import (
	"iter"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/keys"
)

// detours yields holds that might do the job of part, which leads from one position to another,
// the boldest first. If part ends the route, they may run on: the route is cut where it succeeds.
func (t *terrain) detours(part route, from, to fixmath.Vec, last bool) iter.Seq[[]hold] {
	return func(yield func([]hold) bool) {
		offer := func(holds ...hold) bool {
			r := route(nil).then(holds...)
			if last && len(r) > 0 {
				r[len(r)-1].ticks += maxShake
			}
			return yield(r)
		}
		if !offer() {
			return
		}
		if len(part) == 1 && !last {
			for cut := part[0].ticks / 2; cut > 0; cut /= 2 {
				if !offer(hold{part[0].key, part[0].ticks - cut}) {
					return
				}
			}
			return
		}
		// One key for the whole part, which slides where the part stepped.
		ticks := part.ticks()
		for k := range key(keyCount) {
			if (last || k == part[0].key || k == part[len(part)-1].key) && !offer(hold{k, ticks}) {
				return
			}
		}
		if permute(t.beeline(from, to), 0, offer) {
			permute(netHolds(part), 0, offer)
		}
	}
}

// beeline returns the straight and the diagonal hold that lead about from one position to another.
func (t *terrain) beeline(from, to fixmath.Vec) route {
	d := to.Sub(from)
	var straight, slant key // the keys on either side of d
	for k := key(2); k < keyCount; k += 2 {
		if inputs[k].Dot(d) > inputs[straight].Dot(d) {
			straight = k
		}
	}
	if slant = straight + 1; inputs[(straight+7)%keyCount].Dot(d) > inputs[slant].Dot(d) {
		slant = (straight + 7) % keyCount
	}
	long, short := max(d.X.Abs(), d.Z.Abs()), min(d.X.Abs(), d.Z.Abs())
	steps := func(length, stride fixmath.Num) int { return int((length + stride/2) / max(stride, 1)) }
	return route(nil).then(hold{straight, steps(long-short, t.stride)}, hold{slant, steps(short, t.stride.Mul(keys.Diagonal))})
}

// netHolds sums the ticks of each key, less those of its opposite. On open floor, these holds in
// any order end exactly where part does.
func netHolds(part route) (net route) {
	var ticks [keyCount]int
	for _, h := range part {
		ticks[h.key] += h.ticks
	}
	for k := range key(keyCount) {
		net = net.then(hold{k, ticks[k] - ticks[(k+4)%keyCount]})
	}
	return net
}

// permute offers every order of the holds after the first fixed ones, until offer returns false.
func permute(holds route, fixed int, offer func(...hold) bool) bool {
	if fixed >= len(holds)-1 {
		return offer(holds...)
	}
	for i := fixed; i < len(holds); i++ {
		order := slices.Clone(holds)
		order[fixed], order[i] = order[i], order[fixed]
		if !permute(order, fixed+1, offer) {
			return false
		}
	}
	return true
}
