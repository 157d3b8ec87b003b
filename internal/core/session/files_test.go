package session_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
)

const gameLog = `{"tick":500,"start":[0,0,0],"input":[0,0,1024],"pos":[0,0,340]}
{"tick":501,"input":[0,0,1024],"pos":[0,0,681]}
{"tick":502,"input":[0,0,1024]}
`

func TestAChangeOnDiskWaitsForTheUserAndAsksFirst(t *testing.T) { synctest.Test(t, aChangeOnDisk) }

func aChangeOnDisk(t *testing.T) {
	u := start(t)
	u.files.Put("room.yaml", strings.Replace(room, "[3, 0]", "[4, 0]", 1))
	u.Receive(true)
	synctest.Wait()
	if u.Receive(true); u.pillar() != 3 {
		t.Fatal("the level changed under the user's hands")
	}
	if u.wait(); u.pillar() != 4 {
		t.Fatal("the level was not reloaded")
	}
	u.movePillar(5)
	u.files.Put("room.yaml", room)
	u.wait()
	u.answer("The file changed on disk", "Keep my edits")
	u.must(u.Files.Save())
	if u.answer("The file changed on disk", "Cancel"); u.file("room.yaml") != room || u.pillar() != 5 {
		t.Error("one side's work is gone")
	}
	if u.Editor.Undo(); !u.Unsaved() {
		t.Error("a level that the file no longer holds counts as saved")
	}
}

func TestAReloadThatHasBegunWaitsForADragToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := start(t)
		u.files.Put("room.yaml", strings.Replace(room, "[3, 0]", "[4, 0]", 1))
		u.Receive(true)
		u.Receive(false)
		wasRead := u.pillar() // 4 only if the reading has outrun that call
		u.must(u.Editor.Preview(u.moving(0, 0, 5)))
		synctest.Wait()
		if u.Receive(false); u.pillar() != wasRead || u.Question() != nil {
			t.Fatal("the level changed in the middle of a drag")
		}
		u.Editor.EndGesture(false)
		if u.wait(); u.pillar() != 4 {
			t.Error("the change on disk was forgotten")
		}
	})
}

func TestWorkForALevelThatWasClosedGoesNowhere(t *testing.T) {
	u := start(t)
	u.walk("W*50000")
	u.must(u.Player.CompareSolvers(true))
	u.update()
	u.Checker.Check()
	u.update()
	u.files.Put("room.yaml", "name: Other")
	u.must(u.Files.Open("tour", ""))
	u.wait()
	if u.Level().Name == "Other" || u.Timeline().Len() != 0 || u.Checks().Running() {
		t.Errorf("%q is open, with %d ticks", u.Level().Name, u.Timeline().Len())
	}
}

func TestABadFileChangesNothingAndIsTriedAgain(t *testing.T) {
	u := start(t)
	u.files.Put("bad.yaml", "name: [")
	if err := u.try(u.Files.Open("bad.yaml", "")); err == nil || u.Level().Name != "Room" {
		t.Fatalf("%q is open, with %v", u.Level().Name, err)
	}
	u.files.Put("bad.yaml", "name: Mended")
	if u.wait(); u.Level().Name != "Mended" || u.Awaiting() {
		t.Errorf("%q is open", u.Level().Name)
	}
}

func TestAFailedSaveDoesNotQuit(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	full := errors.New("the disk is full")
	u.files.FailWrites(full)
	u.must(u.Files.Quit())
	if err := u.try(u.Answer("Save", "")); !errors.Is(err, full) || u.Ended() || !u.Unsaved() {
		t.Errorf("got %v", err)
	}
}

func TestOpeningTheFileThatIsSavedOnTheWay(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	u.must(u.Files.Open("room.yaml", ""))
	u.answer("Unsaved edits", "Save")
	if u.wait(); u.pillar() != 5 || u.Unsaved() {
		t.Errorf("the pillar is at %d", u.pillar())
	}
}

func TestStartingANewLevelAsksAboutEdits(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	u.must(u.Files.Open("fresh.yaml", ""))
	u.answer("Start a new level?", "Start it")
	u.answer("Unsaved edits", "Discard them")
	if u.must(u.Files.Save()); !strings.Contains(u.file("fresh.yaml"), "name: fresh") || u.file("room.yaml") != room {
		t.Errorf("fresh.yaml is:\n%s", u.file("fresh.yaml"))
	}
}

func TestALogIsWalkedOnTheOpenLevelEditsAndAll(t *testing.T) {
	u := start(t)
	u.files.Put("game.txt", gameLog)
	u.movePillar(5)
	u.must(u.Files.Open("game.txt", ""))
	u.wait()
	if line := u.Timeline(); u.Question() != nil || u.pillar() != 5 || line.Len() != 3 || line.Recording().Number(line.Cursor()) != 501 {
		t.Errorf("tick %d of %d is on show", line.Cursor(), line.Len())
	}
}

func TestDroppedFilesAreToldApartByTheirContent(t *testing.T) {
	for _, paths := range [][]string{{"level.json", "log.yaml"}, {"log.yaml", "level.json"}} {
		u := start(t)
		u.files.Put("level.json", `{"name": "Dropped", "colliders": []}`)
		u.files.Put("log.yaml", gameLog)
		u.must(u.Files.Drop(paths, ""))
		if u.wait(); u.Level().Name != "Dropped" || u.Timeline().Cursor() != 2 {
			t.Errorf("%v: %q is open at tick %d", paths, u.Level().Name, u.Timeline().Cursor())
		}
		if u.try(u.Files.Drop([]string{"level.json", "room.yaml"}, "")) == nil {
			t.Error("two levels were taken")
		}
	}
}

func TestASavedWalkOpensAndCompares(t *testing.T) {
	u := start(t)
	u.walk("W*5 D*5")
	u.must(u.Files.SaveReplay())
	_, err := u.Files.SaveScript()
	u.must(err)
	u.Player.Seek(7)
	u.update()
	u.walk("A*3")
	u.must(u.Files.SaveReplay())
	u.must(u.Files.Drop([]string{"room.jsonl", "room-2.jsonl"}, ""))
	u.wait()
	if u.file("room.keys") != "W*5 D*5\n" || u.Timeline().Cursor() != 8 || u.Timeline().GhostKind() != timeline.SecondLog || !u.heard(session.Branched) {
		t.Errorf("the script is %q, and tick %d is on show", u.file("room.keys"), u.Timeline().Cursor())
	}
}

func TestBrowsing(t *testing.T) {
	u := start(t)
	u.files.Put("maps/notes.txt", "")
	u.files.Put("maps/lane.yaml", "name: Lane")
	u.Files.Browse()
	u.update()
	u.must(u.Files.Pick("maps", false))
	if want := []store.Entry{{Name: "..", Folder: true}, {Name: "lane.yaml"}}; !slices.Equal(u.Listing().Entries, want) {
		t.Fatalf("listed %v", u.Listing().Entries)
	}
	if u.must(u.Files.Pick(` "lane.yaml" `, false)); u.Level().Name != "Lane" || u.Listing() != nil {
		t.Errorf("%q is open", u.Level().Name)
	}
}
