package desk

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// MostFindings is how many findings are listed and marked.
const MostFindings = 200

// ToggleCheck starts a search of the level, or ends the one that is running.
func ToggleCheck(d *Desk) {
	switch {
	case d.state.Findings().Running:
		d.run(session.StopCheck{})
	case d.state.OpenEdges:
		d.run(session.Check{Allow: []check.Kind{check.Escape}})
	default:
		d.run(session.Check{})
	}
}

func (d *Desk) startChecking() {}

// ToggleOpenEdges says whether the next check lets the body leave the level.
func ToggleOpenEdges(d *Desk) { d.state.OpenEdges = !d.state.OpenEdges }

// PlayFinding puts a finding's keys on the timeline, and plays their last seconds.
func PlayFinding(number int) Command {
	const runUp = 45 // ticks
	return func(d *Desk) {
		d.run(session.PlayFinding{Number: number})
		Seek(d.state.Timeline().Len() - runUp)(d)
		d.state.Clock.Play()
	}
}

// FindingColor returns the colour of a finding, by its index.
func (s *State) FindingColor(index int) draw.Color {
	switch f := s.Findings(); {
	case f.Mended != nil && f.Mended[index]:
		return theme.Good
	case f.Result.Findings[index].Kind.IsError():
		return theme.Bad
	}
	return theme.Warning
}

// retestVerdict says how the findings fare since the level changed, or "" if it has not.
func (s *State) retestVerdict() (string, draw.Color) {
	mended, broken := s.Findings().Mended, 0
	for _, is := range mended {
		if !is {
			broken++
		}
	}
	switch {
	case len(mended) == 0:
		return "", draw.Color{}
	case broken == 0:
		return s.Say(text.AllMended, s.KeyLabel("K")), theme.Good
	}
	return s.Say(text.SomeBreak, strconv.Itoa(broken), strconv.Itoa(len(mended))), theme.Warning
}
