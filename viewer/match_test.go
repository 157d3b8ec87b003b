package viewer

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// driveMatch opens the built-in match, and goes to its fourth tick.
func driveMatch(t *testing.T) *driver {
	d := drive(t, host.Config{File: "match", Tick: new(int64(4))})
	d.settle()
	return d
}

func TestTheBuiltinMatchWaitsAtItsFirstTrouble(t *testing.T) {
	named, chosen := drive(t, host.Config{File: "match"}), drive(t, host.Config{})
	chosen.clickOn("open", "builtin.match")
	for _, d := range []*driver{named, chosen} {
		d.settle()
		d.Advance(time.Second)
		d.selected("Luna")
		if d.shows("LOST SKILL", "Space play"); !d.state().Layout.View.Has(d.state().Viewport.ToScreen(d.state().BodyAt())) {
			t.Error("the unit is out of sight")
		}
	}
}

func (d *driver) selected(want string) {
	d.t.Helper()
	if got := d.state().Timeline().Snapshot().Name; got != want {
		d.t.Fatalf("%q is selected, want %q", got, want)
	}
}

func TestUnitsAreFoundByClickSearchTroubleAndJump(t *testing.T) {
	d := driveMatch(t)
	d.press("F")
	rook := d.state().Timeline().Snapshot().Unit("Rook")
	d.clickAt(d.state().Viewport.ToScreen(d.state().UnitAt(rook)))
	d.selected("Rook")
	d.clickAt(d.at(0, 39.9).Add(draw.Pt(-250, 0)))
	if !d.state().Timeline().ShowsLog() {
		t.Fatal("a click on the ground took over")
	}

	d.clickOn("trouble.0")
	d.selected("Luna")
	d.shows("LOST SKILL", "flash: lost skill", "begins at the collider", "lens.Land(")

	d.clickOn("jump", "jump.5", "next")
	d.shows("missed by", "touching takes")

	last := ""
	for spawn := range d.state().Timeline().Recording().Spawns {
		if d.state().Timeline().Snapshot().Unit(spawn.Unit) == nil {
			last = spawn.Unit
		}
	}
	d.clickOn("units.search")
	d.enter(last)
	d.clickOn("unit." + ui.ID(last))
	d.selected(last)
	d.shows("It appears at")
}

func TestAUnitIsTakenOverAndTheLogComesBack(t *testing.T) {
	d := driveMatch(t)
	length := d.state().Timeline().Len()
	d.shows("Space play")
	d.hold("S", 6) // while it is paused
	if d.shows("Your branch", "recorded"); d.state().Timeline().ShowsLog() {
		t.Fatal("the keys did not take over")
	}
	walked := d.state().Timeline().Len()
	d.press("Space")
	d.Advance(5 * oneTick)
	if d.state().Timeline().Len() <= walked {
		t.Error("the recorded units do not play on")
	}
	d.press("J", "B")
	if line := d.state().Timeline(); !line.ShowsLog() || line.Len() != length || !strings.HasPrefix(d.read("match.jsonl"), `{"contactlens":2`) {
		t.Errorf("%d of %d ticks came back", line.Len(), length)
	}
}

func TestTheLogComesBackFromAnyBranch(t *testing.T) {
	d := driveMatch(t)
	left := d.state().Timeline().Cursor()
	d.hold("S", 6)
	d.press("Comma", "Comma")
	d.hold("D", 2)
	d.press("Space", "Space")
	d.clickOn("status.branch")
	if d.atTick(left); !d.state().Timeline().ShowsLog() {
		t.Fatal("the notice led to another branch")
	}
	if d.hold("S", 2); d.state().Timeline().ShowsLog() {
		t.Error("the branch's pause keeps the keys from taking over")
	}
}

func TestAColliderIsSwitchedOffForAWalk(t *testing.T) {
	d := drive(t, host.Config{})
	d.hold("A", 30)
	stopped, wall := d.state().Timeline().Body().Position.X, d.state().Moment().Tick.Touched[0].Collider
	d.press("O")
	d.shows("Click a collider first")
	d.model.Do(model.Inspect(wall))
	d.Advance(0)
	d.clickOn("switch")
	d.shows("is switched off", "Switch on")
	d.hold("A", 10)
	if x := d.state().Timeline().Body().Position.X; x > stopped-3000 || d.state().Unsaved() {
		t.Errorf("the body got from %d to %d, and the level has edits: %v", stopped, x, d.state().Unsaved())
	}
	if d.press("R"); d.state().Timeline().Snapshot().IsOff(wall) {
		t.Error("the collider stays off in a new walk")
	}
}

func TestAGrowingLogIsHeldAndFollowedAgain(t *testing.T) {
	d := drive(t, host.Config{File: "game.jsonl"})
	d.shows("Waiting for a game to write game.jsonl")
	log, err := os.Create("game.jsonl")
	d.must(err)
	defer log.Close()
	fmt.Fprintln(log, `{"contactlens":2,"level":{}}`+"\n"+`{"tick":1,"unit":7,"spawn":[0,0,0],"state":{"hp":500}}`)
	d.untilShows("Tick 1")
	fmt.Fprintln(log, `{"tick":2,"unit":7,"state":{"hp":475}}`)
	for ; !strings.Contains(d.words(), "500 → 475"); d.Advance(0) {
		select { // an idle window sleeps until then
		case <-d.Wake():
		case <-time.After(time.Minute):
			t.Fatal("the line rang no wake")
		}
	}
	d.shows("Live: following game.jsonl")
	d.press("Space")
	fmt.Fprintln(log, `{"tick":3,"unit":7,"gone":true}`)
	for d.shows("End returns to now"); d.state().Timeline().Len() < 3; d.Advance(0) {
		time.Sleep(time.Millisecond)
	}
	d.atTick(2)
	d.press("End")
	d.shows("Tick 3", "It is removed", "Live")
}

func TestTheMatchComesBackFromAFinding(t *testing.T) {
	d := drive(t, host.Config{})
	d.hold("A", 3)
	d.model.Do(model.Select(0))
	d.press("O", "J")
	d.shows("north wall: off")
	tooFast := func(m *model.Model) { m.Try(m.Session.Player.Tune(replay.Change{Speed: new(30 * fixmath.One)})) }
	d.model.Do(model.Drop([]string{"yard.jsonl"}), wait, tooFast)
	d.model.Do(model.ToggleCheck, wait, model.PlayGroup(1), model.ShowTab(model.LogTab))
	d.Advance(0)
	d.Frame()
	d.clickOn("units.back")
	if s := d.state(); !s.Timeline().ShowsLog() || s.Mode != model.Walking {
		t.Errorf("the log is on show: %v, in mode %v", s.Timeline().ShowsLog(), s.Mode)
	}
}

func TestAGameRestartsDuringADrag(t *testing.T) {
	for _, moved := range []bool{false, true} {
		d := drive(t, host.Config{File: "game.jsonl"})
		d.write("game.jsonl", heroSpawns)
		d.untilShows("Tick 1")
		d.press("E")
		gate := d.at(2, 3)
		d.send(host.Event{Kind: host.PointerDown, At: gate})
		if moved {
			d.send(host.Event{Kind: host.PointerMove, At: gate.Add(draw.Pt(0, 40))})
		}
		d.write("game.jsonl", `{"contactlens":2,"level":{}}`+"\n"+`{"tick":7,"unit":7,"spawn":[0,0,0]}`+"\n")
		for deadline := time.Now().Add(time.Minute); len(d.state().Level().Colliders) > 0 && d.state().Question() == nil && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
			d.Advance(0)
		}
		d.send(host.Event{Kind: host.PointerMove, At: gate.Add(draw.Pt(0, 80))}, host.Event{Kind: host.PointerUp, At: gate.Add(draw.Pt(0, 80))})
		if s := d.state(); s.Messages.HasError() || (s.Question() != nil) != moved || !moved && s.Unsaved() {
			t.Errorf("moved: %v, and then %s", moved, d.words())
		}
	}
}

func TestALongMatchSaysThatItLagsBehindAnEdit(t *testing.T) {
	d := driveMatch(t)
	d.model.Do(model.Select(0), model.SetMode(model.Editing), model.Delete) // no frame passes, so no work comes back
	d.shows("Playing the same inputs")
}

func TestOnlyTheNearestMissIsMeasuredOnTheMap(t *testing.T) {
	d := drive(t, host.Config{})
	log := `{"contactlens":2,"level":{}}` + "\n" + `{"tick":1,"unit":"a","spawn":[0,0,0],"solver":"swept"}` + "\n"
	for _, x := range []int{4, 2, 3} {
		log += fmt.Sprintf(`{"tick":1,"unit":"a","test":"at%d","cylinder":{"center":[%d,0,0],"radius":512},"hit":false}`+"\n", x, x*1024)
	}
	d.write("game.jsonl", log)
	d.restart(host.Config{File: "game.jsonl"})
	d.shows("Wider misses (2) at3: missed by 2 at4: missed by 3")
	if words := d.words(); strings.Count(words, "missed by 1") < 3 || strings.Count(words, "missed by 2") != 1 || strings.Contains(words, "PEPhysx") {
		t.Errorf("want the nearest miss in the lens and the details, the others once, and no notice of the game's own solver:\n%s", words)
	}
}

func TestALogThatIsOpenedIsExplainedWhateverTheModeWas(t *testing.T) {
	for _, mode := range []model.Mode{model.Checking, model.Routing} {
		d := drive(t, host.Config{})
		d.write("game.jsonl", heroSpawns)
		d.model.Do(model.SetMode(mode), model.Drop([]string{"game.jsonl"}))
		if got := d.state().Mode; got != model.Walking {
			t.Errorf("after mode %d it is in %d", mode, got)
		}
	}
}
