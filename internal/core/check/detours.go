package check

import (
	"iter"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// detours yields holds that might do the job of part, which leads from one position to another,
// the boldest first. If part ends the route, they may run on: the route is cut where it succeeds.
// They use a stick only if the route is steered already.
func (t *terrain) detours(part route, from, to fixmath.Vec, last, steered bool) iter.Seq[[]hold] {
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
		first, final := part[0], part[len(part)-1]
		if len(part) == 1 && !last {
			for cut := first.ticks / 2; cut > 0; cut /= 2 {
				if !offer(hold{first.move, first.ticks - cut}) {
					return
				}
			}
			if t.isKey(first.move) {
				return
			}
		}
		// One move for the whole part, which slides where the part stepped.
		ticks := part.ticks()
		for key := range keyCount {
			m := t.press(key)
			if (last || resembles(m, first.move) || resembles(m, final.move)) && !offer(hold{m, ticks}) {
				return
			}
		}
		if !permute(t.beeline(from, to), 0, offer) {
			return
		}
		if net, ok := t.netHolds(part); ok && !permute(net, 0, offer) {
			return
		}
		if steered && offer(hold{moveOf(final.input(), t.speed), ticks}) {
			t.bridges(from, to, offer)
		}
	}
}

// resembles reports whether two moves are less than 23° apart.
func resembles(a, b move) bool { return a.input().Dot(b.input()) > 940 }

// beeline returns the straight and the diagonal hold that lead about from one position to another.
func (t *terrain) beeline(from, to fixmath.Vec) route {
	d := to.Sub(from)
	straight := 0 // it and slant are the keys on either side of d
	for key := 2; key < keyCount; key += 2 {
		if keyInputs[key].Dot(d) > keyInputs[straight].Dot(d) {
			straight = key
		}
	}
	slant := straight + 1
	if keyInputs[(straight+7)%keyCount].Dot(d) > keyInputs[slant].Dot(d) {
		slant = straight + 7
	}
	long, short := max(d.X.Abs(), d.Z.Abs()), min(d.X.Abs(), d.Z.Abs())
	steps := func(length, stride fixmath.Num) int { return int((length + stride/2) / max(stride, 1)) }
	return route(nil).then(hold{t.press(straight), steps(long-short, t.stride)}, hold{t.press(slant), steps(short, t.stride.Mul(geom.Diagonal))})
}

// bridges offers beelines with one more tick, which on open floor makes them end exactly at to. What
// follows in a steered route often works from that very position only.
func (t *terrain) bridges(from, to fixmath.Vec, offer func(...hold) bool) {
	line, rest := t.beeline(from, to), to.Sub(from)
	for _, h := range line {
		rest = rest.Sub(t.shift(h.move).Mul(fixmath.Num(h.ticks) * fixmath.One))
	}
	if m, ok := t.aim(rest); ok {
		permute(line.then(hold{m, 1}), 0, offer)
	}
}

// netHolds sums the ticks of each key, less those of its opposite. On open floor, these holds in
// any order end exactly where part does. It fails unless part is all keys.
func (t *terrain) netHolds(part route) (net route, ok bool) {
	var ticks [keyCount]int
	for _, h := range part {
		if !t.isKey(h.move) {
			return nil, false
		}
		ticks[h.key()] += h.ticks
	}
	for key := range keyCount {
		net = net.then(hold{t.press(key), ticks[key] - ticks[(key+4)%keyCount]})
	}
	return net, true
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
