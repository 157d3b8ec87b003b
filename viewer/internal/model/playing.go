package model

import (
	"fmt"
	"image/png"
	"io"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// ticker lets the clock drive the session.
type ticker struct{ *Model }

func (m ticker) Replay() bool {
	line := m.state.Timeline()
	if line.AtEnd() {
		return line.CanRunOn() && m.Try(m.Session.Player.RunOn())
	}
	m.Session.Player.Seek(line.Cursor() + 1)
	return true
}

func (m ticker) DT() fixmath.Num { return m.state.Timeline().Snapshot().Body.DT }

// Input returns the direction for one tick. Steering rests once the pointer is within half a step.
func (m ticker) Input() fixmath.Vec {
	s := &m.state
	body := s.Timeline().Body()
	toPointer := s.Viewport.ToLevel(s.Pointer).Sub(topdown.Point(body.Position))
	if toPointer.Len() < body.Speed.Mul(body.DT).Float64()/2 {
		toPointer = draw.Point{}
	}
	input := m.controls.Take(toPointer)
	if s.HasDialog() { // a stick is not let go as keys are
		return fixmath.Vec{}
	}
	return input
}

func (m ticker) Walk(input fixmath.Vec) bool {
	if !input.IsZero() {
		m.state.Viewport.Follow(true)
	}
	m.changed = true
	walked := m.Try(m.Session.Player.Step(input))
	if !walked {
		m.controls.Clear()
	}
	return walked
}

// goTo calls a method that puts another tick on show, where the camera then follows the body.
func (m *Model) goTo(move func()) {
	s := &m.state
	inLog := s.Timeline().InLog()
	s.Clock.Halt()
	move()
	m.sync()
	s.Viewport.Follow(true)
	if !inLog && s.Timeline().InLog() {
		explainTicks(m)
	}
}

// explainTicks leaves the modes whose details are not about a log's units.
func explainTicks(m *Model) {
	if m.state.Mode == Checking || m.state.Mode == Routing {
		m.enter(Walking)
	}
}

// Seek shows the tick nearest to t.
func Seek(t int) Command { return func(m *Model) { m.goTo(func() { m.Session.Player.Seek(t) }) } }

// Reset starts again from the spawn point.
func Reset(m *Model) { m.goTo(m.Session.Player.Reset) }

// BringBack swaps the present branch for one that was left.
func BringBack(index int) Command {
	return func(m *Model) { m.goTo(func() { m.Session.Player.BringBack(index) }) }
}

// LastBranch brings back the branch that was left last, if any.
func LastBranch(m *Model) {
	if n := len(m.state.Timeline().Branches()); n > 0 {
		BringBack(n - 1)(m)
	} else {
		m.inform(m.state.Say("No branch has been left yet."))
	}
}

// StepBack shows the tick before.
func StepBack(m *Model) { Seek(m.state.Timeline().Cursor() - 1)(m) }

// StepOn shows the next tick. At the end of the walk it pauses, and walks one with the keys held.
func StepOn(m *Model) { m.stepOn(true) }

// keepStepping is StepOn for a key that is held. It stops at the end, unless it has somewhere to go.
func keepStepping(m *Model) { m.stepOn(false) }

func (m *Model) stepOn(evenIdle bool) {
	if line := m.state.Timeline(); !line.AtEnd() {
		Seek(line.Cursor() + 1)(m)
		return
	}
	m.state.Clock.Halt()
	switch input, line := (ticker{m}).Input(), m.state.Timeline(); {
	case input.IsZero() && line.CanRunOn():
		m.state.Clock.Pause()
		m.Try(m.Session.Player.RunOn())
	case input.IsZero() && line.ShowsLog(): // only a key takes over
	case !input.IsZero() || evenIdle:
		m.state.Clock.Pause()
		ticker{m}.Walk(input)
	}
}

// TogglePause pauses, or plays on.
func TogglePause(m *Model) {
	m.controls.ForgetTaps()
	switch s, line := &m.state, m.state.Timeline(); {
	case s.Running():
		s.Clock.Pause()
		m.Session.Player.Hold()
		return
	case line.ShowsLog() && line.AtEnd() && !s.Live(): // nothing is left to play
		m.Session.Player.Seek(1)
	default:
		m.Session.Player.Seek(line.Cursor()) // at the end, that follows the log again
	}
	m.state.Clock.Play()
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
func Now(m *Model) {
	if m.state.Live() {
		m.state.Clock.Reset()
	}
	m.goTo(m.Session.Player.Now)
}

// SetRate picks one of Rates.
func SetRate(index int) Command { return func(m *Model) { m.state.Clock.Rate = index } }

func toggleSlow(m *Model) {
	if clock := &m.state.Clock; clock.Rate < NormalRate {
		clock.Rate = NormalRate
	} else {
		clock.Rate = SlowRate
	}
}

// SetSolver switches the solver from the next tick on.
func SetSolver(solver physics.Solver) Command {
	return func(m *Model) { m.Try(m.Session.Player.Tune(replay.Change{Solver: &solver})) }
}

// ToggleSolver switches to the other solver.
func ToggleSolver(m *Model) { SetSolver(timeline.OtherThan(m.state.Timeline().Body().Solver))(m) }

// ToggleBoth shows the other solver as a ghost, or ends that.
func ToggleBoth(m *Model) {
	m.Try(m.Session.Player.CompareSolvers(m.state.Timeline().GhostKind() != timeline.OtherSolver))
}

// SaveScript prints the walk's keys, and saves them too for those who have no terminal.
func SaveScript(m *Model) {
	script, err := m.Session.Files.SaveScript()
	if script != nil {
		fmt.Fprintln(m.config.Out, script)
	}
	m.Try(err)
}

// SavePicture saves the window as it is, less its messages.
func SavePicture(m *Model) {
	state := m.State()
	state.Messages = nil
	img := m.paint(state)
	m.Try(m.Session.Files.Export(".png", store.Picture, func(w io.Writer) error { return png.Encode(w, img) }))
}

// JumpKind is a kind of tick that [Jump] can look for.
type JumpKind struct {
	Name  text.Phrase
	marks timeline.Mark
}

// Jumps are the kinds.
var Jumps = []JumpKind{
	{"contact", timeline.Contact},
	{"cone", timeline.Cone},
	{"stall", timeline.Stalled},
	{"flagged", timeline.Flagged | timeline.Wrong},
	{"hit", timeline.Hit},
	{"miss", timeline.Missed},
	{"skill", timeline.Skill},
	{"spawn", timeline.Spawned},
	{"death", timeline.Died},
	{"event", timeline.Event},
}

// SetJump picks one of [Jumps].
func SetJump(index int) Command { return func(m *Model) { m.state.Jump = index } }

// Jump goes to the start of the previous (-1) or next (1) run of the chosen kind of tick. It
// goes on to another unit when the selected one has no more.
func Jump(step int) Command {
	return func(m *Model) {
		s, line := &m.state, m.state.Timeline()
		kind := Jumps[s.Jump]
		t, found := line.Course().FindRun(line.Cursor(), step, kind.marks)
		if !found {
			t, found = line.Recording().Course("").FindRun(line.Cursor(), step, kind.marks)
		}
		if !found {
			m.inform(s.Say("No further “{1}” that way.", s.Say(kind.Name)))
			return
		}
		Seek(t)(m)
		units := line.Snapshot().Units
		if at := slices.IndexFunc(units, func(u timeline.Unit) bool { return u.Mark&kind.marks != 0 }); at >= 0 && line.Course().Marks(t, t)&kind.marks == 0 {
			m.Session.Player.SelectUnit(units[at].Name)
		}
	}
}
