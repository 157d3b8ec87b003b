package viewer

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

func TestTicksFollowDTAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{4, 15, 60, 144} {
		d := drive(t, host.Config{})
		d.send(host.Event{Kind: host.KeyDown, Key: "ArrowRight"})
		for range frames {
			d.Advance(time.Second / time.Duration(frames))
		}
		d.walked("D*16")
	}
}

func TestTheBodyGlidesBetweenTicks(t *testing.T) {
	d := drive(t, host.Config{})
	d.send(host.Event{Kind: host.KeyDown, Key: "D"})
	for frame := 1.0; frame < 12; frame++ {
		d.Advance(oneTick / 4)
		if got, want := d.state().BodyAt().X, frame*340/1024/4; math.Abs(got-want) > 0.001 {
			t.Fatalf("frame %v: the body is at %v, want %v", frame, got, want)
		}
	}
}

func TestATapWalksOneTickAndThenTheWindowRests(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("W")
	d.Advance(time.Second)
	d.Frame()
	d.walked("W .")
	if d.Advance(time.Second) {
		t.Error("an idle viewer asks for a new frame")
	}
}

func TestWhatMustNotMoveTheBody(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("Ctrl+S", "Ctrl+A", "Ctrl+W", "Ctrl+D")
	d.choose("more", "Speed")
	d.clickOn("speed")
	d.enter("wasd")
	d.shows(`"wasd" is not a number`)
	d.press("H", "W", "Escape", "Space", "W", "Space")
	d.Handle(host.Event{Kind: host.KeyDown, Key: "W"})
	d.send(host.Event{Kind: host.Blur})
	d.Advance(time.Second)
	d.walked("")
}

func TestPauseStepAndSlowMotion(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("Space", "W", "D", "Period", "Period")
	d.send(host.Event{Kind: host.KeyDown, Key: "Period", Repeat: true})
	d.walked("WD .")
	d.press("Space", "T")
	d.hold("A", 9)
	d.walked("WD . A*3 .")
}

func TestTuningAndTeleportingAreRecorded(t *testing.T) {
	d := drive(t, host.Config{})
	d.clickAt(d.at(2, 1))
	d.choose("more", "Speed")
	d.clickOn("speed")
	d.enter("8")
	d.choose("more", "swept solver")
	d.hold("W", 2)
	d.walked("at:2,1 . speed:8 solver:swept W*2 .")
	d.shows("Swept solver in use")
	d.clickOn("radius")
	d.enter("0")
	d.shows("radius 0 is not positive")
	d.press("R")
	if body := d.state().Timeline().Body(); !body.Position.IsZero() || body.Speed != 8*fixmath.One || body.Radius != fixmath.One/2 {
		t.Errorf("after a reset the body is %+v", body)
	}
}

func TestTheLastContactStaysOnShow(t *testing.T) {
	d := drive(t, host.Config{})
	d.hold("W", 14)
	d.shows("Tick 15", "IDLE", "Last contact, tick 14", "north wall", "Stalled")
	d.press("L") // for the room
	d.send(host.Event{Kind: host.PointerMove, At: d.place("contact.0").Center()})
	if d.state().Lit != 0 {
		t.Error("hovering over the contact does not light its collider")
	}
	d.press("N")
	d.shows("[0, 0, 1024]")
	d.press("N")
	d.clickAt(d.at(3.5, -3.2))
	d.shows("box #5", "5 × 0.6", "-30°")
}

func TestScrubbingJumpingAndBranching(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*15 S*5 WD*30")})
	track := d.place("timeline")
	d.dragAcross(draw.Pt(track.Max.X-3, track.Center().Y), draw.Pt(track.Min.X+track.W()*0.11, track.Center().Y), 0)
	d.atTick(6)
	d.press("BracketRight")
	d.atTick(11)
	d.clickOn("jump", "jump.1", "next")
	d.shows("Cone")
	d.press("Home", "Space")
	d.Advance(3 * oneTick)
	d.atTick(4)
	d.press("Comma")
	d.hold("A", 2)
	d.walked("W*3 A*2 .")
	d.press("B")
	d.walked("W*15 S*5 WD*30")
	d.atTick(3)
}

func TestTheCamera(t *testing.T) {
	d := drive(t, host.Config{})
	fitted, spot := d.state().Viewport.Camera, d.at(4, 2)
	d.send(host.Event{Kind: host.Wheel, At: spot, Notches: 3}, host.Event{Kind: host.Wheel, At: spot, Notches: 3})
	if d.at(4, 2).Sub(spot).Len() > 0.01 || d.state().Viewport.Zoom < 2*fitted.Zoom {
		t.Errorf("zooming moved %v to %v", spot, d.at(4, 2))
	}
	d.dragAcross(spot, spot.Add(draw.Pt(-40, 30)), 0)
	if d.at(4, 2).Sub(spot).Sub(draw.Pt(-40, 30)).Len() > 0.01 {
		t.Error("dragging did not pan")
	}
	d.hold("SA", 30)
	if body := d.state().Viewport.ToScreen(topdown.Point(d.state().Timeline().Body().Position)); !d.state().Layout.View.Has(body) || d.state().Lens().Has(body) {
		t.Errorf("the body at %v is out of sight", body)
	}
	if d.press("F"); d.state().Viewport.Center.Sub(fitted.Center).Len() > 1e-9 || d.state().Viewport.Zoom != fitted.Zoom {
		t.Error("F did not fit the level")
	}
}

func TestSaveReopenAndCompare(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*5 speed:7 WD*20")})
	d.press("J", "I", "P")
	d.shows("yard.png")
	if got := d.read("yard.keys"); got != "W*5 speed:7 WD*20\n" || !strings.Contains(d.out.String(), got) {
		t.Errorf("the script is %q, and the output %q", got, &d.out)
	}
	d.model.Do(model.Seek(8))
	d.hold("A", 4)
	d.press("J")
	d.must(os.Remove("yard.yaml"))
	d.send(host.Event{Kind: host.Drop, Paths: []string{"yard.jsonl"}})
	d.model.Do(wait)
	d.walked("W*5 speed:7 WD*20")
	d.press("Ctrl+O")
	d.clickOn("compare", "file.yard-2.jsonl")
	d.model.Do(wait)
	d.atTick(9)
	d.shows("First differs from yard-2.jsonl at tick 9", "(0.707, 0.707) (-1, 0)")
}

func TestAGameLogIsComparedWithOurResult(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("game.log", `{"tick":500,"start":[1024,0,0],"input":[0,0,1024],"pos":[1024,0,340]}
{"tick":501,"input":[0,0,1024],"pos":[1024,0,681]}
{"tick":502,"inp`)
	d.send(host.Event{Kind: host.Drop, Paths: []string{"game.log", "yard.yaml"}})
	d.model.Do(wait)
	d.shows("Tick 501", "(1, 0.665) (1, 0.664)", "not whole yet")
	d.press("G", "G", "R", "E")
	d.dragAcross(d.at(-3, 1.5), d.at(-2, 2), 0)
	d.shows("Ghost (recorded): first differs at tick 501")
}

func TestBadFilesAreShownAndChangeNothing(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*3")})
	d.write("bad.yaml", "colliders:\n  - {type: box, centre: [0, 0]}\n")
	d.press("Ctrl+O")
	d.clickOn("file.bad.yaml")
	d.shows("bad.yaml:2:")
	d.walked("W*3")
	d.restart(host.Config{File: "bad.yaml", Interactive: true})
	d.shows("bad.yaml:2:")
	d.clickOn("open", "builtin.arena")
	if !strings.HasPrefix(strings.ToLower(d.Title()), "arena") || strings.Contains(d.words(), "bad.yaml") {
		t.Errorf("%q shows %s", d.Title(), d.words())
	}
}

func TestAFileThatFailedOpensOnceItIsMended(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("bad.yaml", "name: [")
	d.restart(host.Config{File: "bad.yaml", Interactive: true})
	d.write("bad.yaml", "name: Mended")
	d.untilShows("Mended")
}

func TestKeysAreNamedAsTheLayoutPrintsThem(t *testing.T) {
	d := drive(t, host.Config{})
	d.send(host.Event{Kind: host.Layout, Labels: map[host.Key]string{"W": "Z", "A": "Q", "Z": "W"}})
	d.shows("ZQSD")
	d.send(host.Event{Kind: host.KeyDown, Key: "W", Label: "Z", Mods: host.Ctrl})
	d.shows("no edit to undo")
	d.walked("")
}

func TestWhatALogLeavesOutIsNotShownAsADifference(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("game.log", `{"start":[0,0,3500],"input":[0,0,1024],"pos":[1,0,3584],"contacts":[{"normal":[0,0,-1024]}]}`+"\n")
	d.send(host.Event{Kind: host.Drop, Paths: []string{"game.log"}})
	d.model.Do(wait)
	d.shows("differs from the solver at tick 1", "contact 1 not stated north wall")
	lit := 0
	for _, op := range d.Frame().Ops {
		if op.Kind == draw.KindText && op.Color == theme.Ghost && strings.ContainsAny(op.Text, "(#") || op.Text == "#-1" {
			lit++
		}
	}
	if lit != 1 {
		t.Errorf("%d values are lit, want the position alone, in:\n%s", lit, d.words())
	}
}

func TestPictureRefusesWhatAPlayerRefuses(t *testing.T) {
	_, err := Picture(levels.New(), replay.Script{{Input: fixmath.Vec{X: 40 * fixmath.One}, Ticks: 1}}, Options{})
	if err == nil || !strings.Contains(err.Error(), "tick 1: the direction (40, 0) is longer than") {
		t.Errorf("got %v", err)
	}
}

// useAtRandom does 500 things that a user might, and calls after following each.
func (d *driver) useAtRandom(seed uint64, after func()) {
	keys := strings.Fields("W A S D ArrowUp ArrowLeft Space Comma Period BracketLeft BracketRight Home End T R B V G E E F C L N H " +
		"Delete F2 Escape Escape Tab Minus Equal Digit4 Ctrl+Z Ctrl+Y Ctrl+D Ctrl+S Ctrl+A Ctrl+C Ctrl+V Q")
	random := rand.New(rand.NewPCG(seed, 1))
	for range 500 {
		size := d.state().Layout.Size
		at := draw.Pt(random.Float64()*size.X, random.Float64()*size.Y)
		if r, ok := d.panels.Place("file.4"); ok && r.Has(at) {
			continue // a screenshot is slow, and tested elsewhere
		}
		switch n := random.IntN(20); {
		case n < 7:
			d.press(keys[random.IntN(len(keys))])
		case n < 11:
			d.clickAt(at)
		case n < 17:
			d.send(host.Event{Kind: host.PointerMove + host.Kind(n%4), At: at, Notches: random.Float64()*6 - 3, Mods: host.Mods(n % 2)})
		case n == 17:
			d.send(host.Event{Kind: host.Typed, Text: strconv.Itoa(random.IntN(200) - 20)})
		case n == 18 && random.IntN(8) == 0:
			d.send(host.Event{Kind: host.Resize, Size: at.Add(draw.Pt(600, 300)), Scale: 1}, host.Event{Kind: host.Blur})
		default:
			d.Advance(3 * oneTick)
		}
		after()
	}
}

// Whatever a user does, in whatever order, nothing panics, and building a frame changes nothing.
func TestAnyEventsAreSafe(t *testing.T) {
	for seed := range uint64(4) {
		d := drive(t, host.Config{Lang: text.Lang(seed % 2)})
		d.useAtRandom(seed, func() {
			before := *d.state()
			first := slices.Clone(d.Frame().Ops)
			if !reflect.DeepEqual(first, d.Frame().Ops) || !reflect.DeepEqual(&before, d.state()) {
				t.Fatalf("seed %d: a frame changed the next one, or the state", seed)
			}
			if before.Map.Level != before.Level() || before.Timeline().Recording().Stage() != before.Timeline().Stage() {
				t.Fatalf("seed %d: the view is behind the document", seed)
			}
		})
	}
}

func TestFramesLeaveNoTrace(t *testing.T) {
	var pictures [2][]draw.Op
	for i := range pictures {
		files, _ := storetest.New(map[string]string{"yard.yaml": string(testkit.Read(t, yard))})
		d := drive(t, host.Config{Store: files})
		d.blind = i == 1
		d.useAtRandom(7, func() { d.model.Do(wait) })
		pictures[i] = d.Frame().Ops
	}
	if !reflect.DeepEqual(pictures[0], pictures[1]) {
		t.Error("the same events end in another picture when no frame is built between them")
	}
}

func TestAPictureOfTheViewBadgesABreachAsTheWindowDoes(t *testing.T) {
	level, err := levels.Parse("wall.yaml", []byte("colliders: [{type: box, center: [0, 2], size: [8, 0.2]}]"))
	if err != nil {
		t.Fatal(err)
	}
	for _, viewOnly := range []bool{false, true} {
		d := &driver{t: t}
		d.restart(host.Config{Loaded: level, Script: script(t, "speed:16 W*2"), ViewOnly: viewOnly})
		if d.shows("BREACH"); strings.Contains(d.words(), "SLIDE") {
			t.Errorf("it shows: %s", d.words())
		}
	}
}

func TestASweptVerdictKeepsItsNoticeWhenTheWalkIsClassicAgain(t *testing.T) {
	d := drive(t, host.Config{})
	d.hold("W", 2)
	d.press("V")
	d.hold("W", 2)
	d.press("K", "Home")
	if d.shows("Swept solver in use"); d.state().Timeline().Body().Solver != physics.Classic {
		t.Error("the walk is still swept")
	}
}
