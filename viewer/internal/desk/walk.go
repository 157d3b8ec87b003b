package desk

import (
	"fmt"
	"image/png"
	"io"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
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
	return !line.AtEnd() && t.run(session.Seek{Tick: line.Cursor() + 1})
}

func (t ticker) DT() fixmath.Num {
	line := t.state.Timeline()
	return line.Track().Body(line.Cursor()).DT
}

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
	walked := d.run(session.Step(input))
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
	d.run(session.Teleport(position))
}

// goTo runs a command that puts another tick on show, where the camera then follows the body.
func (d *Desk) goTo(command session.Command) {
	d.state.Clock.Halt()
	d.run(command)
	d.state.Viewport.Follow(true)
}

// Seek shows the tick nearest to t.
func Seek(t int) Command { return func(d *Desk) { d.goTo(session.Seek{Tick: t}) } }

// Reset starts again from the spawn point.
func Reset(d *Desk) { d.goTo(session.Reset{}) }

// BringBack swaps the present branch for one that was left.
func BringBack(index int) Command { return func(d *Desk) { d.goTo(session.BringBack{Branch: index}) } }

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
	if input := d.input(); !input.IsZero() || evenIdle {
		d.state.Clock.Pause()
		d.walk(input)
	}
}

// TogglePause pauses, or plays on.
func TogglePause(d *Desk) {
	d.controls.ForgetTaps()
	if clock := &d.state.Clock; clock.Running(d.state.Timeline().AtEnd()) {
		clock.Pause()
	} else {
		clock.Play()
	}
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

// Jumps are the kinds of tick that [Jump] can look for.
var Jumps = []struct {
	Name  text.Phrase
	marks timeline.Mark
}{
	{text.JumpContact, timeline.Contact},
	{text.JumpCone, timeline.Cone},
	{text.JumpStall, timeline.Stalled},
	{text.JumpFlagged, timeline.Flagged},
}

// SetJump picks one of Jumps.
func SetJump(index int) Command { return func(d *Desk) { d.state.Jump = index } }

// Jump goes to the start of the previous (-1) or next (1) run of the chosen kind of tick.
func Jump(step int) Command {
	return func(d *Desk) {
		s, kind := &d.state, Jumps[d.state.Jump]
		if t, found := s.Timeline().Track().FindRun(s.Timeline().Cursor(), step, kind.marks); found {
			Seek(t)(d)
		} else {
			d.tell(s.Say(text.NoJump, s.Say(kind.Name)))
		}
	}
}

// SetSolver switches the solver from the next tick on.
func SetSolver(solver physics.Solver) Command {
	return Run(session.Tune{Change: replay.Change{Solver: &solver}})
}

func toggleSolver(d *Desk) { SetSolver(timeline.OtherThan(d.state.Timeline().Body().Solver))(d) }

// ToggleBoth shows the other solver as a ghost, or ends that.
func ToggleBoth(d *Desk) {
	d.run(session.CompareSolvers{On: !d.state.Timeline().HasGhost(timeline.OtherSolver)})
}

// SaveScript prints the walk's keys, and saves them too for those who have no terminal.
func SaveScript(d *Desk) {
	fmt.Fprintln(d.config.Out, d.state.Timeline().Track().Script())
	d.run(session.SaveScript{})
}

// SavePicture saves the window as it is, less its messages.
func SavePicture(d *Desk) {
	state := d.State()
	state.Messages = nil
	img := d.paint(state)
	d.run(session.Export{Suffix: ".png", Content: store.Picture, Write: func(w io.Writer) error { return png.Encode(w, img) }})
}
