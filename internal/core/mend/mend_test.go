package mend_test

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// ramp meets the north wall at 30°.
const ramp = "{name: ramp, type: box, center: [2.5, 3.3], size: [5, 2], yaw: -30}"

func actions(r *mend.Result) (list []mend.Action) {
	for _, c := range r.Changes {
		list = append(list, c.Action)
	}
	return list
}

func TestASafeLevelIsLeftAlone(t *testing.T) {
	level := room(t)
	r := run(t, level, mend.Options{})
	if !r.Proved || len(r.Changes) > 0 || r.FloorLost != 0 || (r.Floor-49*fixmath.One).Abs() > fixmath.One {
		t.Errorf("got %+v", r)
	}
	says(t, level, r, "No change was made. Proved safe for every hero")
}

func TestAWedgeIsFilledAndProved(t *testing.T) {
	level := room(t, "{name: ramp, type: box, center: [2.5, 3], size: [6, 1], yaw: -30}", "{name: fill ramp + north, type: box, center: [9, 9], size: [1, 1]}")
	var told []int64
	r := run(t, level, mend.Options{Progress: func(done, total int64) { told = append(told, done) }})
	if hero := roster.Player(level); !r.Proved || isSafe(t, level, hero) || !isSafe(t, r.Level, hero) {
		t.Fatalf("not mended: %q", words(text.English, level, r))
	}
	if len(r.Changes) > 2 || r.FloorLost == 0 || r.FloorLost > fixmath.One/2 {
		t.Errorf("the changes are not small: %q", words(text.English, level, r))
	}
	if len(told) == 0 || !slices.IsSorted(told) {
		t.Errorf("progress: %v", told)
	}
	says(t, level, r, "Add the box “fill ", "It is for the breach at", "Floor lost: ")
}

func TestBoxesInARowBecomeOne(t *testing.T) {
	level := room(t, "{name: a, type: box, center: [-1, 2], size: [1, 1]}", "{name: b, type: box, center: [0, 2], size: [1, 1]}", "{name: c, type: box, center: [1, 2], size: [1, 1]}")
	r := run(t, level, mend.Options{})
	if !r.Proved || !slices.Equal(actions(r), []mend.Action{mend.Merge}) || r.FloorLost != 0 || r.Level.Colliders[4].Collider != rooms.Box(0, 20, 30, 10, 0).Collider {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

func TestLongWallsAreMergedOnlyWhereThatKeepsTheirOutline(t *testing.T) {
	const long = "{name: long, type: box, center: [-400, 2], size: [800, 1]}"
	for other, merges := range map[string]bool{"{type: box, center: [400, 2], size: [800, 1]}": true, "{type: box, center: [1, 2.2], size: [2, 1.4]}": false} {
		level := parse(t, long, other)
		r := mend.Run(t.Context(), level, mend.Options{Allow: []check.Kind{check.Escape}})
		if !r.Proved || slices.Contains(actions(r), mend.Merge) != merges || r.FloorLost > 2*fixmath.One {
			t.Errorf("%s: got %q", other, words(text.English, level, r))
		}
	}
}

func TestAThrowThatTakesOneRawPositionIsMended(t *testing.T) {
	// The corners at (0, 2) are 0.04 apart, and the body can touch both only at a few raw positions.
	level := room(t, "{type: box, center: [-0.52, 2.5], size: [1, 1]}", "{type: box, center: [0.52, 2.5], size: [1, 1]}",
		"{type: box, center: [0, 3.5], size: [1, 1.6]}")
	throws := func(level *levels.Level) bool {
		world, body := level.World(), level.Player
		var report physics.Report
		body.Speed = 0
		for i := range fixmath.Num(64 * 64) {
			body.Position = fixmath.Vec{X: i%64 - 32, Z: rooms.Tenths(15) + i/64 - 32}
			world.Step(body, fixmath.Vec{Z: -fixmath.One}, &report)
			if report.Throws && !slices.ContainsFunc(report.Contacts, func(c physics.Contact) bool { return c.Depth > 2 }) {
				return true
			}
		}
		return false
	}
	r := run(t, level, mend.Options{})
	if !throws(level) || throws(r.Level) || !r.Proved {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

func TestOneChangeHidesTheJointsAtBothEndsOfASide(t *testing.T) {
	level := room(t, "{name: step, type: box, center: [0, 4], size: [3, 2]}",
		"{type: box, center: [-1.5, 4], size: [1.414, 1.414], yaw: 45}", "{type: box, center: [1.5, 4], size: [1.414, 1.414], yaw: 45}")
	r := run(t, level, mend.Options{Allow: []check.Kind{check.Snag}})
	if !r.Proved || !slices.Equal(actions(r), []mend.Action{mend.Grow}) {
		t.Errorf("got %q", words(text.English, level, r))
	}
	says(t, level, r, "Enlarge “step” to 3 by 2.06")
}

func TestADoubleIsDropped(t *testing.T) {
	const pillar = "{name: pillar, type: cylinder, center: [0, 2], radius: 0.5}"
	level := room(t, pillar, pillar)
	r := run(t, level, mend.Options{})
	if !r.Proved || !slices.Equal(actions(r), []mend.Action{mend.Drop}) || len(r.Level.Colliders) != 5 {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

func TestAGapInTheOuterWallIsClosed(t *testing.T) {
	level := room(t)
	level.Colliders[0] = rooms.Box(-35, 50, 50, 20, 0)
	level.Colliders = append(level.Colliders, rooms.Box(35, 48, 50, 20, 5))
	r := run(t, level, mend.Options{})
	if !r.Proved || r.Changes[0].Kind != check.Escape || !r.Changes[0].Closes || r.FloorLost > fixmath.One {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

func TestAnOpenLevelIsProvedOnlyIfThatIsAllowed(t *testing.T) {
	level := parse(t, "{type: box, center: [0, 3], size: [4, 1]}", "{type: box, center: [0, -3], size: [4, 1]}")
	level.Player.Position.X = 5 * fixmath.One
	if r := run(t, level, mend.Options{}); r.Proved || len(r.Changes) > 0 || r.Remaining[0].Reason != mend.ByHand {
		t.Errorf("got %q", words(text.English, level, r))
	}
	if r := run(t, level, mend.Options{Allow: []check.Kind{check.Escape}}); !r.Proved {
		t.Errorf("allowed: got %q", words(text.English, level, r))
	}
}

func TestAPassageIsAChoice(t *testing.T) {
	// The minion walks between the pillar and the wall, where the knight gets wedged.
	level := room(t, "{name: pillar, type: cylinder, center: [0, 2.3], radius: 1}")
	knight, minion := roster.Hero{Name: "knight", Radius: 512, Speed: 4 * fixmath.One}, roster.Hero{Name: "minion", Radius: 256, Speed: 2 * fixmath.One}
	heroes := []roster.Hero{knight, minion}

	asked := run(t, level, mend.Options{Heroes: heroes})
	if asked.Proved || len(asked.Changes) > 0 || len(asked.Choices) != 1 || asked.Remaining[0].Reason != mend.Undecided {
		t.Fatalf("got %q", words(text.English, level, asked))
	}
	says(t, level, asked, "To close it: Close the way between", "To widen it: Cut “pillar” back from “north”")

	for side, obstacles := range map[mend.Passages]int{mend.Close: 1, mend.Widen: 2} {
		r := run(t, level, mend.Options{Heroes: heroes, Passages: side})
		if got := flood(r.Level, areaOf(level), minion.Radius).obstacles; !r.Proved || got != obstacles || len(r.Choices) > 0 || !isSafe(t, r.Level, minion) {
			t.Errorf("side %d: %d obstacles, and %q", side, got, words(text.English, level, r))
		}
	}
	if alone := run(t, level, mend.Options{Heroes: heroes[:1]}); !alone.Proved || len(alone.Choices) > 0 {
		t.Errorf("without the minion: %q", words(text.English, level, alone))
	}
}

func TestLargeAPlaceThatIsCutOffIsAnErrorThatIsLeft(t *testing.T) {
	needsLarge(t)
	level := room(t, "{type: box, center: [-2.25, 2], size: [3.5, 1]}", "{type: box, center: [2.26, 2], size: [3.5, 1]}")
	level.Player.Speed = rooms.Tenths(65) // a breach in the passage
	r := run(t, level, mend.Options{Passages: mend.Close, Places: []routes.Place{{Name: "shop", At: fixmath.Vec{X: 2 * fixmath.One, Z: rooms.Tenths(33)}}}})
	if r.Proved || r.Outcomes[0].Before.Findings[0].Kind == check.CutOff || r.Remaining[0].Kind != check.CutOff {
		t.Errorf("got %q", words(text.English, level, r))
	}
	says(t, level, r, "Proved safe for every hero, but an error is left.")
}

func TestLargeOnlyBareObjectsThatAgreeAreChanged(t *testing.T) {
	needsLarge(t)
	for _, lines := range [][]string{
		{"{name: a, type: box, center: [-1, 0], size: [2, 1]}", "{name: b, type: box, center: [1, 0], size: [2, 1]}"},
		{"{name: a, type: box, center: [0, 0], size: [2, 1]}", "{name: b, type: box, center: [0, 0], size: [2, 1]}"},
	} {
		level := room(t, lines...)
		level.Player.Position.Z = -2 * fixmath.One
		for groups, mayJoin := range map[[2]int]bool{{2, 2}: true, {2, 3}: false, {2, 0}: false, {0, 2}: false, {0, 0}: false} {
			objects := append(make([]unity.Object, 4), unity.Object{Group: groups[0]}, unity.Object{Group: groups[1]})
			r := run(t, level, mend.Options{Scene: true, Objects: objects})
			joined := slices.ContainsFunc(r.Changes, func(c mend.Change) bool { return c.Action == mend.Merge || c.Action == mend.Drop })
			harmed := slices.ContainsFunc(r.Changes, func(c mend.Change) bool { return !c.Action.Adds() && objects[c.Colliders[0]].Group == 0 })
			if !r.Proved || joined != mayJoin || harmed {
				t.Errorf("groups %v: %q", groups, words(text.English, level, r))
			}
		}
	}
}

func TestWideningMovesAnObjectAndSaysWhatGoesWithIt(t *testing.T) {
	level := room(t, "{name: pillar, type: cylinder, center: [0, 2.3], radius: 1}")
	heroes := []roster.Hero{{Name: "knight", Radius: 512, Speed: 4 * fixmath.One}, {Name: "minion", Radius: 256, Speed: 2 * fixmath.One}}
	objects := make([]unity.Object, 5)
	objects[4].Mesh, objects[4].Children = true, 2
	says(t, level, run(t, level, mend.Options{Heroes: heroes, Passages: mend.Widen, Scene: true, Objects: objects}),
		"Move “pillar” by", "In the scene, this also moves its mesh, 2 objects below it.")
}

func TestNoEditHelpsAHeroWhoOutrunsAFlatWall(t *testing.T) {
	level := room(t)
	level.Player.Speed = 9 * fixmath.One
	r := run(t, level, mend.Options{})
	if r.Proved || len(r.Changes) > 0 || len(r.Remaining) != 1 || r.Remaining[0].Reason != mend.FlatWall {
		t.Fatalf("got %q", words(text.English, level, r))
	}
	limit := r.Remaining[0].Limit
	if limit < rooms.Tenths(65) || limit > rooms.Tenths(73) {
		t.Errorf("the limit is %v", limit)
	}
	says(t, level, r, "no edit helps", "up to "+limit.String())
}

func TestWhatNoEditHelpsIsSaidFirst(t *testing.T) {
	level := room(t, "{type: box, center: [-1, 2], size: [1, 1]}", "{type: box, center: [0, 2], size: [1, 1]}")
	heroes := []roster.Hero{{Name: "knight", Radius: 512, Speed: 4 * fixmath.One}, {Name: "rider", Radius: 512, Speed: 9 * fixmath.One}}
	var events []string
	r := run(t, level, mend.Options{
		Heroes:   heroes,
		Hopeless: func(left mend.Remaining) { events = append(events, left.Hero.Name) },
		Progress: func(_, _ int64) { events = append(events, "work") },
	})
	if events[0] != "rider" || r.Proved || r.Remaining[0].Reason != mend.FlatWall || len(r.Outcomes) != 1 || !isSafe(t, r.Level, heroes[0]) {
		t.Errorf("%q came first, and then %q", events[0], words(text.English, level, r))
	}
}

func TestLargeATurnedWallIsTriedAloneToo(t *testing.T) {
	needsLarge(t)
	level := room(t, ramp)
	level.Player.Speed = rooms.Tenths(666) / 10 // the room's own walls hold that
	if r := run(t, level, mend.Options{}); r.Outcomes != nil || r.Remaining[0].Reason != mend.FlatWall {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

// getsPast reports whether the last input of a finding's script, if it is held on, takes the hero a unit farther.
func getsPast(level *levels.Level, f check.Finding) bool {
	world, body := level.World(), level.Player
	var report physics.Report
	for _, hold := range f.Input {
		body = hold.Change.Apply(body)
		for range hold.Ticks {
			body = world.Step(body, hold.Input, &report)
		}
	}
	for range 60 {
		body = world.Step(body, report.Input, &report)
	}
	way := body.Position.Sub(f.Position)
	return way.Dot(way) > fixmath.One
}

func snags(r *check.Result) []check.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f check.Finding) bool { return f.Kind != check.Snag })
}

func TestAWarningIsMendedOnlyWhenAsked(t *testing.T) {
	level := room(t, "{type: box, center: [-1, 2], size: [2, 1]}", "{type: box, center: [1, 2], size: [2, 1]}")
	o := mend.Options{Allow: []check.Kind{check.Throw}}
	unasked := run(t, level, o)
	found := snags(unasked.Outcomes[0].After)
	if !unasked.Proved || len(unasked.Changes) > 0 || len(unasked.Remaining) > 0 || len(found) == 0 {
		t.Fatalf("got %d snags, and %q", len(found), words(text.English, level, unasked))
	}
	all, one := o, o
	all.Warnings, one.Only = true, &found[0]
	for _, o := range []mend.Options{all, one} {
		if r := run(t, level, o); getsPast(level, found[0]) || !getsPast(r.Level, found[0]) {
			t.Errorf("got %q", words(text.English, level, r))
		}
	}
}

func TestASnagIsNotHiddenBehindAPost(t *testing.T) {
	level := parse(t, "{type: box, center: [-2.53, -15.74], size: [3.29, 1.5], yaw: 345}", "{type: box, center: [0.10, -15.53], size: [2.34, 1.5], yaw: 10}")
	level.Player.Position.Z, level.Player.Speed = -12*fixmath.One, 6*fixmath.One
	r := run(t, level, mend.Options{Allow: []check.Kind{check.Escape, check.Throw}, Warnings: true})
	o := r.Outcomes[0]
	stopped := slices.DeleteFunc(snags(o.Before), func(f check.Finding) bool { return getsPast(r.Level, f) })
	if len(stopped) == 0 || len(snags(o.After)) < len(stopped) || o.HiddenSnags > 0 {
		t.Errorf("%d snags still stop the hero: %q", len(stopped), words(text.English, level, r))
	}
	says(t, level, r, "No small change was found that lets the hero past.")
}

func TestAMergeDoesNotThickenAWall(t *testing.T) {
	// One box for both would take no floor, since it would only grow behind the wall.
	level := room(t, "{name: tower, type: box, center: [-2, 14], size: [2, 20]}")
	r := run(t, level, mend.Options{Warnings: true})
	thick := func(c levels.Collider) bool { return min(c.HalfX, c.HalfZ) > 2*fixmath.One }
	if !r.Proved || len(r.Changes) == 0 || slices.ContainsFunc(r.Level.Colliders, thick) {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

// isOwnImage reports whether the ground that a level's colliders cover is the same with x and z times signs.
func isOwnImage(level *levels.Level, signs fixmath.Vec) bool {
	depth := func(p fixmath.Vec) fixmath.Num {
		least := fixmath.One
		for _, c := range level.Colliders {
			least = min(least, geom.Distance(&c.Collider, p))
		}
		return least
	}
	for i := range fixmath.Num(64 * 64) {
		p := fixmath.Vec{X: i%64 - 32, Z: i/64 - 32}.Mul(128 * fixmath.One)
		if (depth(p) - depth(fixmath.Vec{X: p.X * signs.X, Z: p.Z * signs.Z})).Abs() > 4 {
			return false
		}
	}
	return true
}

func TestTwinPlacesGetTwinChanges(t *testing.T) {
	for _, c := range []struct {
		signs fixmath.Vec
		lines []string
	}{
		{fixmath.Vec{X: -1, Z: -1}, []string{ramp, "{type: box, center: [-2.5, -3.3], size: [2, 5], yaw: 60}"}},
		{fixmath.Vec{X: 1, Z: -1}, []string{ramp, "{type: box, center: [2.5, -3.3], size: [5, 2], yaw: 30}"}},
		{fixmath.Vec{X: -1, Z: 1}, []string{ // the twins have other axes, and come in another order
			"{type: box, center: [2, 0.5], size: [1, 2]}", "{type: box, center: [2, 2], size: [1, 1]}",
			"{type: box, center: [-2, 2], size: [1, 1]}", "{type: box, center: [-2, 0.5], size: [2, 1], yaw: 90}",
		}},
	} {
		level := room(t, c.lines...)
		r := run(t, level, mend.Options{})
		if !r.Proved || len(r.Changes) == 0 || !isOwnImage(r.Level, c.signs) {
			t.Errorf("%v: got %q", c.signs, words(text.English, level, r))
		}
		says(t, level, r, "It mirrors an earlier change.")
	}
}

func TestAChangeThatIsLeftOutTakesThoseThatBuildOnIt(t *testing.T) {
	level := room(t, "{type: box, center: [-1, 2], size: [1, 1]}", "{type: box, center: [0, 2], size: [1, 1]}")
	r := run(t, level, mend.Options{})
	post := rooms.Cylinder(20, 20, 2)
	r.Changes = append(r.Changes, mend.Change{Action: mend.Cover, Colliders: []int{5, 0}, Collider: post}, mend.Change{Action: mend.Cover, Colliders: []int{1, 2}, Collider: post})
	edit, gone := r.Without([]bool{true})
	if !slices.Equal(gone, []bool{true, true, false}) || len(edit.Add) != 1 || len(edit.Set)+len(edit.Remove) > 0 {
		t.Errorf("%v are gone, and the edit is %+v", gone, edit)
	}
}

func TestASpawnPointInAWallIsLeftToTheDesigner(t *testing.T) {
	level := room(t, "{type: box, center: [0.7, 0], size: [1, 1]}")
	if r := run(t, level, mend.Options{}); r.Proved || r.Remaining[0].Kind != check.Spawn || r.Remaining[0].Reason != mend.ByHand {
		t.Errorf("got %q", words(text.English, level, r))
	}
	if r := run(t, level, mend.Options{Allow: []check.Kind{check.Spawn}}); r.Proved || r.Remaining[0].Doubt.Reason != check.StartsInCollider {
		t.Errorf("allowed: got %q", words(text.English, level, r))
	}
}

func TestADoubtAboutTheSceneIsSaidFirstAndProvesNothing(t *testing.T) {
	level, doubt := room(t), check.Doubt{Reason: check.Imported, Detail: text.Verbatim("A mesh is missing。")}
	var said []mend.Remaining
	r := run(t, level, mend.Options{Doubts: []check.Doubt{doubt}, Hopeless: func(left mend.Remaining) { said = append(said, left) }})
	if r.Proved || r.Outcomes[0].After.Verdict != check.Unknown || len(said) != 1 || !reflect.DeepEqual(said, r.Remaining) {
		t.Errorf("%+v came first, and then %q", said, words(text.English, level, r))
	}
	says(t, level, r, "A mesh is missing")
}

func TestAcceptedAndAllowedFindingsStayButABreachDoesNot(t *testing.T) {
	seam := room(t, "{type: box, center: [-0.5, 2], size: [1, 1]}", "{type: box, center: [0.5, 2], size: [1, 1]}")
	all := func(check.Finding) bool { return true }
	for _, o := range []mend.Options{{Accepted: all}, {Allow: []check.Kind{check.Throw, check.Snag, check.Breach}}} {
		if r := run(t, seam, o); !r.Proved || len(r.Changes) > 0 {
			t.Errorf("the seam: got %q", words(text.English, seam, r))
		}
	}
	if r := run(t, room(t, ramp), mend.Options{Accepted: all, Allow: []check.Kind{check.Breach}}); !r.Proved || len(r.Changes) == 0 {
		t.Errorf("the wedge: got %+v", r)
	}
}

func TestOneFindingIsMendedAlone(t *testing.T) {
	level := room(t, ramp, "{type: box, center: [-2.4, -3.3], size: [5, 2], yaw: -30}")
	findings := check.Run(t.Context(), level, check.Options{}).Findings
	chosen := findings[0]
	other := findings[slices.IndexFunc(findings, func(f check.Finding) bool { return f.Kind == check.Breach && f.Position.Z*chosen.Position.Z < 0 })]
	r := run(t, level, mend.Options{Only: &chosen})
	mended := check.NewReplayer(r.Level, r.Level.World())
	if r.Proved || len(r.Changes) == 0 || mended.Reproduces(chosen) || !mended.Reproduces(other) {
		t.Errorf("got %q", words(text.English, level, r))
	}
	says(t, level, r, "Only this place was checked")
}

func TestAScenesBoxesComeFirst(t *testing.T) {
	level := room(t, ramp, "{name: tower, type: cylinder, center: [-2, -2], radius: 0.5}")
	for _, scene := range []bool{false, true} {
		r := run(t, level, mend.Options{Scene: scene})
		if last := r.Level.Colliders[len(r.Level.Colliders)-1]; !r.Proved || (last.Shape == physics.Cylinder) != scene {
			t.Errorf("scene %v: the last collider is %+v", scene, last)
		}
	}
}

func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := mend.Run(t.Context(), room(t, ramp), mend.Options{})
	runtime.GOMAXPROCS(5)
	if five := mend.Run(t.Context(), room(t, ramp), mend.Options{}); len(one.Changes) == 0 || !reflect.DeepEqual(one, five) {
		t.Errorf("%+v\ndiffers from\n%+v", one, five)
	}
}

func TestAStoppedMendProvesNothing(t *testing.T) {
	level := room(t, ramp)
	for steps := range 4 {
		ctx, cancel := context.WithCancel(t.Context())
		told := 0
		if steps == 0 {
			cancel()
		}
		r := mend.Run(ctx, level, mend.Options{Progress: func(_, _ int64) {
			if told++; told == steps {
				cancel()
			}
		}})
		cancel()
		if r.Proved || !r.Cancelled || document.New(level, "", nil).Apply(r.Edit) != nil {
			t.Errorf("after %d steps: got %+v", steps, r)
		}
		says(t, level, r, "nothing is proved")
	}
}
