package viewer

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// saves saves the yard, and checks that only the given text changed in it.
func (d *driver) saves(oldNew ...string) {
	d.t.Helper()
	d.press("Ctrl+S")
	want := strings.NewReplacer(oldNew...).Replace(string(testkit.Read(d.t, yard)))
	if got := d.read("yard.yaml"); got != want || d.state().Unsaved() {
		d.t.Fatalf("saved:\n%s\nwant:\n%s\nwith: %s", got, want, d.words())
	}
}

func (d *driver) handle(kind edit.Kind, near draw.Point) (at draw.Point) {
	nearest := math.Inf(1)
	for _, h := range d.state().Tool.Picture(d.state().Map, &d.state().Viewport.Camera, d.state().Selection(), d.state().Timeline().Body()).Handles {
		if distance := h.At.Sub(near).Len(); h.Kind == kind && distance < nearest {
			at, nearest = h.At, distance
		}
	}
	return at
}

func TestEachGestureIsOneStepOfUndo(t *testing.T) {
	for name, c := range map[string]struct {
		do       func(d *driver)
		old, new string
	}{
		"move":        {func(d *driver) { d.dragAcross(d.at(-3, 1.5), d.at(-1.98, 2.03), 0) }, "[-3, 1.5]", "[-2, 2]"},
		"move freely": {func(d *driver) { d.dragAcross(d.at(-3, 1.5), d.at(-1.97, 1.5), host.Ctrl) }, "[-3, 1.5]", "[-1.97, 1.5]"},
		"radius": {func(d *driver) {
			d.clickAt(d.at(-3, 1.5))
			d.dragAcross(d.at(-2, 1.5), d.at(-1.5, 1.5), 0)
		}, "radius: 1}", "radius: 1.5}"},
		"resize": {func(d *driver) {
			d.clickAt(d.at(2, 4.5))
			d.dragAcross(d.at(0, 4), d.at(0.3, 3), 0)
		}, "[0, 4.5], size: [14, 1]", "[0, 4], size: [14, 2]"},
		"turn": {func(d *driver) {
			d.clickAt(d.at(3.5, -3.2))
			d.dragAcross(d.handle(edit.Turn, d.at(3.5, -3.2)), d.at(5.5, -1.2), 0)
		}, "yaw: -30", "yaw: 45"},
		"spawn": {func(d *driver) { d.dragAcross(d.at(0, 0), d.at(1, 2), 0) }, "position: [0, 0]", "position: [1, 2]"},
		"held nudge": {func(d *driver) {
			d.clickAt(d.at(-3, 1.5))
			d.send(host.Event{Kind: host.KeyDown, Key: "ArrowRight"}, host.Event{Kind: host.KeyDown, Key: "ArrowRight", Repeat: true})
			d.press("ArrowRight")
		}, "[-3, 1.5]", "[-2.7, 1.5]"},
		"type": {func(d *driver) {
			d.clickAt(d.at(3.5, -3.2))
			d.clickOn("size.z")
			d.enter("0.9")
		}, "[5, 0.6]", "[5, 0.9]"},
		"rename": {func(d *driver) {
			d.clickAt(d.at(3.5, -3.2))
			d.press("F2")
			d.enter("sad wedge")
		}, "name: ramp", "name: sad wedge"},
		"delete": {func(d *driver) {
			d.clickAt(d.at(-3, 1.5))
			d.press("Delete")
		}, "  - {name: 防御塔, type: cylinder, center: [-3, 1.5], radius: 1}\n", ""},
		"duplicate": {func(d *driver) {
			d.clickAt(d.at(-3, 1.5))
			d.press("Ctrl+D")
		}, "yaw: -30}\n", "yaw: -30}\n  - {name: 防御塔, type: cylinder, center: [-2, 0.5], radius: 1}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, host.Config{})
			d.press("E", "V") // the solver switch is never saved
			c.do(d)
			if !strings.Contains(d.Title(), "unsaved") {
				t.Errorf("the title is %q", d.Title())
			}
			d.saves(c.old, c.new)
			d.press("Ctrl+Z")
			d.saves()
			d.press("Ctrl+Y")
			d.saves(c.old, c.new)
			d.walked("")
		})
	}
}

func TestSeveralCollidersAndTheRuler(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("E")
	d.dragAcross(d.at(-4.5, 3), d.at(-1.5, 0.2), 0)
	d.dragAcross(d.at(2, 4.5), d.at(2, 4.5), host.Shift)
	d.shows("2 selected", "gap 1.5: the body fits")
	d.press("Shift+ArrowUp")
	d.saves("[-3, 1.5]", "[-3, 2.5]", "[0, 4.5]", "[0, 5.5]")
	d.press("Ctrl+Z", "Escape")
	d.clickAt(d.at(-3, 1.5))
	d.press("Shift+ArrowUp")
	d.shows("gap 0.5: too narrow")
	d.dragAcross(d.at(-3, 2.5), d.at(-3.8, 0), 0)
	d.shows("To north wall, gap 3: the body fits", "To west wall, gap 1.2: fits, but tightly")
}

func TestTheRulerNamesAHeroWhoDoesNotFit(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("contactlens.yaml", "heroes: [{name: Ann, radius: 0.5, speed: 4}, {name: Ogre, radius: 0.9, speed: 4}]")
	d.restart(host.Config{File: "yard.yaml", Interactive: true})
	d.press("E")
	d.clickAt(d.at(-3, 1.5))
	d.shows("gap 1.5: the body fits", "“Ogre” does not fit")
}

func TestEscapeCancelsADrag(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("E")
	d.send(host.Event{Kind: host.PointerDown, At: d.at(-3, 1.5)}, host.Event{Kind: host.PointerMove, At: d.at(2, 2)})
	d.press("Escape")
	d.send(host.Event{Kind: host.PointerUp, At: d.at(2, 2)})
	d.saves()
}

func TestTheWalkRunsAgainDuringADrag(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*20")})
	d.press("E")
	d.send(host.Event{Kind: host.PointerDown, At: d.at(3, 4.5)}, host.Event{Kind: host.PointerMove, At: d.at(3, 2.5)})
	old := d.state().Timeline().Snapshot().Ghosts[0].Shown
	if now := d.state().Timeline().Body().Position; math.Abs(now.Z.Float64()-1.5) > 0.02 || math.Abs(old.Z.Float64()-3.5) > 0.02 {
		t.Errorf("the body is at %v and its ghost at %v", now, old)
	}
}

func TestLiveReload(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*20")})
	original := d.read("yard.yaml")
	d.clickAt(d.at(3.5, -3.2))
	d.press("Comma", "Equal")
	camera := d.state().Viewport.Camera

	d.write("next", strings.Replace(original, "colliders:\n", "colliders:\n  - {name: gate, type: box, center: [0, 2], size: [2, 1]}\n", 1))
	d.must(os.Rename("next", "yard.yaml"))
	d.untilShows("deep in “gate”")
	d.shows("Tick 19", "box #6", "Ghost (before)", "contact 1 gate north wall")

	d.write("yard.yaml", original[:len(original)-20])
	d.untilShows("last good level stays")
	d.shows("yard.yaml:1", "gate")

	d.write("yard.yaml", original)
	d.untilShows("box #5")
	if strings.Contains(d.words(), "last good level") || d.state().Viewport.Camera != camera {
		t.Errorf("the error stayed, or the camera moved from %v to %v", camera, d.state().Viewport.Camera)
	}
}

// dirty returns a driver with one unsaved edit, which moves the tower.
func dirty(t *testing.T) *driver {
	d := drive(t, host.Config{})
	d.press("E")
	d.dragAcross(d.at(-3, 1.5), d.at(-2, 2), 0)
	return d
}

func TestAChangeOnDiskAsksFirst(t *testing.T) {
	d := dirty(t)
	theirs := d.read("yard.yaml") + "# theirs\n"
	d.write("yard.yaml", theirs)
	d.untilShows("changed on disk")
	d.clickOn("choice.Keep my edits")
	d.press("Ctrl+S")
	if d.clickOn("choice.Cancel"); d.read("yard.yaml") != theirs || !d.state().Unsaved() {
		t.Fatal("one side's work is gone")
	}
	d.press("Ctrl+S")
	d.clickOn("choice.Overwrite")
	d.saves("[-3, 1.5]", "[-2, 2]")
}

func TestLeavingAsksFirst(t *testing.T) {
	d := dirty(t)
	d.clickOn("open", "builtin.tour", "choice.Cancel")
	d.send(host.Event{Kind: host.Quit})
	if d.press("Escape"); d.Done() || !d.state().Unsaved() {
		t.Fatal("the edit is gone")
	}
	d.send(host.Event{Kind: host.Quit})
	if d.press("Enter"); !d.Done() || !strings.Contains(d.read("yard.yaml"), "[-2, 2]") {
		t.Error("Enter did not save and quit")
	}
}

func TestQuittingTakesWhatIsBeingTyped(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("E")
	d.clickAt(d.at(3.5, -3.2))
	d.press("F2")
	d.send(host.Event{Kind: host.Typed, Text: "slope "}, host.Event{Kind: host.Quit})
	d.clickOn("choice.Cancel")
	d.saves("ramp", "slope")
}

func TestUnsavedEditsOutliveACrash(t *testing.T) {
	files, memory := storetest.New(map[string]string{"yard.yaml": string(testkit.Read(t, yard))})
	d := drive(t, host.Config{Store: files})
	d.press("E")
	d.dragAcross(d.at(-3, 1.5), d.at(-2, 2), 0)
	crash := func() {
		memory.Crash()
		d.restart(host.Config{File: "yard.yaml", Store: files, Interactive: true, Drafts: "drafts"})
	}
	crash()
	d.clickOn("choice.Ask next time")
	d.press("E")
	d.dragAcross(d.at(-3, 1.5), d.at(-4, 0), 0)
	d.press("Ctrl+Z")
	crash()
	d.clickOn("choice.Recover them")
	d.press("Ctrl+S")
	if saved, _ := memory.Get("yard.yaml"); !strings.Contains(saved, "[-2, 2]") {
		t.Errorf("saved:\n%s", saved)
	}
	if crash(); d.state().HasDialog() {
		t.Error("saved edits are still offered")
	}
}

func TestALongWalkCatchesUpWithADrag(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*20000")})
	d.press("E")
	d.clickAt(d.at(3, 4.5))
	d.Handle(host.Event{Kind: host.KeyDown, Key: "Delete"})
	d.Handle(host.Event{Kind: host.KeyDown, Key: "E"}) // the inspector names the wall that has gone
	d.shows("Playing the same inputs", "north wall")
	d.untilShows("Ghost (before): first differs at tick 11")
}

func TestOverridesAreNotSavedUnlessEdited(t *testing.T) {
	overrides := store.Overrides{Speed: new(9 * fixmath.One), Start: &fixmath.Vec{X: 2 * fixmath.One}}
	d := drive(t, host.Config{Source: store.Options{Overrides: overrides}})
	d.press("E")
	d.dragAcross(d.at(2, 0), d.at(1, 2), 0)
	if d.saves("position: [0, 0]", "position: [1, 2]"); d.state().Timeline().Body().Speed != 9*fixmath.One {
		t.Error("the speed override is gone")
	}
}

func TestAFailedSaveKeepsTheEdits(t *testing.T) {
	d := dirty(t)
	d.must(os.Chmod("yard.yaml", 0o444))
	d.send(host.Event{Kind: host.Quit})
	d.clickOn("choice.Save")
	if d.shows("Not saved", "read-only"); d.Done() || !d.state().Unsaved() {
		t.Error("the edit is gone")
	}
}

func TestANewLevelAndABuiltInOneAreSavedAsFiles(t *testing.T) {
	d := drive(t, host.Config{File: "fresh.yaml"})
	d.clickOn("choice.Start it", "tool.3")
	d.clickAt(d.at(3, 3))
	d.press("Ctrl+S")
	if level, err := levels.Load("fresh.yaml"); err != nil || len(level.Colliders) != 1 {
		t.Fatalf("got %v, %v", level, err)
	}
	d.clickOn("open", "builtin.tour")
	d.press("Ctrl+S")
	d.enter("map.unity")
	d.shows("ends in .yaml")
	d.press("Ctrl+S")
	d.enter("yard")
	d.shows("The file exists")
	d.press("Enter", "Ctrl+S", "Enter")
	if _, err := levels.Load("tour.yaml"); err != nil || d.read("yard.yaml") != string(testkit.Read(t, yard)) {
		t.Errorf("tour.yaml: %v, or yard.yaml was replaced", err)
	}
}

// settle lets all background work end.
func (d *driver) settle() {
	d.model.Do(wait)
	d.Advance(0)
}

// greenWords returns what the frame says in the colour of what is proved.
func (d *driver) greenWords() (words []string) {
	for _, op := range d.Frame().Ops {
		if op.Kind == draw.KindText && op.Color == theme.Good && op.At.X < d.state().Layout.Lists.Max.X {
			words = append(words, op.Text)
		}
	}
	return words
}

func TestCheckWatchMendAndSeeItProved(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("leak.yaml", `player: {speed: 2}
colliders:
  - {type: box, center: [0, 5], size: [11, 1]}
  - {type: box, center: [0, -5], size: [11, 1]}
  - {type: box, center: [-5, 0], size: [1, 9]}
  - {type: box, center: [5, 2], size: [1, 10]}
`)
	d.send(host.Event{Kind: host.Drop, Paths: []string{"leak.yaml"}})
	d.press("K")
	d.settle()
	if d.shows("Errors found: 1", "the hero can leave the level; no breach up to"); d.greenWords() != nil {
		t.Errorf("%q is green", d.greenWords())
	}
	whole := d.state().Viewport.Zoom
	d.clickOn("finding.1")
	for range 4 {
		d.Advance(time.Second)
	}
	s := d.state()
	at := s.Viewport.ToScreen(topdown.Point(s.Timeline().Body().Position))
	if d.shows("Escape", "Tick “no outer walls”"); !s.Timeline().AtEnd() || at.Sub(s.Layout.View.Center()).Len() > 1 || s.Viewport.Zoom <= whole {
		t.Fatalf("the finding played to %v, at a zoom of %v", at, s.Viewport.Zoom)
	}
	d.press("F", "E")
	d.send(host.Event{Kind: host.PointerDown, At: d.at(5, 3)}, host.Event{Kind: host.PointerMove, At: d.at(5, 1)})
	d.settle()
	d.shows("out of date", "Escape · no longer happens", "Lay a box across")
	d.send(host.Event{Kind: host.PointerUp, At: d.at(5, 1)})
	d.settle()
	d.shows("every hero: proved safe")
	d.clickOn("verdict")
	if d.shows("Errors found: 0", "not found by the last check"); !slices.Equal(d.greenWords(), []string{"proved safe"}) {
		t.Errorf("%q is green", d.greenWords())
	}
}

func TestACheckCanBeStopped(t *testing.T) {
	d := drive(t, host.Config{File: "arena"})
	d.model.Do(model.ToggleCheck, model.ToggleCheck)
	d.settle()
	if d.shows("The check was stopped"); d.greenWords() != nil {
		t.Errorf("%q is green", d.greenWords())
	}
}

func TestHeroesAreAddedEditedAndPickedInTheTable(t *testing.T) {
	d := drive(t, host.Config{})
	d.clickOn("mode.1", "hero.add", "hero.name")
	d.enter("minion")
	d.clickOn("hero.speed")
	d.enter("2")
	d.clickOn("hero.0")
	d.hold("W", 1)
	d.clickOn("hero.1")
	d.hold("W", 1)
	d.walked("W . speed:2 W .")
	if got := d.read("contactlens.yaml"); !strings.Contains(got, "{name: minion, radius: 0.5, speed: 2}") {
		t.Errorf("the project file is:\n%s", got)
	}
}

func TestAUnityScene(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("room.unity", string(testkit.Read(t, testkit.Testdata("scenes", "room.unity"))))
	d.restart(host.Config{File: "room.unity", Interactive: true})
	d.shows("as Unity draws it")
	d.clickOn("status.warnings", "warning.0")
	collider := d.state().Scene().Warnings[0].Collider
	if !slices.Equal(d.state().Selection(), []int{collider}) || !draw.Around(d.state().Viewport.Focus(), 60).Has(d.state().Viewport.ToScreen(d.state().Map.Shapes[collider].Center)) {
		t.Fatal("the warning did not lead to its collider")
	}
	d.press("E", "ArrowUp")
	d.shows("Changes for Unity: 1")
	if strings.Contains(d.words(), "as Unity draws it") {
		t.Error("the outline of the old place stayed")
	}
	d.clickOn("changes.apply")
	for _, words := range []string{"Write the changes into the scene?", "What changes", "EnvCollider/Crate", "4, 0, -2"} {
		d.shows(words)
	}
	d.press("Escape")

	// The list outlasts saving the level, and a reload of that file.
	d.press("ArrowUp", "Ctrl+S", "Enter")
	d.write("room.yaml", strings.Replace(d.read("room.yaml"), "colliders:\n", "colliders:\n  - {type: cylinder, center: [1, 1], radius: 1}\n", 1))
	d.untilShows("Changes for Unity: 2")
}
