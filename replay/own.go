package replay

import (
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
)

// A match runs no solver for the lines of a game that has its own. If it has a world, it plays them in 1/1024ths,
// so that they can be drawn and judged and a unit can be taken over, and keeps the units as they were logged beside that.

// Logged returns a unit in the raw values of its log, and their scale. The scale is zero if one of our solvers moves the unit.
func (m *Match) Logged(name string) (Unit, Scale) {
	switch at := m.find(name); {
	case at < 0:
		return Unit{}, 0
	case m.world == nil:
		return m.slots[at].Unit, m.scale
	case m.isLogged(at):
		return m.logged[at], m.scale
	default:
		return m.slots[at].Unit, 0
	}
}

func (m *Match) isLogged(slot int) bool { return slot < len(m.logged) && m.logged[slot].Name != "" }

// keepLogged follows a line that has been played, in its own scale.
func (m *Match) keepLogged(p *Played) {
	line := p.Logged
	if p.Slot >= len(m.logged) {
		m.logged = append(m.logged, make([]Unit, p.Slot+1-len(m.logged))...)
	}
	switch u := &m.logged[p.Slot]; {
	case line.Scale == 0:
		*u = Unit{}
	case line.Kind == KindSpawn:
		*u = p.After
		u.Body, u.Unknown = physics.Body{}, unknownBody
		u.Apply(&line.Change)
	case line.Kind == KindSkill:
		u.Apply(&Change{Start: &line.Position})
	case line.Kind == KindMove:
		u.Apply(&line.Change)
		u.Body.Position, u.Shown = line.Position, line.Position
		u.moved(&line.Dir)
	}
}

// followOwn takes a unit where a move says, and reports what the game logged as a solver would have.
func (m *Match) followOwn(p *Played) error {
	line, solved, next := p.Line, p.Solved, &p.After
	if err := checkVec("pos", line.Position, limits.Roam); err != nil {
		return err
	}
	r, contacts, via := &solved.Report, solved.Contacts[:0], solved.Via[:0]
	*r = line.Report
	r.Start, r.Predicted, r.Corrector = next.Shown, r.Position.Sub(r.Adjust), -1
	r.Contacts, r.Via = append(contacts, line.Contacts...), append(via, line.Via...)
	for i := range r.Contacts {
		c, unit := &r.Contacts[i], move{&line.Tick, line.Touched}.unit(i)
		c.Point, solved.Touched = r.Position.Sub(c.Normal.Mul(next.Body.Radius)), append(solved.Touched, unit)
		if c.Collider == -1 {
			continue
		}
		if err := m.checkCollider(c.Collider); err != nil {
			return err
		}
		if near, ok := m.level.Colliders[c.Collider].DetectContact(r.Position, limits.Radius); ok {
			c.Point = near.Point
		}
	}
	if line.Has&FieldOutcome == 0 && r.Outcome == physics.Idle {
		r.Outcome = inferOutcome(r)
	}
	next.Body.Position, next.Shown, p.Counted = r.Position, r.Position, true
	next.moved(&r.Dir)
	solved.Has = NoInput
	return nil
}

func inferOutcome(r *physics.Report) physics.Outcome {
	switch touches := len(r.Contacts) > 0; {
	case r.Position != r.Start && touches:
		return physics.Slide
	case r.Position != r.Start:
		return physics.Free
	case !r.Input.IsZero() && touches:
		return physics.Blocked
	}
	return physics.Idle
}
