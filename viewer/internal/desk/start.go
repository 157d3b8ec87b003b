package desk

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Start opens what the configuration names. In a window a bad file is shown as an error instead.
func (d *Desk) Start() error {
	c := &d.config
	var err error
	if c.Loaded != nil {
		err = d.Session.Files.OpenLevel(c.Loaded)
	} else {
		err = d.Session.Files.Open(c.File, c.Level)
	}
	d.sync()
	if err == nil && d.state.Question() == nil {
		err = d.arrange()
		d.sync()
	}
	if !c.Interactive || d.state.Empty() {
		return err
	}
	if err != nil {
		fmt.Fprintln(c.Log, text.EscapeLines(d.state.Lang.Error(err)))
		d.fail(err)
	}
	d.Session.Files.OfferDrafts()
	return nil
}

// arrange brings about the moment and the camera that the configuration asks for.
func (d *Desk) arrange() error {
	c, s := &d.config, &d.state
	// A window opens at once, and shows a match when that has been read.
	wait := !c.Interactive || !s.Loading() || len(c.Script) > 0
	receive := func() {
		if wait {
			d.Session.Wait()
		}
		d.sync()
	}
	if c.Against != "" {
		if err := d.Session.Player.Compare(c.Against); err != nil {
			return err
		}
	}
	receive()
	if err := d.playTo(); err != nil {
		return err
	}
	d.sync()
	logs, _ := s.Agreement() // a line may be bad only because of a difference before it
	if match := s.Timeline().Match(); match != nil && match.Err() != nil && logs.First == nil {
		return match.Err()
	}
	if logs.Err != nil && !c.Interactive {
		return logs.Err
	}
	if c.Check != nil {
		d.Session.Checker.ShowResult(c.Hero, c.Check)
		s.Mode = Checking
		d.Try(d.Session.Checker.PlayFinding(c.Finding))
	}
	receive()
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

// playTo walks the script of the configuration, and goes to its tick and its unit.
func (d *Desk) playTo() error {
	c, player := &d.config, d.Session.Player
	if len(c.Script) > 0 {
		if err := player.GoTo(nil, c.Unit); err != nil {
			return err
		}
		player.Seek(timeline.MaxTicks)
		if err := player.Walk(c.Script); err != nil {
			return err
		}
		d.sync()
	}
	if len(c.Script) == 0 && c.Unit != "" || c.Tick != nil {
		if err := player.GoTo(c.Tick, c.Unit); err != nil {
			return err
		}
	}
	return player.CompareSolvers(c.Both)
}

// playMatch plays the built-in match from its start, close enough to see the fights.
func (d *Desk) playMatch() {
	const unitsInView = 26
	s := &d.state
	d.Session.Player.Seek(1)
	s.Viewport.LookAtBody(s.BodyAt(), s.Layout.View.H()/unitsInView)
	s.Clock.Play()
}

// NewLevel starts an empty level.
func NewLevel(d *Desk) { d.Try(d.Session.Files.NewLevel("")) }

// Browse shows the dialog that opens files.
func Browse(d *Desk) { d.Session.Files.Browse() }

// Save saves the level.
func Save(d *Desk) { d.Try(d.Session.Files.Save()) }

func saveAs(d *Desk) { d.Session.Files.SaveAs() }

// SaveReplay saves the walk or the match.
func SaveReplay(d *Desk) { d.Try(d.Session.Files.SaveReplay()) }
