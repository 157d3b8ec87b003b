package check

import "slices"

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
	trails []trail // the walker before each hold of route, and after the last
}

func (s *search) shorten(w *walker, goal candidate) route {
	h := shortener{search: s, walker: w, goal: goal, limit: w.ticks + warningEffort}
	if kinds[goal.fault].IsError() {
		h.limit = w.ticks + errorEffort
	}
	whole := goal.from.route().then(goal.last)
	if h.spent() || s.part != nil {
		return whole
	}
	w.jump(s.level.Player.Position)
	h.trails = []trail{w.trail}
	h.adopt(0, whole)
	for cost := 0; cost != h.route.cost(h.speed) && !h.spent(); {
		cost = h.route.cost(h.speed)
		for width := len(h.route); width > 0; width = min(width-1, max(width*2/3, 4)) {
			for i := 0; i+width <= len(h.route) && !h.spent(); i += max(width/4, 1) {
				h.rework(i, i+width)
			}
		}
	}
	return h.route
}

func (h *shortener) spent() bool { return h.walker.ticks >= h.limit || h.ctx.Err() != nil }

// rework tries other ways for the holds from i up to j.
func (h *shortener) rework(i, j int) {
	for holds := range h.detours(h.route[i:j], h.trails[i].position, h.trails[j].position, j == len(h.route), h.goal.steered) {
		if h.try(i, j, holds) || h.spent() {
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
	w.trail = h.trails[i]
	for n, next := range slices.Concat(holds, rest) {
		// Back on the old route, the rest is known to work. Only a shake depends on earlier ticks.
		if n == len(holds) && w.position == h.trails[j].position && h.goal.fault != jitter {
			h.adopt(i, edited)
			return true
		}
		for tick := 1; tick <= next.ticks; tick++ {
			tick += w.coast(next.move, next.ticks-tick)
			found := w.step(next.move)
			if h.arrived(found) {
				walked = walked.then(hold{next.move, tick})
				if walked.cost(h.speed) >= h.route.cost(h.speed) {
					return false
				}
				h.adopt(i, walked)
				return true
			}
			if w.ends(found) || h.strays(found) {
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

// strays reports whether the last step left the level, on a route that has no need to.
func (h *shortener) strays(found faults) bool {
	outside := h.allowed.has(escape) || h.goal.from.escaped
	return found.has(escape) && !outside || !h.area.Grown(2*h.stride).Contains(h.walker.position)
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
	h.route, h.trails = r, h.trails[:same+1]
	h.walker.trail = h.trails[same]
	for _, next := range r[same:] {
		for tick := 1; tick <= next.ticks; tick++ {
			tick += h.walker.coast(next.move, next.ticks-tick)
			h.walker.step(next.move)
		}
		h.trails = append(h.trails, h.walker.trail)
	}
}
