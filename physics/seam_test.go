package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// tiling is a straight wall of four turned tiles, or a corridor between two, laid as a designer would:
// the centres follow the true yaw, while the axes are rounded. The seams lie at ½, 1½ and 2½ lengths.
type tiling struct {
	room
	length float64 // of a tile
	yaw    num
}

func newTiling(length, yaw, radius num, sides ...float64) tiling {
	t := tiling{length: float64(length), yaw: yaw}
	for i := range 4 {
		for _, side := range sides {
			t.colliders = append(t.colliders, box(t.at(float64(i)*t.length, side*float64(radius+one/2)), length/2, one/2, yaw))
		}
	}
	t.body = sweptBody(t.colliders[0].Right.Mul(length/2-radius), radius, 0)
	return t
}

func (t tiling) at(along, across float64) vec {
	sin, cos := math.Sincos(t.yaw.Float64() * math.Pi / 180)
	return vec{X: num(math.Round(along*cos + across*sin)), Z: num(math.Round(across*cos - along*sin))}
}

func (t tiling) along(p vec) float64 { return flat(p).dot(flat(t.at(1e9, 0))) / 1e9 }

// heading returns an input some degrees off the wall's direction.
func (t tiling) heading(degrees float64) vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return t.at(1024*cos, 1024*sin)
}

// reaches holds an input until the body has passed a place along the wall, or rests. It checks every tick.
func (t *tiling) reaches(test *testing.T, input vec, goal float64) bool {
	var r physics.Report
	world, sign := physics.NewWorld(t.colliders), math.Copysign(1, goal-t.along(t.body.Position))
	for seen := map[vec]bool{}; (goal-t.along(t.body.Position))*sign > 0; seen[r.Position] = true {
		t.body = world.Step(t.body, input, &r)
		if fault := broken(t.colliders, t.body.Radius, &r); fault != "" {
			test.Fatalf("the body %s\n%+v\n%+v", fault, t, r)
		}
		if r.Position == r.Start {
			return false
		}
		if seen[r.Position] {
			test.Fatalf("the body came back to a place under a held input\n%+v\n%+v", t, r)
		}
	}
	return true
}

// ledge is the most that rounding leaves between two tiles, in raw units.
func (t tiling) ledge() float64 { return 0.71*t.length/1024 + 1.5 }

func (d dice) tiling(sides ...float64) tiling {
	return newTiling(2*d.between(2*one, 25*one), d.between(0, 360*one), d.between(one/4, one), sides...)
}

func TestSweptPassesTheSeamsOfATightCorridor(t *testing.T) {
	for seed := range rounds(300) {
		d := seeded(seed)
		c := d.tiling(1, -1)
		enough := 2*math.Sqrt(2*float64(c.body.Radius)*c.ledge()) + 10
		c.body.Speed = num(enough) + d.between(0, 1)*d.anyScale(1, 2*one)
		if !c.reaches(t, c.heading(float64(d.between(-1, 1)*d.between(0, 45))), 1.5*c.length+float64(one)) {
			t.Fatalf("seed %d: stuck at %v in %+v", seed, c.body.Position, c)
		}
	}
}

// A body that is too slow for one seam may pass another. It must then be able to come back.
func TestSweptComesBackThroughTheSeamsThatItPassed(t *testing.T) {
	stuck := 0
	for seed := range rounds(300) {
		d := seeded(seed)
		c := d.tiling(1, -1)
		c.body.Speed = d.between(100, 300)
		start := c.along(c.body.Position)
		if !c.reaches(t, c.heading(float64(d.between(-30, 30))), 1.5*c.length+float64(one)) {
			stuck++
		}
		c.body.Speed += 2 // the two inputs are rounded differently
		if c.along(c.body.Position) > c.length/2 && !c.reaches(t, c.heading(180), start) {
			t.Fatalf("seed %d: stuck at %v in %+v", seed, c.body.Position, c)
		}
	}
	if stuck < rounds(300)/10 || stuck > rounds(300)*9/10 {
		t.Errorf("%d bodies were too slow, so the test is not at the edge", stuck)
	}
}

func TestSweptPassesTheSeamsOfAWallThatItPressesOn(t *testing.T) {
	for seed := range rounds(1000) {
		d := seeded(seed)
		c := d.tiling(1)
		c.body.Speed = d.between(one/8, 2*one)
		// The step along the wall must gain more along the input than the rise loses.
		offSquare := math.Asin((c.ledge()+5)/float64(c.body.Speed))*180/math.Pi + float64(d.anyScale(1, 400))/10
		sign := float64(2*d.between(0, 1) - 1)
		c.body.Position = c.at(c.length/2-sign*float64(c.body.Radius), -40)
		if !c.reaches(t, c.heading(90-sign*offSquare), c.length/2+sign*float64(c.body.Radius)) {
			t.Fatalf("seed %d: stuck at %v, %.1f° off square, in %+v", seed, c.body.Position, offSquare, c)
		}
	}
}

// Only a seam is stepped over. What else makes the way as narrow stops the body.
func TestSweptStepsOverNothingButSeams(t *testing.T) {
	plain := newTiling(50*one, 22*one, one/2, 1, -1)
	for name, change := range map[string]func(c *tiling){
		"a post in the seam": func(c *tiling) { c.colliders = append(c.colliders, cylinder(c.at(c.length/2, 512), 30)) },
		"a narrower stretch": func(c *tiling) { c.colliders[2].HalfZ += 8 },
		"a ledge too high for rounding": func(c *tiling) {
			for _, i := range []int{2, 3} {
				c.colliders[i].Center = c.colliders[i].Center.Add(c.at(0, 80))
			}
		},
		"nothing": nil,
	} {
		c := plain
		c.colliders, c.body.Speed = slices.Clone(c.colliders), one
		if change != nil {
			change(&c)
		}
		if passed := c.reaches(t, c.heading(0), c.length); passed != (change == nil) {
			t.Errorf("with %s, the body came to %v", name, c.body.Position)
		}
	}
}

func TestSweptPassesLongTiles(t *testing.T) {
	for name, keys := range map[string]string{"corridor": "A*100", "wall": "W*1000"} {
		level, err := levels.Load(testkit.Testdata(fmt.Sprintf("long-tiles-%s.yaml", name)))
		if err != nil {
			t.Fatal(err)
		}
		var end vec
		walk(t, level, physics.Swept, keys, func(r *physics.Report) { end = r.Position })
		if end.X > -24*one {
			t.Errorf("%s: the body stopped at %v, short of the end of the last tile", name, end)
		}
	}
}
