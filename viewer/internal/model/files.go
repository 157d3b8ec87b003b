package model

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Start opens what the configuration names. In a window a bad file is shown as an error instead.
func (m *Model) Start() error {
	c := &m.config
	var err error
	if c.Loaded != nil {
		err = m.Session.Files.OpenLevel(c.Loaded)
	} else {
		err = m.Session.Files.Drop(append([]string{c.File}, c.More...), c.Level)
	}
	m.sync()
	if err == nil && m.state.Question() == nil {
		err = m.arrange()
		m.sync()
	}
	if !c.Interactive || m.state.Empty() {
		return err
	}
	if err != nil {
		fmt.Fprintln(c.Log, text.EscapeLines(m.state.Lang.Error(err)))
		m.fail(err)
	}
	m.Session.Files.OfferDrafts()
	return nil
}

// arrange brings about the moment and the camera that the configuration asks for.
func (m *Model) arrange() error {
	c, s := &m.config, &m.state
	// A window opens at once, and shows a log when that has been read.
	wait := !c.Interactive || !s.Loading() || len(c.Script) > 0 || s.Peers() > 0
	receive := func() {
		if wait {
			m.Session.Wait()
		}
		m.sync()
	}
	m.seeksTrouble = m.seeksTrouble && c.Against == "" && c.Tick == nil && c.Unit == "" && len(c.Script) == 0
	if c.Against != "" {
		if err := m.Session.Player.Compare(c.Against); err != nil {
			return err
		}
	}
	receive()
	if err := m.playTo(); err != nil {
		return err
	}
	m.sync()
	logs, _ := s.Agreement() // a line may be bad only because of a difference before it
	if err := s.Timeline().Recording().Err(); err != nil && logs.First == nil {
		return err
	}
	if logs.Err != nil && !c.Interactive {
		return logs.Err
	}
	if c.Check != nil {
		m.Session.Checker.ShowResult(c.Hero, c.Check)
		ShowTab(FindingsTab)(m)
		m.Try(m.Session.Checker.PlayFinding(c.Finding))
	}
	receive()
	m.frame()
	if c.Zoom > 0 {
		s.Viewport.LookAtBody(topdown.Point(s.Timeline().Body().Position), c.Zoom)
	}
	if c.Center != nil {
		s.Viewport.CenterOn(topdown.Point(*c.Center))
	}
	return nil
}

// playTo walks the script of the configuration, and goes to its tick and its unit.
func (m *Model) playTo() error {
	c, player := &m.config, m.Session.Player
	if len(c.Script) > 0 {
		if err := player.GoTo(nil, c.Unit); err != nil {
			return err
		}
		player.Seek(timeline.MaxTicks)
		if err := player.Walk(c.Script); err != nil {
			return err
		}
		m.sync()
	}
	if len(c.Script) == 0 && c.Unit != "" || c.Tick != nil {
		if err := player.GoTo(c.Tick, c.Unit); err != nil {
			return err
		}
	}
	return player.CompareSolvers(c.Both)
}

// showsBuiltinMatch reports whether a window has the built-in match open.
func (m *Model) showsBuiltinMatch() bool {
	return m.config.Interactive && m.state.Log() != nil && m.config.Store.IsBuiltinMatch(m.state.Log().Path)
}

// showFirstTrouble goes to the first thing that went wrong in the log, and waits there.
func (m *Model) showFirstTrouble() {
	line := m.state.Timeline()
	troubles := line.Recording().Troubles(0, line.Len())
	if i := slices.IndexFunc(troubles, func(t timeline.Trouble) bool { return !t.Kind.IsNote() }); i >= 0 {
		ShowUnit(troubles[i].Unit, troubles[i].At)(m)
		m.frame()
	}
}

// NewLevel starts an empty level.
func NewLevel(m *Model) { m.Try(m.Session.Files.NewLevel("")) }

// Browse shows the dialog that opens files.
func Browse(m *Model) { m.Session.Files.Browse() }

// Save saves the level.
func Save(m *Model) { m.Try(m.Session.Files.Save()) }

// SaveAs saves the level under a new name.
func SaveAs(m *Model) { m.Session.Files.SaveAs() }

// SaveReplay saves the walk or the match.
func SaveReplay(m *Model) { m.Try(m.Session.Files.SaveReplay()) }
