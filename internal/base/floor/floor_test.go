package floor_test

import (
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

const radius = fixmath.One / 2

func shapes(colliders ...levels.Collider) (list []physics.Collider) {
	for _, c := range colliders {
		list = append(list, c.Collider)
	}
	return list
}

// walls enclose a room of 8 by 8 round the origin.
func walls() []physics.Collider { return shapes(rooms.Random(0).Colliders[:4]...) }

func TestCellsAreThoseWhoseMiddlesCanBeReached(t *testing.T) {
	area := geom.Rect{}.Grown(8 * fixmath.One)
	for seed := range uint64(20) {
		f := physics.NewStage(rooms.Random(seed).World()).Floor(radius, physics.MaybeOpen)
		home, _ := f.Region(fixmath.Vec{})
		cells := floor.Reachable(t.Context(), f, []fixmath.Vec{{}}, area, fixmath.One/4)
		coarser, count := cells.Coarser(), fixmath.Num(0)
		for z := area.Z0 + cells.Size/2; z < area.Z1; z += cells.Size {
			for x := area.X0 + cells.Size/2; x < area.X1; x += cells.Size {
				p := fixmath.Vec{X: x, Z: z}
				region, _ := f.Region(p)
				want := f.Fits(p) && region == home
				if cells.Contains(p) != want || want && !coarser.Contains(p) {
					t.Fatalf("room %d: %v is reachable: %v, but the cells say otherwise", seed, p, want)
				}
				if want {
					count++
				}
			}
		}
		if want := count * fixmath.One / 16; cells.Area() != want {
			t.Errorf("room %d: the area is %v, want %v", seed, cells.Area(), want)
		}
	}
}

func TestAWallTakesTheFloorBehindIt(t *testing.T) {
	reachable := func(colliders []physics.Collider) floor.Cells {
		f := physics.NewStage(physics.NewWorld(colliders)).Floor(radius, physics.MaybeOpen)
		return floor.Reachable(t.Context(), f, []fixmath.Vec{{}}, geom.Rect{}.Grown(8*fixmath.One), fixmath.One/8)
	}
	before, after := reachable(walls()), reachable(append(walls(), rooms.Box(15, 0, 10, 100, 0).Collider))
	if before.Area() != 49*fixmath.One || before.AreaOutside(after) != 21*fixmath.One || after.AreaOutside(before) != 0 {
		t.Errorf("of %v, %v is lost and %v gained", before.Area(), before.AreaOutside(after), after.AreaOutside(before))
	}
}

func TestAFreeSpotIsFreeAndSaysWhereItIs(t *testing.T) {
	for name, c := range map[string]struct {
		colliders []physics.Collider
		place     floor.Place
		inside    geom.Rect
	}{
		"a room":            {walls(), floor.Walled, geom.Rect{}},
		"the larger of two": {append(walls(), rooms.Box(-10, 0, 10, 100, 0).Collider), floor.Walled, geom.RectOf(0, 0, 4*fixmath.One, 0)},
		"an open room":      {walls()[:3], floor.Among, geom.Rect{}},
		"one block":         {shapes(rooms.Box(0, 0, 100, 100, 0)), floor.Beside, geom.Rect{}.Grown(6 * fixmath.One)},
		"too crowded":       {slices.Repeat(shapes(rooms.Cylinder(0, 0, 10)), 1500), floor.Beside, geom.Rect{}.Grown(2 * fixmath.One)},
	} {
		spot, place := floor.FreeSpot(c.colliders, radius)
		touches := func(other physics.Collider) bool { return geom.Distance(&other, spot) <= radius }
		if place != c.place || !c.inside.Contains(spot) || slices.ContainsFunc(c.colliders, touches) {
			t.Errorf("%s: the spot is %v, in place %d", name, spot, place)
		}
	}
}
