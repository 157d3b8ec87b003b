package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// slowStage is the obvious twin of a stage: it builds a world for every tick.
type slowStage struct {
	colliders []physics.Collider
	off       map[int]bool
	slots     []int // in the order of their adding
	units     map[int]physics.Collider
}

func (s *slowStage) place(unit int, center vec, radius num) {
	if !slices.Contains(s.slots, unit) {
		s.slots = append(s.slots, unit)
	}
	s.units[unit] = cylinder(center, radius)
}

func (s *slowStage) remove(unit int) {
	s.slots = slices.DeleteFunc(s.slots, func(slot int) bool { return slot == unit })
}

func (s *slowStage) step(unit int, body physics.Body, input vec, r *physics.Report) physics.Body {
	var met []physics.Collider
	var names []int
	for i, c := range s.colliders {
		if !s.off[i] {
			met, names = append(met, c), append(names, i)
		}
	}
	for _, slot := range s.slots {
		if slot != unit {
			met, names = append(met, s.units[slot]), append(names, len(s.colliders)+slot)
		}
	}
	body = physics.NewWorld(met).Step(body, input, r)
	for i := range r.Contacts {
		r.Contacts[i].Collider = names[r.Contacts[i].Collider]
	}
	return body
}

// newcomer returns a body for a room. In a tied room it stands on the lattice, so that touches tie.
func (d dice) newcomer(room room, tied bool) physics.Body {
	body := room.body
	if tied {
		body.Position = vec{X: d.between(-8, 8) * one / 2, Z: d.between(-8, 8) * one / 2}
		return body
	}
	body.Position = d.near(body.Position, 10*body.Radius)
	body.Radius = d.between(body.Radius/2+1, body.Radius)
	if d.oneIn(20) {
		body.Radius = d.anyScale(1, 100*one)
	}
	if d.oneIn(8) {
		body.Speed *= d.between(-1, 0)
	}
	return body
}

func TestStageEqualsAWorldBuiltForEachTick(t *testing.T) {
	var got, want physics.Report
	var unitContacts, freed, bounded int
	for seed := range rounds(120) {
		d := seeded(seed)
		room, tied := newRoom(d), seed%3 == 0
		if tied {
			room = tiedRoom(d)
		}
		stage := physics.NewStage(physics.NewWorld(room.colliders))
		slow := slowStage{colliders: room.colliders, off: map[int]bool{}, units: map[int]physics.Collider{}}
		bodies := make([]physics.Body, d.anyScale(2, 200))
		for unit := range bodies {
			bodies[unit] = d.newcomer(room, tied)
		}
		place := func(unit int) {
			stage.Place(unit, bodies[unit].Position, bodies[unit].Radius)
			slow.place(unit, bodies[unit].Position, bodies[unit].Radius)
		}
		for _, unit := range d.Perm(len(bodies))[1:] {
			place(unit)
		}
		for range 150 {
			unit := d.IntN(len(bodies))
			switch d.IntN(8) {
			case 0:
				stage.Remove(unit)
				slow.remove(unit)
				bodies[unit] = d.newcomer(room, tied)
			case 1:
				collider, active := d.IntN(len(room.colliders)), d.oneIn(2)
				stage.Switch(collider, active)
				slow.off[collider] = !active
			}
			body, input := bodies[unit], d.input().Mul(d.between(1, 2)*one)
			body.Solver = solvers[d.IntN(2)]
			bodies[unit] = stage.Step(unit, body, input, &got)
			if bodies[unit] != slow.step(unit, body, input, &want) || !sameReport(got, want) {
				t.Fatalf("seed %d, unit %d, %+v:\n got %+v\nwant %+v", seed, unit, body, got, want)
			}
			if !d.oneIn(5) {
				place(unit)
			}
			if len(got.Contacts) > 0 && got.Contacts[len(got.Contacts)-1].Collider >= len(room.colliders) {
				unitContacts++
			}
			if got.Freed {
				freed++
			}
			if got.Bounded {
				bounded++
			}
		}
	}
	t.Logf("%d ticks touched a unit, %d were freed, %d bounded", unitContacts, freed, bounded)
	if min(unitContacts, freed) < rounds(120)*10 {
		t.Error("too few ticks touched a unit or were freed for the test to mean much")
	}
}

func TestStageRemovesNothingThatIsNotThere(t *testing.T) {
	stage := physics.NewStage(physics.NewWorld(nil))
	stage.Place(2, vec{X: one}, one/2)
	for _, unit := range []int{-1, 0, 3, 1000} {
		stage.Remove(unit)
	}
	var r physics.Report
	stage.Step(-1, sweptBody(vec{}, one/2, one), vec{X: one}, &r)
	if r.Outcome != physics.Blocked || len(r.Contacts) != 1 || r.Contacts[0].Collider != 2 {
		t.Errorf("%+v", r)
	}
}

// melee is solid units in a walled square, one to each 9 square units whatever their count.
type melee struct {
	dice   dice
	stage  *physics.Stage
	bodies []physics.Body
	inputs []vec
	report physics.Report
}

func newMelee(count int, solver physics.Solver) *melee {
	half := num(1.5 * math.Sqrt(float64(count)) * float64(one))
	m := &melee{dice: seeded(1), inputs: make([]vec, count), stage: physics.NewStage(physics.NewWorld([]physics.Collider{
		box(vec{Z: half + 2*one}, half+4*one, 2*one, 0), box(vec{Z: -half - 2*one}, half+4*one, 2*one, 0),
		box(vec{X: half + 2*one}, 2*one, half+4*one, 0), box(vec{X: -half - 2*one}, 2*one, half+4*one, 0),
	}))}
	for unit := range count {
		body := physics.Body{Position: m.dice.near(vec{}, half-one), Radius: one / 2, Speed: 5 * one, DT: 68, Solver: solver}
		m.bodies = append(m.bodies, body)
		m.stage.Place(unit, body.Position, body.Radius)
	}
	return m
}

func (m *melee) move(unit int) {
	if m.dice.oneIn(20) {
		m.inputs[unit] = m.dice.key()
	}
	m.bodies[unit] = m.stage.Step(unit, m.bodies[unit], m.inputs[unit], &m.report)
	m.stage.Place(unit, m.bodies[unit].Position, m.bodies[unit].Radius)
}

func TestStageDoesNotAllocate(t *testing.T) {
	for _, solver := range solvers {
		m := newMelee(100, solver)
		m.report.Contacts, m.report.Via = make([]physics.Contact, 0, 100), make([]vec, 0, 100)
		allocations := testing.AllocsPerRun(1, func() {
			for i := range 20_000 {
				m.move(i % 100)
			}
			m.stage.Place(0, vec{}, 100*one)
			m.move(1)
		})
		if allocations > 0 {
			t.Errorf("%v: %v allocations", solver, allocations)
		}
	}
}

func BenchmarkStage(b *testing.B) {
	for _, solver := range solvers {
		for _, count := range []int{20, 1000} {
			b.Run(fmt.Sprintf("%v/%d", solver, count), func(b *testing.B) {
				b.ReportAllocs()
				m := newMelee(count, solver)
				for i := 0; b.Loop(); i++ {
					m.move(i % count)
				}
			})
		}
	}
}
