package routes

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func at(x, z int) fixmath.Vec { return fixmath.Vec{X: rooms.Tenths(x), Z: rooms.Tenths(z)} }

// yard returns a room 20 units square, with the spawn point at (−8, 0).
func yard(colliders ...levels.Collider) *levels.Level {
	level := levels.New()
	level.Player.Position, level.Colliders = at(-80, 0), append(room(100), colliders...)
	return level
}

// pit has walls round (7, 0), with a mouth to the west that is some tenths wide.
func pit(mouth int) []levels.Collider {
	return []levels.Collider{rooms.Box(70, 30, 60, 10, 0), rooms.Box(70, -30, 60, 10, 0), rooms.Box(40, 15+mouth/2, 10, 30, 0), rooms.Box(40, -15-mouth/2, 10, 30, 0)}
}

func routeTo(t *testing.T, level *levels.Level, to fixmath.Vec) (there, back *Route) {
	t.Helper()
	table, err := Between(t.Context(), level, []Place{{At: level.Player.Position}, {At: to}})
	testkit.Must(t, err)
	return table[0][1], table[1][0]
}

func TestWhatAPlaceMeans(t *testing.T) {
	var ring []levels.Collider
	for _, p := range [][2]int{{7, 0}, {0, 7}, {-7, 0}, {0, -7}} {
		ring = append(ring, rooms.Cylinder(p[0], p[1], 3))
	}
	for name, c := range map[string]struct {
		colliders []levels.Collider
		place     fixmath.Vec
		want      *fixmath.Vec
	}{
		"the middle of a tower is its near side": {[]levels.Collider{rooms.Cylinder(0, 0, 15)}, at(0, 0), new(at(-20, 0))},
		"off the middle of a tower":              {[]levels.Collider{rooms.Cylinder(0, 0, 15)}, at(3, 4), new(at(12, 16))},
		"on a box":                               {[]levels.Collider{rooms.Box(0, 0, 40, 20, 0)}, at(0, 2), new(at(0, 15))},
		"beside a thin wall":                     {[]levels.Collider{rooms.Box(0, 0, 2, 60, 0)}, at(2, 0), new(at(6, 0))},
		"in a corner":                            {nil, at(99, 99), new(at(95, 95))},
		"on a tower against a thin wall":         {[]levels.Collider{rooms.Box(0, 0, 2, 160, 0), rooms.Box(16, 0, 30, 60, 0)}, at(3, 0), new(at(36, 0))},
		"in a slot that is too narrow":           {[]levels.Collider{rooms.Box(0, 5, 30, 2, 0), rooms.Box(0, -5, 30, 2, 0), rooms.Box(15, 0, 2, 10, 0)}, at(0, 0), nil},
		"among pillars":                          {ring, at(0, 1), nil},
		"on a tower in a closed pit":             {append(pit(8), rooms.Cylinder(70, 0, 10)), at(70, 0), nil},
		"outside the walls":                      {nil, at(200, 0), nil},
	} {
		t.Run(name, func(t *testing.T) {
			level := yard(c.colliders...)
			there, back := routeTo(t, level, c.place)
			cut := CutOffs(t.Context(), level, []Place{{At: c.place}})
			if (there == nil) != (c.want == nil) || (back == nil) != (c.want == nil) || (len(cut) > 0) != (c.want == nil) {
				t.Fatalf("the routes are %v and %v, and cut off is %v", there, back, cut)
			}
			if c.want == nil {
				return
			}
			start, _ := replayed(t, level, back)
			_, end := replayed(t, level, there)
			if want := pointOf(*c.want); pointOf(end).distance(want) > 1.01*float64(level.Player.Speed.Mul(level.Player.DT)) || pointOf(start).distance(want) > 256 {
				t.Errorf("the walk there ends at %v, and the one back begins at %v", end, start)
			}
		})
	}
}

func TestAStraightWalkIsOneHold(t *testing.T) {
	there, _ := routeTo(t, yard(), at(80, 0))
	if got := there.Input.String(); got != "at:-8,0 D*48" {
		t.Errorf("the input is %s", got)
	}
	if still, _ := routeTo(t, yard(), at(-80, 0)); still.Seconds != 0 || still.Input.String() != "at:-8,0" {
		t.Errorf("the walk to the start is %v", still)
	}
}

func TestACorridorThatTheBodyBarelyFitsIsWalked(t *testing.T) {
	for _, spare := range []fixmath.Num{0, 12, 100} {
		for yaw := 0; yaw == 0 || yaw < 90 && spare > 0; yaw += 13 { // turning rounds the walls' places
			for _, speed := range []fixmath.Num{2, 6, 14} {
				level := yard(rooms.Box(0, 0, 40, 300, 0), rooms.Box(0, 0, 40, 300, 0))
				right, forward := physics.YawAxes(fixmath.Num(yaw) * fixmath.One)
				for i, side := range []fixmath.Num{1, -1} {
					c := &level.Colliders[4+i]
					c.Right, c.Forward, c.Center = right, forward, forward.Mul(side*(c.HalfZ+level.Player.Radius+spare))
				}
				level.Player.Speed, level.Player.Position = speed*fixmath.One, right.Mul(-4*fixmath.One).Add(forward.Mul(2*fixmath.One))
				there, back := routeTo(t, level, level.Player.Position.Neg())
				if there == nil || back == nil {
					t.Fatalf("no way with %d to spare, at %d° and speed %d", spare, yaw, speed)
				}
				replayed(t, level, there)
				if length := there.Seconds.Float64() * float64(speed); length > 9.9*1.03+2*0.066*float64(speed) {
					t.Errorf("the way is %.2f long with %d to spare, at %d° and speed %d", length, spare, yaw, speed)
				}
			}
		}
	}
}

// Tiles stand in line, and their corridors are exactly as wide as the body.
func TestAllOfAMazeThatIsJoinedIsWalked(t *testing.T) {
	level, random := levels.New(), rand.New(rand.NewPCG(1, 1))
	var places []Place
	for x := -8; x <= 8; x++ {
		for z := -8; z <= 8; z++ {
			if roll := random.IntN(100); roll < 30 || max(x, -x, z, -z) == 8 {
				level.Colliders = append(level.Colliders, rooms.Box(10*x, 10*z, 10, 10, 0))
			} else if roll < 35 {
				places = append(places, Place{At: at(10*x, 10*z)})
			}
		}
	}
	for _, level.Player.Solver = range []physics.Solver{physics.Classic, physics.Swept} {
		table, err := Between(t.Context(), level, places)
		testkit.Must(t, err)
		walked := 0
		for from, row := range table {
			level.Player.Position = places[from].At
			for to, route := range row {
				if from != to && (route == nil) != IsCutOff(level, places[to].At) {
					t.Errorf("%v: the route from %v to %v is %v", level.Player.Solver, places[from].At, places[to].At, route)
				} else if route != nil {
					replayed(t, level, route)
					walked++
				}
			}
		}
		if walked < 20 {
			t.Errorf("only %d routes were walked", walked)
		}
	}
}

// The classic solver takes a box's axes as they are. With these it meets walls that stand 0.35 nearer than drawn.
func TestAPassageThatTheSolverClosesIsWalkedRound(t *testing.T) {
	level := yard(rooms.Box(0, 106, 40, 200, 0), rooms.Box(0, -106, 40, 200, 0))
	level.Colliders[0] = rooms.Box(0, 300, 10, 10, 0) // so that the way round is open
	level.Colliders[4].Forward.Z, level.Colliders[5].Forward.Z = 1060, 1060
	level.Player.Speed = fixmath.One
	for solver, want := range map[physics.Solver]float64{physics.Swept: 16, physics.Classic: 48.2} {
		level.Player.Solver = solver
		route, _ := routeTo(t, level, at(80, 0))
		if route == nil || math.Abs(route.Seconds.Float64()-want) > 0.03*want+0.7 {
			t.Fatalf("%v: the route is %v, want one %v long", solver, route, want)
		}
		replayed(t, level, route)
	}
}

func TestCutOffNamesThePassage(t *testing.T) {
	dragon := []Place{{"dragon", at(70, 0)}}
	for name, c := range map[string]struct {
		colliders []levels.Collider
		width     fixmath.Num
		blamed    []int
	}{
		"a narrow mouth":                   {pit(8), rooms.Tenths(8), []int{6, 7}},
		"the wider side of a pillar":       {append(pit(20), rooms.Cylinder(40, 2, 5)), rooms.Tenths(7), []int{7, 8}},
		"the narrower of two in a row":     {append(pit(8), rooms.Box(0, 53, 10, 100, 0), rooms.Box(0, -53, 10, 100, 0)), rooms.Tenths(6), []int{8, 9}},
		"not a narrower one off the way":   {append(pit(8), rooms.Cylinder(-30, 8, 5), rooms.Cylinder(-30, -8, 5)), rooms.Tenths(8), []int{6, 7}},
		"a slot":                           {[]levels.Collider{rooms.Box(75, 5, 50, 2, 0), rooms.Box(75, -5, 50, 2, 0)}, rooms.Tenths(8), []int{4, 5}},
		"no passage, where it is shut off": {pit(0), 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			level := yard(c.colliders...)
			cut := CutOffs(t.Context(), level, dragon)
			if len(cut) != 1 || (cut[0].Width-c.width).Abs() > 2 || !slices.Equal(cut[0].Colliders, c.blamed) {
				t.Fatalf("got %+v", cut)
			}
			player := replay.NewPlayer(level.World(), level.Player)
			testkit.Must(t, player.Play(cut[0].Input, func(*replay.Tick) error { return nil }))
			if end := player.Body().Position; c.blamed != nil && pointOf(end).distance(pointOf(cut[0].Passage)) > 3*float64(fixmath.One) {
				t.Errorf("the input ends at %v, far from the passage at %v", end, cut[0].Passage)
			}
		})
	}
	if cut := CutOffs(t.Context(), yard(pit(10)...), dragon); cut != nil {
		t.Errorf("a mouth of just the body's width cuts off %+v", cut)
	}
}

// covers reports whether a point is in one of an area's pieces.
func (a Area) covers(x, z float64) bool {
	return slices.ContainsFunc(a, func(p Piece) bool {
		share := (z - p.Z[0]) / (p.Z[1] - p.Z[0])
		return share >= 0 && share < 1 && x >= p.Left[0]+share*(p.Left[1]-p.Left[0]) && x < p.Right[0]+share*(p.Right[1]-p.Right[0])
	})
}

func mapOf(t testing.TB, level *levels.Level) *Map {
	m, err := NewMap(t.Context(), level)
	testkit.Must(t, err)
	return m
}

func TestTimesGoRoundWalls(t *testing.T) {
	times := mapOf(t, yard(append(pit(8), rooms.Box(-60, 0, 2, 120, 0))...)).TimesFrom(t.Context(), at(-80, 0))
	if times.Seconds != 1 {
		t.Fatalf("a band is %v s", times.Seconds)
	}
	for p, want := range map[Point][]int{{-8, 4.8}: {0}, {-8, 5.2}: {1}, {-5, 0}: {2}, {7, 0}: nil, {12.6, 0}: nil} {
		var got []int
		for i, band := range times.Bands {
			if band.covers(p.X, p.Z) {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v is in the bands %v, want %v", p, got, want)
		}
	}
}

func TestARaceOnAMirroredMapIsEven(t *testing.T) {
	level := yard(rooms.Box(30, 20, 60, 10, 30), rooms.Box(-30, -20, 60, 10, 30), rooms.Cylinder(70, 70, 10), rooms.Cylinder(-70, -70, 10))
	race := mapOf(t, level).Race(t.Context(), [2]fixmath.Vec{at(70, 70), at(-70, -70)})
	if math.Abs(race.Shares[0]-0.5) > 0.002 || !race.Areas[0].covers(8, 3) || race.Areas[1].covers(8, 3) || !race.Areas[1].covers(-8, -3) {
		t.Errorf("the shares are %v", race.Shares)
	}
	// On open floor the border is the line half way, at x = 2.
	race = mapOf(t, yard()).Race(t.Context(), [2]fixmath.Vec{at(-40, 0), at(80, 0)})
	if math.Abs(race.Shares[0]-11.5/19) > 0.01 || !race.Areas[0].covers(1.9, 7) || !race.Areas[1].covers(2.1, 7) {
		t.Errorf("the shares are %v", race.Shares)
	}
}

func TestLackHasThePitThatTheLargeHeroCannotEnter(t *testing.T) {
	lack := mapOf(t, yard(pit(12)...)).Lack(rooms.Tenths(8))
	for p, want := range map[Point][3]bool{{0, 0}: {true, true, false}, {7, 0}: {true, false, false}, {13, 0}: {false, false, true}} {
		if got := [3]bool{lack.Small.covers(p.X, p.Z), lack.Large.covers(p.X, p.Z), lack.Neither.covers(p.X, p.Z)}; got != want {
			t.Errorf("%v is in small, large and neither: %v", p, got)
		}
	}
}

func TestABlinkHopsThinWallsAndNeverOutOfTheFloor(t *testing.T) {
	level := yard(append(pit(0), rooms.Box(-40, 50, 60, 10, 0), rooms.Box(-40, -50, 60, 35, 0), rooms.Cylinder(0, 0, 10))...)
	lengths := map[int]float64{}
	for _, hop := range mapOf(t, level).Hops(t.Context(), 4*fixmath.One) {
		lengths[hop.Collider] += math.Hypot(hop.To.X-hop.From.X, hop.To.Z-hop.From.Z)
	}
	// The two long sides of the thin wall, all of the pillar, and nothing of the closed pit.
	if math.Abs(lengths[8]-12) > 0.1 || math.Abs(lengths[10]-2*math.Pi) > 0.3 || lengths[0]+lengths[1]+lengths[2]+lengths[3]+lengths[9]+lengths[6]+lengths[7] > 0 {
		t.Errorf("the lengths that can be hopped are %v", lengths)
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	level := yard()
	if _, err := Between(t.Context(), level, make([]Place, MaxPlaces+1)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("too many places: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Between(ctx, level, []Place{{}, {At: at(10, 0)}}); err == nil {
		t.Error("a cancelled table passes for a whole one")
	}
	level.Colliders = slices.Repeat(level.Colliders, MaxColliders)
	if _, err := NewMap(t.Context(), level); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("too many colliders: %v", err)
	}
}
