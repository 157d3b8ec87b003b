package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// pen returns four thin walls round a square.
func pen(center vec, half, thick, yaw num) (walls []physics.Collider) {
	for side := range num(4) {
		_, out := physics.YawAxes(yaw + side*90*one)
		walls = append(walls, box(center.Add(out.Mul(half+thick)), half+2*thick, thick, yaw+side*90*one))
	}
	return walls
}

// yard is a small walled level for a body of radius 0.5, cut up by thin walls, pillars and a sealed pen.
func yard(d dice) []physics.Collider {
	colliders := pen(vec{}, 4*one, d.anyScale(8, 200), d.between(0, 1)*d.between(0, 10*one))
	colliders = append(colliders, pen(d.near(vec{}, 3*one), d.between(600, 1200), d.anyScale(8, 100), d.between(0, 90*one))...)
	for range d.between(2, 8) {
		c := box(d.near(vec{}, 4*one), d.between(200, 3*one), d.anyScale(1, 300), d.between(0, 1)*d.between(0, 360*one))
		if d.oneIn(3) {
			c = cylinder(c.Center, d.between(50, 800))
		}
		colliders = append(colliders, c)
	}
	return colliders
}

// floodedGrid is the floor's slow and obvious twin. It floods a fine grid twice: through cells in which the
// body surely has room to spare, and through all in which it might fit. 0 is no piece.
type floodedGrid struct {
	colliders   []physics.Collider
	sure, maybe []int
}

const (
	yardRadius = 512
	gridCell   = 24
	gridSide   = 620
)

func cellPoint(i int) point {
	return point{float64(i%gridSide-gridSide/2) * gridCell, float64(i/gridSide-gridSide/2) * gridCell}
}

func cellAt(p point) int {
	index := func(a float64) int { return min(max(int(math.Round(a/gridCell))+gridSide/2, 0), gridSide-1) }
	return index(p.z)*gridSide + index(p.x)
}

func newFloodedGrid(colliders []physics.Collider) *floodedGrid {
	depths := make([]float64, gridSide*gridSide)
	for i := 0; i < len(depths); {
		// The depth changes no faster than the place, so cells far from an edge of the floor need no measuring.
		deep := depth(colliders, cellPoint(i), yardRadius)
		for same := max(int(math.Abs(deep)/gridCell)-3, 1); same > 0; same-- {
			if depths[i], i = deep, i+1; i%gridSide == 0 {
				break
			}
		}
	}
	flood := func(deepest float64) []int {
		pieces := make([]int, len(depths))
		for first := range pieces {
			for stack := []int{first}; len(stack) > 0; {
				i := stack[len(stack)-1]
				if stack = stack[:len(stack)-1]; i >= 0 && i < len(pieces) && pieces[i] == 0 && depths[i] <= deepest {
					pieces[i], stack = first+1, append(stack, i-1, i+1, i-gridSide, i+gridSide) // rows wrap only on the outside
				}
			}
		}
		return pieces
	}
	return &floodedGrid{colliders, flood(-yardRadius/32 - gridCell), flood(tolerance + gridCell*0.71)}
}

// surePiece also knows the free side of a place that is near one collider only.
func (g *floodedGrid) surePiece(p point) int {
	const room = yardRadius + 4*gridCell
	var near []*physics.Collider
	for i := range g.colliders {
		if distance(&g.colliders[i], p) < room {
			near = append(near, &g.colliders[i])
		}
	}
	if len(near) != 1 || distance(near[0], p) < 1 {
		return g.sure[cellAt(p)]
	}
	here := distance(near[0], p)
	away := point{distance(near[0], point{p.x + 0.01, p.z}) - here, distance(near[0], point{p.x, p.z + 0.01}) - here}
	push := (room - here) / away.length()
	return g.sure[cellAt(point{p.x + away.x*push, p.z + away.z*push})]
}

// switchSome turns a few colliders off, and returns the others.
func switchSome(d dice, stage *physics.Stage, colliders []physics.Collider) (active []physics.Collider) {
	for i, c := range colliders {
		on := !d.oneIn(12)
		if stage.Switch(i, on); on {
			active = append(active, c)
		}
	}
	return active
}

func TestRegionsAndLandingsAgreeWithAFloodedGrid(t *testing.T) {
	t.Parallel()
	var hops, stops, sunk int
	for seed := range rounds(4) {
		d := seeded(seed)
		colliders := yard(d)
		stage := physics.NewStage(physics.NewWorld(colliders))
		stage.Land(vec{}, yardRadius, vec{X: 1}) // so that the floor has to follow the switches
		g := newFloodedGrid(switchSome(d, stage, colliders))
		for range 400 {
			from := d.near(vec{}, 4*one)
			to := d.near(vec{Y: d.between(-9, 9)}, 6*one)
			deep := depth(g.colliders, flat(from), yardRadius)
			if deep > 0 && (g.surePiece(flat(from)) == 0 || deep > yardRadius-2) {
				continue
			}
			g.judgeRegions(t, seed, stage, from, to)
			got := stage.Land(from, yardRadius, to)
			if wrong := g.judgeLanding(from, to, got); wrong != "" {
				t.Fatalf("seed %d: from %v to %v lands at %v, which %s", seed, from, to, got, wrong)
			}
			over := slices.ContainsFunc(g.colliders, func(c physics.Collider) bool { return crosses(&c, flat(from), flat(got)) })
			hops, stops, sunk = hops+count(over), stops+count(got != to), sunk+count(deep > 0 && got == to)
		}
	}
	if t.Logf("%d hops, %d stops, %d from a sunk start", hops, stops, sunk); min(hops, stops, sunk) == 0 {
		t.Error("the yards test too little")
	}
}

// maybePiece is for a place that fits or has a sure free side.
func (g *floodedGrid) maybePiece(p point) int {
	if sure := g.surePiece(p); sure != 0 {
		return g.maybe[sure-1]
	}
	return g.maybe[cellAt(p)]
}

func (g *floodedGrid) judgeRegions(t *testing.T, seed int, stage *physics.Stage, p, q vec) {
	if depth(g.colliders, flat(q), yardRadius) > 0 {
		return
	}
	for _, passages := range []physics.Passages{physics.SurelyOpen, physics.MaybeOpen} {
		f := stage.Floor(yardRadius, passages)
		a, okA := f.Region(p)
		b, okB := f.Region(q)
		sure, maybe := g.surePiece(flat(p)), g.maybePiece(flat(p))
		if !okA || !okB || a != b && sure != 0 && sure == g.surePiece(flat(q)) || a == b && maybe != g.maybePiece(flat(q)) ||
			a != physics.Outside && sure == g.sure[0] || a == physics.Outside && maybe != g.maybe[0] {
			t.Fatalf("seed %d, passages %d: %v has region %x (%v), and %v has %x (%v)", seed, passages, p, a, okA, q, b, okB)
		}
	}
}

func (g *floodedGrid) judgeLanding(from, to, got vec) string {
	start, way := flat(from), flat(to.Sub(from))
	gone := flat(got.Sub(from))
	along := gone.dot(way) / way.length()
	switch {
	case got.Y != to.Y:
		return "has another height"
	case along < 0 || along > way.length()+1e-6 || math.Abs(gone.x*way.z-gone.z*way.x) > way.length():
		return "is off the line"
	case along > 0 && (depth(g.colliders, flat(got), yardRadius) > tolerance || g.maybePiece(flat(got)) != g.maybePiece(start)):
		return "is off the floor"
	}
	for far := way.length(); got != to && (far == way.length() || far > along+32); far -= 8 {
		p := point{start.x + way.x*far/way.length(), start.z + way.z*far/way.length()}
		if piece := g.surePiece(p); piece != 0 && piece == g.surePiece(start) && depth(g.colliders, p, yardRadius) <= 0 {
			return "is too short"
		}
	}
	return ""
}

// wedge is a room in which a wall of tiles closes in on the north wall at some angle.
func wedge(degrees, tile num) []physics.Collider {
	walls := pen(vec{}, 8*one, 10, 0)
	right, _ := physics.YawAxes(-degrees)
	for along := tile / 2; along < 12*one; along += tile {
		walls = append(walls, box(vec{X: 8 * one, Z: 8 * one}.Sub(right.Mul(along)), tile/2, 10, -degrees))
	}
	return walls
}

// climb is the twin of the search for a free side. It takes small steps, each to the shallowest place around.
func climb(colliders []physics.Collider, p point) (free vec, ok bool) {
	for deep := depth(colliders, p, yardRadius); deep > -1; {
		from := p
		for i := range 128 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 64)
			q := point{from.x + 16*cos, from.z + 16*sin}
			if d := depth(colliders, q, yardRadius); d < deep {
				p, deep = q, d
			}
		}
		if p == from {
			return vec{}, false
		}
	}
	return vec{X: num(math.Round(p.x)), Z: num(math.Round(p.z))}, true
}

// About one deep start in ten thousand has two free sides, or one that is too far along a sharp wedge.
func TestASunkBodyHasTheRegionOfItsFreeSide(t *testing.T) {
	t.Parallel()
	var tried, differ int
	for seed := range rounds(10) {
		d := seeded(seed)
		colliders, middle := yard(d), vec{}
		if seed%2 == 1 {
			colliders, middle = wedge(d.between(6*one, 30*one), d.between(one, 3*one)), vec{X: 4 * one, Z: 7 * one}
		}
		f := physics.NewStage(physics.NewWorld(colliders)).Floor(yardRadius, physics.MaybeOpen)
		for range 100 {
			p := d.near(middle, 3*one)
			if depth(colliders, flat(p), yardRadius) > yardRadius*3/4 {
				continue
			}
			if free, ok := climb(colliders, flat(p)); ok {
				want, _ := f.Region(free)
				got, ok := f.Region(p)
				tried, differ = tried+1, differ+count(!ok || got != want)
			}
		}
	}
	if t.Logf("%d of %d starts differ", differ, tried); tried == 0 || differ > tried/2000 {
		t.Fail()
	}
}

// Rooms on a lattice put places exactly on links, and rows exactly along walls.
func TestRowsAgreeWithTheirPoints(t *testing.T) {
	t.Parallel()
	for seed := range rounds(60) {
		d := seeded(seed)
		room := []func(dice) room{newRoom, tiedRoom}[seed%2](d)
		stage := physics.NewStage(physics.NewWorld(room.colliders))
		switchSome(d, stage, room.colliders)
		f, reach := stage.Floor(room.body.Radius, physics.Passages(seed/2%2)), 30*room.body.Radius
		for range 8 {
			z := room.colliders[d.IntN(len(room.colliders))].Center.Z + d.between(-4, 4)*room.body.Radius/2
			next, last := room.body.Position.X-reach, room.body.Position.X+reach
			blocked := func(from, to num) {
				if from <= to && (f.Fits(vec{X: from, Z: z}) || f.Fits(vec{X: to, Z: z}) || f.Fits(vec{X: d.between(from, to), Z: z})) {
					t.Fatalf("seed %d: row %d leaves out %d to %d", seed, z, from, to)
				}
			}
			f.Row(z, next, last, func(from, to num, region physics.Region) {
				for _, x := range []num{from, to, d.between(from, to)} {
					if got, ok := f.Region(vec{X: x, Z: z}); !ok || got != region || !f.Fits(vec{X: x, Z: z}) || from < next || to > last {
						t.Fatalf("seed %d: row %d has %d to %d in region %x, and %d is in %x", seed, z, from, to, region, x, got)
					}
				}
				blocked(next, from-1)
				next = to + 1
			})
			blocked(next, last)
		}
	}
}

func TestAPassageAsWideAsTheBodyOnlyMayBeOpen(t *testing.T) {
	for width, want := range map[num][2]bool{one - 5: {false, false}, one - 4: {false, true}, one + 31: {false, true}, one + 32: {true, true}} {
		walls := pen(vec{}, 4*one, 100, 0)
		walls[0].Center.X -= width + 200
		stage := physics.NewStage(physics.NewWorld(walls))
		for passages, open := range want {
			if region, ok := stage.Floor(one/2, physics.Passages(passages)).Region(vec{}); !ok || (region == physics.Outside) != open {
				t.Errorf("a gap of %v, passages %d: region %x, %v", width, passages, region, ok)
			}
		}
	}
}

func TestACrowdedLevelAllowsOnlyStraightDashes(t *testing.T) {
	t.Parallel()
	stage := physics.NewStage(physics.NewWorld(slices.Repeat([]physics.Collider{cylinder(vec{X: 3 * one}, one)}, 1500)))
	if _, ok := stage.Floor(one/2, physics.SurelyOpen).Region(vec{}); ok {
		t.Error("there is a region")
	}
	if got := stage.Land(vec{}, one/2, vec{X: 9 * one}); got != (vec{X: 3 * one / 2}) {
		t.Errorf("landed at %v", got)
	}
}
