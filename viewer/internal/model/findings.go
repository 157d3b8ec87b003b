package model

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// MostPins is how many groups of findings are marked on the map.
const MostPins = 200

// Finding is a finding of one of the heroes.
type Finding struct {
	*check.Finding
	Hero    int // in the table
	Outcome *session.Outcome
	index   int // in the outcome
}

// Group is the findings that one cause gives in one place, for any hero. The worst comes first.
type Group []Finding

// ofHero holds the causes that no edit of one place helps. Each has a single group.
var ofHero = []check.Cause{check.TooFast, check.TooSlow, check.TooSmall, check.Open}

// followFindings groups the findings again when a hero has a new outcome.
func (m *Model) followFindings() {
	s := &m.state
	if slices.EqualFunc(s.Checks().Heroes, m.grouped, func(h *session.Hero, o *session.Outcome) bool { return h.Outcome == o }) {
		return
	}
	m.grouped, s.Groups = nil, nil
	var all []Finding
	for hero, h := range s.Checks().Heroes {
		m.grouped = append(m.grouped, h.Outcome)
		for i := 0; h.Outcome != nil && i < len(h.Outcome.Findings); i++ {
			all = append(all, Finding{&h.Outcome.Findings[i], hero, h.Outcome, i})
		}
	}
	if !s.Interactive { // a picture numbers them as the check command does
		s.Groups = slices.Collect(slices.Chunk(Group(all), 1))
		return
	}
	s.Groups = group(all)
}

func group(all []Finding) (groups []Group) {
	kinds, tooFast := check.KindNames(), map[int]bool{}
	rank := func(f Finding) int {
		if slices.Contains(ofHero, f.Cause) && f.Kind.IsError() { // mend that first, and the rest may go
			return slices.Index(kinds, string(f.Kind)) - len(kinds)
		}
		return slices.Index(kinds, string(f.Kind))
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return rank(a) - rank(b) })
	for _, f := range all {
		tooFast[f.Hero] = tooFast[f.Hero] || f.Cause == check.TooFast && f.Kind == check.Breach
		i := slices.IndexFunc(groups, func(g Group) bool {
			if tooFast[f.Hero] && f.Kind != check.CutOff { // it breaks every joint too
				return g[0].Cause == check.TooFast
			}
			return g[0].Cause == f.Cause && (slices.Contains(ofHero, f.Cause) || samePlace(g[0], f))
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// samePlace allows for two heroes, who meet one flaw at different distances from it.
func samePlace(a, b Finding) bool {
	shared := slices.ContainsFunc(a.Colliders, func(i int) bool { return slices.Contains(b.Colliders, i) })
	return a.Position == b.Position || shared && topdown.Point(a.Position.Sub(b.Position)).Len() < 3*(a.Radius+b.Radius).Float64()
}

// FindingState returns the colour of a finding, and a word on what has become of it, if anything has.
func (s *State) FindingState(f Finding) (draw.Color, text.Phrase) {
	switch {
	case f.Outcome.Mended != nil && f.Outcome.Mended[f.index]:
		return theme.Good, "no longer happens"
	case s.Accepted(*f.Finding) != nil:
		return theme.Faint, "accepted"
	case f.Kind.IsError():
		return theme.Bad, ""
	}
	return theme.Warning, ""
}

// Worst returns the finding that stands for a group: the first that still happens and is not accepted, if any.
func (s *State) Worst(g Group) Finding {
	return g[max(slices.IndexFunc(g, func(f Finding) bool { _, state := s.FindingState(f); return state == "" }), 0)]
}

// ChosenPlace returns the index of the chosen finding's group and its own in that, or -1 for both.
func (s *State) ChosenPlace() (group, member int) {
	chosen, outcome := s.Checks().Chosen(), s.Checks().Picked().Outcome
	for group := 0; chosen != nil && group < len(s.Groups); group++ {
		if member := slices.IndexFunc(s.Groups[group], func(f Finding) bool { return f.Outcome == outcome && f.index == chosen.Number-1 }); member >= 0 {
			return group, member
		}
	}
	return -1, -1
}

// ChosenState returns the number of the chosen finding's group, or 0, and its [State.FindingState].
func (s *State) ChosenState() (number int, c draw.Color, state text.Phrase) {
	group, member := s.ChosenPlace()
	if group < 0 {
		return 0, theme.Muted, "not found by the last check"
	}
	c, state = s.FindingState(s.Groups[group][member])
	return group + 1, c, state
}

// retestVerdict says how the findings fare since the level changed, or "" if it has not.
func (s *State) retestVerdict() (string, draw.Color) {
	if !slices.ContainsFunc(s.Checks().Heroes, func(h *session.Hero) bool { return h.Outcome != nil && len(h.Outcome.Mended) > 0 }) {
		return "", draw.Color{}
	}
	broken := 0
	for _, g := range s.Groups {
		if slices.ContainsFunc(g, func(f Finding) bool { return f.Outcome.Mended == nil || !f.Outcome.Mended[f.index] }) {
			broken++
		}
	}
	if broken == 0 {
		return s.Say("The old findings no longer happen. A check may find new ones."), theme.Accent
	}
	return s.Say("Findings that still happen: {1} of {2}", broken, len(s.Groups)), theme.Warning
}

// PlayGroup plays the worst finding of the group with a number.
func PlayGroup(number int) Command {
	return func(m *Model) {
		if s := &m.state; 0 < number && number <= len(s.Groups) {
			PlayFinding(s.Worst(s.Groups[number-1]))(m)
		}
	}
}

// PlayFinding picks a finding's hero, chooses the finding and plays it.
func PlayFinding(f Finding) Command {
	return func(m *Model) {
		if m.Try(m.Session.Checker.PickHero(f.Hero)) {
			m.playFinding(f.index + 1)
		}
	}
}

// PlayChosen plays the chosen finding again.
func PlayChosen(m *Model) { m.playFinding(0) }

// playFinding zooms to a finding of the picked hero and plays its last moments, from when the body comes into view.
func (m *Model) playFinding(number int) {
	const longestRunUp = 45 // ticks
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
