package model

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// MostPins is how many findings are marked on the map.
const MostPins = 200

// ToggleCheck checks the level, or stops the check if the user has asked for it already.
func ToggleCheck(m *Model) {
	if m.state.Checks().Requested() {
		m.Session.Checker.StopCheck()
		return
	}
	m.Session.Checker.Check()
	if m.state.Mode != Editing { // which shows the verdicts too
		ShowTab(FindingsTab)(m)
	}
}

// ShowsFindings reports whether the mode has the findings on the map.
func (s *State) ShowsFindings() bool { return s.Mode == Checking || s.Mode == Editing }

// PickHero shows a hero's verdict and findings, and walks on as that hero.
func PickHero(index int) Command {
	return func(m *Model) { m.showChecks(m.Session.Checker.PickHero(index)) }
}

// AddHero adds a hero to the project file, and shows its fields.
func AddHero(m *Model) { m.showChecks(m.Session.Checker.AddHero()) }

// showChecks is [Model.Try] for a method whose result is shown while checking.
func (m *Model) showChecks(err error) {
	if m.Try(err) {
		SetMode(Checking)(m)
	}
}

// PlayFinding zooms to a finding and plays its last moments, from when the body comes into view.
// The number 0 stands for the chosen one.
func PlayFinding(number int) Command {
	const longestRunUp = 45 // ticks
	return func(m *Model) {
		s := &m.state
		m.Try(m.Session.Checker.PlayFinding(number))
		if s.Fix().Offer() != nil && s.Checks().Chosen() != nil && len(s.Fix().Offer().Changes) == 0 { // it has nothing more to say
			m.Session.Checker.DropFix()
		}
		chosen := s.Checks().Chosen()
		if chosen == nil {
			return
		}
		if s.Mode != Editing {
			ShowTab(FindingsTab)(m)
		}
		radius := chosen.Trial.Player.Radius.Float64()
		area := draw.Around(topdown.Point(chosen.Position), max(8*radius, 4*chosen.Step.Float64()))
		if end, _ := s.Timeline().Course().Position(chosen.Tick); chosen.Cause == check.Narrow { // the walk ends at the passage
			area = area.Union(draw.Around(topdown.Point(end), 4*radius))
		}
		s.Viewport.Frame(area)
		start := chosen.Tick
		for ; start > max(chosen.Tick-longestRunUp, 0); start-- {
			if at, _ := s.Timeline().Course().Position(start); !s.Viewport.Visible().Has(topdown.Point(at)) {
				break
			}
		}
		m.Session.Player.Seek(start)
		s.Clock.Play()
	}
}

// FindingState returns the colour of one of the picked hero's findings, and a word on what has become
// of it, if anything has.
func (s *State) FindingState(index int) (draw.Color, text.Phrase) {
	outcome := s.Checks().Picked().Outcome
	switch f := outcome.Findings[index]; {
	case outcome.Mended != nil && outcome.Mended[index]:
		return theme.Good, "no longer happens"
	case s.Accepted(f) != nil:
		return theme.Faint, "accepted"
	case f.Kind.IsError():
		return theme.Bad, ""
	}
	return theme.Warning, ""
}

// ChosenState is FindingState for the chosen finding, which there must be.
func (s *State) ChosenState() (draw.Color, text.Phrase) {
	if number := s.Checks().Chosen().Number; number > 0 {
		return s.FindingState(number - 1)
	}
	return theme.Muted, "not found by the last check"
}

// retestVerdict says how the findings fare since the level changed, or "" if it has not.
func (s *State) retestVerdict() (string, draw.Color) {
	outcome, broken := s.Checks().Picked().Outcome, 0
	if outcome == nil || len(outcome.Mended) == 0 {
		return "", draw.Color{}
	}
	for _, mended := range outcome.Mended {
		if !mended {
			broken++
		}
	}
	if broken == 0 {
		return s.Say("The old findings no longer happen. A check may find new ones."), theme.Accent
	}
	return s.Say("Findings that still happen: {1} of {2}", broken, len(outcome.Mended)), theme.Warning
}

// SeekFix looks for changes that mend the whole level, or only the chosen finding.
func SeekFix(onlyChosen bool) Command {
	return func(m *Model) { m.showChecks(m.Session.Checker.SeekFix(onlyChosen)) }
}

// ShowOffer previews one of the fix's offers, and brings all its changes into the view.
func ShowOffer(index int) Command {
	return func(m *Model) {
		m.Session.Checker.ShowOffer(index)
		if offer := m.state.Fix().Offer(); offer != nil && len(offer.Changes) > 0 {
			m.state.Viewport.Reveal(m.state.changedArea(offer.Changes...))
		}
	}
}

// LookAtChange zooms to one change of a fix.
func LookAtChange(change mend.Change) Command {
	return func(m *Model) { m.state.Viewport.LookAt(m.state.changedArea(change)) }
}

// Preview returns the outlines that a change adds and takes away.
func (s *State) Preview(change mend.Change) (added, removed []topdown.Shape) {
	if change.Action != mend.Drop {
		added = append(added, topdown.ShapeOf(&change.Collider.Collider))
	}
	for n, i := range change.Colliders {
		if !change.Action.Adds() && n == 0 || change.Action == mend.Merge {
			removed = append(removed, s.Map.Shapes[i])
		}
	}
	return added, removed
}

func (s *State) changedArea(changes ...mend.Change) draw.Rect {
	area := draw.Around(topdown.Point(changes[0].At), 1)
	for _, change := range changes {
		area = area.Union(draw.Around(topdown.Point(change.At), 1))
		if change.Action.Adds() {
			area = area.Union(topdown.ShapeOf(&change.Collider.Collider).Bounds())
		}
	}
	return area
}
