package viewer

import (
	"image"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// moment is the tick on show.
type moment struct {
	report physics.Report // of the cursor's tick; zero at the start
	before physics.Body
	tick   *scene.Tick // what the overlays show: that tick, or on an idle one the last contact
	of     int         // which tick that is
}

func (a *app) moment() (m moment) {
	walk, t := a.history.Walk(), a.history.Cursor()
	if t == 0 {
		return m
	}
	m.before = walk.Report(t, &m.report)
	m.tick, m.of = &scene.Tick{Report: m.report, Before: m.before}, t
	if m.report.Outcome == physics.Idle && !m.report.Freed && !m.report.Bounded {
		last, found := walk.Find(t+1, -1, history.Contact|history.Jumped)
		if found && walk.Marks(last, last)&history.Contact != 0 {
			m.tick, m.of = &scene.Tick{Stale: true}, last
			m.tick.Before = walk.Report(last, &m.tick.Report)
		}
	}
	return m
}

// drawView draws the level, the lens and the scale bar.
func (a *app) drawView() {
	now := a.moment()
	state := scene.State{
		Lang: a.config.Lang, Map: a.plan(), Layers: a.layers, Tick: now.tick,
		Body: a.bodyFigure(&now), Ghosts: a.ghostFigures(&now),
		Lit: -1, Selected: a.tool.Selected, Drawn: a.subject.drawn,
	}
	if lit := a.panels.lit - 1; lit < len(state.Map.Shapes) {
		state.Lit = lit
	}
	a.markFindings(&state)
	a.track(state.Body.At)
	if a.editing {
		state.Editing = a.tool.Picture(a.plan(), &a.eye.Camera, a.history.Body())
	}
	state.Covered = append(a.floatingPlaces(), a.lens(), scene.ScaleBarPlace(a.layout.view, a.eye.lensRight))

	a.painter.View(&a.list, &a.eye.Camera, &state)
	scene.ScaleBar(&a.list, &a.eye.Camera, a.config.Lang, a.eye.lensRight)
	if a.lens().W() > 0 {
		a.painter.Lens(&a.list, a.lens(), a.eye.lensPower, a.eye.Zoom, &state)
	}
}

func (a *app) bodyFigure(now *moment) scene.Figure {
	walk, t := a.history.Walk(), a.history.Cursor()
	figure := scene.Figure{At: plan.Point(walk.Position(t)), Facing: draw.Pt(0, 1), Radius: a.history.Body().Radius.Float64()}
	if t > 0 {
		path := slices.Concat([]fixmath.Vec{now.report.Start}, now.report.Via, []fixmath.Vec{now.report.Position})
		figure.At = along(path, a.glide(now.before.DT))
	}
	if turned, ok := walk.Find(t+1, -1, history.Free|history.Slide); ok {
		var r physics.Report
		walk.Report(turned, &r)
		figure.Facing = plan.Point(r.Dir)
	}
	figure.Trail = a.trail(figure.At, func(t int) (fixmath.Vec, bool) { return walk.Position(t), true })
	return figure
}

func (a *app) ghostFigures(now *moment) (figures []scene.Figure) {
	ghost, t := a.partingGhost(), a.history.Cursor()
	if ghost == nil || t == 0 {
		return nil
	}
	add := func(name string, position func(t int) (fixmath.Vec, bool)) {
		to, known := position(t)
		if !known {
			return
		}
		figure := scene.Figure{At: plan.Point(to), Radius: now.before.Radius.Float64(), Name: name}
		if from, known := position(t - 1); known {
			figure.At = plan.Point(from).Lerp(figure.At, a.glide(now.before.DT))
		}
		figure.Trail = a.trail(figure.At, position)
		figures = append(figures, figure)
	}
	mine, theirs := a.sideNames(ghost)
	add(theirs, ghost.Position)
	stated := func(t int) (fixmath.Vec, bool) {
		var tick replay.Tick
		found := ghost.Mine(t, &tick)
		return tick.Position, found && tick.Has&replay.FieldPos != 0
	}
	if at, _ := stated(t); at != now.report.Position { // the first file, too, differs from our result
		add(mine, stated)
	}
	return figures
}

// trail returns the path up to the cursor, ending at head. It fades, but never quite.
func (a *app) trail(head draw.Point, position func(t int) (fixmath.Vec, bool)) (strides []scene.Stride) {
	const longest, fading, faintest = 1200, 120, 0.16
	walk, last := a.history.Walk(), a.history.Cursor()
	for t, to := last, head; t > max(last-longest, 0); t-- {
		previous, known := position(t - 1)
		if !known {
			break
		}
		from := plan.Point(previous)
		if from != to && walk.Marks(t, t)&history.Jumped == 0 {
			strides = append(strides, scene.Stride{From: from, To: to, Strength: max(1-float64(last-t)/fading, faintest)})
		}
		to = from
	}
	return strides
}

// along returns the point a share of the way along a path.
func along(path []fixmath.Vec, share float64) draw.Point {
	leg := func(i int) float64 { return plan.Point(path[i].Sub(path[i-1])).Len() }
	var left float64
	for i := 1; i < len(path); i++ {
		left += leg(i) * share
	}
	for i := 1; i < len(path) && share < 1; i++ {
		if left < leg(i) {
			return plan.Point(path[i-1]).Lerp(plan.Point(path[i]), left/leg(i))
		}
		left -= leg(i)
	}
	return plan.Point(path[len(path)-1])
}

// Film yields the walk up to the tick asked for, at its own speed unless it is long.
func (a *app) Film() iter.Seq2[*image.RGBA, time.Duration] {
	const mostFrames, shortest, ending = 600, 0.04, 2 * time.Second
	return func(yield func(*image.RGBA, time.Duration) bool) {
		last := a.history.Cursor()
		defer a.history.Seek(last)
		if a.config.Tick == nil {
			last = a.history.Walk().Len()
		}
		dt := a.history.Walk().Body(last).DT.Float64()
		stride := max(last/mostFrames+1, int(math.Ceil(shortest/dt)))
		delay := time.Duration(min(dt*float64(stride), 0.25) * float64(time.Second))
		for t := last % stride; t <= last; t += stride {
			if a.history.Seek(t); t == last {
				delay = ending
			}
			if !yield(a.Picture(), delay) {
				return
			}
		}
	}
}
