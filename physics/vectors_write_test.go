package physics_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var (
	vectorFile  = flag.String("vectors", "", "the file that a test named TestWrite… writes")
	vectorTicks = flag.Int("ticks", 2000, "how many random ticks it writes")
	vectorLevel = flag.String("level", "", "the level file of TestWriteFlashes")
)

func writeVectors(t *testing.T, write func(v *vectorWriter)) {
	if *vectorFile == "" {
		t.Skip("needs -vectors FILE")
	}
	file, err := os.Create(*vectorFile)
	if err != nil {
		t.Fatal(err)
	}
	v := newVectorWriter(file)
	write(v)
	for _, err := range []error{v.close(), file.Close()} {
		if err != nil {
			t.Error(err)
		}
	}
}

// TestWriteVectors writes the known-answer cases, then random ticks, and a fifth as many random landings.
func TestWriteVectors(t *testing.T) {
	writeVectors(t, func(v *vectorWriter) {
		for _, c := range sweptCases(t) {
			v.level(c.Name, collidersOf(c.level))
			body := c.level.Player
			for _, hold := range parseKeys(t, c.Input) {
				body = hold.Change.Apply(body)
				for range hold.Ticks {
					body = v.step(-1, body, hold.Input)
				}
			}
		}
		v.rareTicks()
		// A short file has short walks, so that it still has levels of every kind.
		ticks := min(*vectorTicks/40, 400)
		for seed, end := 0, v.steps+*vectorTicks; v.steps < end; seed++ {
			v.randomLevel(seed, ticks)
		}
		v.randomLandings(*vectorTicks / 5)
	})
}

// randomLandings writes skills of any length, from free, sunk and buried starts, among colliders that switch.
func (v *vectorWriter) randomLandings(count int) {
	for seed, end := 0, v.steps+count; v.steps < end; seed++ {
		d := seeded(seed)
		room := newRoom(d)
		switch seed % 5 {
		case 2:
			room.colliders, room.body = wedge(d.between(2*one, 20*one), d.between(one, 3*one)), physics.Body{Position: vec{X: 3 * one, Z: 7900}, Radius: yardRadius}
		case 0:
			room.colliders, room.body = yard(d), physics.Body{Radius: yardRadius}
		case 1:
			room = tiedRoom(d)
		}
		crowded := seed == 400
		if crowded {
			room.colliders = append(room.colliders, slices.Repeat(room.colliders[4:5], 1500)...)
		}
		v.level(fmt.Sprintf("seed %d", seed), room.colliders)
		from := room.body.Position
		for range 200 {
			radius := room.body.Radius
			to := d.near(from, d.anyScale(1, 40*radius))
			switch c := d.IntN(len(room.colliders)); d.IntN(24) {
			case 0, 1:
				v.turn(c, d.oneIn(2))
			case 2:
				from = d.near(room.colliders[c].Center, d.between(0, 2)*radius)
			case 3, 4, 5:
				from = d.near(from, radius/2)
			case 6:
				from = room.body.Position
			case 7:
				to = d.near(vec{Y: d.between(-one, one)}, 900_000*one)
			case 8, 9:
				if !crowded { // where each radius takes seconds
					radius = max(radius-d.between(0, 20), 1)
				}
			case 10, 11, 12:
				to = from.Add(d.key().Mul(d.between(0, 16) * radius / 2))
			}
			if got := v.land(from, radius, to); max(got.X.Abs(), got.Z.Abs()) < farthest {
				from = got
			}
		}
	}
}

// TestWriteFlashes writes flashes of 4 units in a level file, each from where the last one landed.
func TestWriteFlashes(t *testing.T) {
	writeVectors(t, func(v *vectorWriter) {
		level, err := levels.Load(*vectorLevel)
		if err != nil {
			t.Fatal(err)
		}
		v.level(level.Name, collidersOf(level))
		for d, p := seeded(0), level.Player.Position; v.steps < *vectorTicks; {
			way, _ := physics.YawAxes(d.between(0, 360*one))
			p = v.land(p, level.Player.Radius, p.Add(way.Mul(4*one)))
		}
	})
}

func collidersOf(level *levels.Level) (colliders []physics.Collider) {
	for i := range level.Colliders {
		colliders = append(colliders, level.Colliders[i].Collider)
	}
	return colliders
}

// TestWriteWorkload writes the first ticks of BenchmarkTick among 1,000 colliders.
func TestWriteWorkload(t *testing.T) {
	writeVectors(t, func(v *vectorWriter) {
		level, holds := workload(1000)
		v.level("the benchmark's workload", level.colliders)
		body := workloadBody
		for _, h := range holds {
			if h.jump {
				body.Position = h.to
			}
			for range min(h.ticks, *vectorTicks-v.steps) {
				body = v.step(-1, body, h.input)
			}
		}
	})
}

// rareTicks writes what a short random run would miss: steps over seams, and the bounds on work.
func (v *vectorWriter) rareTicks() {
	for _, sides := range [][]float64{{1}, {1, -1}} {
		tiles := newTiling(50*one, 22*one, one/2, sides...)
		v.level("a seam of long tiles", tiles.colliders)
		for _, step := range []num{100, 340, one} {
			for _, degrees := range []float64{0, 30, 80} {
				body := tiles.body
				body.Speed = step
				for range 12 {
					body = v.step(-1, body, tiles.heading(degrees))
				}
			}
		}
	}
	var bowl, field []physics.Collider
	for i := range num(81) {
		_, out := physics.YawAxes(i * one)
		bowl = append(bowl, box(out.Mul(21*one).Sub(vec{Z: 19 * one}), one, one, i*one))
		field = append(field, cylinder(vec{X: i % 9, Z: i / 9}, one))
	}
	v.level("too many legs", bowl)
	v.step(-1, sweptBody(vec{}, one/2, 100*one), vec{X: one})
	v.level("buried too deep", field)
	v.step(-1, sweptBody(vec{}, one/2, one), vec{X: one})
}

// randomLevel writes a level of the kind that the seed chooses, and about so many ticks in it.
func (v *vectorWriter) randomLevel(seed, ticks int) {
	d := seeded(seed)
	room, kind := newRoom(d), "a crowded room"
	switch seed % 10 {
	case 0:
		room, kind = tiedRoom(d), "a room on a lattice"
	case 1:
		room, kind = d.tiling(1, -1).room, "a tight corridor"
		room.body.Speed = d.between(64, one)
	case 2:
		room, kind = d.tiling(1).room, "a wall of long tiles"
		room.body.Speed = d.between(64, one)
	case 3:
		kind = "the ends of the limits"
		room.body.Radius = []num{1, 2, 3, 8, 9, 16, 100 * one}[d.IntN(7)]
		room.body.Speed = []num{1, 2, one, 100 * one}[d.IntN(4)]
	case 4:
		room.colliders, kind = mixedLevel(d), "clusters of any size"
		room.colliders = room.colliders[:min(len(room.colliders), ticks)]
		room.body.Position = onOutline(d, room.colliders[0])
	}
	if seed%1000 == 995 {
		far := cylinder(room.body.Position.Add(vec{X: 2 * room.body.Speed / 3, Z: room.body.Radius + room.body.Speed/2}), 1)
		room.colliders, kind = append(room.colliders, slices.Repeat([]physics.Collider{far}, 4090)...), "about as many colliders as fit"
	}
	v.level(fmt.Sprintf("seed %d: %s", seed, kind), room.colliders)
	if seed%10 >= 8 || seed%20 == 0 {
		v.match(d, room, seed%10 == 0, ticks)
		return
	}
	body := room.body
	for end := v.steps + ticks; v.steps < end; {
		input := d.input()
		switch d.IntN(12) {
		case 0: // a buried start
			body.Position = d.near(room.colliders[d.IntN(len(room.colliders))].Center, d.between(0, 1)*body.Radius)
		case 1:
			fast := body
			long := d.longMove(&fast)
			body.Position = v.step(-1, fast, long).Position
		case 2:
			input.Y = d.between(-one, one)
		case 3, 4, 5:
			body.Position = room.body.Position
		}
		for range d.between(1, num(ticks/20)+5) {
			body = v.step(-1, body, input)
		}
	}
}

// match writes the moves of solid units that come and go, among colliders that switch.
func (v *vectorWriter) match(d dice, room room, tied bool, ticks int) {
	bodies, inputs := make([]physics.Body, d.anyScale(2, num(ticks/4)+2)), map[int]vec{}
	for _, unit := range d.Perm(len(bodies)) {
		bodies[unit] = d.newcomer(room, tied)
		v.place(unit, bodies[unit])
	}
	for range ticks {
		unit := d.IntN(len(bodies))
		switch d.IntN(16) {
		case 0:
			v.remove(unit)
			bodies[unit] = d.newcomer(room, tied)
		case 1:
			v.turn(d.IntN(len(room.colliders)), d.oneIn(2))
		}
		if inputs[unit].IsZero() || d.oneIn(4) {
			inputs[unit] = d.input()
		}
		bodies[unit] = v.step(unit, bodies[unit], inputs[unit])
		if !d.oneIn(5) {
			v.place(unit, bodies[unit])
		}
	}
}
