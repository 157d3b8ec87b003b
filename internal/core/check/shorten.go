package check

import (
	"iter"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// The ticks that shortening one route may take.
const (
	errorEffort   = 200_000
	warningEffort = 40_000
)

// shortener edits a route, and keeps each edit after which a cheaper route still ends in the same
// fault at the same place.
type shortener struct {
	*search
	walker *walker
	goal   candidate
	limit  int64 // of the walker's ticks

	route  route
	states []walkState // the walker before each hold of route, and after the last
}

func (s *search) shorten(w *walker, goal candidate) route {
	h := shortener{search: s, walker: w, goal: goal, limit: w.ticks + warningEffort}
	if kinds[goal.fault].IsError() {
		h.limit = w.ticks + errorEffort
	}
	whole := goal.from.route().then(goal.last)
	if h.exhausted() {
		return whole
	}
	w.placeAt(s.level.Player.Position)
	h.states = []walkState{w.walkState}
	h.adopt(0, whole)
	for cost := 0; cost != h.route.cost(h.speed) && !h.exhausted(); {
		cost = h.route.cost(h.speed)
		for width := len(h.route); width > 0; width = min(width-1, max(width*2/3, 4)) {
			for i := 0; i+width <= len(h.route) && !h.exhausted(); i += max(width/4, 1) {
				h.rework(i, i+width)
			}
		}
	}
	return h.route
}

func (h *shortener) exhausted() bool { return h.walker.ticks >= h.limit || h.ctx.Err() != nil }

// rework tries other ways for the holds from i up to j.
func (h *shortener) rework(i, j int) {
	for holds := range h.alternatives(h.route[i:j], h.states[i].position, h.states[j].position, j == len(h.route), h.goal.usesStick) {
		if h.try(i, j, holds) || h.exhausted() {
			return
		}
	}
}

// try puts holds in the place of those from i up to j, and reports whether it kept them.
func (h *shortener) try(i, j int, holds []hold) bool {
	h.limit -= int64(len(h.route) / 16) // copying a long route is work too, even if no tick follows
	rest := h.route[j:]
	edited := slices.Clone(h.route[:i]).then(holds...).then(rest...)
	if len(rest) > 0 && edited.cost(h.speed) >= h.route.cost(h.speed) {
		return false
	}
	w, walked := h.walker, slices.Clone(h.route[:i])
	w.walkState = h.states[i]
	for n, next := range slices.Concat(holds, rest) {
		// Back on the old route, the rest is known to work. Only a jitter depends on earlier ticks.
		if n == len(holds) && w.position == h.states[j].position && h.goal.fault != jitter {
			h.adopt(i, edited)
			return true
		}
		for tick := 1; tick <= next.ticks; tick++ {
			tick += w.skipFreeTicks(next.move, next.ticks-tick)
			found := w.step(next.move)
			if h.arrived(found) {
				walked = walked.then(hold{next.move, tick})
				if walked.cost(h.speed) >= h.route.cost(h.speed) {
					return false
				}
				h.adopt(i, walked)
				return true
			}
			if w.ends(found) || h.leavesLevel(found) {
				return false
			}
			if w.position == w.before { // the rest of the hold would change nothing
				next.ticks = tick
			}
		}
		walked = walked.then(next)
	}
	return false
}

// leavesLevel reports whether the last step left the level, on a route that has no need to.
func (h *shortener) leavesLevel(found faults) bool {
	outside := h.allowed.has(escape) || h.goal.from.escaped
	return found.has(escape) && !outside || !h.area.Grown(2*h.stepLength).Contains(h.walker.position)
}

// arrived reports whether the last step showed the goal's fault, at its place and nearly as bad.
func (h *shortener) arrived(found faults) bool {
	w, f := h.walker, h.goal.fault
	if f != trap && f != snag && !found.has(f) {
		return false
	}
	return h.covers(w.place(f), h.goal.place) && 4*w.size(f) >= 3*h.goal.size && w.shows(f, found)
}

// adopt makes r the route. It starts like the old one for at least same holds, but the last of
// those may have grown.
func (h *shortener) adopt(same int, r route) {
	same = max(same-1, 0)
	h.route, h.states = r, h.states[:same+1]
	h.walker.walkState = h.states[same]
	for _, next := range r[same:] {
		for tick := 1; tick <= next.ticks; tick++ {
			tick += h.walker.skipFreeTicks(next.move, next.ticks-tick)
			h.walker.step(next.move)
		}
		h.states = append(h.states, h.walker.walkState)
	}
}

// alternatives yields holds that might do the job of part, which leads from one position to another,
// the boldest first. If part ends the route, they may run on: the route is cut where it succeeds.
// They use a stick only if the route uses one already.
func (t *model) alternatives(part route, from, to fixmath.Vec, last, usesStick bool) iter.Seq[[]hold] {
	return func(yield func([]hold) bool) {
		offer := func(holds ...hold) bool {
			r := route(nil).then(holds...)
			if last && len(r) > 0 {
				r[len(r)-1].ticks += maxJitterWait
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
		if !permute(t.directRoute(from, to), 0, offer) {
			return
		}
		if net, ok := t.netHolds(part); ok && !permute(net, 0, offer) {
			return
		}
		if usesStick && offer(hold{moveOf(final.input(), t.speed), ticks}) {
			t.exactRoutes(from, to, offer)
		}
	}
}

// resembles reports whether two moves are less than 23° apart.
func resembles(a, b move) bool { return a.input().Dot(b.input()) > 940 }

// directRoute returns the straight and the diagonal hold that lead about from one position to another.
func (t *model) directRoute(from, to fixmath.Vec) route {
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
	return route(nil).then(hold{t.press(straight), steps(long-short, t.stepLength)}, hold{t.press(slant), steps(short, t.stepLength.Mul(geom.Diagonal))})
}

// exactRoutes offers direct routes with one more tick, which on open floor makes them end exactly at to. What
// follows in a route with stick moves often works from that very position only.
func (t *model) exactRoutes(from, to fixmath.Vec, offer func(...hold) bool) {
	line, rest := t.directRoute(from, to), to.Sub(from)
	for _, h := range line {
		rest = rest.Sub(t.shift(h.move).Mul(fixmath.Num(h.ticks) * fixmath.One))
	}
	if m, ok := t.aim(rest); ok {
		permute(line.then(hold{m, 1}), 0, offer)
	}
}

// netHolds sums the ticks of each key, less those of its opposite. On open floor, these holds in
// any order end exactly where part does. It fails unless part is all keys.
func (t *model) netHolds(part route) (net route, ok bool) {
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
