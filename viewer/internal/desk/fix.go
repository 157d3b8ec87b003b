package desk

import (
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// SeekFix looks for changes that mend the whole level, or only the chosen finding.
func SeekFix(onlyChosen bool) Command {
	return func(d *Desk) { d.showChecks(d.Session.Checker.SeekFix(onlyChosen)) }
}

// ShowOffer previews one of the fix's offers, and brings all its changes into the view.
func ShowOffer(index int) Command {
	return func(d *Desk) {
		d.Session.Checker.ShowOffer(index)
		if offer := d.state.Fix().Offer(); offer != nil && len(offer.Changes) > 0 {
			d.state.Viewport.Reveal(d.state.changedArea(offer.Changes...))
		}
	}
}

// LookAtChange zooms to one change of a fix.
func LookAtChange(change mend.Change) Command {
	return func(d *Desk) { d.state.Viewport.LookAt(d.state.changedArea(change)) }
}

// Preview returns the outlines that a change adds and takes away.
func (s *State) Preview(change mend.Change) (added, removed []plan.Shape) {
	if change.Action != mend.Drop {
		added = append(added, plan.Of(&change.Collider.Collider))
	}
	for n, i := range change.Colliders {
		if !change.Action.Adds() && n == 0 || change.Action == mend.Merge {
			removed = append(removed, s.Map.Shapes[i])
		}
	}
	return added, removed
}

func (s *State) changedArea(changes ...mend.Change) draw.Rect {
	area := plan.Around(plan.Point(changes[0].At), 1)
	for _, change := range changes {
		area = plan.Union(area, plan.Around(plan.Point(change.At), 1))
		if change.Action.Adds() {
			area = plan.Union(area, plan.Of(&change.Collider.Collider).Bounds())
		}
	}
	return area
}
