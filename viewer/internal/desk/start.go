package desk

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Start opens what the configuration names. In a window a bad file is shown as an error instead.
func (d *Desk) Start() error {
	c := &d.config
	var open session.Command = session.Open{Name: c.File, Level: c.Level}
	if c.Loaded != nil {
		open = session.OpenLevel{Level: c.Loaded}
	}
	err := d.try(open)
	if err == nil && d.state.Question() == nil {
		err = d.arrange()
	}
	if !c.Interactive || d.state.Empty() {
		return err
	}
	if err != nil {
		fmt.Fprintln(c.Log, text.EscapeLines(d.state.Lang.Error(err)))
		d.fail(err)
	}
	d.run(session.OfferDrafts{})
	return nil
}

// arrange brings about the moment and the camera that the configuration asks for.
func (d *Desk) arrange() error {
	c, s := &d.config, &d.state
	var commands []session.Command
	if c.Against != "" {
		commands = append(commands, session.Compare{Path: c.Against})
	}
	// A window opens at once, and shows a match when that has been read.
	settled := session.Receive{Wait: !c.Interactive || !s.Loading() || len(c.Script) > 0}
	commands = append(commands, settled)
	if len(c.Script) > 0 {
		commands = append(commands, session.Aim{Unit: c.Unit}, session.Seek{Tick: timeline.MaxTicks}, session.Walk{Script: c.Script})
	}
	if len(c.Script) == 0 && c.Unit != "" || c.Tick != nil {
		commands = append(commands, session.Aim{Tick: c.Tick, Unit: c.Unit})
	}
	for _, command := range append(commands, session.CompareSolvers{On: c.Both}) {
		if err := d.try(command); err != nil {
			return err
		}
	}
	logs, _ := s.Agreement() // a line may be bad only because of a difference before it
	if match := s.Timeline().Match(); match != nil && match.Err() != nil && logs.First == nil {
		return match.Err()
	}
	if logs.Err != nil && !c.Interactive {
		return logs.Err
	}
	if c.Check != nil {
		d.run(session.ShowResult{Hero: c.Hero, Result: c.Check})
		s.Mode = Checking
		d.run(session.PlayFinding{Number: c.Finding})
	}
	d.run(settled)
	d.frame(s.Statuses())
	if c.Store.IsBuiltinMatch(c.File) && c.Interactive && c.Tick == nil && c.Against == "" {
		d.playMatch()
	}
	if c.Zoom > 0 {
		s.Viewport.LookAtBody(plan.Point(s.Timeline().Body().Position), c.Zoom)
	}
	if c.Center != nil {
		s.Viewport.CenterOn(plan.Point(*c.Center))
	}
	return nil
}

// playMatch plays the built-in match from its start, close enough to see the fights.
func (d *Desk) playMatch() {
	const unitsInView = 26
	s := &d.state
	d.run(session.Seek{Tick: 1})
	s.Viewport.LookAtBody(s.BodyAt(), s.Layout.View.H()/unitsInView)
	s.Clock.Play()
}
