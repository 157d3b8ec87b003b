package proof

import (
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// eachHeap tries levels of a few odd colliders that lie close together.
func eachHeap(t *testing.T, count uint64, try func(d dice, level *levels.Level, s *sampler)) {
	for seed := range count {
		d, level := newDice(seed), levels.New()
		for range 1 + d.IntN(4) {
			level.Colliders = append(level.Colliders, levels.Collider{Collider: d.collider(d.inside(rect{}.Grown(1500)), 16<<d.IntN(8))})
		}
		level.Player.Radius = d.between(100, 600)
		level.Player.Speed = d.between(1, level.Player.Radius*raw(1+d.IntN(4))/2).Div(level.Player.DT)
		try(d, level, &sampler{model: newModel(level, level.World()), meter: &meter{ctx: t.Context(), limit: math.MaxInt64}})
	}
}

// beside returns a point up to some distance from one of a level's colliders.
func (d dice) beside(level *levels.Level, low, high raw) fixmath.Vec {
	return d.near(&level.Colliders[d.IntN(len(level.Colliders))].Collider, d.between(low, high))
}

func trulyClear(s *model, p fixmath.Vec) bool {
	for i := range s.obstacles {
		if trueDistance(s.obstacles[i].Collider, p) < float64(s.obstacles[i].standoff) {
			return false
		}
	}
	return p.Y == s.body.Position.Y
}

func TestEveryTickFromAPlainTileEndsClear(t *testing.T) {
	touched := 0
	eachHeap(t, 400, func(d dice, level *levels.Level, s *sampler) {
		body := level.Player
		f := newFloor(s.model, s.stepAt(body.Speed))
		var r physics.Report
		for range 300 {
			body.Position = d.beside(level, body.Radius-8, body.Radius+f.step>>d.IntN(4))
			f.reach(nil, geom.RectAt(body.Position))
			if f.root.Overlaps(geom.RectAt(body.Position)) && f.tileAt(body.Position).kind != trivial || !trulyClear(s.model, body.Position) {
				continue
			}
			for range 20 {
				s.world.Step(body, d.input(7*d.Float64()), &r)
				touched += len(r.Contacts)
				if len(r.Contacts) > 1 || !trulyClear(s.model, r.Position) || rooms.Crosses(level, r.Start, r.Position) {
					t.Fatalf("%+v in %+v", r, level)
				}
			}
		}
	})
	if touched < 10_000 {
		t.Errorf("only %d ticks touched anything", touched)
	}
}

func TestAPushTooLongToCountIsADoubt(t *testing.T) {
	level := levels.New()
	level.Player.Radius = 100 * fixmath.One
	level.Colliders = slices.Repeat([]levels.Collider{rooms.Box(0, 20, 10, 1, 0)}, 40_000)
	s := &sampler{model: newModel(level, level.World()), meter: &meter{ctx: t.Context(), limit: math.MaxInt64}}
	if e := s.entryOf(geom.RectAt(fixmath.Vec{})); !e.unbounded || !e.cone.empty() {
		t.Errorf("the entry is %+v", e)
	}
}

func TestAnEntryHoldsEveryEndOfItsSquare(t *testing.T) {
	eachHeap(t, 400, func(d dice, level *levels.Level, s *sampler) {
		var r physics.Report
		for range 40 {
			area := cellAt(d.beside(level, 0, level.Player.Radius+40), 1<<d.IntN(6))
			e := s.entryOf(area)
			for range 20 {
				body, p := physics.Body{Position: d.inside(area), Radius: level.Player.Radius}, fixmath.Vec{}
				s.world.Step(body, d.input(0), &r)
				for _, contact := range r.Contacts {
					p = p.Add(contact.BorderAdjust)
				}
				end, held := body.Position.Add(p), e.unbounded
				for _, cell := range e.sunk {
					held = held || end.Y == 0 && cellAt(end, widthOf(area)).Low() == fixmath.Vec{X: area.X0 + raw(cell.x), Z: area.Z0 + raw(cell.z)}
				}
				if !held && !(e.exit.Overlaps(geom.RectAt(end)) && trulyClear(s.model, end)) || !e.ends.Overlaps(geom.RectAt(end)) || lengthOf(p) > float64(e.push) {
					t.Fatalf("%v ends at %v, outside %+v", body.Position, end, e)
				}
			}
		}
	})
}

func TestNoTickThatCrossesIsOverlooked(t *testing.T) {
	crossed := 0
	eachHeap(t, 1500, func(d dice, level *levels.Level, s *sampler) {
		body := level.Player
		c := closure{sampler: *s, step: s.stepAt(body.Speed), cell: 16}
		var r physics.Report
		for range 200 {
			body.Position = d.beside(level, 20, body.Radius)
			s.world.Step(body, d.input(7*d.Float64()), &r)
			if r.Position.Y != 0 || !rooms.Crosses(level, r.Start, r.Position) {
				continue
			}
			from := source{rect: cellAt(r.Start, c.cell)}
			from.clear, _ = s.clearance(s.around(nil, from.rect), from.rect)
			if from.clear <= 0 {
				continue
			}
			crossed++
			if !c.mayCross(&cluster{source: from}, s.entryOf(cellAt(r.Predicted, 1<<d.IntN(3)))) {
				t.Fatalf("%+v in %+v", r, level)
			}
		}
	})
	if crossed < 5000 {
		t.Errorf("only %d ticks crossed", crossed)
	}
}
