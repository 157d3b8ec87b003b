package desk

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// MostPins is how many findings are marked on the map.
const MostPins = 200

// ToggleCheck checks the level, or stops the check if the user has asked for it already.
func ToggleCheck(d *Desk) {
	if d.state.Checks().Urged() {
		d.Session.Checker.StopCheck()
		return
	}
	d.Session.Checker.Check()
	ShowTab(FindingsTab)(d)
	if d.state.Mode == Walking {
		d.state.Mode = Checking
	}
}

// PickHero shows a hero's verdict and findings, and walks on as that hero.
func PickHero(index int) Command {
	return func(d *Desk) { d.showChecks(d.Session.Checker.PickHero(index)) }
}

// AddHero adds a hero to the project file, and shows its fields.
func AddHero(d *Desk) { d.showChecks(d.Session.Checker.AddHero()) }

// showChecks is [Desk.Try] for a method whose result is shown while checking.
func (d *Desk) showChecks(err error) {
	if d.Try(err) {
		SetMode(Checking)(d)
	}
}

// PlayFinding zooms to a finding and plays its last moments, from when the body comes into view.
// The number 0 stands for the chosen one.
func PlayFinding(number int) Command {
	const longestRunUp = 45 // ticks
	return func(d *Desk) {
		s := &d.state
		d.Try(d.Session.Checker.PlayFinding(number))
		if s.Fix().Offer() != nil && s.Checks().Chosen() != nil && len(s.Fix().Offer().Changes) == 0 { // it has nothing more to say
			d.Session.Checker.DropFix()
		}
		chosen := s.Checks().Chosen()
		if chosen == nil {
			return
		}
		if s.Mode == Walking {
			s.Mode = Checking
		}
		radius := chosen.Trial.Player.Radius.Float64()
		s.Viewport.Frame(plan.Around(plan.Point(chosen.Position), max(8*radius, 4*chosen.Step.Float64())))
		start, track := chosen.Tick, s.Timeline().Track()
		for start > max(chosen.Tick-longestRunUp, 0) && s.Viewport.Visible().Has(plan.Point(track.Position(start))) {
			start--
		}
		d.Session.Player.Seek(start)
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
