package unity_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func block(name string, at, size xyz) *node {
	return &node{name: name, at: at, scale: size, components: has(box)}
}

var (
	ground  = block("Cube", xyz{}, xyz{40, 1, 40})
	mesh    = component{64, "m_Convex: 0"}
	quantum = component{114, "SourceCollider: {fileID: 0}\nSize:\n  X:\n    RawValue: 65536"}
)

// failure returns the error of an import that must fail.
func (f files) failure(t *testing.T, opts unity.Options) string {
	t.Helper()
	_, err := importFile(f.write(t), opts)
	if err == nil {
		t.Fatal("no error")
	}
	testkit.Translated(t, err)
	return err.Error()
}

func TestAFloorIsNotAWall(t *testing.T) {
	player := &node{name: "Player", at: xyz{0, 1, 0}, components: has(capsule)}
	others := &node{name: "walls", id: 100, components: has(mesh, mesh, mesh, component{154, "a: 0"}, component{61, "a: 0"}, quantum, component{114, "isTrigger: 0\n_radius: 2"},
		component{114, "size: 3"}, component{143, "a: 0"})}
	for _, opts := range []unity.Options{{}, asTheGame} {
		got := scene(ground, player, others).failure(t, opts)
		wantText(t, got, "no colliders to import", "there are no walls: Cube looks like a floor",
			"it has 3 × MeshCollider, 2 scripts that look like colliders, 1 × BoxCollider2D, 1 × TerrainCollider, which")
		wantNo(t, got, "--shapes transform")
	}
	tiles := scene(block("a", xyz{}, xyz{10, 0.1, 10}), block("b", xyz{10, 0, 0}, xyz{10, 0.1, 10}))
	wantText(t, tiles.failure(t, asDrawn), "a and 1 more look like floors", "if that is no floor, --height 0 gives 2 colliders")
	wantSummary(t, tiles.load(t, unity.Options{Height: new(fixmath.Num(0))}), "2 boxes")
	wantText(t, scene(group("EnvRoot", block("Ground (1)", xyz{}, xyz{9, 9, 9}))).failure(t, unity.Options{}), "there are no walls")

	// An empty level can still be written into such a scene.
	r := scene(ground).load(t, unity.Options{MayBeEmpty: true})
	edited := editable(r)
	edited.Colliders = append(edited.Colliders, levels.Collider{Name: "post", Collider: physics.Collider{Shape: physics.Cylinder, Radius: fixmath.One}})
	roundTrip(t, r, edited)
}

func TestAFloorAmongWalls(t *testing.T) {
	for _, y := range []float32{0, 0.5, 1} { // the walls are sunk into it, or stand on it
		r := scene(ground, block("a", xyz{3, y, 0}, xyz{}), block("b", xyz{20.5, y, 0}, xyz{})).load(t, asDrawn)
		wantColliders(t, r, "a (3, 0) 1x1", "b (20.5, 0) 1x1")
	}
	nodes := []*node{block("wall", xyz{0, 1.5, 0}, xyz{1, 2, 1}), block("plinth", xyz{0, 1, 30}, xyz{9, 1, 9})}
	for i := range 5 {
		nodes = append(nodes, block("tile", xyz{float32(10 * i), 0, 0}, xyz{10, 1, 10}))
	}
	wantColliders(t, scene(nodes...).load(t, asDrawn), "wall (0, 0) 1x1", "plinth (0, 30) 9x9")
}

func TestWideLowWallsAreWalls(t *testing.T) {
	slab := func(x, z float32) *node { return block("slab", xyz{x, 0, z}, xyz{10, 1, 10}) }
	wantSummary(t, scene(slab(0, 0), &node{name: "Player", at: xyz{9, 0, 0}}).load(t, asDrawn), "1 box")
	wantSummary(t, scene(slab(10, 0), slab(-10, 0), slab(0, 10), slab(0, -10)).load(t, asDrawn), "4 boxes")
	wantSummary(t, scene(slab(0, 0), wall("w", 20, 0)).load(t, asDrawn), "2 boxes")
	wantSummary(t, scene(group("EnvRoot", slab(0, 0))).load(t, unity.Options{}), "1 box")
}

func TestOnlyFlagsThatWorkAreAdvised(t *testing.T) {
	high := new(9 * fixmath.One)
	only := func(c component) *node { return &node{name: "a", components: has(c)} }
	off := group("Old walls", wall("w", 0, 0))
	off.inactive = true
	for _, c := range []struct {
		scene  files
		opts   unity.Options
		advice string
	}{
		{scene(only(box.with("m_IsTrigger: 1"))), unity.Options{}, "--shapes transform gives 1 collider"},
		{scene(only(sphere)), asTheGame, "--shapes collider gives 1 collider"},
		{scene(only(box)), unity.Options{Height: high}, "leaving out --height gives 1 collider"},
		{scene(group("EnvRoot"), only(box)), unity.Options{}, "--root / gives 1 collider"},
		{scene(group("EnvRoot"), only(box.with("m_Enabled: 0"))), unity.Options{}, "--root / --shapes transform gives 1 collider"},
		{scene(off), unity.Options{}, text.Command([]string{"--root", "Old walls"}) + " gives 1 collider"},
		{scene(only(sphere.with("m_IsTrigger: 1"))), unity.Options{}, ""},
		{scene(group("EnvRoot"), only(mesh), ground), unity.Options{}, ""},
		{scene(only(mesh)), asTheGame, ""},
	} {
		got := c.scene.failure(t, c.opts)
		wantText(t, got, c.advice)
		if c.advice == "" {
			wantNo(t, got, "--root", "--shapes", "--height")
		}
	}
}

func TestAdviceForASpawnPoint(t *testing.T) {
	onFloor := scene(ground, block("w", xyz{5, 1, 5}, xyz{}), group("Player"))
	wantText(t, onFloor.load(t, asTheGame).Warnings[0].String(), "drop floors with --shapes collider")
	wantText(t, onFloor.load(t, unity.Options{Height: new(fixmath.Num(0))}).Warnings[0].String(), "leave out --height")
	solid := scene(block("block", xyz{}, xyz{20, 20, 20}))
	got := solid.load(t, asDrawn).Warnings[0].String()
	wantText(t, got, "--spawn")
	wantNo(t, got, "--shapes")
	wantWarnings(t, solid.load(t, anySpawn))
}

func TestWarningsAreGroupedGravestFirst(t *testing.T) {
	tilted := &node{name: "ramp", euler: xyz{30, 0, 0}, components: has(box, quantum)} // the script copies the box
	f := scene(tilted, tilted, &node{name: "rock", components: has(mesh, mesh, mesh.with("m_IsTrigger: 1"))}, &node{name: "Player", at: xyz{9, 0, 9}})
	f["map.unity"] += instance(1, "Lost.prefab", 0)
	r := f.load(t, asDrawn)
	var titles []string
	for _, group := range r.Groups {
		titles = append(titles, group.Title().In(text.English))
		testkit.Translated(t, text.AsMessage(group))
	}
	if got := fmt.Sprintf("%q", titles); got != `["Missing prefab" "Mesh collider (3)" "Not upright (2)"]` {
		t.Errorf("the groups are %s", got)
	}
	wantText(t, r.Coverage.Full(r.Coverage.Doubts[1]).In(text.English), "2 of 4 colliders could not be imported (see rock)")
}

func TestAFloorOfTilesIsNotWalls(t *testing.T) {
	wantSummary(t, importCase(t, "tiled-floor.unity", unity.Options{}), "4 boxes", "left out: 16 below the cut")

	tiles := func(size, thickness float32, keep func(x, z int) bool) (nodes []*node) {
		for x, n := 0, int(12/size); x < n*n; x++ {
			if keep == nil || keep(x%n, x/n) {
				nodes = append(nodes, block("Cube", xyz{(float32(x%n)+0.5)*size - 6, -thickness/2 + float32(x%3)/100, (float32(x/n)+0.5)*size - 6}, xyz{size, thickness, size}))
			}
		}
		return nodes
	}
	walls := func(y float32) []*node {
		return []*node{block("n", xyz{0, y, 6}, xyz{13, 2, 1}), block("s", xyz{0, y, -6}, xyz{13, 2, 1}), block("e", xyz{6, y, 0}, xyz{1, 2, 13}), block("w", xyz{-6, y, 0}, xyz{1, 2, 13})}
	}
	player, cross := []*node{{name: "Player", at: xyz{0, 1, 0}}}, func(x, z int) bool { return x/2 == 3 || z/2 == 3 }
	for name, nodes := range map[string][]*node{
		"no name":       slices.Concat(tiles(3, 0.5, nil), walls(1)),
		"cubes":         slices.Concat(tiles(1, 1, nil), walls(1)),
		"sunk walls":    slices.Concat(tiles(2, 0.2, nil), walls(0)),
		"corridors":     slices.Concat(tiles(1, 0.2, cross), walls(1)),
		"with a player": slices.Concat(tiles(1, 0.2, cross), walls(1), player),
	} {
		t.Run(name, func(t *testing.T) { wantSummary(t, scene(nodes...).load(t, asDrawn), "colliders: 4 boxes") })
	}
	wantText(t, scene(tiles(3, 0.5, nil)...).failure(t, asDrawn), "15 more look like floors")

	// Low walls of cubes have their tops at one height too.
	ring := tiles(1, 1, func(x, z int) bool { return min(x, z) == 0 || max(x, z) == 11 })
	lamp := []*node{block("lamp", xyz{5.5, 1, 5.5}, xyz{0.2, 2, 0.2})}
	open, backing := ring[2:], []*node{block("rail", xyz{6.2, -0.5, 0}, xyz{0.5, 1.2, 12})} // it overlaps a wall, and is not on it
	for _, nodes := range [][]*node{ring, slices.Concat(ring, lamp), slices.Concat(ring, player), slices.Concat(open, backing)} {
		if r := scene(nodes...).load(t, asDrawn); len(r.Level.Colliders) < len(nodes)-1 {
			t.Errorf("%d of %d walls:\n%v", len(r.Level.Colliders), len(nodes), r.Summary)
		}
	}
}

func TestWhatIsADoubt(t *testing.T) {
	wall := func() *node { return &node{name: "wall", scale: xyz{4, 1, 1}, components: has(box)} }
	for name, c := range map[string]struct {
		other          *node
		drawn, theGame unity.Cause
	}{
		"a mesh":         {&node{components: has(mesh)}, unity.NotImported, ""},
		"a mesh trigger": {&node{components: has(mesh.with("m_IsTrigger: 1"))}, "", ""},
		"an inactive":    {&node{inactive: true, components: has(mesh)}, "", ""},
		"a sphere":       {&node{components: has(sphere)}, "", ""},
		"a mirrored box": {&node{scale: xyz{-1, 1, 1}, components: has(box)}, "", unity.BadScale},
		"a flat box":     {&node{scale: xyz{0, 1, 1}, components: has(box)}, unity.BadScale, unity.BadScale},
	} {
		for want, opts := range map[*unity.Cause]unity.Options{&c.drawn: asDrawn, &c.theGame: asTheGame} {
			c.other.name = "other"
			r, doubts := scene(wall(), c.other).load(t, opts), []unity.Doubt(nil)
			if *want != "" {
				doubts = []unity.Doubt{{Cause: *want, Count: 1, First: "other"}}
				testkit.Translated(t, text.AsMessage(r.Coverage.Full(doubts[0])))
			}
			if got := r.Origin().Coverage(); !slices.Equal(got.Doubts, doubts) || got.Imported != len(r.Level.Colliders) {
				t.Errorf("%s under %s: %+v", name, r.Rule, got)
			}
		}
	}
}
