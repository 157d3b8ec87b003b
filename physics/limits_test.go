package physics_test

import (
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// longMove gives a body a speed that may be 0 or below, and returns an input up to 2 long.
func (d dice) longMove(body *physics.Body) vec {
	body.Speed = d.between(-1, 1) * d.anyScale(1, 100*one)
	if d.oneIn(3) {
		body.Speed = (2*d.between(0, 1) - 1) * 100 * one
	}
	if d.oneIn(2) {
		return d.key().Mul(2 * one)
	}
	return d.input().Mul(d.between(one, 1950))
}

func TestSweptGuaranteesHoldForLongAndBackwardMoves(t *testing.T) {
	var r, twin physics.Report
	for seed := range rounds(300) {
		d := seeded(seed)
		room := newRoom(d)
		world, body := physics.NewWorld(room.colliders), room.body
		for range 60 {
			input := d.longMove(&body)
			reversed := body
			reversed.Speed = -body.Speed
			body = world.Step(body, input, &r)
			if fault := broken(room.colliders, body.Radius, &r); fault != "" {
				t.Fatalf("seed %d: the body %s\n%+v\n%+v", seed, fault, body, r)
			}
			if body.Speed == 0 && !r.Freed && r.Position != r.Start {
				t.Fatalf("seed %d: the body moved without speed\n%+v", seed, r)
			}
			// Dir is a part of the input, so it points against a move at a speed below 0.
			world.Step(reversed, input.Neg(), &twin)
			if twin.Position != r.Position || twin.Dir != r.Dir.Neg() || twin.Stalled != r.Stalled {
				t.Fatalf("seed %d: with speed and input reversed\n got %+v\nwant %+v", seed, twin, r)
			}
		}
	}
}

func TestClassicFindsEveryContactOfLongAndBackwardMoves(t *testing.T) {
	var got, want physics.Report
	for seed := range rounds(300) {
		d := seeded(seed)
		room := newRoom(d)
		world := physics.NewWorld(room.colliders)
		for range 60 {
			body := physics.Body{Radius: room.body.Radius, DT: one}
			input := d.longMove(&body)
			// The move ends in the room, however long it is.
			body.Position = d.near(room.body.Position, 8*body.Radius).Sub(body.Predict(input))
			if world.Step(body, input, &got) != physics.CalcCollidersInteraction(room.colliders, body, input, &want) || !sameReport(got, want) {
				t.Fatalf("seed %d, body %+v:\n got %+v\nwant %+v", seed, body, got, want)
			}
		}
	}
}

func TestStalledIsATenthOfTheLongestMove(t *testing.T) {
	var r physics.Report
	for travel, want := range map[num]bool{19 * one: true, 21 * one: false, 150 * one: false} {
		world := physics.NewWorld([]physics.Collider{box(vec{X: travel + 2*one}, one, 10*one, 0)})
		world.Step(sweptBody(vec{}, one, 100*one), vec{X: 2 * one}, &r)
		if r.Position != (vec{X: travel}) || r.Stalled != want {
			t.Errorf("a wall %v ahead: %+v", travel, r)
		}
	}
}
