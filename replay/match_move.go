package replay

import (
	"cmp"

	"github.com/contactlens/contactlens/internal/base/limits"
)

// move is a tick from the collider's position. If it counts, the unit is shown at its result. Either way
// the collider ends at the shown position. So what a skill did to that position holds only if the move
// does not count.
func (m *Match) move(at int, line, solved *Event) error {
	u := &m.slots[at]
	body, shown := u.Body, u.Shown
	if !line.Change.IsZero() {
		body, shown = line.Change.Apply(body), *cmp.Or(line.Change.Start, &u.Shown)
		if err := limits.CheckStep(body); err != nil {
			return err
		}
	}
	if err := checkInput(line.Input, limits.LogInput); err != nil {
		return err
	}
	m.stage.Step(at, body, line.Input, &solved.Report)
	// A swept move can move the body and end at rest.
	if solved.Dir.IsZero() && solved.Position == solved.Start {
		solved.Position = shown
	}
	body.Position = solved.Position
	if line.Has&FieldPos != 0 && limits.Within(line.Position, limits.Roam) {
		body.Position = line.Position
	}
	if !limits.Within(body.Position, limits.Roam) {
		return limits.CheckStep(body)
	}
	if !line.Input.IsZero() {
		u.hash = mix(mix(u.hash, &solved.Position), &solved.Dir)
	}
	u.Body, u.Shown = body, body.Position
	m.place(at)
	solved.Has, solved.Hash = allFields, u.hash
	for i := range solved.Contacts {
		contact, unit := &solved.Contacts[i], ""
		if contact.Collider >= m.colliders {
			unit, contact.Collider = m.slots[contact.Collider-m.colliders].Name, -1
		}
		solved.Touched = append(solved.Touched, unit)
	}
	return nil
}
