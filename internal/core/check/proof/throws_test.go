package proof

import (
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func TestAnInputWithNoAngleToANormalIsWithinItsBound(t *testing.T) {
	d, closest := newDice(0), 0.0
	for range 3000 {
		heading, length := 7*d.Float64(), float64(d.between(fullNormal+2, []raw{1030, 2000}[d.IntN(2)]))
		n := fixmath.Vec{X: raw(length * math.Cos(heading)), Z: raw(length * math.Sin(heading))}
		bound := throwAngleOf(n)
		for range 300 {
			u := d.input(heading + float64(d.between(-140, 140))/1024)
			angle := 1024 * math.Abs(math.Atan2(float64(u.X*n.Z-u.Z*n.X), float64(u.X*n.X+u.Z*n.Z)))
			if u.Angle(n) == 0 {
				if closest = max(closest, angle/float64(bound)); angle > float64(bound) || bound > throwAngle {
					t.Fatalf("%v is %.1f from %v, whose bound is %d", u, angle, n, bound)
				}
			}
		}
	}
	if closest < 0.9 {
		t.Errorf("no input comes nearer than %.2f of its bound", closest)
	}
}

// Each trial puts two colliders where they nearly agree, and a source right where a tick starts.
func TestNoTickThatThrowsIsOverlooked(t *testing.T) {
	throws, moving := 0, 0
	for seed := range uint64(160) {
		d, level := newDice(seed), levels.New()
		level.Player.Radius, level.Player.Speed = d.between(100, 600), 6*fixmath.One
		first := d.collider(d.inside(rect{}.Grown(1500)), 64<<d.IntN(6))
		second := first
		second.Center = second.Center.Add(d.inside(rect{}.Grown(level.Player.Radius / 8)))
		level.Colliders = []levels.Collider{{Collider: first}, {Collider: second}}
		model, body := newModel(level, level.World()), level.Player
		var r physics.Report
		for range 10 {
			body.Position, body.Speed = d.beside(level, 0, body.Radius), 0
			model.world.Step(body, d.input(0), &r)
			body.Speed = d.between(0, level.Player.Speed) >> d.IntN(12)
			model.world.Step(body, d.input(math.Atan2(float64(r.Cone.Center.Z), float64(r.Cone.Center.X))+d.NormFloat64()/20), &r)
			if !r.Throws {
				continue
			}
			if throws++; r.Predicted != r.Start {
				moving++
			}
			c := &closure{sampler: newSampler(t.Context(), model, math.MaxInt64), speed: body.Speed, step: model.stepAt(body.Speed), cell: 1}
			c.all = &cluster{source: source{rect: geom.RectAt(r.Start)}}
			s := throwSearch{closure: c, index: map[uint64]*startCell{}}
			if s.narrow(cellAt(r.Predicted, 1<<d.IntN(7))); len(s.cells) == 0 {
				t.Fatalf("%+v is overlooked in %+v", r, level)
			}
			tick, ok := s.anyThrow(r.Start)
			body.Speed = tick.Speed
			if model.world.Step(body, tick.Input, &r); !ok || !r.Throws {
				t.Fatalf("%+v does not throw from %v in %+v", tick, body.Position, level)
			}
		}
	}
	if throws < 200 || moving < 80 {
		t.Errorf("only %d ticks threw, %d of them moving", throws, moving)
	}
}

func TestAMirrorImageHasTheMirroredContacts(t *testing.T) {
	eachHeap(t, 100, func(d dice, level *levels.Level, s *sampler) {
		m := mirror{d.IntN(2) == 0, d.IntN(2) == 0}
		image := s.mirrored(m)
		for range 50 {
			p := d.beside(level, 0, level.Player.Radius+40)
			if !slices.Equal(s.model.around(nil, geom.RectAt(p)), image.around(nil, geom.RectAt(m.vec(p)))) {
				t.Fatalf("other obstacles are round %v in %+v", p, level)
			}
			for i := range s.obstacles {
				own, _ := s.obstacles[i].DetectContact(p, level.Player.Radius)
				other, _ := image.obstacles[i].DetectContact(m.vec(p), level.Player.Radius)
				if m.vec(own.Normal) != other.Normal || m.vec(own.BorderAdjust) != other.BorderAdjust {
					t.Fatalf("%+v is not the image of %+v", other, own)
				}
			}
		}
	})
}
