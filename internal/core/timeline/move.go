package timeline

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Move is one move of a unit in a match, with the little of the match that it takes to explain it.
type Move struct {
	physics.Report
	Tick   int
	Before physics.Body
	// Stage holds the active colliders near the move, and its Level also the units that were touched.
	// The report's contacts name those.
	Stage *Stage
	// Colliders has the index in the whole level of each collider of Stage. The units come after them.
	Colliders []int
	// Differences are between the log, A, and the solver.
	Differences []replay.Difference
}

// move describes the move that was played last.
func (p *player) move() *Move {
	d := &p.deed
	move := &Move{Report: d.report(), Before: d.line.Change.Apply(d.before.Body), Differences: d.differences()}
	move.Contacts, move.Via = slices.Clone(move.Contacts), slices.Clone(move.Via)
	move.Colliders = p.activeNear(0, append([]fixmath.Vec{move.Start, move.Position}, move.Via...)...)
	for _, contact := range move.Contacts {
		if contact.Collider >= 0 {
			move.Colliders = append(move.Colliders, contact.Collider)
		}
	}
	slices.Sort(move.Colliders)
	move.Colliders = slices.Compact(move.Colliders)

	near := new(levels.Level)
	for _, index := range move.Colliders {
		collider := p.stage.Level.Colliders[index]
		collider.Name = cmp.Or(collider.Name, "#"+strconv.Itoa(index))
		near.Colliders = append(near.Colliders, collider)
	}
	move.Stage = NewStage(near)
	for i, name := range d.solved.Touched {
		contact := &move.Contacts[i]
		if name == "" {
			contact.Collider, _ = slices.BinarySearch(move.Colliders, contact.Collider)
			continue
		}
		unit, _ := p.cast.match.Unit(name)
		shape := physics.Collider{Shape: physics.Cylinder, Center: unit.Body.Position, Radius: unit.Body.Radius}
		contact.Collider, near.Colliders = len(near.Colliders), append(near.Colliders, levels.Collider{Collider: shape, Name: name})
	}
	return move
}
