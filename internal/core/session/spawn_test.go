package session_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// startInRooms opens a scene that has no spawn point.
func startInRooms(t *testing.T, project string) *user {
	u := start(t)
	u.files.Put("map.unity", string(testkit.Read(t, testkit.Testdata("scenes", "two-rooms.unity"))))
	u.files.Put("contactlens.yaml", project)
	u.must(u.Files.Open("map.unity", ""))
	return u
}

func (u *user) spawning(x fixmath.Num) document.Edit {
	player := u.Level().Player
	player.Position = fixmath.Vec{X: x * fixmath.One}
	return document.Edit{Player: &player}
}

func (u *user) spawnsAt(x fixmath.Num) bool {
	return u.Level().Player.Position == fixmath.Vec{X: x * fixmath.One}
}

func TestAScenesSpawnPointIsKeptInTheProjectFile(t *testing.T) {
	const before = "# ours\nheroes: []\n"
	u := startInRooms(t, before)
	u.must(u.Editor.Preview(u.spawning(3)))
	shown := u.spawnsAt(3)
	u.Editor.EndGesture(false)
	if !shown || u.spawnsAt(3) || u.file("contactlens.yaml") != before {
		t.Fatalf("after a drag that was given up: %v\n%s", u.Level().Player.Position, u.file("contactlens.yaml"))
	}
	u.must(u.Editor.Preview(u.spawning(2)))
	u.Editor.EndGesture(true)
	if got := u.file("contactlens.yaml"); got != before+"levels:\n  - level: map.unity\n    spawn: [2, 0]\n" || u.Unsaved() || !u.spawnsAt(2) {
		t.Fatalf("unsaved: %v\n%s", u.Unsaved(), got)
	}
	u.restart()
	u.must(u.Files.Open("map.unity", ""))
	if !u.spawnsAt(2) {
		t.Errorf("the next start is at %v", u.Level().Player.Position)
	}
	u.files.Put("contactlens.yaml", "levels: [{level: map.unity, spawn: [1, 0], shapes: collider}]")
	u.until("the new entry", func() bool { return u.spawnsAt(1) && u.Scene().Rule == "collider" })

	u.Files.SaveAs()
	u.answer("Save as a level file", "Save")
	if !u.spawnsAt(1) || !strings.Contains(u.file("map.yaml"), "position: [1, 0]") {
		t.Errorf("the level file lost the spawn point:\n%s", u.file("map.yaml"))
	}
}

func TestASpawnPointThatCannotBeWrittenHoldsForNow(t *testing.T) {
	u := startInRooms(t, "heroes: []")
	u.files.FailWrites(errors.New("the disk is full"))
	if err := u.try(u.Editor.Apply(u.spawning(2))); err == nil || !u.spawnsAt(2) {
		t.Errorf("%v at %v", err, u.Level().Player.Position)
	}
}

func TestASpawnPointThatTheLevelHoldsStaysThere(t *testing.T) {
	u, _ := startInScene(t)
	u.must(u.Editor.Apply(u.spawning(1)))
	if _, made := u.files.Get("contactlens.yaml"); made || !u.spawnsAt(1) || len(u.Scene().Changes()) != 2 {
		t.Errorf("the changes are %v", u.Scene().Changes())
	}
}

func TestTheWindowsVerdictRestsOnNoGuess(t *testing.T) {
	u := startInRooms(t, "heroes: []")
	for _, want := range []check.Verdict{check.Breaks, check.Safe} {
		u.Checker.Check()
		u.until("a verdict", u.CanReport)
		if got := u.Judged(u.Checks().Picked().Outcome).Verdict; got != want {
			t.Errorf("from %v: %v", u.Level().Player.Position, got)
		}
		u.must(u.Editor.Apply(u.spawning(23)))
	}
}

func TestEveryChangeOfTheProjectFileIsUndoneInOrder(t *testing.T) {
	u := startInRooms(t, "heroes:\r\n  - {name: Ogre, radius: 1, speed: 3} # slow\r\n")
	u.must(u.Checker.PickHero(0))
	snag := check.Finding{Kind: check.Snag}
	state := func() string {
		return fmt.Sprint(u.Level().Player.Position, u.Places(), u.Level().Colliders[0].Center, len(u.Checks().Heroes), u.Accepted(snag),
			u.Checks().Picked().Is(u.Timeline().Body()), u.file("contactlens.yaml"))
	}
	states := []string{state()}
	for _, step := range []func() error{
		func() error { return u.Editor.Apply(u.spawning(2)) },
		func() error { return u.Router.AddPlace(fixmath.Vec{}, func() {}) },
		func() error { return u.Editor.Apply(u.moving(0, 9, 9)) },
		func() error { return u.Router.AddPlace(fixmath.Vec{X: 512}, func() {}) },
		func() error { return u.Editor.Apply(u.spawning(3)) },
		func() error { return u.Router.RemovePlace("place 1") },
		func() error { return u.Checker.Accept(snag, "the door") },
		func() error { return u.Checker.SetHero(roster.Hero{Name: "Ogre", Radius: 512, Speed: 2048}) },
		u.Checker.AddHero,
		func() error { return u.Checker.Unaccept(snag) },
		u.Checker.RemoveHero,
	} {
		u.must(step())
		states = append(states, state())
	}
	for _, move := range []func(){u.Editor.Undo, u.Editor.Redo} {
		slices.Reverse(states)
		for _, want := range states[1:] {
			move()
			if u.update(); state() != want {
				t.Fatalf("got %s, want %s, with\n%s", state(), want, u.file("contactlens.yaml"))
			}
		}
	}
	const theirs = "levels: [{level: map.unity, spawn: [1, 0]}]"
	u.files.Put("contactlens.yaml", theirs)
	u.Editor.Undo()
	if u.update(); u.file("contactlens.yaml") != theirs || !u.heard(session.Failure) {
		t.Errorf("an undo wrote over another's change:\n%s", u.file("contactlens.yaml"))
	}
}

func TestUndoLeavesNoProjectFileWhereThereWasNone(t *testing.T) {
	u := start(t)
	u.must(u.Checker.AddHero())
	u.Editor.Undo()
	if _, made := u.files.Get("contactlens.yaml"); made || len(u.Checks().Heroes) != 1 || u.Checks().Picked().Problem != nil {
		t.Errorf("the files are %v", u.files.Paths())
	}
	if u.Editor.Redo(); len(u.Checks().Heroes) != 2 {
		t.Error("it was not made again")
	}
}

func TestSaveAsKeepsTheHeroesThePlacesAndWhatWasAccepted(t *testing.T) {
	for _, path := range []string{"game/copy.yaml", "copy.yaml"} {
		u := start(t)
		u.files.Put("game/room.yaml", room)
		u.files.Put("game/contactlens.yaml", `{heroes: [{name: Ogre, radius: 1, speed: 3}], levels: [{level: room.yaml, places: {base: [1, 2]}}],
  accept: [{level: room.yaml, kind: snag, at: [3, 3]}, {level: other.yaml, kind: snag, at: [9, 9]}]}`)
		u.must(u.Files.Open("game/room.yaml", ""))
		u.Files.SaveAs()
		u.must(u.Answer("Save", path))
		accepted := func(at fixmath.Num) bool {
			return u.Accepted(check.Finding{Kind: check.Snag, Position: fixmath.Vec{X: at * fixmath.One, Z: at * fixmath.One}}) != nil
		}
		if heroes := u.Checks().Heroes; u.Path() != path || len(heroes) != 1 || heroes[0].Name != "Ogre" || len(u.Places()) != 1 || !accepted(3) || accepted(9) {
			t.Errorf("%s has the hero %s and the places %v, after %v", u.Path(), heroes[0].Name, u.Places(), u.notices)
		}
	}
}

func TestSaveAsSaysWhenOtherHeroesCount(t *testing.T) {
	u := startCell(t, twoHeroes)
	u.files.Put("other/contactlens.yaml", "heroes: [{name: Ogre, radius: 1, speed: 3}]")
	u.Files.SaveAs()
	if u.must(u.Answer("Save", "other/room.yaml")); !u.told("has other heroes or places") {
		t.Errorf("the notices are %v", u.notices)
	}
}

func TestAScenesLevelFileGoesBesideIt(t *testing.T) {
	u := start(t)
	u.files.Put("game/map.unity", string(testkit.Read(t, testkit.Testdata("scenes", "two-rooms.unity"))))
	u.must(u.Files.Open("game/map.unity", ""))
	if u.Files.SaveAs(); u.Question().Path != u.store.Abs("game/map.yaml") {
		t.Errorf("it suggests %s", u.Question().Path)
	}
}

// A guess makes the check go through every room, so one that passed for the user's choice would prove too little.
func TestAScenesSpawnPointStaysTheOneThatTheCommandsRead(t *testing.T) {
	for name, c := range map[string]struct {
		project string
		change  func(*user)
	}{
		"a pillar on the guess is applied": {"heroes: []", (*user).applyPillarOnTheSpawn},
		"the project's is taken out": {"levels: [{level: map.unity, spawn: [23, 0]}]", func(u *user) {
			u.files.Put("contactlens.yaml", "heroes: []")
		}},
	} {
		u := startInRooms(t, c.project)
		c.change(u)
		u.wait()
		src, err := u.store.OpenLevel("map.unity", store.Options{})
		if u.must(err); u.Level().Player != src.Level.Player || u.Unsaved() {
			t.Errorf("%s: it is at %v, and the commands begin at %v", name, u.Level().Player.Position, src.Level.Player.Position)
		}
	}
}

func TestALevelFilesGuessStaysOneThroughAnApply(t *testing.T) {
	u := startInRooms(t, "heroes: []")
	u.Files.SaveAs()
	u.answer("Save as a level file", "Save")
	u.applyPillarOnTheSpawn()
	u.must(u.Files.Save())
	src, err := u.store.OpenLevel("map.yaml", store.Options{})
	if u.must(err); src.Trust() != check.Guessed {
		t.Errorf("it is trusted:\n%s", u.file("map.yaml"))
	}
}

func (u *user) applyPillarOnTheSpawn() {
	pillar := levels.Collider{Name: "pillar", Collider: physics.Collider{Shape: physics.Cylinder, Center: u.Level().Player.Position, Radius: fixmath.One}}
	u.must(u.Editor.Apply(document.Edit{Add: []levels.Collider{pillar}}))
	u.must(u.Editor.ApplyToScene())
	u.answer("Write the changes into the scene?", "Apply")
}
