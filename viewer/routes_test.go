package viewer

import (
	"image/color"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// driveLanes opens a map that is its own mirror image, on the page Routes.
func driveLanes(t *testing.T, config host.Config, project bool) *driver {
	level, heroes := testkit.Read(t, "testdata/lanes/lanes.yaml"), testkit.Read(t, "testdata/lanes/contactlens.yaml")
	d := drive(t, host.Config{})
	if d.write("lanes.yaml", string(level)); project {
		d.write("contactlens.yaml", string(heroes))
	}
	config.File, config.Interactive = "lanes.yaml", true
	d.restart(config)
	d.clickOn("mode.3")
	d.settle()
	return d
}

func (d *driver) keeps(want string) {
	d.t.Helper()
	if got := d.read("contactlens.yaml"); !strings.Contains(got, want) {
		d.t.Fatalf("%q is not in the project file:\n%s", want, got)
	}
}

func TestPlacesAreClickedNamedMovedAndDeleted(t *testing.T) {
	d := driveLanes(t, host.Config{}, false)
	d.clickAt(d.at(-26, 0))
	d.enter("base")
	d.clickAt(d.at(-26, 14))
	d.enter("top")
	d.keeps("places: {base: [-26, 0], top: [-26, 14]}")
	d.walked("")

	d.dragAcross(d.at(-26, 14), d.at(-26, 10), 0)
	d.keeps("top: [-26, 10]")
	d.send(host.Event{Kind: host.PointerDown, At: d.at(-26, 10)}, host.Event{Kind: host.PointerMove, At: d.at(0, 0)})
	d.press("Escape")
	d.send(host.Event{Kind: host.PointerUp, At: d.at(0, 0)})
	d.keeps("{base: [-26, 0], top: [-26, 10]}")

	d.settle()
	d.shows("1.7")
	d.clickOn("route.1.2", "step")
	d.press("End")
	d.walked("at:-26,0 W*25")
	d.shows("1.66 s · 10.0 units walked")

	d.clickOn("place.2")
	d.press("F2")
	d.enter("base")
	d.shows("There is already a place called")
	d.press("Delete")
	d.keeps("places: {base: [-26, 0]}")
}

func TestAPlaceOnALevelWithNoFileAsksForOne(t *testing.T) {
	d := drive(t, host.Config{File: "tour"})
	d.clickOn("mode.3")
	d.clickAt(d.at(0, 0))
	d.shows("places and accepted findings are kept")
	d.enter("mine.yaml")
	d.enter("start")
	d.keeps("places: {start: [0, 0]}")
}

func TestOverlaysSayWhatTheyShow(t *testing.T) {
	d := driveLanes(t, host.Config{}, true)
	d.shows("where the centre of Arthur can get to", "a blink of 4 hops here")
	for _, overlay := range [][]string{
		{"Walking time", "in bands of 2 s", "4 s"},
		{"Floor that one", "Arthur can, and Ogre cannot"},
		{"reached first", "first from blue base: 50.0%", "first from red base: 50.0%"},
	} {
		d.choose("overlay", overlay[0])
		d.settle()
		d.shows(overlay[1:]...)
	}
	// It follows an edit.
	d.press("E")
	d.dragAcross(d.at(-14, 6), d.at(-21, 3), 0)
	d.settle()
	if d.shows("first from blue base: 4"); d.state().Mode != model.Editing {
		t.Fatal("the mode has changed")
	}
}

func TestTheBlinkKeyHopsAWallTowardThePointer(t *testing.T) {
	d := driveLanes(t, host.Config{}, true)
	d.dragAcross(d.at(-12, 13), d.at(-12, 13), host.Shift)
	d.send(host.Event{Kind: host.PointerMove, At: d.at(-12, -10)})
	d.press("X")
	if at := d.state().Timeline().Body().Position; at.String() != "(-12, 9)" {
		t.Errorf("the body is at %v", at)
	}
	d.choose("routes.hero", "Ogre")
	d.press("X")
	d.shows("has no blink")
}

func TestALockedOutHeroIsToldAndTheFindingFollowsThePlace(t *testing.T) {
	d := driveLanes(t, host.Config{}, true)
	d.choose("routes.hero", "Ogre")
	d.clickOn("mode.1")
	d.untilShows("Cut off")
	d.clickOn("mode.3", "place.3")
	d.press("Delete")
	if s := d.state(); s.Current(s.Checks().Picked()) {
		t.Error("the check is not out of date")
	}
}

// The pillar at (−8, 0) has a radius of 1, so Arthur's floor ends on a circle of 1.5 and the Ogre's on one of 1.9.
func TestAFloorsEdgeIsRound(t *testing.T) {
	d := driveLanes(t, host.Config{}, true)
	for d.state().Viewport.Zoom < 80 {
		d.send(host.Event{Kind: host.Wheel, At: d.at(-8, 0), Notches: 1})
	}
	edge := func(radius float64, inside, outside draw.Color) {
		t.Helper()
		d.settle()
		picture := d.Picture()
		for angle := 0.0; angle < 6.2; angle += 0.2 {
			for off, want := range map[float64]draw.Color{-0.03: inside, 0.03: outside} {
				at := draw.Polar(radius+off, angle)
				pixel := d.at(at.X-8, at.Y)
				if got := color.NRGBAModel.Convert(picture.At(int(pixel.X), int(pixel.Y))); got != want {
					t.Fatalf("at %.2f from the pillar, at the angle %.1f, the colour is %v and not %v", radius+off, angle, got, want)
				}
			}
		}
	}
	edge(1.5, theme.Ground, theme.Floor)
	d.choose("overlay", "Floor that one")
	edge(1.5, theme.Ground, theme.LackedFloor)
	edge(1.9, theme.LackedFloor, theme.Floor)
}
