package proof

import (
	"flag"
	"math"
	"slices"
	"sync"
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
func prove(t *testing.T, level *levels.Level, ceiling raw, throws bool) *provedSet {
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
	set.throws = throws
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
	// Every other world has a collider that is nearly flush with a side, and every fifth a gap of about the body's width.
	if side := level.Colliders[0]; seed%2 == 1 {
		flush, shows := side, d.between(-12, 8)
		if flush.Center = side.Center.Add(side.Right.Mul(d.between(-20, 20))); seed%4 == 1 {
			flush.Collider = physics.Collider{Shape: physics.Cylinder, Center: flush.Center, Radius: d.between(10, 200)}
			flush.Center = flush.Center.Add(side.Forward.Mul(flush.Radius - side.HalfZ - shows))
		} else {
			flush.Center = flush.Center.Add(side.Right.Mul(side.HalfX)).Sub(side.Forward.Mul(shows))
		}
		level.Colliders, sides = append(level.Colliders, flush), sides-1
	}
	if side := level.Colliders[1]; seed%5 == 4 {
		shift := side.Right.Mul(side.HalfX + radius + d.between(-6, 4))
		other := side
		level.Colliders[1].Center, other.Center = side.Center.Add(shift), side.Center.Sub(shift)
		level.Colliders = append(level.Colliders, other)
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

// riskCounts counts the worlds that were called safe, those in which the twin found a throw or an escape, and
// those that have a doubt all the same.
type riskCounts struct{ safe, throwing, escaping, unexplained int }

// riskList holds every throw and escape of a world to the doubts of its proof.
type riskList struct {
	*provedSet
	t      *testing.T
	seed   uint64
	doubts []Doubt
	counts *riskCounts
	floor  *physics.Floor
	inputs map[fixmath.Vec][]fixmath.Vec // those that throw, by the predicted position

	throws, escapes bool
}

func (s *provedSet) riskList(t *testing.T, seed uint64, counts *riskCounts) *riskList {
	floor := physics.NewStage(s.model.world).Floor(s.model.body.Radius, physics.MaybeOpen)
	return &riskList{provedSet: s, t: t, seed: seed, doubts: s.Doubts(), counts: counts, floor: floor, inputs: map[fixmath.Vec][]fixmath.Vec{}}
}

// everyInput holds all inputs that a proof covers.
var everyInput = sync.OnceValue(func() (inputs []fixmath.Vec) {
	for u := range pointsOf(rect{}.Grown(longestInput)) {
		if length := lengthOf(u); shortestInput <= length && length <= longestInput {
			inputs = append(inputs, u)
		}
	}
	return inputs
})

// throwingInputs tries, with the real solver, every input that is within 10° of each normal of a predicted position.
func throwingInputs(world *physics.World, radius raw, predicted fixmath.Vec) (inputs []fixmath.Vec) {
	var r physics.Report
	body := physics.Body{Position: predicted, Radius: radius}
	world.Step(body, fixmath.Vec{X: fixmath.One}, &r)
	var normals []fixmath.Vec
	for _, contact := range r.Contacts {
		if lengthOf(contact.Normal) > 0 {
			normals = append(normals, contact.Normal)
		}
	}
	near := func(u fixmath.Vec, cosine float64) bool {
		return !slices.ContainsFunc(normals, func(n fixmath.Vec) bool {
			return float64(u.X*n.X+u.Z*n.Z) < cosine*math.Sqrt(float64((u.X*u.X+u.Z*u.Z)*(n.X*n.X+n.Z*n.Z)))
		})
	}
	if len(r.Contacts) < 2 || normals == nil || !near(normals[0], 0.94) {
		return nil
	}
	for _, u := range everyInput() {
		if u.Dot(normals[0]) > 800 && near(u, 0.985) {
			if world.Step(body, u, &r); r.Throws {
				inputs = append(inputs, u)
			}
		}
	}
	return inputs
}

// throwsAt fails if some input makes a tick's step and throws, where the proof has no doubt.
func (l *riskList) throwsAt(r *physics.Report) {
	step := r.Predicted.Sub(r.Start)
	// Only a step away from a collider, or one too short to have a direction, can have such an input.
	if len(r.Contacts) < 2 || !slices.ContainsFunc(r.Contacts, func(c physics.Contact) bool { return step.X*c.Normal.X+step.Z*c.Normal.Z >= 0 }) {
		return
	}
	doubted := slices.ContainsFunc(l.doubts, func(d Doubt) bool {
		return d.Risk == Throw && lengthOf(d.Place.Sub(r.Start)) <= 2*float64(l.model.body.Radius)
	})
	if doubted && l.throws {
		return
	}
	inputs, known := l.inputs[r.Predicted]
	if !known {
		inputs = throwingInputs(l.model.world, l.model.body.Radius, r.Predicted)
		l.inputs[r.Predicted] = inputs
	}
	for _, u := range inputs {
		for speed := raw(0); speed <= l.speed && math.Abs(float64(u.X*step.Z-u.Z*step.X)) < 4*1024; speed++ {
			if (physics.Body{Speed: speed, DT: l.model.body.DT}).Predict(u) != step {
				continue
			}
			if l.throws = true; !doubted {
				l.t.Fatalf("world %d throws from %v with %v at %v, and is in doubt at %+v", l.seed, r.Start, u, speed, l.doubts)
			}
			return
		}
	}
}

// escapesAt fails if a position is outside the walls, as the judge of logs has it or beyond their bounds,
// and the proof has ruled that out. It reports whether the body has left the pen far behind.
func (l *riskList) escapesAt(p fixmath.Vec) bool {
	beyond := !l.model.walls.Contains(p)
	if region, ok := l.floor.Region(p); beyond || ok && region == physics.Outside {
		if l.escapes = true; !slices.ContainsFunc(l.doubts, func(d Doubt) bool { return d.Risk == Escape }) {
			l.t.Fatalf("world %d has no doubt, and the body escapes to %v", l.seed, p)
		}
	}
	return lengthOf(p) > 2*float64(l.model.body.Radius) && l.escapes
}

func (l *riskList) count() {
	add := func(count *int, applies bool) {
		if applies {
			*count++
		}
	}
	add(&l.counts.safe, len(l.doubts) == 0)
	add(&l.counts.throwing, l.throws)
	add(&l.counts.escaping, l.escapes)
	add(&l.counts.unexplained, len(l.doubts) > 0 && !l.throws && !l.escapes)
}

// listTinyWorlds walks each world with the real solver until no raw position is new.
func listTinyWorlds(t *testing.T, first, count uint64) {
	proved, positions, sunk := 0, 0, 0
	var counts riskCounts
	for seed := first; seed < first+count; seed++ {
		level := tinyWorld(seed)
		set := prove(t, level, raw(36).Div(level.Player.DT), true)
		if set == nil {
			continue
		}
		world, body := level.World(), level.Player
		body.Speed = set.speed
		groups, seen := everyTick(body), map[fixmath.Vec]bool{body.Position: true}
		risks := set.riskList(t, seed, &counts)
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
				risks.throwsAt(&r)
				if !seen[r.Position] || set.crosses(&r) {
					set.judge(t, seed, &r)
				}
				if !seen[r.Position] {
					seen[r.Position] = true
					if risks.escapesAt(r.Position) { // and the floor has no end
						continue
					}
					queue = append(queue, r.Position)
					if !set.model.isClear(set.model.around(nil, geom.RectAt(r.Position)), r.Position) {
						sunk++
					}
				}
			}
		}
		risks.count()
		t.Logf("world %d: %d positions, %d doubts; throws: %v, escapes: %v", seed, len(seen), len(risks.doubts), risks.throws, risks.escapes)
		proved, positions = proved+1, positions+len(seen)
	}
	t.Logf("%d of %d worlds proved; %d positions, %d of them sunk; %+v", proved, count, positions, sunk, counts)
	if 2*uint64(proved) < count || sunk == 0 || counts.throwing == 0 || count > 1 && (counts.safe == 0 || counts.escaping == 0) {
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
	listTinyWorlds(t, 1, 8**scale)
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
		set := prove(t, level, 8*fixmath.One, false)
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
