package proof

import (
	"flag"
	"math"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var (
	large = flag.Bool("large", false, "run the long tests")
	scale = flag.Uint64("scale", 1, "multiplies the worlds of the long tests")
)

// provedSet is the set of positions that a complete proof holds.
type provedSet struct {
	*Attempt
	sunk map[grid]map[uint64]bool
}

// grid is the cells of one width in one mirror image.
type grid struct {
	width raw
	mirror
}

// prove returns the proof at the greatest speed that the prover claims, or nil if it claims none.
func prove(t *testing.T, level *levels.Level, ceiling raw) *provedSet {
	p := New(level, level.World(), 1, 1e9)
	speed := p.Limit(t.Context(), 0, ceiling).Speed
	if speed == 0 {
		return nil
	}
	set := &provedSet{sunk: map[grid]map[uint64]bool{}}
	p.Budget, p.Memory, p.onProved = 1e10, nil, func(c *closure) {
		if set.sunk[grid{c.cell, c.mirror}] == nil {
			set.sunk[grid{c.cell, c.mirror}] = map[uint64]bool{}
		}
		for key := range c.sunk {
			set.sunk[grid{c.cell, c.mirror}][key] = true
		}
	}
	set.Attempt = p.Begin(t.Context(), speed)
	set.Refine(t.Context(), Finest, func(d Doubt) bool { return d.Risk != Breach })
	if !set.NoBreach() {
		t.Fatalf("the limit is %v, but a proof at that speed is in doubt at %v", speed, set.Doubts())
	}
	return set
}

func (s *provedSet) holds(p fixmath.Vec) bool {
	if p.Y != s.model.body.Position.Y {
		return false
	}
	for g, cells := range s.sunk {
		if cells[keyOf(cellAt(g.vec(p), g.width))] {
			return true
		}
	}
	return s.floor.tileAt(p).reached && trulyClear(s.model, p)
}

func (f *floor) tileAt(p fixmath.Vec) *tile {
	t := &f.root
	for t.kind == divided {
		t = &t.quarters[min(max(p.X-t.Middle().X+1, 0), 1)+2*min(max(p.Z-t.Middle().Z+1, 0), 1)]
	}
	return t
}

func (s *provedSet) crosses(r *physics.Report) bool {
	for i := range s.model.obstacles {
		if s.model.obstacles[i].shape.Crosses(r.Start, r.Position) {
			return true
		}
	}
	return false
}

// judge fails if a tick breaches or leaves the set.
func (s *provedSet) judge(t *testing.T, seed uint64, r *physics.Report) {
	if s.crosses(r) {
		t.Fatalf("world %d is proved at %v, and breached: %+v", seed, s.speed, r)
	}
	if !s.holds(r.Position) {
		t.Fatalf("world %d at %v: a tick leaves the proved set: %+v", seed, s.speed, r)
	}
}

// tinyWorld is a pen that leaves a small body some thousands of raw positions, with odd colliders
// that reach into it.
func tinyWorld(seed uint64) *levels.Level {
	d, level := newDice(seed), levels.New()
	level.Player.Radius = d.between(70, 130)
	radius, sides := level.Player.Radius, 3+d.IntN(3)
	for i := range sides {
		var wall levels.Collider
		wall.HalfX, wall.HalfZ = 4*radius, []raw{1, 40}[d.IntN(2)]
		wall.Right, wall.Forward = physics.YawAxes(raw(360*i/sides)*fixmath.One + d.between(-15, 15)*raw(d.IntN(2))*fixmath.One)
		wall.Center = wall.Forward.Mul(radius + wall.HalfZ + d.between(15, 40))
		level.Colliders = append(level.Colliders, wall)
	}
	for count := sides + 1 + d.IntN(2); len(level.Colliders) < count; {
		c := d.collider(d.inside(rect{}.Grown(2*radius)), radius)
		if gap := geom.Distance(&c, fixmath.Vec{}) - radius; gap > 2 && gap < 30 {
			level.Colliders = append(level.Colliders, levels.Collider{Collider: c})
		}
	}
	return level
}

type tick struct {
	input fixmath.Vec
	speed raw
}

// everyTick groups the ticks that a body can make by their step. For each step it keeps the inputs
// that turn farthest either way, short and long, and for the shortest steps many more.
func everyTick(body physics.Body) (groups [][]tick) {
	const directions = 1440
	var steps []fixmath.Vec
	all := map[fixmath.Vec]*[2][]tick{}
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / directions)
		for kind, length := range []float64{1024 * 0.99, 1024 * 1.01} {
			input := fixmath.Vec{X: raw(math.Round(length * cos)), Z: raw(math.Round(length * sin))}
			for speed := body.Speed; speed >= 0; speed-- {
				step := physics.Body{Speed: speed, DT: body.DT}.Predict(input)
				if all[step] == nil {
					all[step], steps = new([2][]tick), append(steps, step)
				}
				if list := &all[step][kind]; len(*list) == 0 || (*list)[len(*list)-1].input != input {
					*list = append(*list, tick{input, speed})
				}
			}
		}
	}
	for _, step := range steps {
		var group []tick
		for _, list := range all[step] {
			for i, one := range list {
				// A step along +x has its extremes in the middle of the list, where the angle wraps.
				jumps := i > 0 && lengthOf(one.input.Sub(list[i-1].input)) > 20 || i+1 < len(list) && lengthOf(one.input.Sub(list[i+1].input)) > 20
				if i == 0 || i == len(list)-1 || jumps || i%24 == 0 {
					group = append(group, one)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// listTinyWorlds walks each world with the real solver until no raw position is new.
func listTinyWorlds(t *testing.T, first, count uint64) {
	proved, positions, sunk := 0, 0, 0
	for seed := first; seed < first+count; seed++ {
		level := tinyWorld(seed)
		set := prove(t, level, raw(36).Div(level.Player.DT))
		if set == nil {
			continue
		}
		world, body := level.World(), level.Player
		body.Speed = set.speed
		groups, seen := everyTick(body), map[fixmath.Vec]bool{body.Position: true}
		var r physics.Report
		for queue := []fixmath.Vec{body.Position}; len(queue) > 0; queue = queue[1:] {
			body.Position = queue[0]
			for _, group := range groups {
				for _, one := range group { // each that is not undone ends at the same place
					body.Speed = one.speed
					world.Step(body, one.input, &r)
					if r.Outcome != physics.Blocked {
						break
					}
				}
				if !seen[r.Position] || set.crosses(&r) {
					set.judge(t, seed, &r)
				}
				if !seen[r.Position] {
					seen[r.Position], queue = true, append(queue, r.Position)
					if !set.model.isClear(set.model.around(nil, geom.RectAt(r.Position)), r.Position) {
						sunk++
					}
				}
			}
		}
		proved, positions = proved+1, positions+len(seen)
	}
	t.Logf("%d of %d worlds proved; %d positions, %d of them sunk", proved, count, positions, sunk)
	if 2*uint64(proved) < count || sunk == 0 {
		t.Error("the worlds test too little")
	}
}

func TestEveryPositionOfATinyWorldIsInTheProvedSet(t *testing.T) {
	t.Parallel()
	listTinyWorlds(t, 0, 1)
}

func TestLargeTinyWorlds(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	t.Parallel()
	listTinyWorlds(t, 1, 20**scale)
}

// roamRooms walks random rooms at their proved speed: at random, and then greedily for depth.
func roamRooms(t *testing.T, first, count uint64, ticks int) {
	sunk := 0
	for seed := first; seed < first+count; seed++ {
		level, d := rooms.Random(seed), newDice(seed)
		if seed%2 == 1 {
			odd := d.collider(fixmath.Vec{X: d.between(2500, 4000), Z: d.between(-4000, 4000)}, 1200)
			level.Colliders = append(level.Colliders, levels.Collider{Collider: odd})
		}
		set := prove(t, level, 8*fixmath.One)
		if set == nil {
			continue
		}
		world, body := level.World(), level.Player
		var r physics.Report
		step := func(angle float64) (depth raw) {
			body.Speed = []raw{set.speed, d.between(0, set.speed), 0}[max(d.IntN(12)-9, 0)]
			world.Step(body, d.input(angle), &r)
			set.judge(t, seed, &r)
			for i := range set.model.obstacles {
				depth = max(depth, body.Radius-set.model.obstacles[i].shape.Distance(r.Position))
			}
			return depth
		}
		const tries = 24
		for done := 0; done < ticks; {
			angle := 7 * d.Float64()
			for range d.IntN(60) {
				step(angle + d.NormFloat64()/4)
				body.Position, done = r.Position, done+1
			}
			for range 30 {
				best, deepest := body.Position, raw(-1)
				for range tries {
					if depth := step(7 * d.Float64()); depth > deepest && r.Position != r.Start {
						best, deepest = r.Position, depth
					}
				}
				body.Position, done = best, done+tries
				if deepest <= 16 {
					break
				}
				sunk++
			}
		}
	}
	t.Logf("the greedy walk was sunk %d times", sunk)
	if sunk == 0 {
		t.Error("the rooms test too little")
	}
}

func TestNoWalkLeavesTheProvedSet(t *testing.T) {
	t.Parallel()
	roamRooms(t, 0, 1, 100_000)
}

func TestLargeWalks(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	t.Parallel()
	roamRooms(t, 1, 10**scale, 500_000)
}
