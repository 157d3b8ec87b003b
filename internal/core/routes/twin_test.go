package routes

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/queue"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

var large = flag.Bool("large", false, "run the costly tests")

// The slow twin is Dijkstra's search of a fine grid, in 48 directions. It shares no geometry with the routes.
const (
	twinCell  = fixmath.One / 16
	twinHalf  = 96 // cells from the middle to a wall
	twinWidth = 2*twinHalf + 1
	twinError = 1.008 // the most by which 48 directions lengthen a straight line
)

func twinPoint(i int) fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(i%twinWidth-twinHalf) * twinCell, Z: fixmath.Num(i/twinWidth-twinHalf) * twinCell}
}

// clearances returns how far each point of the grid is from the nearest collider.
func clearances(level *levels.Level) []fixmath.Num {
	all := slices.Repeat([]fixmath.Num{100 * fixmath.One}, twinWidth*twinWidth)
	for c := range level.Colliders {
		shape := geom.ShapeOf(&level.Colliders[c].Collider)
		for i := range all {
			if shape.Nearer(twinPoint(i), max(all[i], 1)) {
				all[i] = shape.Distance(twinPoint(i))
			}
		}
	}
	return all
}

// twinLengths returns the length of the way from one point to each. The walls keep it off the grid's edge.
func twinLengths(clearance []fixmath.Num, radius fixmath.Num, from int) []float64 {
	type move struct {
		over   []int
		length float64
	}
	var moves []move
	for x := -4; x <= 4; x++ {
		for z := -4; z <= 4; z++ {
			if m, count := (move{length: math.Hypot(float64(x), float64(z)) * float64(twinCell)}), max(x, -x, z, -z); (x%2 != 0 || z%2 != 0) && (x%3 != 0 || z%3 != 0) {
				for k := 1; k <= count; k++ {
					m.over = append(m.over, int(math.Round(float64(z*k)/float64(count)))*twinWidth+int(math.Round(float64(x*k)/float64(count))))
				}
				moves = append(moves, m)
			}
		}
	}
	lengths, done := slices.Repeat([]float64{math.Inf(1)}, len(clearance)), make([]bool, len(clearance))
	var open queue.Queue[int]
	lengths[from] = 0
	for open.Push(from, 0); open.Len() > 0; {
		i := open.Pop()
		for k := 0; k < len(moves) && !done[i]; k++ {
			m := moves[k]
			to := i + m.over[len(m.over)-1]
			if to >= 0 && to < len(lengths) && lengths[i]+m.length < lengths[to] && !slices.ContainsFunc(m.over, func(d int) bool { return clearance[i+d] < radius }) {
				lengths[to] = lengths[i] + m.length
				open.Push(to, int64(lengths[to]))
			}
		}
		done[i] = true
	}
	return lengths
}

// cluttered returns a room 12 units square with many obstacles, and a body of any usual size, speed and solver.
func cluttered(random *rand.Rand) *levels.Level {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	level := levels.New()
	level.Player = physics.Body{Radius: rooms.Tenths(between(3, 7)), Speed: rooms.Tenths(between(30, 90)), DT: []fixmath.Num{17, 34, 68}[between(0, 2)], Solver: physics.Solver(between(0, 1))}
	level.Colliders = room(60)
	for range between(4, 16) {
		c := rooms.Box(between(-55, 55), between(-55, 55), between(5, 60), between(1, 12), 5*between(0, 35))
		if between(0, 2) == 0 {
			c = rooms.Cylinder(between(-55, 55), between(-55, 55), between(1, 14))
		}
		level.Colliders = append(level.Colliders, c)
	}
	return level
}

// room returns four walls that are some tenths from the middle.
func room(half int) []levels.Collider {
	long, at := 2*half+40, half+10
	return []levels.Collider{rooms.Box(0, at, long, 20, 0), rooms.Box(0, -at, long, 20, 0), rooms.Box(at, 0, 20, long, 0), rooms.Box(-at, 0, 20, long, 0)}
}

// replayed plays a route from its text, and returns where it begins and ends.
func replayed(t *testing.T, level *levels.Level, route *Route) (start, end fixmath.Vec) {
	t.Helper()
	script, err := replay.ParseScript("route", route.Input.String())
	testkit.Must(t, err)
	player := replay.NewPlayer(level.World(), level.Player)
	start, end = *script[0].Change.Start, *script[0].Change.Start
	testkit.Must(t, player.Play(script, func(tick *replay.Tick) error {
		r := &tick.Report
		if end = r.Position; r.Throws || len(r.Via) == 0 && rooms.Crosses(level, r.Start, end) || pointOf(r.Input).length() > 1.002*float64(fixmath.One) {
			t.Errorf("%v throws, breaches or runs at %v", script, end)
		}
		return nil
	}))
	if seconds := fixmath.Num(player.Ticks()) * level.Player.DT; seconds != route.Seconds {
		t.Errorf("%v takes %v s, not %v", script, seconds, route.Seconds)
	}
	return start, end
}

func TestRoutesAgreeWithASlowTwin(t *testing.T) { compareWithTwin(t, 0, 4) }

func TestLargeRoutesAgreeWithASlowTwin(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	compareWithTwin(t, 4, 200)
}

// A way of the twin with a cell's width to spare is surely open, and one for a body that much smaller is
// surely no longer than the true one. Where the two differ much, a passage is too close for the twin to call.
func compareWithTwin(t *testing.T, first, end uint64) {
	var compared, closed, unclear int
	var worst, worstOverlay float64
	for seed := first; seed < end; seed++ {
		random := rand.New(rand.NewPCG(seed, 1))
		level := cluttered(random)
		clearance, radius, step := clearances(level), level.Player.Radius, float64(level.Player.Speed.Mul(level.Player.DT))
		var cells []int
		var places []Place
		for len(places) < 7 {
			if i := random.IntN(len(clearance)); clearance[i] >= radius+twinCell {
				cells, places = append(cells, i), append(places, Place{At: twinPoint(i)})
			}
		}
		table, err := Between(t.Context(), level, places)
		testkit.Must(t, err)
		level.Player.Position = places[0].At
		longest, shortest := twinLengths(clearance, radius+twinCell/2, cells[0]), twinLengths(clearance, radius-twinCell*3/4, cells[0])
		for to := 1; to < len(places); to++ {
			high, low := longest[cells[to]], shortest[cells[to]]/twinError
			if cut := len(CutOffs(t.Context(), level, places[to:to+1])) > 0; cut && !math.IsInf(high, 1) || !cut && math.IsInf(low, 1) {
				t.Errorf("seed %d, place %d: cut off is %v, but the twin has %.0f to %.0f", seed, to, cut, low, high)
			}
			for _, route := range []*Route{table[0][to], table[to][0]} {
				if route == nil {
					if closed++; !math.IsInf(high, 1) {
						t.Errorf("seed %d, place %d: no way, but the twin has one of %.0f", seed, to, high)
					}
					continue
				}
				length, want := float64(route.Seconds/level.Player.DT)*step, (low+high)/2
				if high > 1.1*low+step {
					unclear++
					want = min(max(length, low), high)
				}
				compared++
				if worst = max(worst, (math.Abs(length-want)-2*step)/want); !(math.Abs(length-want) <= 0.03*want+2*step) || math.IsInf(low, 1) {
					t.Errorf("seed %d, place %d: the route is %.0f long, and the twin's %.0f to %.0f: %v", seed, to, length, low, high, route.Input)
				}
			}
		}
		for from, row := range table {
			for to, route := range row {
				if route == nil {
					if from != to && table[from][0] != nil && table[0][to] != nil {
						t.Errorf("seed %d: no way from %d to %d, but one by place 0", seed, from, to)
					}
				} else if start, end := replayed(t, level, route); start != places[from].At || pointOf(end).distance(pointOf(places[to].At)) > step {
					t.Errorf("seed %d: the route from %v to %v leads from %v to %v", seed, places[from].At, places[to].At, start, end)
				}
			}
		}
		m, _ := NewMap(t.Context(), level)
		s := m.sample(m.area())
		lengths := m.lengthsFrom(t.Context(), s, places[0].At)
		for i, length := range lengths {
			cell := pointOf(s.Point(i)).times(1 / float64(twinCell)).vec()
			k := int(cell.Z+twinHalf)*twinWidth + int(cell.X+twinHalf)
			if max(cell.X.Abs(), cell.Z.Abs()) > twinHalf || clearance[k] < radius+twinCell {
				continue
			}
			off := max(length-longest[k], min(shortest[k]/twinError, unreached)-length) - float64(2*twinCell)
			if worstOverlay = max(worstOverlay, off/length); off > 0.03*length {
				t.Errorf("seed %d: the overlay has %.0f at %v, and the twin %.0f to %.0f", seed, length, s.Point(i), shortest[k], longest[k])
				break
			}
		}
	}
	t.Logf("%d routes, of which %d too close to call, and %d with no way. The worst is off by %.1f%% and two ticks, and the worst of an overlay by %.1f%%",
		compared, unclear, closed, 100*worst, 100*worstOverlay)
	if compared-unclear < int(end-first)*4 {
		t.Error("too few routes were compared")
	}
}
