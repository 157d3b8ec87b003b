package routes

import (
	"context"
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/queue"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// walker follows a way with the real solver.
//
// On each tick it aims a step ahead along the way. Where that gains too little, breaches or throws, it tries
// a fan of other inputs, and goes on from the position that has the least way left, which may be an older one.
type walker struct {
	*ground
	body   physics.Body
	way    way
	rest   []float64 // the length of the way from each of its points on
	step   float64
	report physics.Report
}

// stride is a tick of a walk.
type stride struct {
	before *stride
	input  fixmath.Vec
	at     fixmath.Vec
	next   int     // the point of the way that the body heads for
	left   float64 // the length of the way that is left
	fanned bool    // its first choice has been taken, and the fan is to come
}

// patience is how many ticks a walker tries in a row that bring it no nearer.
const patience = 300

// walk returns a walk along a way to within a step of its end, or else a point just ahead of where the body got stuck.
func (g *ground) walk(ctx context.Context, body physics.Body, way way) (route *Route, stuck point) {
	w := walker{ground: g, body: body, way: way, rest: make([]float64, len(way)), step: float64(body.Speed.Mul(body.DT))}
	for i := len(way) - 2; i >= 0; i-- {
		w.rest[i] = w.rest[i+1] + way[i].distance(way[i+1])
	}
	start := way[0].vec()
	start.Y = body.Position.Y
	best := w.strideTo(start, 1)
	var open queue.Queue[*stride]
	seen := map[fixmath.Vec]bool{start: true}
	push := func(s *stride) {
		if s != nil && !seen[s.at] {
			seen[s.at] = true
			open.Push(s, int64(s.left))
			if s.left < best.left {
				best = s
			}
		}
	}
	open.Push(best, 0)
	arrived := 0.55 * w.step // which rounds the time to the nearest tick
	for tries, record := 0, best.left; open.Len() > 0 && tries < patience && best.left > arrived && ctx.Err() == nil; tries++ {
		s := open.Pop()
		aim := w.aim(s).sub(pointOf(s.at)).unit()
		if next := w.ahead(s, aim); !s.fanned && next != nil && next.left < max(s.left-0.9*w.step+1.5, arrived) {
			push(next)
			s.fanned = true
			open.Push(s, int64(s.left))
		} else {
			for _, input := range fan(aim) {
				push(w.try(s, input))
			}
		}
		if best.left < record-w.step/8 {
			tries, record = 0, best.left
		}
	}
	if best.left > w.step {
		at := pointOf(best.at)
		return nil, at.add(w.aim(best).sub(at).unit().times(float64(g.radius) / 2))
	}
	return best.route(body.DT), point{}
}

// strideTo returns the stride that ends at a position, having passed the points of the way that it can.
func (w *walker) strideTo(at fixmath.Vec, next int) *stride {
	p := pointOf(at)
	for next < len(w.way)-1 && p.distance(w.way[next]) <= w.step && w.entered(at, w.way[next+1].vec()) < 0 {
		next++
	}
	left := p.distance(w.way[next]) + w.rest[next]
	if left <= w.step && w.entered(at, w.way[next].vec()) >= 0 { // the end is near, but behind a wall
		left += w.step
	}
	return &stride{at: at, next: next, left: left}
}

// aim returns the point of the way that is a step from a stride's end, or the next bend if that is nearer the
// body than the last one.
func (w *walker) aim(s *stride) point {
	p, line := pointOf(s.at), segment{w.way[s.next-1], w.way[s.next]}
	if p.distance(line.from) >= w.step || p.distance(line.to) <= w.step {
		return line.to
	}
	dir, off := line.to.sub(line.from).unit(), p.sub(line.from)
	aside := dir.cross(off)
	return line.from.add(dir.times(dir.dot(off) + math.Sqrt(float64(w.step*w.step)-float64(aside*aside))))
}

// ahead returns the tick in a direction. It holds the last input while that is as good, which keeps scripts short.
func (w *walker) ahead(s *stride, dir point) *stride {
	fresh := w.try(s, dir.times(float64(fixmath.One)).vec())
	if held := w.try(s, s.input); fresh != nil && held != nil && len(w.report.Contacts) == 0 && held.left <= fresh.left+w.step/2000 {
		return held
	}
	return fresh
}

// fan returns inputs all round a direction, most of them near it, at full speed and slower.
func fan(dir point) (inputs []fixmath.Vec) {
	for _, length := range [...]float64{1, 0.75, 0.5, 0.25, 0.1} {
		for _, turn := range [...]float64{0, 0.004, 0.015, 0.04, 0.08, 0.14, 0.22, 0.32, 0.45, 0.65, 1, 1.6, 3} { // the tangent of half the angle
			for _, side := range [...]float64{-2, 2} {
				turned := dir.times(1 - float64(turn*turn)).add(dir.left().times(side * turn))
				inputs = append(inputs, turned.unit().times(length*float64(fixmath.One)).vec())
			}
		}
	}
	return inputs
}

// try returns the tick after a stride, or nil if it breaches or throws.
func (w *walker) try(s *stride, input fixmath.Vec) *stride {
	w.body.Position = s.at
	at := w.world.Step(w.body, input, &w.report).Position
	if w.report.Throws || trouble.Entered(&w.report, w.entered) >= 0 {
		return nil
	}
	next := w.strideTo(at, s.next)
	next.before, next.input = s, input
	return next
}

// route returns the walk that ends with a stride.
func (s *stride) route(dt fixmath.Num) *Route {
	r := &Route{Path: []fixmath.Vec{s.at}}
	for ; s.before != nil; s = s.before {
		if last := len(r.Input) - 1; last >= 0 && r.Input[last].Input == s.input {
			r.Input[last].Ticks++
			r.Path[last+1] = s.before.at
		} else {
			r.Input, r.Path = append(r.Input, replay.Hold{Input: s.input, Ticks: 1}), append(r.Path, s.before.at)
		}
		r.Seconds += dt
	}
	if r.Input == nil {
		r.Input = replay.Script{{}}
	}
	slices.Reverse(r.Input)
	slices.Reverse(r.Path)
	r.Input[0].Change.Start = &r.Path[0]
	return r
}
