package proof

import (
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// slottedRoom is a random room, with a thin wall across it whose one slot is too narrow for the body. The
// body can sink into that slot, and the floor beyond it is a short blink away.
func slottedRoom(seed uint64) *levels.Level {
	level, d := rooms.Random(seed), newDice(seed)
	slot, thick := d.between(5, 9), int(d.between(2, 6))
	for _, side := range []int{-1, 1} {
		wall := rooms.Box(side*25, 15, 50, thick, 0)
		wall.Center.X += raw(side) * slot * fixmath.One / 20
		level.Colliders = append(level.Colliders, wall)
	}
	return level
}

// landInRooms walks rooms at their proved speed, and uses skills from wherever the body gets to.
func landInRooms(t *testing.T, first, count uint64, ticks int) {
	var walked, landed, fromSunk int
	for seed := first; seed < first+count; seed++ {
		level, d := []func(uint64) *levels.Level{slottedRoom, rooms.Random}[seed%2](seed), newDice(seed)
		set := prove(t, level, 8*fixmath.One, false)
		if set == nil {
			continue
		}
		stage, body := physics.NewStage(level.World()), level.Player
		body.Speed = set.speed
		var r physics.Report
		for end := walked + ticks; walked < end; {
			angle := 7 * d.Float64()
			for range d.IntN(40) {
				body = stage.Step(0, body, d.input(angle+d.NormFloat64()/2), &r)
				set.judge(t, seed, &r)
				walked++
				sunk := !stage.Floor(body.Radius, physics.SurelyOpen).Fits(body.Position)
				if !sunk && d.IntN(4) != 0 {
					continue
				}
				to := stage.Land(body.Position, body.Radius, body.Position.Add(d.input(7*d.Float64()).Mul(d.between(1, 6*fixmath.One))))
				if !set.holds(to) {
					t.Fatalf("world %d at %v: a skill from %v lands at %v, outside the proved set", seed, set.speed, body.Position, to)
				}
				if landed++; sunk && to != body.Position {
					fromSunk++
				}
				if d.IntN(4) == 0 { // otherwise the body goes on sinking
					body.Position = to
				}
			}
		}
	}
	t.Logf("%d ticks and %d landings, %d of them away from a sunk start", walked, landed, fromSunk)
	if fromSunk == 0 {
		t.Error("the rooms test too little")
	}
}

func TestNoLandingLeavesTheProvedSet(t *testing.T) {
	t.Parallel()
	landInRooms(t, 0, 1, 50_000)
}

func TestLargeLandings(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	t.Parallel()
	landInRooms(t, 1, 10**scale, 400_000)
}

// A pillar that is barely hidden in a wall touches a body that a skill has left a little in that wall.
func TestAThrowWhereOnlyASkillLandsIsInDoubt(t *testing.T) {
	for hidden, want := range map[raw]bool{2: true, 4: false} {
		level := rooms.Random(0)
		level.Player.Speed, level.Colliders = fixmath.One, append(level.Colliders[:4], rooms.Cylinder(0, 45, 5))
		level.Colliders[4].Center.Z += hidden
		var r physics.Report
		body := level.Player
		body.Position = physics.NewStage(level.World()).Land(body.Position, body.Radius, fixmath.Vec{Z: 4*fixmath.One - body.Radius + 2})
		body.Speed = 0
		level.World().Step(body, fixmath.Vec{Z: -fixmath.One}, &r)

		attempt := New(level, level.World(), 1, 1e9).Begin(t.Context(), level.Player.Speed)
		for detail := range Finest + 1 {
			attempt.Refine(t.Context(), detail, nil)
		}
		if doubts := attempt.Doubts(); r.Throws != want || len(doubts) > 0 != want {
			t.Errorf("hidden by %d: throws: %v; doubts: %+v", hidden, r.Throws, doubts)
		}
	}
}
