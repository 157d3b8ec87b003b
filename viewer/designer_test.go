package viewer

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

func TestTheWorstThingLeads(t *testing.T) {
	for keys, want := range map[string]string{
		"at:0,3.2 speed:14 W":      "Tick 1 BREACH | You went into “north wall”: one step",
		"at:4.6,1.6 WD*9 0.5,0.86": "BLOCKED | You are pushing into a corner",
		"W*14":                     "BLOCKED | You are pushing against “north wall”",
		"W*12 WD*2":                "SLIDE | You are sliding along “north wall”",
		"at:0,4.5 W":               "IN A WALL | You are in “north wall”",
	} {
		drive(t, host.Config{Script: script(t, keys)}).shows(strings.Split(want, " | ")...)
	}
}

func TestTheFirstScreenAndTheTourExplainThemselves(t *testing.T) {
	d := drive(t, host.Config{File: "tour"})
	d.shows("Find where heroes stick")
	stations := 0
	for i, c := range d.state().Level().Colliders {
		if c.Name != "" {
			stations++
			shape := d.state().Map.Shapes[i]
			d.model.Do(func(m *model.Model) {
				m.Try(m.Session.Player.Teleport(topdown.Vec(shape.At(draw.Pt(0, shape.Half.Y+shape.Radius+0.6)))))
			})
			d.shows("Station " + c.Name[:1])
		}
	}
	if stations != 8 {
		t.Errorf("the tour has %d stations", stations)
	}
	d.send(host.Event{Kind: host.PointerMove, At: d.place("legend.4").Center()})
	d.shows("How far one collider pushes")
}

func TestWalkingWithAStick(t *testing.T) {
	d := drive(t, host.Config{})
	d.send(host.Event{Kind: host.Stick, At: draw.Pt(0.3, -0.4)})
	d.Advance(oneTick)
	d.send(host.Event{Kind: host.Stick})
	d.Advance(time.Second)
	d.walked("0.6,-0.8*2 .")

	d.press("R")
	d.send(host.Event{Kind: host.PointerMove, At: d.at(1.5, 2)})
	d.hold("Q", 30)
	if at := topdown.Point(d.state().Timeline().Body().Position); at.Sub(draw.Pt(1.5, 2)).Len() > 0.17 || d.state().Timeline().Len() > 10 {
		t.Errorf("steering ended at %v after %d ticks", at, d.state().Timeline().Len())
	}
}

// holds checks the level's colliders, as they would be copied.
func (d *driver) holds(want ...string) {
	d.t.Helper()
	d.press("Ctrl+A")
	got := document.Copy(d.state().Level(), d.state().Selection())
	if got != "colliders:\n  - "+strings.Join(want, "\n  - ")+"\n" {
		d.t.Fatalf("the level holds:\n%s", got)
	}
}

func TestBlockingOutASymmetricLevelFromNothing(t *testing.T) {
	d := drive(t, host.Config{})
	d.choose("file", "empty level")
	d.clickOn("tool.1")
	d.dragAcross(d.at(-6, 4), d.at(0, 4.02), 0)
	d.dragAcross(d.at(-6, 4), d.at(-6.01, 0), 0)
	d.clickOn("tool.3")
	d.dragAcross(d.at(-3, 1), d.at(-3, 2.2), 0)
	d.press("Ctrl+A")
	d.clickOn("mirror")
	d.holds("{type: box, center: [-3, 4], size: [6, 1]}", "{type: box, center: [-6, 2], size: [1, 4]}", "{type: cylinder, center: [-6, 4], radius: 1.08}", "{type: cylinder, center: [-3, 1], radius: 1.2}",
		"{type: box, center: [3, -4], size: [6, 1]}", "{type: box, center: [6, -2], size: [1, 4]}", "{type: cylinder, center: [6, -4], radius: 1.08}", "{type: cylinder, center: [3, -1], radius: 1.2}")
	d.clickOn("mirror")
	d.shows("there already")
	d.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	d.clickAt(d.at(2, -2))
	d.holds("{type: box, center: [-3, 4], size: [6, 1]}", "{type: cylinder, center: [2, -2], radius: 0.5}")
}

func TestAWallIsDrawnByClicksAndEndedInManyWays(t *testing.T) {
	for name, end := range map[string]func(d *driver){
		"Escape":         func(d *driver) { d.press("Escape") },
		"Enter":          func(d *driver) { d.press("Enter") },
		"a second click": func(d *driver) { d.clickAt(d.at(4, 8).Add(draw.Pt(2, 1))) },
		"the right button": func(d *driver) {
			d.send(host.Event{Kind: host.PointerDown, At: d.at(0, 0), Button: host.Right}, host.Event{Kind: host.PointerUp, At: d.at(0, 0), Button: host.Right})
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, host.Config{})
			d.press("Ctrl+N")
			d.clickOn("tool.1")
			d.clickAt(d.at(-6, 4))
			d.clickAt(d.at(0, 4.1))
			d.clickAt(d.at(-5, 6))
			d.shows("sharper than 45°", "x -5   z 6   length 5.39, 158°")
			d.clickAt(d.at(4, 8))
			end(d)
			d.clickAt(d.at(9, 8))
			d.holds("{type: box, center: [-3, 4], size: [6, 1]}", "{type: box, center: [2, 6], size: [5.66, 1], yaw: -45}", "{type: cylinder, center: [0, 4], radius: 0.68}")
		})
	}
}

func TestWithSymmetryAnEditIsMadeToItsTwin(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("Ctrl+N")
	d.clickOn("symmetry", "mirror.how", "mirror.how.0", "tool.3")
	d.clickAt(d.at(-6, 4))
	d.clickAt(d.at(0, 8))
	d.clickOn("tool.0")
	d.dragAcross(d.at(6, 4), d.at(7, 2), 0)
	d.press("ArrowUp", "Ctrl+D")
	d.clickOn("size.radius")
	d.enter("2")
	d.dragAcross(d.at(0, 8), d.at(3, 8), 0)
	if len(d.state().Selection()) != 1 {
		t.Errorf("%v are selected", d.state().Selection())
	}
	d.clickAt(d.at(-7, 2.1))
	d.press("Delete")
	d.holds("{type: cylinder, center: [3, 8], radius: 0.5}", "{type: cylinder, center: [8, 1.1], radius: 2}",
		"{type: cylinder, center: [-8, 1.1], radius: 2}", "{type: cylinder, center: [-3, 8], radius: 0.5}")
}

func TestCopyingAndPastingGoThroughTheClipboard(t *testing.T) {
	clipboard := new(host.LocalClipboard)
	d := drive(t, host.Config{Clipboard: clipboard})
	d.clickAt(d.at(-3, 1.5))
	d.press("Ctrl+C")
	const tower = "{name: 防御塔, type: cylinder, center: [-3, 1.5], radius: 1}"
	if got, _ := clipboard.Read(); got != "colliders:\n  - "+tower+"\n" {
		t.Errorf("the clipboard holds %q", got)
	}
	d.press("Ctrl+N", "Ctrl+V")
	d.holds(tower)

	d.must(clipboard.Write("Lunch at noon?"))
	d.press("Ctrl+V")
	d.shows("The clipboard holds no colliders")
	d.holds(tower)
}

func TestANameIsTypedWithAnInputMethod(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("E")
	d.clickAt(d.at(3.5, -3.2))
	d.press("F2")
	if _, typing := d.Caret(); !typing {
		t.Fatal("the input method has no caret to go to")
	}
	d.send(host.Event{Kind: host.Compose, Text: "xie po", Cursor: 6})
	d.shows("xie po")
	d.send(host.Event{Kind: host.Typed, Text: "斜坡"})
	d.press("Enter")
	d.saves("name: ramp", "name: 斜坡")
	if _, typing := d.Caret(); typing {
		t.Error("the input method stays on while walking")
	}
	d.walked("")
}

func TestFixingFromTheWindow(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("wedge.yaml", `player: {position: [-2, 0], radius: 0.5, speed: 6.5}
colliders:
  - {type: box, center: [0, 1.5], size: [9, 1], yaw: 20}
  - {type: box, center: [0, -1.5], size: [9, 1], yaw: -20}
  - {type: box, center: [-4, 0], size: [1, 7]}
`)
	d.restart(host.Config{File: "wedge.yaml", Interactive: true, Budget: 20_000_000})
	d.clickOn("mode.1", "fix.all")
	d.untilShows("Change 1")
	d.shows("Proved safe for every hero")
	if d.state().Unsaved() {
		t.Error("a preview changed the level")
	}
	d.clickOn("fix.use")
	d.untilShows("proved safe")
	d.press("Ctrl+Z", "K") // K must not stop the check that the undo starts
	d.untilShows("Breach")
}

// bends has two corners that break every hero of a usual speed.
const bends = `player: {position: [0, 0], radius: 0.5, speed: 6}
colliders:
  - {type: box, center: [3.5, 1.5], size: [9, 1], yaw: 20}
  - {type: box, center: [3.5, -1.5], size: [9, 1], yaw: -20}
  - {type: box, center: [-3.5, 1.5], size: [9, 1], yaw: -20}
  - {type: box, center: [-3.5, -1.5], size: [9, 1], yaw: 20}
  - {type: cylinder, center: [0, 2.9], radius: 1}
  - {type: cylinder, center: [0, -2.9], radius: 1}
`

func checkBends(t *testing.T, heroes string) *driver {
	d := drive(t, host.Config{})
	d.write("bends.yaml", bends)
	d.write("contactlens.yaml", "heroes: "+heroes)
	d.restart(host.Config{File: "bends.yaml", Interactive: true})
	for d.press("K"); !d.state().CanReport(); d.Advance(0) {
		<-d.Wake()
	}
	d.model.Do(func(m *model.Model) { m.Session.Checker.StopCheck() }) // the speed limits take longer
	d.settle()
	return d
}

func TestFindingsAreGroupedByCauseAndPlaceAcrossHeroes(t *testing.T) {
	d := checkBends(t, "[{name: Ann, radius: 0.5, speed: 6}, {name: Bo, radius: 0.55, speed: 6.5}, {name: Cy, radius: 0.5, speed: 12}]")
	d.shows("Errors found: 3", "“Cy” is too fast for any wall")
	groups := d.state().Groups
	if all := d.state().Checks().Heroes[2].Outcome.Findings; len(groups[0]) != len(all) || len(all) < 3 {
		t.Errorf("the first group has %d of Cy's %d findings", len(groups[0]), len(all))
	}
	d.clickOn("finding.2")
	heroes := map[string]bool{}
	for range groups[1] {
		heroes[d.state().Checks().Picked().Name] = true
		d.clickOn("finding.next")
	}
	if len(heroes) != 2 || heroes["Cy"] {
		t.Errorf("the second group has %v", heroes)
	}
}

func TestEachChangeOfAFixIsTakenOrLeft(t *testing.T) {
	d := checkBends(t, "[{name: Ann, radius: 0.5, speed: 6}]")
	d.clickOn("fix.all")
	d.settle()
	changes := d.state().Fix().Offer().Changes
	if strings.Count(d.words(), "Change 1") != 1 || len(changes) < 2 {
		t.Fatalf("%d changes, and the map should name none: %s", len(changes), d.words())
	}
	d.clickAt(d.state().Viewport.ToScreen(topdown.Point(changes[0].Collider.Center)))
	d.shows("click to take it", "nothing is proved")
	if d.press("E"); strings.Contains(d.words(), "click to") {
		t.Error("a change that is not made yet shows among the colliders to edit")
	}
	d.clickOn("mode.1", "take.1")
	d.shows("Proved safe for every hero")
	d.clickOn("take.2", "fix.use")
	has := func(c levels.Collider) bool { return slices.Contains(d.state().Level().Colliders, c) }
	if !has(changes[0].Collider) || has(changes[1].Collider) {
		t.Errorf("the level has %+v", d.state().Level().Colliders)
	}
}
