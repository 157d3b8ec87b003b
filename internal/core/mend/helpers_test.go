package mend_test

import (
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
		keepsTheFloor(t, level, r, hero)
	}
	for _, outcome := range r.Outcomes {
		if before, after := outcome.Warnings(); after > before {
			t.Errorf("%s had %d warnings, and has %d", outcome.Hero.Name, before, after)
		}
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

// The slow and obvious twin of the mend's own floors is a flood over cells of 1/16 unit, up to 7 units
// from the origin.
const twinCell, twinReach = fixmath.One / 16, 7 * 16

type cell struct{ x, z int }

// flood returns the cells that a body can get to from the spawn point, and into how many pieces they cut the rest.
func flood(level *levels.Level, radius fixmath.Num) (floor map[cell]bool, obstacles int) {
	spread := func(seen map[cell]bool, start cell, takes func(cell) bool) {
		for queue := []cell{start}; len(queue) > 0; queue = queue[1:] {
			if c := queue[0]; !seen[c] && max(c.x, -c.x, c.z, -c.z) <= twinReach && takes(c) {
				seen[c], queue = true, append(queue, cell{c.x + 1, c.z}, cell{c.x - 1, c.z}, cell{c.x, c.z + 1}, cell{c.x, c.z - 1})
			}
		}
	}
	floor, rest := map[cell]bool{}, map[cell]bool{}
	spread(floor, cell{int(level.Player.Position.X / twinCell), int(level.Player.Position.Z / twinCell)}, func(c cell) bool {
		return !slices.ContainsFunc(level.Colliders, func(other levels.Collider) bool {
			return geom.Distance(&other.Collider, fixmath.Vec{X: fixmath.Num(c.x) * twinCell, Z: fixmath.Num(c.z) * twinCell}) < radius
		})
	})
	for z := -twinReach; z <= twinReach; z++ {
		for x := -twinReach; x <= twinReach; x++ {
			if c := (cell{x, z}); !floor[c] && !rest[c] {
				obstacles++
				spread(rest, c, func(c cell) bool { return !floor[c] })
			}
		}
	}
	return floor, obstacles
}

// missing counts the cells of one floor that another lacks.
func missing(floor, other map[cell]bool) (count fixmath.Num) {
	for c := range floor {
		if !other[c] {
			count++
		}
	}
	return count
}

// keepsTheFloor holds a result to the twin: the spawn point stays free, no wall opens, no route is
// cut unless a change says so, and about as much floor is lost as is said.
func keepsTheFloor(t *testing.T, level *levels.Level, r *mend.Result, hero roster.Hero) {
	t.Helper()
	if len(r.Changes) == 0 || len(level.Colliders) > 20 {
		return
	}
	before, obstaclesBefore := flood(level, hero.Radius)
	after, obstaclesAfter := flood(r.Level, hero.Radius)
	// A nook behind a gap that is as wide as the body may count as floor or not, so both are measured.
	squeezedBefore, _ := flood(level, hero.Radius*15/16)
	squeezedAfter, _ := flood(r.Level, hero.Radius*15/16)
	area := twinCell.Mul(twinCell)
	lost, squeezedLost := missing(before, after)*area, missing(squeezedBefore, squeezedAfter)*area
	least, most := min(lost, squeezedLost)*7/8-fixmath.One/8, max(lost, squeezedLost)*9/8+fixmath.One/8
	some := func(test func(mend.Change) bool) bool { return slices.ContainsFunc(r.Changes, test) }
	switch {
	case len(after) == 0:
		t.Errorf("%s: the spawn point is not free", hero.Name)
	case missing(after, before) > 8 && !some(func(c mend.Change) bool { return c.Width > 0 }):
		t.Errorf("%s: %d cells were opened", hero.Name, int(missing(after, before)))
	case obstaclesAfter < obstaclesBefore && !some(func(c mend.Change) bool { return c.Closes }):
		t.Errorf("%s: a route was cut", hero.Name)
	case hero == r.FloorHero && (r.FloorLost < least || r.FloorLost > most) && !some(func(c mend.Change) bool { return c.Kind == check.Escape }):
		t.Errorf("%s: %v to %v of the floor is lost, not %v", hero.Name, lost, squeezedLost, r.FloorLost)
	}
}
