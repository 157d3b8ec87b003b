package mend_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

// room returns a walled room, 8 units square, with the given lines of a level file as its other colliders.
func room(t *testing.T, lines ...string) *levels.Level {
	t.Helper()
	return parse(t, append([]string{
		"{name: north, type: box, center: [0, 5], size: [12, 2]}", "{name: south, type: box, center: [0, -5], size: [12, 2]}",
		"{name: east, type: box, center: [5, 0], size: [2, 12]}", "{name: west, type: box, center: [-5, 0], size: [2, 12]}",
	}, lines...)...)
}

func parse(t *testing.T, lines ...string) *levels.Level {
	t.Helper()
	level, err := levels.Parse("room", []byte("version: 1\ncolliders:\n  - "+strings.Join(lines, "\n  - ")))
	if err != nil {
		t.Fatal(err)
	}
	return level
}

// run mends a level, and holds the result to all that every mend promises.
func run(t *testing.T, level *levels.Level, o mend.Options) *mend.Result {
	t.Helper()
	r := mend.Run(t.Context(), level, o)
	edited := document.New(level, "", nil)
	if err := edited.Apply(r.Edit); err != nil || !slices.Equal(edited.Level().Colliders, r.Level.Colliders) || r.Level.Player != level.Player {
		t.Fatalf("the edit does not give the result's level: %v", err)
	}
	heroes := o.Heroes
	if heroes == nil {
		heroes = []roster.Hero{roster.Player(level)}
	}
	for _, hero := range heroes {
		if harm := harmToFloor(level, r, hero); harm != "" {
			t.Errorf("%s: %s", hero.Name, harm)
		}
	}
	if !o.Warnings && o.Only == nil && slices.ContainsFunc(r.Changes, mend.Change.IsWarning) {
		t.Errorf("a warning was mended unasked: %q", words(text.English, level, r))
	}
	isError := func(left mend.Remaining) bool { return !left.IsWarning() }
	if o.Only == nil && r.Proved == slices.ContainsFunc(r.Remaining, isError) {
		t.Errorf("proved is %v, and this is left: %+v", r.Proved, r.Remaining)
	}
	for _, c := range r.Changes {
		same := func(other levels.Collider) bool { return other.Name == c.Collider.Name }
		if c.Action.Adds() && len(slices.DeleteFunc(slices.Clone(r.Level.Colliders), same)) != len(r.Level.Colliders)-1 {
			t.Errorf("the name %q is not distinct", c.Collider.Name)
		}
	}
	for _, line := range words(text.Chinese, level, r) {
		if strings.Contains(line, "{") || !strings.Contains(line, "。") {
			t.Errorf("not a Chinese sentence: %s", line)
		}
	}
	return r
}

// words returns all that is said of a result.
func words(lang text.Lang, level *levels.Level, r *mend.Result) (lines []string) {
	for _, c := range r.Changes {
		lines = append(lines, explain.Change(lang, level, c))
	}
	for _, c := range r.Choices {
		lines = append(lines, strings.Join(explain.Choice(lang, level, c), lang.Say("{1} {2}", "", "")))
	}
	for _, left := range r.Remaining {
		lines = append(lines, explain.Remaining(lang, r.Level, left))
	}
	return append(lines, explain.Mended(lang, r))
}

func says(t *testing.T, level *levels.Level, r *mend.Result, parts ...string) {
	t.Helper()
	all := strings.Join(words(text.English, level, r), "\n")
	for _, part := range parts {
		if !strings.Contains(all, part) {
			t.Errorf("%q is missing from:\n%s", part, all)
		}
	}
}

// isSafe checks a level afresh.
func isSafe(t *testing.T, level *levels.Level, hero roster.Hero) bool {
	t.Helper()
	own, err := hero.In(level)
	if err != nil {
		t.Fatal(err)
	}
	result := check.Run(t.Context(), own, check.Options{})
	return result.Verdict == check.Safe && result.Errors() == 0
}

// The slow and obvious twin of the mend's own floors is a flood over cells of 1/16 unit.
const twinCell = fixmath.One / 16

// flooded is the cells of an area that a body can get to from the spawn point, row by row.
type flooded struct {
	floor     []bool
	obstacles int // the pieces into which the floor cuts the rest
}

// areaOf returns a level's bounds with a margin, in cells.
func areaOf(level *levels.Level) geom.Rect {
	area := geom.RectAt(level.Player.Position)
	for _, c := range level.Colliders {
		area = area.Union(geom.Bounds(&c.Collider))
	}
	return cellsOf(area.Grown(fixmath.One))
}

func cellsOf(area geom.Rect) geom.Rect {
	return geom.RectOf(area.X0/twinCell, area.Z0/twinCell, area.X1/twinCell, area.Z1/twinCell)
}

func flood(level *levels.Level, area geom.Rect, radius fixmath.Num) (f flooded) {
	width := int(area.Size().X) + 1
	index := func(x, z fixmath.Num) int { return int(z-area.Z0)*width + int(x-area.X0) }
	blocked := make([]bool, index(area.X1, area.Z1)+1)
	for _, c := range level.Colliders {
		shape := geom.ShapeOf(&c.Collider)
		near := cellsOf(shape.Bounds().Grown(radius)).Clamped(area)
		for z := near.Z0; z <= near.Z1; z++ {
			for x := near.X0; x <= near.X1; x++ {
				blocked[index(x, z)] = blocked[index(x, z)] || shape.Distance(fixmath.Vec{X: x * twinCell, Z: z * twinCell}) < radius
			}
		}
	}
	spread := func(seen, walls []bool, start int) {
		for stack := []int{start}; len(stack) > 0; {
			i := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; i < 0 || i >= len(seen) || seen[i] || walls[i] {
				continue
			}
			seen[i], stack = true, append(stack, i-width, i+width, i-min(i%width, 1), i+min(width-1-i%width, 1))
		}
	}
	f.floor = make([]bool, len(blocked))
	spread(f.floor, blocked, index(level.Player.Position.X/twinCell, level.Player.Position.Z/twinCell))
	rest := make([]bool, len(blocked))
	for i := range rest {
		if !f.floor[i] && !rest[i] {
			f.obstacles++
			spread(rest, f.floor, i)
		}
	}
	return f
}

// missingFrom counts the cells of a floor that another lacks.
func (f flooded) missingFrom(other flooded) (count fixmath.Num) {
	for i, has := range f.floor {
		if has && !other.floor[i] {
			count++
		}
	}
	return count
}

// harmToFloor holds a result to the twin, and says what is wrong, if anything: the spawn point must stay free,
// no wall may open, only a change that says so may cut a route, and about as much floor must be lost as is said.
func harmToFloor(level *levels.Level, r *mend.Result, hero roster.Hero) string {
	area := areaOf(level)
	before, after := flood(level, area, hero.Radius), flood(r.Level, area, hero.Radius)
	// A nook behind a gap that is as wide as the body may count as floor or not, so both are measured.
	squeezed := flood(level, area, hero.Radius*15/16).missingFrom(flood(r.Level, area, hero.Radius*15/16))
	lost, squeezedLost := before.missingFrom(after)*twinCell.Mul(twinCell), squeezed*twinCell.Mul(twinCell)
	least, most := min(lost, squeezedLost)*7/8-fixmath.One/8, max(lost, squeezedLost)*9/8+fixmath.One/8
	count := func(test func(mend.Change) bool) int {
		return len(r.Changes) - len(slices.DeleteFunc(slices.Clone(r.Changes), test))
	}
	switch {
	case slices.Contains(before.floor, true) && !slices.Contains(after.floor, true):
		return "the spawn point is not free"
	case after.missingFrom(before) > 8 && count(func(c mend.Change) bool { return c.Width > 0 }) == 0:
		return fmt.Sprintf("%d cells were opened", int(after.missingFrom(before)))
	case before.obstacles-after.obstacles > 2*count(func(c mend.Change) bool { return c.Closes }): // a box can join three
		return "a route was cut"
	case hero == r.FloorHero && (r.FloorLost < least || r.FloorLost > most) && count(func(c mend.Change) bool { return c.Cause == check.Gap }) == 0:
		return fmt.Sprintf("%v to %v of the floor is lost, not %v", lost, squeezedLost, r.FloorLost)
	}
	return ""
}

func TestHarmToTheFloorIsNoticedInALargeLevel(t *testing.T) {
	level := threeLanes(t)
	hero := roster.Player(level)
	with := func(c levels.Collider) []levels.Collider { return append(slices.Clone(level.Colliders), c) }
	for want, colliders := range map[string][]levels.Collider{
		"spawn point":   with(rooms.Cylinder(-310, -290, 3)),
		"were opened":   level.Colliders[1:],
		"route was cut": with(rooms.Box(-340, 0, 30, 5, 0)),
		"floor is lost": with(rooms.Cylinder(0, 0, 10)),
	} {
		r := &mend.Result{Level: &levels.Level{Player: level.Player, Colliders: colliders}, FloorHero: hero}
		if got := harmToFloor(level, r, hero); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// threeLanes is a designer's first draft, which is its own image through the origin.
func threeLanes(t *testing.T) *levels.Level {
	t.Helper()
	level, err := levels.Load(testkit.Testdata("verdicts", "three-lanes.yaml"))
	testkit.Must(t, err)
	return level
}
