package session_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// cell is closed but for a gap in its east wall, between the colliders 3 and 4.
const cell = `player: {position: [0, 0], radius: 0.5, speed: 2}
colliders:
  - {type: box, center: [0, 3], size: [7, 1]}
  - {type: box, center: [0, -3], size: [7, 1]}
  - {type: box, center: [-3, 0], size: [1, 5]}
  - {type: box, center: [3, -1.5], size: [1, 2]}
  - {type: box, center: [3, 3], size: [1, 3]}
`

func startCell(t *testing.T, project string) *user {
	u := start(t)
	u.files.Put("room.yaml", cell)
	if project != "" {
		u.files.Put("contactlens.yaml", project)
	}
	u.must(u.Files.Open("room.yaml", ""))
	return u
}

func (u *user) table() (rows []string) {
	for _, hero := range u.Checks().Heroes {
		row := hero.Name + " " + hero.Speed.String()
		if u.Current(hero) {
			row += " " + string(hero.Outcome.Verdict)
		} else if hero.Outcome != nil {
			row += " old"
		}
		rows = append(rows, row)
	}
	return rows
}

func (u *user) lists(want ...string) {
	u.t.Helper()
	if got := u.table(); !slices.Equal(got, want) {
		u.t.Fatalf("the table is %q, want %q", got, want)
	}
}

const twoHeroes = "heroes:\n  - {name: slow, radius: 0.5, speed: 2}\n  - {name: fast, radius: 0.5, speed: 12}\n"

func TestVerdictsGoOutOfDateAndAreWorkedOutAgainUnasked(t *testing.T) {
	u := startCell(t, twoHeroes)
	u.wait()
	u.lists("slow 2", "fast 12")
	u.Checker.Check()
	u.wait()
	u.lists("slow 2 breaks", "fast 12 breaks")

	u.must(u.Checker.PlayFinding(1))
	if chosen := u.Checks().Chosen(); chosen.Kind != check.Escape || u.Timeline().Body().Position != chosen.Position {
		t.Fatalf("the body is at %v for %+v", u.Timeline().Body().Position, chosen)
	}
	closed := u.Level().Colliders[4]
	closed.Center.Z, closed.HalfZ = 0, 3*fixmath.One
	u.must(u.Editor.Preview(document.Edit{Set: map[int]levels.Collider{4: closed}, Remove: []int{3}}))
	u.wait()
	u.lists("slow 2 old", "fast 12 old")
	if !u.Checks().Picked().Outcome.Mended[0] {
		t.Error("the escape still happens")
	}
	u.Editor.EndGesture(true)
	u.wait()
	u.lists("slow 2 safe", "fast 12 breaks")
	if u.Checks().Picked().Outcome.Errors() != 0 || u.Checks().Chosen().Number != 0 {
		t.Errorf("found %+v", u.Checks().Picked().Outcome.Findings)
	}
}

func TestAStoppedCheckStaysStopped(t *testing.T) {
	u := startCell(t, twoHeroes)
	u.Checker.Check()
	u.update()
	u.Checker.StopCheck()
	u.wait()
	if u.Checks().Running() || u.Checks().Heroes[1].Outcome != nil {
		t.Errorf("the table is %q", u.table())
	}
	u.Checker.Check()
	u.wait()
	u.lists("slow 2 breaks", "fast 12 breaks")
}

func TestHeroesAreKeptInTheProjectFile(t *testing.T) {
	u := startCell(t, "")
	u.lists("player 2")
	u.must(u.Checker.AddHero())
	u.must(u.Checker.SetHero(roster.Hero{Name: " 亚瑟", Radius: 256, Speed: 3 * fixmath.One}))
	const want = "heroes:\n  - {name: player, radius: 0.5, speed: 2}\n  - {name: 亚瑟, radius: 0.25, speed: 3}\n"
	if body := u.Timeline().Body(); u.file("contactlens.yaml") != want || body.Radius != 256 || u.Unsaved() {
		t.Fatalf("the body is %v, and the file:\n%s", body, u.file("contactlens.yaml"))
	}
	if u.try(u.Checker.SetHero(roster.Hero{Name: "Player", Radius: 256, Speed: 1024})) == nil || u.file("contactlens.yaml") != want {
		t.Error("two heroes have one name")
	}
	u.Checker.Check()
	u.wait()
	u.files.Put("contactlens.yaml", strings.Replace(want, "speed: 3", "speed: 9", 1))
	u.Receive(false)
	u.update()
	u.lists("player 2 breaks", "亚瑟 9 old")
	u.must(u.Checker.RemoveHero())
	u.lists("player 2 breaks")
}

func TestABrokenProjectFileIsNamedAndNeverWritten(t *testing.T) {
	u := startCell(t, "heroes: [{name: a}]\n")
	if u.Checks().Picked().Problem == nil || u.try(u.Checker.AddHero()) == nil || u.file("contactlens.yaml") != "heroes: [{name: a}]\n" {
		t.Errorf("the problem is %v, and the file:\n%s", u.Checks().Picked().Problem, u.file("contactlens.yaml"))
	}
}

func TestNoHeroIsCheckedWhileTheProjectFileIsBroken(t *testing.T) {
	u := startCell(t, twoHeroes)
	u.files.Put("contactlens.yaml", "heroes: [{name: a}]\n")
	u.Receive(false)
	u.update()
	u.Checker.Check()
	u.wait()
	u.lists("slow 2", "fast 12")
}

func TestALevelWithoutAFileIsSavedBeforeItGetsHeroes(t *testing.T) {
	u := start(t)
	u.must(u.Files.Open("tour", ""))
	u.must(u.Checker.AddHero())
	u.answer("Save as a level file", "Save")
	u.lists("player 4.5", "hero 2 4.5")
}

func TestAcceptingAFinding(t *testing.T) {
	u := startCell(t, "# ours\n")
	u.Checker.Check()
	u.wait()
	escape := u.Checks().Picked().Outcome.Findings[0]
	u.must(u.Checker.Accept(escape, "the gate"))
	if judged := u.Judged(u.Checks().Picked().Outcome); judged.Excused != 1 || judged.Verdict == check.Breaks {
		t.Errorf("the accepted escape still counts: %+v", judged)
	}
	u.restart()
	if entry := u.Accepted(escape); entry == nil || entry.Why != "the gate" || entry.Level != "room.yaml" {
		t.Fatalf("the file is:\n%s", u.file("contactlens.yaml"))
	}
	if u.must(u.Checker.Unaccept(escape)); u.Accepted(escape) != nil || !strings.HasPrefix(u.file("contactlens.yaml"), "# ours\n") {
		t.Errorf("the file is:\n%s", u.file("contactlens.yaml"))
	}
}

func TestATunedBodyIsCheckedToo(t *testing.T) {
	u := startCell(t, "")
	u.must(u.Player.Tune(replay.Change{Speed: new(12 * fixmath.One)}))
	u.Checker.Check()
	u.wait()
	u.lists("player 2 breaks", "this walk 12 breaks")
	if u.Checks().Picked().Speed != 12*fixmath.One {
		t.Error("the findings on show are not those of the body that walks")
	}
	u.must(u.Player.Tune(replay.Change{Solver: new(physics.Swept)}))
	u.lists("player 2 old", "this walk 12 old")
	u.Checker.StopCheck()
	u.update()
	u.must(u.Checker.SetHero(roster.Hero{Name: "this walk", Radius: 512, Speed: 3 * fixmath.One}))
	u.lists("player 2 old", "hero 2 3")
}

func TestTuningStartsFromThePickedHero(t *testing.T) {
	u := startCell(t, "heroes: [{name: big, radius: 1, speed: 6}, {name: this walk, radius: 0.5, speed: 2}]")
	if u.Checks().Picked().Name != "this walk" {
		t.Error("the hero that walks is not picked")
	}
	u.must(u.Checker.PickHero(0))
	u.must(u.Player.Tune(replay.Change{Speed: new(fixmath.One)}))
	u.lists("big 6", "this walk 2", "this walk 1")
	if hero := u.Checks().Picked(); !hero.Tuned || hero.Radius != fixmath.One {
		t.Errorf("picked %+v", hero)
	}
	u.must(u.Checker.RemoveHero())
	if u.lists("big 6", "this walk 2"); !u.Checks().Picked().Is(u.Timeline().Body()) {
		t.Errorf("the body is %+v", u.Timeline().Body())
	}
}

func TestOnlyAChangeOfWallsMendsAFinding(t *testing.T) {
	u := startCell(t, twoHeroes)
	u.Checker.Check()
	u.wait()
	u.Checker.StopCheck()
	u.update()
	mended := func() bool { return u.Checks().Picked().Outcome.Mended[0] }
	player := u.Level().Player
	player.Position.Z = -fixmath.One
	u.must(u.Editor.Apply(document.Edit{Player: &player}))
	if u.wait(); mended() {
		t.Error("moving the spawn point closed the gap")
	}
	u.must(u.Editor.Apply(u.moving(4, 3, 1)))
	if u.wait(); !mended() {
		t.Error("the gap is still open")
	}
	u.Editor.Undo()
	u.update()
	u.must(u.Checker.PickHero(1))
	u.must(u.Checker.PickHero(0))
	if u.wait(); mended() {
		t.Error("the answer for another level is on show")
	}
}

func TestRaisingASpeedMendsNothing(t *testing.T) {
	u := startCell(t, "heroes: [{name: slow, radius: 0.5, speed: 2}]")
	u.must(u.Editor.Apply(document.Edit{Player: &physics.Body{Position: fixmath.Vec{Z: -1536}, Radius: 512, Speed: 2048, DT: u.Level().Player.DT}}))
	u.Checker.Check()
	u.wait()
	u.Checker.StopCheck()
	u.update()
	for speed := 3 * fixmath.One; speed < 7*fixmath.One; speed += fixmath.One {
		u.must(u.Checker.SetHero(roster.Hero{Name: "slow", Radius: 512, Speed: speed}))
		u.wait()
		if mended := u.Checks().Picked().Outcome.Mended; len(mended) == 0 || slices.Contains(mended, true) {
			t.Errorf("at speed %v these are mended: %v", speed, mended)
		}
	}
}

func TestVerdictsFollowTheLevelsSolver(t *testing.T) {
	u := start(t)
	u.files.Put("room.yaml", "solver: swept\n"+room)
	u.must(u.Files.Open("room.yaml", ""))
	opened := u.Checks().Solver()
	u.files.Put("room.yaml", room)
	if u.wait(); opened != physics.Swept || u.Checks().Solver() != physics.Classic {
		t.Errorf("it was %v, and is %v", opened, u.Checks().Solver())
	}
}

func TestAMatchIsCheckedFromWhereTheCommandChecksIt(t *testing.T) {
	u := start(t)
	u.files.Put("game.jsonl", `{"contactlens":2,"level":{"colliders":[{"type":"cylinder","center":[0,0],"radius":1}]}}
{"tick":1,"unit":"hero","spawn":[4096,0,0]}
{"tick":2,"unit":"hero","input":[1024,0,0],"pos":[9,0,0]}
`)
	u.must(u.Files.Open("game.jsonl", ""))
	u.wait()
	if tick, _, wrong := u.FirstDivergence(); !u.spawnsAt(4) || u.Unsaved() || !wrong || tick != 2 || u.Timeline().GhostKind() != timeline.NoGhost {
		t.Errorf("the spawn point is %v, and the ghost %v", u.Level().Player.Position, u.Timeline().GhostKind())
	}
}

func TestACheckReadsAProjectFileThatIsNotTheWatchedOne(t *testing.T) {
	u := startCell(t, "")
	u.files.Put("contactlens.yml", twoHeroes)
	u.Checker.Check()
	u.lists("slow 2", "fast 12")
}
