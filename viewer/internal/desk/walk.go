package desk

import (
	"fmt"
	"image/png"
	"io"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/playback"
)

// ticker lets the clock drive the session.
type ticker struct{ *Desk }

func (t ticker) Input() fixmath.Vec          { return t.input() }
func (t ticker) Walk(input fixmath.Vec) bool { return t.walk(input) }

func (t ticker) Replay() bool {
	line := t.state.Timeline()
	if line.AtEnd() {
		return line.CanRunOn() && t.Try(t.Session.Player.RunOn())
	}
	t.Session.Player.Seek(line.Cursor() + 1)
	return true
}

func (t ticker) DT() fixmath.Num { return t.state.Timeline().BodyOnShow().DT }

// input returns the direction for one tick. Steering rests once the pointer is within half a step.
func (d *Desk) input() fixmath.Vec {
	s := &d.state
	body := s.Timeline().Body()
	toPointer := s.Viewport.ToLevel(d.pointer).Sub(plan.Point(body.Position))
	if toPointer.Len() < body.Speed.Mul(body.DT).Float64()/2 {
		toPointer = draw.Point{}
	}
	input := d.controls.Take(toPointer)
	if s.HasDialog() { // a stick is not let go as keys are
		return fixmath.Vec{}
	}
	return input
}

// walk adds a tick, and reports whether that worked.
func (d *Desk) walk(input fixmath.Vec) bool {
	if !input.IsZero() {
		d.state.Viewport.Follow(true)
	}
	d.changed = true
	walked := d.Try(d.Session.Player.Step(input))
	if !walked {
		d.controls.Clear()
	}
	return walked
}

func (d *Desk) teleport(to draw.Point) {
	position := plan.Vec(draw.Pt(plan.Snap(to.X, 0.01), plan.Snap(to.Y, 0.01)))
	position.Y = d.state.Level().Player.Position.Y
	d.state.Clock.Halt()
	d.state.Viewport.Follow(false)
	d.Try(d.Session.Player.Teleport(position))
}

// goTo calls a method that puts another tick on show, where the camera then follows the body.
func (d *Desk) goTo(move func()) {
	s := &d.state
	inMatch := s.InMatch()
	s.Clock.Halt()
	move()
	d.sync()
	s.Viewport.Follow(true)
	if !inMatch && s.InMatch() && s.Mode == Checking { // the finding's page would claim the match's ticks
		s.Mode = Walking
	}
}

// Seek shows the tick nearest to t.
func Seek(t int) Command { return func(d *Desk) { d.goTo(func() { d.Session.Player.Seek(t) }) } }

// Reset starts again from the spawn point.
func Reset(d *Desk) { d.goTo(d.Session.Player.Reset) }

// BringBack swaps the present branch for one that was left.
func BringBack(index int) Command {
	return func(d *Desk) { d.goTo(func() { d.Session.Player.BringBack(index) }) }
}

// LastBranch brings back the branch that was left last, if any.
func LastBranch(d *Desk) {
	if n := len(d.state.Timeline().Branches()); n > 0 {
		BringBack(n - 1)(d)
	}
}

// StepBack shows the tick before.
func StepBack(d *Desk) { Seek(d.state.Timeline().Cursor() - 1)(d) }

// StepOn shows the next tick. At the end of the walk it pauses, and walks one with the keys held.
func StepOn(d *Desk) { d.stepOn(true) }

// keepStepping is StepOn for a key that is held. It stops at the end, unless it has somewhere to go.
func keepStepping(d *Desk) { d.stepOn(false) }

func (d *Desk) stepOn(evenIdle bool) {
	if line := d.state.Timeline(); !line.AtEnd() {
		Seek(line.Cursor() + 1)(d)
		return
	}
	d.state.Clock.Halt()
	switch input, line := d.input(), d.state.Timeline(); {
	case input.IsZero() && line.CanRunOn():
		d.state.Clock.Pause()
		d.Try(d.Session.Player.RunOn())
	case input.IsZero() && line.ShowsLog(): // only a key takes over
	case !input.IsZero() || evenIdle:
		d.state.Clock.Pause()
		d.walk(input)
	}
}

// TogglePause pauses, or plays on.
func TogglePause(d *Desk) {
	d.controls.ForgetTaps()
	switch s, line := &d.state, d.state.Timeline(); {
	case s.Running():
		s.Clock.Pause()
		d.Session.Player.Hold()
		return
	case line.ShowsLog() && line.AtEnd() && !s.Live(): // nothing is left to play
		d.Session.Player.Seek(1)
	default:
		d.Session.Player.Seek(line.Cursor()) // at the end, that follows the log again
	}
	d.state.Clock.Play()
}

// Running reports whether there is anything to pause.
func (s *State) Running() bool {
	line := s.Timeline()
	if line.ShowsLog() {
		return s.Clock.Running(s.Live() && !line.Held())
	}
	return s.Clock.Running(line.AtEnd() && !line.CanRunOn())
}

// Now shows the last tick, and follows a log that grows.
func Now(d *Desk) {
	if d.state.Live() {
		d.state.Clock.Reset()
	}
	d.goTo(d.Session.Player.Now)
}

// SetRate picks one of playback.Rates.
func SetRate(index int) Command { return func(d *Desk) { d.state.Clock.Rate = index } }

func toggleSlow(d *Desk) {
	if clock := &d.state.Clock; clock.Rate < playback.NormalRate {
		clock.Rate = playback.NormalRate
	} else {
		clock.Rate = playback.SlowRate
	}
}

// SetSolver switches the solver from the next tick on.
func SetSolver(solver physics.Solver) Command {
	return func(d *Desk) { d.Try(d.Session.Player.Tune(replay.Change{Solver: &solver})) }
}

func toggleSolver(d *Desk) { SetSolver(timeline.OtherThan(d.state.Timeline().Body().Solver))(d) }

// ToggleBoth shows the other solver as a ghost, or ends that.
func ToggleBoth(d *Desk) {
	d.Try(d.Session.Player.CompareSolvers(!d.state.Timeline().HasGhost(timeline.OtherSolver)))
}

// SaveScript prints the walk's keys, and saves them too for those who have no terminal.
func SaveScript(d *Desk) {
	if line := d.state.Timeline(); line.Match() == nil {
		fmt.Fprintln(d.config.Out, line.Track().Script())
	}
	d.Try(d.Session.Files.SaveScript())
}

// SavePicture saves the window as it is, less its messages.
func SavePicture(d *Desk) {
	state := d.State()
	state.Messages = nil
	img := d.paint(state)
	d.Try(d.Session.Files.Export(".png", store.Picture, func(w io.Writer) error { return png.Encode(w, img) }))
}
