package desk

import (
	"fmt"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/plain"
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
		fmt.Fprintln(c.Log, plain.Lines(d.state.Lang.Error(err)))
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
	if len(c.Script) > 0 {
		commands = append(commands, session.Seek{Tick: timeline.MaxTicks}, session.Walk{Script: c.Script})
	}
	for _, command := range append(commands, session.CompareSolvers{On: c.Both}) {
		if err := d.try(command); err != nil {
			return err
		}
	}
	if c.Tick != nil {
		t, found := s.Timeline().Track().Count(*c.Tick)
		if !found {
			return text.NoSuchTick.With(text.Verbatim(strconv.FormatInt(*c.Tick, 10)), text.Verbatim(s.TickNumber(0)), text.Verbatim(s.TickNumber(s.Timeline().Len())))
		}
		d.run(session.Seek{Tick: t})
	}
	if c.Check != nil {
		d.run(session.ShowResult{Hero: c.Hero, Result: c.Check})
		s.Mode = Checking
		d.run(session.PlayFinding{Number: c.Finding})
	}
	d.run(session.Receive{Wait: true})
	d.frame(s.Statuses())
	if c.Zoom > 0 {
		s.Viewport.LookAtBody(plan.Point(s.Timeline().Body().Position), c.Zoom)
	}
	if c.Center != nil {
		s.Viewport.CenterOn(plan.Point(*c.Center))
	}
	return nil
}
