package unity_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestChangesMadeInTheSceneMeanwhile(t *testing.T) {
	at := func(name string, id int, x float32) *node {
		return &node{name: name, id: id, at: xyz{x, 0, 0}, components: has(box)}
	}
	load := func(children ...*node) *unity.Result {
		return scene(group("EnvRoot", children...)).load(t, unity.Options{})
	}
	old := load(at("twin", 100, 1), at("twin", 200, 2), at("a", 300, 3), at("b", 400, 4), at("c", 500, 5), at("d", 600, 6), group("Player"))
	edited := editable(old)
	edited.Colliders[1].Center.Z, edited.Colliders[4].Center.X, edited.Colliders[5].Center.Z = fixmath.One, 9*fixmath.One, fixmath.One

	// The twins swap places in the hierarchy, c moves as it did in the level, and d gets a parent.
	now := load(at("twin", 200, 2), at("twin", 100, 1), at("a", 300, -3), at("c", 500, 9), group("New", at("d", 600, 6)), at("e", 700, 7),
		&node{name: "Player", at: xyz{1, 0, 1}})
	plan := apply.NewPlan(now, edited, old.Origin())
	const want = "EnvRoot/a was changed, EnvRoot/e was added, EnvRoot/b was removed, EnvRoot/Player was changed"
	if got := text.Join(text.ListComma, plan.Undone).In(text.English); got != want || !plan.NeedsForce() {
		t.Errorf("it undoes: %s", got)
	}
	if got := now.Match(edited, old.Origin()); !slices.Equal(got, []int{1, 0, 2, -1, 3, 4}) {
		t.Errorf("the colliders are found at %v", got)
	}
	if apply.NewPlan(old, edited, old.Origin()).NeedsForce() || !apply.NewPlan(old, edited, nil).NeedsForce() || apply.NewPlan(old, old.Level, nil).NeedsForce() {
		t.Error("force is needed for a scene that has not changed only if there is no origin, and something to change")
	}
}

func TestTwinsKeepTheirObjects(t *testing.T) {
	twins := func(order ...int) *unity.Result {
		root := group("EnvRoot")
		for _, n := range order {
			root.children = append(root.children, &node{name: "w", id: 100 * n, at: xyz{float32(n), 0, 0}, scale: xyz{float32(n), 1, 1}, components: has(box)})
		}
		return scene(root).load(t, unity.Options{})
	}
	old := twins(1, 2, 3, 4)
	edited := editable(old)
	for i := range edited.Colliders {
		edited.Colliders[i].Center.X += 3 * fixmath.One / 2
	}
	if got := twins(4, 1, 3, 2).Match(edited, old.Origin()); !slices.Equal(got, []int{1, 3, 2, 0}) {
		t.Errorf("in another order they are found at %v", got)
	}
	edited.Colliders = slices.Delete(edited.Colliders, 1, 2)
	if got := old.Match(edited, old.Origin()); !slices.Equal(got, []int{0, 2, 3}) {
		t.Errorf("with one deleted they are found at %v", got)
	}
	if got := twins(1, 4).Match(edited, nil); !slices.Equal(got, []int{0, -1, 1}) {
		t.Errorf("with one more in the level they are found at %v", got)
	}
}

func TestARemovalInTheSceneIsNotHiddenByATwin(t *testing.T) {
	first, second := &node{name: "w", id: 100, components: has(box)}, &node{name: "w", id: 200, at: xyz{5, 0, 0}, components: has(box)}
	old := scene(group("EnvRoot", first, second)).load(t, unity.Options{})
	edited := editable(old)
	edited.Colliders = edited.Colliders[:1]
	plan := apply.NewPlan(scene(group("EnvRoot", second)).load(t, unity.Options{}), edited, old.Origin())
	if want := []apply.SceneChange{{Action: apply.Remove, Path: "EnvRoot/w"}}; !slices.Equal(plan.Undone, want) {
		t.Errorf("it undoes %v", plan.Undone)
	}
}

// Saved levels hold fingerprints, so a later release must give the same.
func TestFingerprintsNeverChange(t *testing.T) {
	r, err := importFile(testkit.Testdata("scenes", "room.unity"), unity.Options{})
	if err != nil {
		t.Fatal(err)
	}
	all := r.Origin().Fingerprints
	if got := fmt.Sprint(all[0], all[7], all[8]); got != "202/17cb25/7db70221 1002/df470c/4e944b94 player/25bf1478" {
		t.Errorf("got %s", got)
	}
}
