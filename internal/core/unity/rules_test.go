package unity_test

import (
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
)

func TestRoom(t *testing.T) {
	r, err := importFile(testkit.Testdata("scenes", "room.unity"), unity.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantSummary(t, r, "root: EnvCollider", "shapes: transform", "7 boxes, 1 cylinder", "spawn: (0, -2)")
	wantWarnings(t, r, "EnvCollider/Crate ignored-size 6 (4, -2) 2.5x1.5")
	if c := r.Level.Colliders[5]; c.Name != "屏风" || c.Path != "EnvCollider/Alcove/屏风" || c.Yaw != 120*fixmath.One {
		t.Errorf("got %+v", c)
	}
}

func TestTheGameTakesBoxesFirstAndSkipsInactiveSubtrees(t *testing.T) {
	root := group("EnvRoot",
		&node{name: "tower", scale: xyz{3, 1, 3}, components: has(capsule), children: []*node{group("empty")}},
		group("a", wall("b", 1, 0)),
		&node{name: "off", inactive: true, components: has(box), children: []*node{wall("c", 2, 0)}},
		&node{name: "d", components: has(box.with("m_Enabled: 0"), box.with("m_IsTrigger: 1"))})
	root.inactive, root.components = true, has(box)
	r := scene(wall("outside", 9, 9), wall("Player", 5, 5), root).load(t, unity.Options{})
	wantColliders(t, r, "EnvRoot (0, 0) 1x1", "EnvRoot/a/b (1, 0) 1x1", "EnvRoot/d (0, 0) 1x1", "EnvRoot/d (0, 0) 1x1", "EnvRoot/tower (0, 0) r1.5")
	wantSummary(t, r, "2 inactive")
	wantWarnings(t, r)
}

func TestParents(t *testing.T) {
	for name, test := range map[string]struct {
		euler, scale xyz
		game, drawn  string
	}{
		"rotated":  {xyz{0, 90, 0}, xyz{}, "(12, -1) 4x2 right(-0.5, -0.866)", "(12, -1) 4x2 right(-0.5, -0.866)"},
		"scaled":   {xyz{}, xyz{3, 3, 3}, "(13, 6) 4x2 right(0.866, -0.5)", "(13, 6) 12x6 right(0.866, -0.5)"},
		"mirrored": {xyz{}, xyz{-1, 1, 1}, "(9, 2) 4x2 right(0.866, 0.5)", "(9, 2) 4x2 right(0.866, 0.5)"},
		"flipped":  {xyz{180, 0, 0}, xyz{}, "(11, -2) 4x2 right(0.866, 0.5)", "(11, -2) 4x2 right(0.866, 0.5)"},
		// The child's x is stretched by 2 cos² + sin² = 1.75, and its z by 1.25.
		"sheared": {xyz{}, xyz{2, 1, 1}, "(12, 2) 4x2 right(0.866, -0.5)", "(12, 2) 7x2.5 right(0.866, -0.5)"},
	} {
		t.Run(name, func(t *testing.T) {
			f := scene(&node{name: "p", at: xyz{10, 0, 0}, euler: test.euler, scale: test.scale, children: []*node{
				{name: "c", at: xyz{1, 0, 2}, euler: xyz{0, 30, 0}, scale: xyz{4, 1, 2}, components: has(box)}}})
			game := f.load(t, asTheGame)
			wantColliders(t, game, "p/c "+test.game)
			wantColliders(t, f.load(t, asDrawn), "p/c "+test.drawn)
			if test.game == test.drawn {
				wantWarnings(t, game)
			} else {
				wantWarnings(t, game, "p/c ignored-size 0 "+test.drawn)
				wantText(t, game.Warnings[0].String(), "its parents' scale")
			}
			c := game.Level.Colliders[0]
			if right, forward := physics.YawAxes(c.Yaw); right != c.Right || forward != c.Forward || c.Yaw%fixmath.One != 0 {
				t.Errorf("yaw %v for the axes %v and %v", c.Yaw, c.Right, c.Forward)
			}
		})
	}
}

func TestRoundsHalfToEven(t *testing.T) {
	c := scene(wall("w", 2.5/1024, -3.5/1024)).load(t, asTheGame).Level.Colliders[0]
	if want := (fixmath.Vec{X: 2, Z: -4}); c.Center != want {
		t.Errorf("got %#v", c.Center)
	}
}

func TestWarningsOfTheGamesRule(t *testing.T) {
	r := scene(
		&node{name: "size", components: has(boxOf(xyz{2, 1, 3}, xyz{1, 0, 0}))},
		&node{name: "tall", components: has(boxOf(xyz{1, 9, 1}, xyz{0, 4, 0}))},
		&node{name: "ramp", euler: xyz{60, 0, 0}, scale: xyz{1, 0, 4}, components: has(box)},
		&node{name: "negative", scale: xyz{-2, 1, 1}, components: has(box)},
		&node{name: "zero", scale: xyz{0, 1, 1}, components: has(box)},
		&node{name: "radius", components: has(capsuleOf(2, 9, 1))},
		&node{name: "oval", scale: xyz{1, 1, 3}, components: has(capsule)},
		&node{name: "high", at: xyz{0, 1, 0}, components: has(capsule)},
		&node{name: "others", components: has(sphere, component{64, "m_Convex: 0"}, component{61, "m_Size: {x: 1, y: 1}"})},
		&node{name: "Player", at: xyz{9, 0, 9}},
	).load(t, asTheGame)
	wantWarnings(t, r, "others mesh-collider -1", "others unsupported -1",
		"size ignored-size 0 (1, 0) 2x3", "ramp tilted 2 (0, 0) 1x2", "negative negative-scale 3", "zero zero-size -1",
		"radius ignored-size 4 (0, 0) r2", "oval ignored-size 5 (0, 0) r1.5", "others unsupported -1", "high height 6")
	wantText(t, r.Warnings[2].String(), "Size", "Center", "1 × 1 at (0, 0)", "2 × 3 at (1, 0)")
	if got := r.Level.Colliders[3].HalfX; got != fixmath.One {
		t.Errorf("a scale of -2 gives the half size %v", got)
	}
}

func TestShapesAsDrawn(t *testing.T) {
	up := xyz{0, 1, 0}
	f := scene(
		&node{name: "floor", at: xyz{0, -0.5, 0}, scale: xyz{50, 1, 50}, components: has(box)},
		&node{name: "ceiling", at: xyz{0, 3.5, 0}, scale: xyz{50, 1, 50}, components: has(box)},
		&node{name: "ball", at: up, scale: xyz{1, 2, 1}, components: has(sphere)},
		&node{name: "box", euler: xyz{0, 90, 0}, scale: xyz{2, 1, -1}, components: has(boxOf(xyz{2, 2, 3}, xyz{1, 1, 1}))},
		&node{name: "on its side", at: up, euler: xyz{90, 0, 0}, scale: xyz{3, 5, 2}, components: has(box)},
		&node{name: "post", at: up, scale: xyz{1, 1, 2}, components: has(capsule)},
		&node{name: "log", at: up, components: has(capsuleOf(1, 6, 0))},
		&node{name: "raised log", at: up, euler: xyz{90, 0, 0}, components: has(capsuleOf(0.5, 2, 2))},
		&node{name: "ramp", at: up, euler: xyz{0, 0, 45}, scale: xyz{2, 2, 1}, components: has(box)},
		&node{name: "unused", at: up, components: has(box.with("m_Enabled: 0"), box.with("m_IsTrigger: 1"))},
		&node{name: "Player", at: xyz{9, 1, 9}, components: has(capsule)},
	)
	r := f.load(t, unity.Options{})
	wantColliders(t, r, "ball (0, 0) r1", "box (-1, -2) 4x3 right(0, -1)", "on its side (0, 0) 3x5", "post (0, 0) r1",
		"log (0, 0) 6x2", "raised log (0, 0) r0.5", "ramp (0, 0) 2.828x1")
	wantWarnings(t, r, "log tilted 4", "ramp tilted 6")
	wantSummary(t, r, "the whole scene", "at height 1 ", "1 disabled, 1 trigger, 1 on the player, 1 below the cut, 1 above the cut", "spawn: (9, 9)")

	height := 3 * fixmath.One
	wantColliders(t, f.load(t, unity.Options{Height: &height}), "ceiling (0, 0) 50x50")
	height = 0 // where the floor ends and the box begins
	if got := f.load(t, unity.Options{Height: &height}).Level.Colliders[0].Name; got != "ball" {
		t.Errorf("the first collider at height 0 is %s", got)
	}
}

func TestRoot(t *testing.T) {
	script := func(field string) *node { return &node{name: "game", components: has(component{114, field})} }
	walls := &node{name: "Walls", id: 50, children: []*node{wall("a", 1, 0)}}
	named := group("Map", group("EnvCollider", wall("b", 2, 0)))
	twins := []*node{group("Part", wall("c", 3, 0)), group("Part", wall("d", 4, 0), wall("e", 5, 0))}

	r := scene(script("transEnvRoot: {fileID: 51}"), walls, named).load(t, unity.Options{})
	wantSummary(t, r, "root: Walls (from the script field transEnvRoot)", "shapes: transform")
	f := scene(script("transEnvCollider: {fileID: 0}"), walls, named, twins[0], twins[1])
	wantSummary(t, f.load(t, unity.Options{}), "root: Map/EnvCollider (found by its name)", "shapes: transform")
	for root, summary := range map[string][]string{
		"Walls": {"root: Walls (given", "shapes: collider"}, "Map/EnvCollider": {"1 box,", "shapes: transform"},
		"/Map/": {"root: Map ("}, "/": {"the whole scene", "5 boxes"}, "/Part[2]": {"2 boxes"},
	} {
		wantSummary(t, f.load(t, unity.Options{Root: root}), summary...)
	}
	f.wantError(t, unity.Options{Root: "Part"}, "any of 2", "/Part[1] (1 collider)", "/Part[2] (2 colliders)")
	f.wantError(t, unity.Options{Root: "walls"}, "could be:\n  Walls (1 collider)", "Map/EnvCollider (1 collider)")
	f.wantError(t, unity.Options{Root: "game"}, "no colliders to import in game", "outside the root: 5 colliders")
	f.wantError(t, unity.Options{Shapes: "mesh"}, "transform or collider")
	scene(named, group("EnvRoot")).wantError(t, unity.Options{}, "several objects", "EnvRoot (0 colliders)")
	scene(group("empty")).wantError(t, unity.Options{}, "no colliders to import in the whole scene", "EnvCollider")
}

func TestSpawn(t *testing.T) {
	hero := &node{name: "hero", id: 50, at: xyz{1, 2, 3}}
	script := &node{name: "game", components: has(component{114, "player: {fileID: 50}"})}
	player := &node{name: "Player", at: xyz{4, 0, 4}}
	wantSummary(t, scene(wall("w", 9, 9), player, hero, script).load(t, asTheGame), "spawn: (1, 2, 3) (the object hero)")
	hero.name = "hero\n  m_TagString: Player"
	wantSummary(t, scene(wall("w", 9, 9), hero).load(t, asDrawn), "spawn: (1, 3) (the object hero)")
	wantWarnings(t, scene(wall("w", 4, 4.5), player).load(t, asTheGame), "Player spawn 0")

	// The middle of this room is taken, and the middle of all the colliders is outside it.
	side := func(x, z, width, depth float32) *node {
		return &node{name: "wall", at: xyz{x, 0, z}, scale: xyz{width, 1, depth}, components: has(box)}
	}
	r := scene(side(100, 5, 10, 0.1), side(100, -5, 10, 0.1), side(95, 0, 0.1, 10), side(105, 0, 0.1, 10), side(100, 0, 3, 3), wall("far", 70, 0)).load(t, asTheGame)
	body := r.Level.Player
	if (body.Position.X-100*fixmath.One).Abs() > 5*fixmath.One || body.Position.Z.Abs() > 5*fixmath.One {
		t.Errorf("%v is outside the room", body.Position)
	}
	for _, c := range r.Level.Colliders {
		if geom.Distance(&c.Collider, body.Position) <= body.Radius {
			t.Errorf("%v touches %s", body.Position, outline(c.Collider))
		}
	}
	wantSummary(t, scene(wall("a", -9, -9), wall("b", 9, 9)).load(t, asTheGame), "spawn: (0, 0) (a free spot among")
	block := &node{name: "block", scale: xyz{20, 20, 20}, components: has(box)}
	wantSummary(t, scene(block).load(t, asTheGame), "(beside the colliders)")
}
