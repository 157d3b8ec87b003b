package physics_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

var effort = flag.Int("effort", 1, "multiplies the number of random levels in the swept solver's tests")

// rounds is how many random cases a test tries.
func rounds(usual int) int {
	if testing.Short() {
		return usual / 10
	}
	return usual * *effort
}

// room is a crowded, walled level with a body in it.
type room struct {
	colliders []physics.Collider
	body      physics.Body
}

// newRoom draws a room at the scale of the body. A third of them have a usual body. The others have
// any radius and step within the limits, and lie anywhere.
func newRoom(d dice) room {
	body := physics.Body{Radius: one / 2, Speed: d.anyScale(64, 4*one), DT: one, Solver: physics.Swept}
	if !d.oneIn(3) {
		body.Radius, body.Speed = d.anyScale(1, 100*one), d.anyScale(1, 100*one)
		body.Position = d.near(vec{Y: d.between(-one, one)}, farthest*9/10)
	}
	size := body.Radius * d.between(1, 3)
	half, yaw := 8*size, d.between(0, 3)*d.between(0, 90*one)
	var colliders []physics.Collider
	for side := range num(4) {
		_, out := physics.YawAxes(yaw + side*90*one)
		thick := d.anyScale(1, size)
		colliders = append(colliders, box(body.Position.Add(out.Mul(half+thick)), 2*half, thick, yaw+side*90*one))
	}
	for range d.between(3, 30) {
		c := d.oddCollider(d.near(body.Position, half), 3*size)
		switch d.Int64N(12) {
		case 0: // a sliver
			c = box(c.Center, d.between(size, half), 1, d.between(0, 360*one))
		case 1: // a twin, a little turned: a sharp wedge
			c = colliders[d.Int64N(int64(len(colliders)))]
			c.Center, c.Right.X = d.near(c.Center, d.anyScale(1, 3*size)), c.Right.X+d.between(0, 20)
		case 2: // the rim of something huge
			_, out := physics.YawAxes(d.between(0, 360*one))
			way := out.Mul(d.anyScale(half, farthest/11))
			c = cylinder(body.Position.Add(way), max(num(apart(way, vec{}))-half*3/4, 1))
		}
		colliders = append(colliders, c)
	}
	return room{colliders, body}
}

// shakes reports jitter at the end of the positions of one hold.
func shakes(path []vec) bool {
	if len(path) < 6 {
		return false
	}
	for i := len(path) - 4; i < len(path); i++ {
		if apart(path[i], path[i-1]) <= tolerance || apart(path[i], path[i-2]) > tolerance/2 {
			return false
		}
	}
	return true
}

// broken returns the guarantee that a swept tick breaks, or "".
func broken(colliders []physics.Collider, radius num, r *physics.Report) string {
	from := r.Start
	if r.Freed {
		from = r.Via[0]
	}
	// A body too thin for the tolerance is held to less, so that its centre stays outside.
	allowed, before := min(tolerance, float64(radius)-0.25), depth(colliders, flat(r.Start), radius)
	switch after := depth(colliders, flat(r.Position), radius); {
	case before > allowed+1e-4 && !r.Freed && (!r.Bounded || r.Position != r.Start):
		return fmt.Sprintf("began %.3f deep, and was neither freed nor flagged", before)
	case before > allowed && !r.Freed:
		return ""
	case before < allowed-1e-4 && r.Freed:
		return fmt.Sprintf("was freed from a depth of %.3f", before)
	case after > allowed+1e-4:
		return fmt.Sprintf("ended %.3f deep", after)
	case breaches(colliders, r):
		return "crossed a collider"
	case apart(r.Position, from) > apart(r.Predicted, r.Start)+tolerance:
		return "moved farther than was asked"
	case r.Position.Y != r.Start.Y || r.Predicted.Add(r.Adjust) != r.Position:
		return "changed height, or reported a wrong adjustment"
	case r.Outcome == physics.Free && r.Position.Sub(from) != r.Predicted.Sub(r.Start):
		return "was called free, and did not make the move"
	case len(r.Contacts) > 0 && r.Outcome == physics.Free || r.Corrector >= len(r.Contacts):
		return "has an outcome or a corrector that does not fit its contacts"
	}
	for i, c := range r.Contacts {
		if i > 0 && c.Collider <= r.Contacts[i-1].Collider {
			return "listed contacts out of order"
		}
		if off, size := distance(&colliders[c.Collider], flat(c.Point)), flat(c.Normal).length(); off < -1 || off > 1 || size < 1023 || size > 1025 {
			return "reported a touch off its collider, or a normal that is not 1 long"
		}
	}
	return ""
}

func TestSweptGuarantees(t *testing.T) {
	var r physics.Report
	ticks, touches, bounded := 0, 0, 0
	for seed := range rounds(400) {
		d := seeded(seed)
		room := newRoom(d)
		world, body := physics.NewWorld(room.colliders), room.body
		for range 20 {
			input, path := d.input(), []vec{}
			for range d.between(1, 40) {
				body = world.Step(body, input, &r)
				fault := broken(room.colliders, body.Radius, &r)
				if r.Position != r.Start && slices.Contains(path, r.Position) {
					fault = "came back to a place under a held input"
				}
				if path = append(path, r.Position); shakes(path) {
					fault = "shook"
				}
				if fault != "" {
					t.Fatalf("seed %d: the body %s\n%+v\n%+v", seed, fault, body, r)
				}
				ticks, touches = ticks+1, touches+min(len(r.Contacts), 1)
				if r.Bounded {
					bounded++
				}
			}
		}
	}
	t.Logf("%d ticks, %d with a touch, %d bounded", ticks, touches, bounded)
	if touches < ticks/4 || bounded > ticks/100 {
		t.Error("too few ticks touched, or too many stopped short, for the test to mean much")
	}
}

// After any tick that moved it, the body can go back: two ticks take it at least half the way.
func TestSweptLeavesTheWayItCame(t *testing.T) {
	var r, back physics.Report
	for seed := range rounds(300) {
		d := seeded(seed)
		room := newRoom(d)
		world, body := physics.NewWorld(room.colliders), room.body
		if body.Radius == 1 {
			continue // it fits through slots that hold no point of the grid, which a long step may leap one way only
		}
		for range 20 {
			input := d.input()
			for range d.between(1, 20) {
				body = world.Step(body, input, &r)
				last := r.Start
				if len(r.Via) > 0 {
					last = r.Via[len(r.Via)-1]
				}
				leg := apart(last, body.Position)
				if leg < 16 {
					continue
				}
				// At a speed of 1 and a dt of 1, the input is the move.
				reverse := body
				reverse.Speed = one
				reverse = world.Step(reverse, last.Sub(reverse.Position), &back)
				if len(back.Contacts) > 0 { // a line between grid points may clip a corner that the path slid off
					world.Step(reverse, last.Sub(reverse.Position), &back)
				}
				if apart(back.Position, last) > leg/2 {
					t.Fatalf("seed %d: %+v\ncame by %+v\nwent by %+v", seed, body, r, back)
				}
			}
		}
	}
}

func TestSweptSymmetries(t *testing.T) {
	same := func(v vec) vec { return v }
	changes := []struct {
		name  string
		turn  func(vec) vec
		shift vec
	}{
		{"reordered", same, vec{}},
		{"shifted", same, vec{X: -1_234_567, Z: 7_654_321}},
		{"mirrored in x", func(v vec) vec { return vec{X: -v.X, Y: v.Y, Z: v.Z} }, vec{}},
		{"mirrored in z", func(v vec) vec { return vec{X: v.X, Y: v.Y, Z: -v.Z} }, vec{}},
	}
	var r, twin physics.Report
	for seed := range rounds(400) {
		d := seeded(seed)
		room, change := newRoom(d), changes[seed%len(changes)]
		switch d.IntN(5) {
		case 0, 1:
			room = tiedRoom(d)
		case 2:
			room = d.tiling(1, -1).room
			room.body.Speed = d.between(100, one)
		}
		place := func(p vec) vec { return change.turn(p).Add(change.shift) }
		changed := slices.Clone(room.colliders)
		for i := range changed {
			c := &changed[i]
			c.Center, c.Right, c.Forward = place(c.Center), change.turn(c.Right), change.turn(c.Forward)
		}
		d.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		world, other, body := physics.NewWorld(room.colliders), physics.NewWorld(changed), room.body
		for range 15 {
			input := d.input()
			for range d.between(1, 20) {
				moved := body
				moved.Position = place(body.Position)
				body = world.Step(body, input, &r)
				other.Step(moved, change.turn(input), &twin)
				if r.Freed && twin.Freed && apart(r.Start, r.Via[0]) == apart(twin.Start, twin.Via[0]) && place(r.Via[0]) != twin.Via[0] {
					continue // a tie in freeing
				}
				if place(r.Position) != twin.Position || change.turn(r.Dir) != twin.Dir || r.Bounded != twin.Bounded ||
					!slices.EqualFunc(r.Via, twin.Via, func(a, b vec) bool { return place(a) == b }) {
					t.Fatalf("seed %d, %s: %+v\n%+v\n%+v", seed, change.name, body, r, twin)
				}
			}
		}
	}
}

// tiedRoom is built on a coarse lattice, as designers build, so that touches often tie exactly.
func tiedRoom(d dice) room {
	colliders := []physics.Collider{
		box(vec{X: 6 * one}, one, 7*one, 0), box(vec{X: -6 * one}, one, 7*one, 0),
		box(vec{Z: 6 * one}, 7*one, one, 0), box(vec{Z: -6 * one}, 7*one, one, 0),
	}
	for len(colliders) < 24 {
		center := vec{X: d.between(-10, 10) * one / 2, Z: d.between(-10, 10) * one / 2}
		c := box(center, d.between(1, 2)*one/2, one/2, d.between(0, 7)*45*one)
		if d.oneIn(3) {
			c = cylinder(center, d.between(1, 4)*one/4)
		}
		if distance(&c, point{}) >= 512 {
			colliders = append(colliders, c)
		}
	}
	return room{colliders, physics.Body{Radius: one / 2, Speed: one / 8 << d.Int64N(6), DT: one, Solver: physics.Swept}}
}
