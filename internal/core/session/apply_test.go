package session_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

// The first two colliders of the scene, and where it has them.
const (
	north, northAt = 0, "{x: 0, y: 0, z: 5}"
	south, southAt = 1, "{x: 0, y: 0, z: -5}"
)

// startInScene opens hall.unity, and moves its north wall to z = 6.
func startInScene(t *testing.T) (u *user, original string) {
	u, original = start(t), string(testkit.Read(t, testkit.Testdata("scenes", "room.unity")))
	u.files.Put("hall.unity", original)
	u.must(u.Files.Open("hall.unity", ""))
	u.must(u.Editor.Apply(u.moving(north, 0, 6)))
	return u, original
}

func (u *user) editInUnity(old, new string) {
	u.files.Put("hall.unity", strings.Replace(u.file("hall.unity"), old, new, 1))
}

func (u *user) wantWalls(northZ, southZ fixmath.Num) {
	u.t.Helper()
	if c := u.Level().Colliders; c[north].Center.Z != northZ*fixmath.One || c[south].Center.Z != southZ*fixmath.One {
		u.t.Fatalf("the walls are at %v and %v", c[north].Center, c[south].Center)
	}
}

// asked checks the question on show for some words, and for its Chinese.
func (u *user) asked(parts ...string) {
	u.t.Helper()
	body := text.Concat(u.Question().Body, text.Join(text.Verbatim("\n"), u.Question().Changes))
	for _, part := range parts {
		if !strings.Contains(body.In(text.English), part) {
			u.t.Errorf("no %q in:\n%s", part, body.In(text.English))
		}
	}
	if chinese := strings.NewReplacer("North wall", "", "South wall", "").Replace(body.In(text.Chinese)); testkit.EnglishIn(chinese) != "" {
		u.t.Errorf("English is left in:\n%s", chinese)
	}
}

func TestApplyingToTheOpenScene(t *testing.T) {
	u, original := startInScene(t)
	u.must(u.Editor.ApplyToScene())
	u.asked("1 change to", "Change EnvCollider/North wall")
	u.answer("Write the changes into the scene?", "Cancel")
	u.must(u.Editor.ApplyToScene())
	u.files.FailWrites(errors.New("the disk is full"))
	if u.try(u.Answer("Apply", "")) == nil || !u.Unsaved() || u.file("hall.unity") != original {
		t.Fatal("a cancelled or failed write changed something")
	}
	u.files.FailWrites(nil)
	u.must(u.Editor.ApplyToScene())
	u.answer("Write the changes into the scene?", "Apply")
	u.wait()
	if u.Unsaved() || u.Question() != nil || len(u.Scene().Changes()) > 0 {
		t.Error("the level does not count as saved")
	}
	if u.file("hall.unity") != strings.Replace(original, northAt, "{x: 0, y: 0, z: 6}", 1) || u.file("hall.unity.~1~") != original || !u.told("hall.unity.~1~") {
		t.Errorf("the files are %v", u.files.Paths())
	}
}

func TestWhatNoSceneHoldsStaysUnsavedAfterAnApply(t *testing.T) {
	u, _ := startInScene(t)
	player := u.Level().Player
	player.Speed = fixmath.One
	u.must(u.Editor.Apply(document.Edit{Name: new("mine"), Player: &player}))
	u.must(u.Editor.ApplyToScene())
	u.answer("Write the changes into the scene?", "Apply")
	if u.wait(); !u.Unsaved() || u.Level().Name != "mine" || u.Level().Player != player || !u.told("A scene does not hold") {
		t.Errorf("%s has %+v, unsaved: %v", u.Level().Name, u.Level().Player, u.Unsaved())
	}
}

func TestTheLastNoticeOfAnApplyNamesTheCopy(t *testing.T) {
	u := start(t)
	u.files.Put("hall.unity", strings.ReplaceAll(string(testkit.Read(t, testkit.Testdata("scenes", "room.unity"))), "Player", "Nobody"))
	u.must(u.Files.Open("hall.unity", ""))
	u.Files.SaveAs() // so that the spawn point is the level's, and not the project's
	u.answer("Save as a level file", "Save")
	edit, player := u.moving(north, 0, 6), u.Level().Player
	player.Position.X += fixmath.One
	edit.Player = &player
	u.must(u.Editor.Apply(edit))
	u.must(u.Editor.ApplyToScene())
	u.answer("Write the changes into the scene?", "Apply")
	u.wait()
	var last string
	for _, n := range u.notices {
		if n.Text != nil {
			last = n.Text.In(text.English)
		}
	}
	for _, want := range []string{"written into hall.unity", "hall.unity.~1~", "no player object"} {
		if !strings.Contains(last, want) {
			t.Errorf("no %q in %q", want, last)
		}
	}
}

func (u *user) told(words string) bool {
	for _, n := range u.notices {
		if n.Text != nil && strings.Contains(n.Text.In(text.English), words) {
			return true
		}
	}
	return false
}

func TestASavedLevelAppliesAfterARestartAndAgain(t *testing.T) {
	u, _ := startInScene(t)
	u.must(u.Files.Save())
	u.answer("Save as a level file", "Save")
	u.restart()
	u.must(u.Files.Open("hall.yaml", ""))
	if plan := u.Scene().Pending(); len(plan.Changes) != 1 || plan.NeedsForce() {
		t.Fatalf("pending: %v", plan.Changes)
	}
	u.editInUnity(southAt, "{x: 0, y: 0, z: -7}")
	u.wait()
	if plan := u.Scene().Pending(); len(plan.Changes) != 2 || len(plan.Undone) != 1 {
		t.Fatalf("the list is stale: %v", plan.Changes)
	}
	u.must(u.Editor.ApplyToScene())
	u.asked("South wall was changed", "2 changes")
	u.answer("Write the changes into the scene?", "Apply anyway")

	// The file has the new origin, so its own changes are not taken for someone else's.
	u.restart()
	u.must(u.Files.Open("hall.yaml", ""))
	u.must(u.Editor.Apply(u.moving(north, 0, 8)))
	u.must(u.Editor.ApplyToScene())
	u.answer("Write the changes into the scene?", "Apply")
	if !u.Unsaved() || len(u.Scene().Changes()) > 0 || !strings.Contains(u.file("hall.unity"), southAt) {
		t.Error("the second apply went wrong")
	}
	u.files.Remove("hall.unity")
	if u.wait(); u.Scene() != nil || u.SceneError() == nil {
		t.Error("a scene that has gone is still on show")
	}
}

func TestALevelWithNoOriginAsksForAScene(t *testing.T) {
	u, _ := startInScene(t)
	u.Editor.Undo()
	u.update()
	u.must(u.Files.Open("room.yaml", ""))
	u.must(u.Editor.ApplyToScene())
	if u.Question().Title != "Which scene?" || u.Scene() != nil {
		t.Fatalf("the question is %v", u.Question())
	}
	u.must(u.Answer("Show the changes", "hall.unity"))
	u.asked("does not record a scene", "Add EnvCollider/pillar")
	u.answer("Write the changes into the scene?", "Apply anyway")
	if saved := u.file("room.yaml"); !strings.Contains(saved, "origin: {scene: hall.unity") || !strings.Contains(saved, "# with one pillar") || len(u.Scene().Changes()) > 0 {
		t.Errorf("the level is:\n%s", saved)
	}
}

func TestASceneThatIsSavedWhileTheQuestionIsOpen(t *testing.T) {
	u, _ := startInScene(t)
	u.must(u.Editor.ApplyToScene())
	u.editInUnity(southAt, "{x: 0, y: 0, z: -7}")
	if u.try(u.Answer("Apply", "")) == nil {
		t.Fatal("it was overwritten")
	}
	u.wait()
	u.wantWalls(6, -7)
}

func TestEditsOutlastAChangeOfOtherColliders(t *testing.T) {
	u, _ := startInScene(t)
	added := u.Level().Colliders[north]
	added.Name, added.Path = "mine", ""
	u.must(u.Editor.Apply(document.Edit{Remove: []int{2}, Add: []levels.Collider{added}}))
	u.editInUnity(southAt, "{x: 0, y: 0, z: -7}")
	u.editInUnity("North wall", "Gate")
	u.wait()
	u.wantWalls(6, -7)
	if plan := u.Scene().Pending(); u.Question() != nil || u.Level().Colliders[north].Name != "Gate" || len(plan.Changes) != 3 || plan.NeedsForce() {
		t.Errorf("pending: %v", plan.Changes)
	}
	u.Editor.Undo()
	u.update()
	u.wantWalls(5, -7)
}

func TestOnlyATrueConflictIsAskedAbout(t *testing.T) {
	for answer, northZ := range map[text.Phrase]fixmath.Num{"Keep my edits": 6, "Take the scene's for these": 9} {
		u, _ := startInScene(t)
		u.must(u.Editor.Apply(u.moving(south, 0, -8)))
		u.editInUnity(northAt, "{x: 0, y: 0, z: 9}")
		u.wait()
		u.asked("North wall")
		u.answer("The scene changed where you edited", answer)
		u.wantWalls(northZ, -8)
	}
	u, _ := startInScene(t)
	u.editInUnity(northAt, "{x: 0, y: 0, z: 6}")
	if u.wait(); u.Question() != nil || u.Unsaved() {
		t.Error("the same change on both sides is not settled")
	}
}

func TestADraftIsMergedWithASceneThatChangedSince(t *testing.T) {
	u, _ := startInScene(t)
	u.editInUnity(southAt, "{x: 0, y: 0, z: -7}")
	u.restart()
	u.answer("Recover unsaved edits?", "Recover them")
	u.wantWalls(6, -7)
}
