package desk

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Status is a standing notice in the corner of the view.
type Status struct {
	Name  string
	Text  string
	Color draw.Color
	Click Command
	Place draw.Rect
}

// MuchLeftOut reports whether the level is from a scene, of which it lacks much.
func (s *State) MuchLeftOut() bool { return s.Scene() != nil && s.Scene().Coverage.MuchLeftOut() }

// Statuses returns the standing notices, from the top down.
func (s *State) Statuses() (all []Status) {
	add := func(name, words string, c draw.Color, click Command) {
		all = append(all, Status{name, words, c, click, s.Layout.Status(len(all), words)})
	}
	if s.MuchLeftOut() {
		add("leftout", s.Say(text.UnityLeftOutShort), theme.Bad, ShowTab(SceneTab))
	}
	line := s.Timeline()
	if line.Body().Solver == physics.Swept && !(line.ShowsLog() && line.BodyOnShow().Solver == physics.Swept) { // else it is the game's own
		add("swept", s.Say(text.SweptInUse), theme.Warning, SetSolver(physics.Classic))
	}
	if s.Clock.Paused() {
		add("paused", s.Say(text.PausedHint, s.KeyLabel("Period")), theme.Accent, TogglePause)
	}
	s.logStatuses(add)
	if match := line.Match(); match != nil && match.Stage() != line.Stage() {
		add("behind", s.Say(text.PlayingAgain), theme.Accent, nothing)
	}
	if line.Backlog() > 0 {
		add("behind", s.Say(text.WalkingAgain), theme.Accent, nothing)
	}
	if ghost := line.Ghost(); ghost != nil {
		_, theirs := s.SideNames(ghost)
		if first, parts := ghost.First(); parts {
			add("ghost", s.Say(text.GhostParts, theirs, s.TickNumber(first)), theme.Ghost, Seek(first))
		} else if ghost.Kind != timeline.Earlier {
			add("ghost", s.Say(text.GhostAgrees, theirs), theme.Ghost, Seek(line.Cursor()))
		}
	}
	if verdict, color := s.retestVerdict(); verdict != "" {
		add("findings", verdict, color, ShowTab(FindingsTab))
	}
	if scene := s.Scene(); scene != nil && len(scene.Warnings) > 0 && (s.Tab != SceneTab || s.Window.Lists.Folded) {
		summary := s.Say(text.Warnings, strconv.Itoa(len(scene.Warnings)))
		if len(s.UnityOutlines) > 0 {
			summary += " · " + s.Say(text.DashedIsUnity)
		}
		add("warnings", summary, theme.Warning, ShowTab(SceneTab))
	}
	return all
}
