package unity_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var large = flag.Bool("large", false, "add a box at every yaw that a level can have, and edit every real file and many random ones")

// write returns the text of r's scene with a level written into it, as apply does without --force.
func write(t testing.TB, r *unity.Result, level *levels.Level) (string, error) {
	t.Helper()
	plan := apply.NewPlan(r, level, r.Origin())
	changed, _, err := plan.Write(disk.Files{}, string(testkit.Read(t, r.Files[0])))
	if err == nil && plan.NeedsForce() {
		return "", plan.Risk()
	}
	return changed, err
}

// orderAfter returns the indices of the level's colliders in the order in which the changed scene should give them.
func orderAfter(plan *apply.Plan, r *unity.Result, level *levels.Level) (order []int) {
	var added []int
	for _, c := range plan.Changes {
		if c.Action == apply.Add {
			added = append(added, c.Collider)
		}
	}
	match := r.Match(level, r.Origin())
	for was := range r.Level.Colliders {
		if n := slices.Index(match, was); n >= 0 && !slices.Contains(added, n) {
			order = append(order, n)
		}
	}
	order = append(order, added...)
	if r.Rule == unity.ShapesTransform {
		rank := map[physics.Shape]int{physics.Cylinder: 1}
		slices.SortStableFunc(order, func(a, b int) int { return rank[level.Colliders[a].Shape] - rank[level.Colliders[b].Shape] })
	}
	return order
}

// comesBack writes a level into r's scene, and checks that the import of the new text is that level, in
// the order that the plan foretold.
func comesBack(t testing.TB, r *unity.Result, level *levels.Level) (string, *unity.Result) {
	t.Helper()
	plan := apply.NewPlan(r, level, r.Origin())
	changed, again, err := plan.Write(disk.Files{}, string(testkit.Read(t, r.Files[0])))
	if err != nil {
		t.Fatal(err)
	}
	order := orderAfter(plan, r, level)
	if len(order) != len(level.Colliders) || len(order) != len(again.Level.Colliders) {
		t.Fatalf("%d colliders came back, of %d, with %d foretold", len(again.Level.Colliders), len(level.Colliders), len(order))
	}
	for n, got := range again.Level.Colliders {
		if want := level.Colliders[order[n]]; got.Collider != want.Collider || got.Name != want.Name {
			t.Fatalf("collider %d is %+v, want %+v", n, got, want)
		}
	}
	if again.HasPlayer() && again.Level.Player.Position != level.Player.Position {
		t.Fatalf("the spawn point is %v, want %v", again.Level.Player.Position, level.Player.Position)
	}
	return changed, again
}

// roundTrip is comesBack, after which an import of its own agrees and there is nothing more to change.
func roundTrip(t testing.TB, r *unity.Result, level *levels.Level) string {
	t.Helper()
	changed, imported := comesBack(t, r, level)
	again, err := unity.Import(disk.Files{}, scenegraph.TextInput(r.Files[0], changed, false), r.Origin().Options)
	if err != nil || !again.SameAs(imported) {
		t.Fatalf("the new text does not import as Write said: %v", err)
	}
	for _, origin := range []*unity.Origin{r.Origin(), again.Origin(), nil} {
		if second := apply.NewPlan(again, level, origin); len(second.Changes)+len(second.Undone) > 0 {
			t.Fatalf("a second time it changes %v, and undoes %v", second.Changes, second.Undone)
		}
	}
	return changed
}

// documentsOf cuts a scene's text at its headers, and leaves out the documents whose ids skip accepts.
func documentsOf(text string, skip func(id string) bool) (docs []string) {
	for _, doc := range strings.SplitAfter(text, "\n--- ") {
		_, rest, _ := strings.Cut(doc, "&")
		if words := strings.Fields(rest); len(words) == 0 || !skip(words[0]) {
			docs = append(docs, strings.TrimSuffix(doc, "--- "))
		}
	}
	return docs
}

var awkwardNames = []string{"renamed", "Button #1", "it's: \"a\\b\"", " 墙\t😀\n", "-", "{fileID: 1}"}

// holdsOthers checks that the colliders which the level lacks stay where they are, as Unity draws them and as
// the game would read them, unless they share an object with one of the level's.
func holdsOthers(t *testing.T, r *unity.Result, changed string) (held int) {
	t.Helper()
	before := r.Scene
	after, err := scenegraph.Load(disk.Files{}, scenegraph.TextInput(r.Files[0], changed, false), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range before.AllColliders {
		was := &before.Colliders[n]
		if slices.ContainsFunc(before.CollidersOn(was.Object), func(c scenegraph.Index) bool { return slices.Contains(r.Sources, c) }) {
			continue
		}
		now := &after.Colliders[slices.IndexFunc(after.Colliders, func(c scenegraph.Collider) bool { return c.At == was.At })]
		pairs := [][2]scenegraph.Shape{{before.DrawnShape(was), after.DrawnShape(now)}}
		if r.Rule == unity.ShapesTransform && was.Class != unityfile.ClassSphere {
			pairs = append(pairs, [2]scenegraph.Shape{before.GameShape(was), after.GameShape(now)})
		}
		for _, pair := range pairs {
			a, b := pair[0].Collider(), pair[1].Collider()
			if diff := cmp.Diff(a, b, cmp.Comparer(func(x, y fixmath.Num) bool { return (x - y).Abs() <= 2 })); diff != "" {
				t.Errorf("%s has moved:\n%s", before.PathOf(was.Object), diff)
			}
		}
		held++
	}
	return held
}

var documentHeader = regexp.MustCompile(`(?m)^(--- )!u!\d+ &-?\d+( stripped)?|^\x{FEFF}?%.*`)

// wantYAML reads a whole scene with a YAML parser, and checks that it finds the names.
func wantYAML(t *testing.T, scene string, names ...string) {
	t.Helper()
	scalars := map[string]bool{}
	for decoder := yaml.NewDecoder(strings.NewReader(documentHeader.ReplaceAllString(scene, "$1"))); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		for n := range yamledit.Walk(&document) {
			scalars[n.Value] = true
		}
	}
	for _, name := range names {
		if !scalars[name] {
			t.Errorf("a YAML parser does not find the name %q", name)
		}
	}
}

func TestAppliedScenesImportAsTheEditedLevel(t *testing.T) { applyToRandomScenes(t, *seeds/2) }

func TestLargeAppliedScenesImportAsTheEditedLevel(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	applyToRandomScenes(t, 1000)
}

func applyToRandomScenes(t *testing.T, count int) {
	var prefabs, refused, held, unfit int
	tiltedSeeds := []uint64{1128, 1936} // the first in which no Transform fits
	defer func() {
		if unfit < len(tiltedSeeds) || unfit > len(tiltedSeeds)+count/200 {
			t.Errorf("in %d scenes a tilted box was refused", unfit)
		}
		if min(prefabs, refused, held) < count/30 {
			t.Errorf("too few cases: %d prefabs, %d refusals, %d colliders that had to stay", prefabs, refused, held)
		}
	}()
	all := slices.Clone(tiltedSeeds)
	for seed := range uint64(count) {
		if !slices.Contains(tiltedSeeds, seed) {
			all = append(all, seed)
		}
	}
	for _, seed := range all {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := newDice(seed)
			d.rich = true
			f, owners := d.project()
			name := "map.unity"
			if seed%3 == 0 {
				name, d.options.Root, prefabs = "map.prefab", "/", prefabs+1
				f[name], f["map.unity"] = f["map.unity"], header+instance(1, name, 0)
			}
			user := f.write(t)
			path := filepath.Join(user, "..", name)
			r, err := importFile(path, d.options)
			if err != nil {
				t.Fatal(err)
			}
			edited := editable(r)
			touched := d.edit(edited, oneOf(d, 1, 3, 11), slices.Concat(awkwardNames, []string{d.name(), d.name(), d.name()})...)

			// The generator gives each object whose collider a script refers to a name of its own.
			plan := apply.NewPlan(r, edited, r.Origin())
			if slices.ContainsFunc(plan.Changes, func(c apply.Change) bool { return c.Action == apply.Remove && strings.HasSuffix(c.Path, "referred") }) {
				_, err := write(t, r, edited)
				wantText(t, fmt.Sprint(err), "refers to the collider")
				refused++
				return
			}
			// For a tilted box, a Transform with exactly its numbers is not always found. Nothing else may be refused.
			if plan.Refusal() != nil {
				match := r.Match(edited, r.Origin())
				for _, c := range plan.Changes {
					isTilted := func(w unity.Warning) bool {
						return w.Kind == unity.Tilted && c.Collider >= 0 && w.Collider == match[c.Collider]
					}
					if c.Refusal != nil && !(strings.HasPrefix(c.Refusal.In(text.English), "no Transform") && slices.ContainsFunc(r.Warnings, isTilted)) {
						t.Error(c)
					}
				}
				_, err := write(t, r, edited)
				wantText(t, fmt.Sprint(err), "stays as it is")
				unfit++
				return
			}
			before, after := f[name], roundTrip(t, r, edited)
			held += holdsOthers(t, r, after)
			wantYAML(t, after, edited.Colliders[len(edited.Colliders)-1].Name)
			if err := os.WriteFile(path, []byte(after), 0o666); err != nil {
				t.Fatal(err)
			}
			if used, err := importFile(user, d.options); err != nil || len(used.Level.Colliders) != len(edited.Colliders) {
				t.Fatalf("the scene does not import with the level's colliders: %v", err)
			}

			mayChange := func(id string) bool {
				path, isInstance := owners[id], strings.Contains(owners[id], "instance")
				return !strings.Contains(before, "&"+id) || path == "EnvRoot" || path == "EnvRoot/Player" ||
					slices.ContainsFunc(touched, func(t string) bool { return strings.HasPrefix(path, t) || isInstance && strings.HasPrefix(t, path) })
			}
			if diff := cmp.Diff(documentsOf(before, mayChange), documentsOf(after, mayChange)); diff != "" {
				t.Errorf("other objects changed:\n%s", diff)
			}
			if strings.Contains(before, "\r") && strings.Count(after, "\r\n") != strings.Count(after, "\n") {
				t.Error("the line ends are mixed")
			}
			if strings.Contains(before, "m_ParentPrefab") && strings.Contains(after, "m_PrefabInstance") {
				t.Error("the formats are mixed")
			}
		})
	}
}

func filler(name string, yaw fixmath.Num) levels.Collider {
	c := levels.Collider{Name: name, Yaw: yaw}
	c.Center, c.HalfX, c.HalfZ = fixmath.Vec{X: 7*yaw%200_001 - 100_000, Z: 13*yaw%200_001 - 100_000}, 1+yaw%5000, 1+yaw%777
	c.Right, c.Forward = physics.YawAxes(yaw)
	return c
}

func addAtYaws(t *testing.T, step fixmath.Num, verify func(*testing.T, *unity.Result, *levels.Level)) {
	turned := &node{name: "EnvRoot", at: xyz{1.3, 0.2, -7.7}, euler: xyz{0, 33.3, 0}, scale: xyz{0.7, 1, -1.9}, children: []*node{wall("w", 0, 0)}}
	for _, root := range []*node{group("EnvRoot", wall("w", 0, 0)), turned} {
		for _, options := range []unity.Options{asTheGame, {Shapes: unity.ShapesCollider, Height: new(fixmath.Num(0))}} {
			t.Run(options.Shapes, func(t *testing.T) {
				t.Parallel()
				r := scene(root, &node{name: "Player"}).load(t, options) // with a player, no import searches for a free spot
				const batch = fixmath.One
				for from := fixmath.Num(0); from < 360*fixmath.One; from += batch * step {
					edited := editable(r)
					for yaw := from; yaw < min(from+batch*step, 360*fixmath.One); yaw += step {
						edited.Colliders = append(edited.Colliders, filler(fmt.Sprint("yaw ", yaw), yaw))
					}
					verify(t, r, edited)
				}
			})
		}
	}
}

func TestAnAddedBoxComesBackBitForBit(t *testing.T) {
	addAtYaws(t, 1531, func(t *testing.T, r *unity.Result, level *levels.Level) { roundTrip(t, r, level) })
}

func TestLargeABoxComesBackAtEveryYaw(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	addAtYaws(t, 1, func(t *testing.T, r *unity.Result, level *levels.Level) { comesBack(t, r, level) })
}

func TestRealScenesTakeRandomEdits(t *testing.T) {
	for _, name := range []string{
		"moba/map_101.unity", "moba/map_102.unity", "moba/arena.unity", "mirror/MirrorBilliards.unity", "mirror/Billiard Table.prefab",
		"mirror/MirrorAdditiveScenesMain.unity", "movement-ai-5.4/TestScenarios.unity", "movement-ai-2018.3/TestScenarios.unity",
		"navmesh-5.6/7b_dungeon_tile_prefabs.unity",
	} {
		t.Run(name, func(t *testing.T) {
			r := importReal(t, name, asTheGame)
			for seed := range uint64(5) {
				edited := editable(r)
				newDice(seed).edit(edited, 4, awkwardNames...)
				edited.Player = r.Level.Player // in some the player has a collider
				roundTrip(t, r, edited)
			}
		})
	}
}
