package model

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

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

// PickHero shows a hero's verdict, and walks on as that hero.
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

// ToggleChange leaves a change of the fix out, or takes it again.
func ToggleChange(index int) Command { return func(m *Model) { m.Session.Checker.ToggleChange(index) } }

// PointedChange returns the index of the fix's change that is under the pointer, or -1. Of several it takes the
// one whose place is nearest.
func (s *State) PointedChange() int {
	const reach = 10 // pixels
	offer, p, found, nearest := s.Fix().Offer(), s.Viewport.ToLevel(s.Pointer), -1, math.Inf(1)
	if offer == nil || !s.Layout.View.Has(s.Pointer) {
		return -1
	}
	for i, change := range offer.Changes {
		for _, shape := range slices.Concat(s.Preview(change)) {
			if distance := shape.Center.Sub(p).Len(); shape.Nearest(p).Sub(p).Len()*s.Viewport.Zoom < reach && distance < nearest {
				found, nearest = i, distance
			}
		}
	}
	return found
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
