package physics

import "github.com/contactlens/contactlens/fixmath"

// Stage is a [World] during a match: its colliders go off and on, and solid units stand in it. A
// stage is for one goroutine. Any number of stages may share a world.
//
// A unit is known by its slot, a small number from 0 up that the caller chooses. Memory grows with
// the greatest slot, so use one again after [Stage.Remove].
type Stage struct {
	world *World
	off   []bool // for each collider
	crowd crowd
}

// NewStage returns a stage on which every collider of w is active, and no unit stands.
func NewStage(w *World) *Stage {
	return &Stage{world: w, off: make([]bool, len(w.colliders))}
}

// Switch turns a collider on or off. It panics if the world has none of that index.
func (s *Stage) Switch(collider int, active bool) { s.off[collider] = !active }

// Place adds a solid unit, or moves it. Only adding one may allocate. It panics if unit is negative.
func (s *Stage) Place(unit int, center fixmath.Vec, radius fixmath.Num) {
	s.crowd.place(unit, center, radius)
}

// Remove takes a unit away, if it is there.
func (s *Stage) Remove(unit int) { s.crowd.remove(unit) }

// Step is [World.Step] for the body of a unit, which need not be placed. The body meets the active
// colliders in order, and then every other placed unit as a cylinder, in the order in which they were
// added. Step does not move the unit's own cylinder: call [Stage.Place] for that.
//
// The report's contacts are in that order too. In a contact with a unit, Collider is the number of
// the world's colliders plus the unit's slot.
func (s *Stage) Step(unit int, body Body, input fixmath.Vec, r *Report) Body {
	sc := scene{s.world, s, unit}
	r.begin(input, body.Position, body.Predict(input))
	if body.Solver == Swept {
		sc.stepSwept(body.Radius, r)
	} else {
		sc.stepClassic(body.Radius, r)
	}
	body.Position = r.Position
	return body
}
