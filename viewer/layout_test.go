package viewer

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// places returns where the controls are that are on show.
func (d *driver) places(ids []ui.ID) map[ui.ID]draw.Rect {
	places := map[ui.ID]draw.Rect{}
	for _, id := range ids {
		if r, ok := d.panels.Place(id); ok {
			places[id] = r
		}
	}
	return places
}

var controls = func() (ids []ui.ID) {
	for id := range strings.FieldsSeq(`fold.lists file open save mode.0 mode.1 mode.2 more help fold.details fit
		tab.0 tab.1 tab.2 search collider.0 collider.5 speed radius dt layer.8 run fix.all report hero.add hero.0 hero.name hero.speed edges raw legend.0 legend.7
		tool.0 tool.2 edit.Duplicate edit.Redo snap.grid snap.angle.step mirror symmetry mirror.z name center.x center.z size.x yaw spawn.x
		back play step reset rate jump next timeline`) {
		ids = append(ids, ui.ID(id))
	}
	return ids
}()

func TestNoControlMovesWithinAMode(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		for _, size := range []draw.Point{{X: 1024, Y: 640}, {X: 1920, Y: 1080}} {
			d := drive(t, host.Config{Lang: lang, Size: size, Script: script(t, "W*20")})
			d.clickOn("fold.lists")
			shown := map[ui.ID]bool{}
			for mode := range 3 {
				d.clickOn(ui.ID(fmt.Sprint("mode.", mode)))
				seen, view := map[ui.ID]draw.Rect{}, d.state().Layout.View
				for tab := range d.state().Tabs() {
					for _, selection := range [][]int{nil, {0}, {4}, {5}, {0, 4}} {
						d.clickOn(ui.ID(fmt.Sprint("tab.", tab)))
						d.model.Do(model.Select(selection...))
						d.press("ArrowUp", "Home", "D", "End") // an edit, or a new branch
						for id, r := range d.places(controls) {
							if was, ok := seen[id]; ok && was != r || d.state().Layout.View != view {
								t.Fatalf("%s moved from %v to %v in mode %d, tab %d with %v selected", id, was, r, mode, tab, selection)
							}
							seen[id], shown[id] = r, true
						}
					}
				}
			}
			if len(shown) != len(controls) {
				t.Errorf("only these were on show: %v", slices.Sorted(maps.Keys(shown)))
			}
		}
	}
}

func TestEachModeShowsOnlyWhatItsJobNeeds(t *testing.T) {
	d := drive(t, host.Config{File: "tour", Size: draw.Pt(1024, 640), Script: script(t, "WD*10 D*78 S*36 SD")})
	if lens := d.state().Lens(); lens.W()*lens.H() < 0.15*1024*640 {
		t.Errorf("the lens is only %v", lens)
	}
	d.shows("(0.426, 0.907) (0.041, 0.087)", "(-0.428, 0.909) (-0.088, 0.187)")
	if row := d.place("contact.1"); row.H() != d.place("contact.0").H() || row.Overlaps(d.state().Lens()) {
		t.Errorf("the second contact is cut off at %v", row)
	}
	for mode, want := range [][]ui.ID{{"legend.0"}, {"edges", "fix.all"}, {"tool.1"}} {
		d.clickOn(ui.ID(fmt.Sprint("mode.", mode)))
		if got := slices.Sorted(maps.Keys(d.places([]ui.ID{"legend.0", "edges", "fix.all", "tool.1"}))); !slices.Equal(got, want) {
			t.Errorf("mode %d has %v", mode, got)
		}
	}
}

func TestPushingIntoAWallIsPaintedAsItIsBadged(t *testing.T) {
	d := drive(t, host.Config{Script: script(t, "W*20")})
	d.shows("BLOCKED")
	for _, op := range d.Frame().Ops {
		if op.Color == theme.Slide && op.Rect.Overlaps(d.place("timeline")) && op.Rect.Min.X > d.place("timeline").W()*12/40 {
			t.Errorf("a slide is painted at %v", op.Rect)
		}
	}
}

func TestALevelWithoutANameGoesByItsFile(t *testing.T) {
	d := drive(t, host.Config{})
	d.press("Ctrl+N", "Ctrl+Shift+S")
	d.enter("river")
	d.Advance(time.Minute)
	if d.shows("river"); strings.Contains(d.words(), "Untitled") {
		t.Error(d.words())
	}
}

func TestNoControlsOverlapInTheLeastWindow(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		d := drive(t, host.Config{Lang: lang, Size: model.LeastWindow})
		d.clickOn("mode.2", "fold.lists")
		places := d.places(controls)
		for a, r := range places {
			for b, other := range places {
				if a < b && r.Inset(0.5).Overlaps(other) {
					t.Errorf("%s overlaps %s", a, b)
				}
			}
		}
	}
}

func TestTheLensCoversNothingUnlessItsSideIsFolded(t *testing.T) {
	d := drive(t, host.Config{Size: draw.Pt(1024, 640), Script: script(t, "W*20")})
	if s := d.state(); s.Lens().W() == 0 || s.Lens().Overlaps(s.Layout.View) {
		t.Errorf("the lens is at %v", s.Lens())
	}
	d.clickOn("fold.details")
	if s := d.state(); s.Layout.View.Max.X != 1024 || s.Lens().Intersect(s.Layout.View) != s.Lens() {
		t.Errorf("the lens is at %v, and the view at %v", s.Lens(), s.Layout.View)
	}
}

func TestTheWindowRemembersItsSizeItsSidesAndItsFiles(t *testing.T) {
	config := host.Config{Interactive: true, Settings: filepath.Join("config", "settings.json")}
	d := drive(t, config)
	d.must(os.Mkdir("maps", 0o777))
	d.write("maps/lane.yaml", "name: Lane")
	d.send(host.Event{Kind: host.Resize, Size: draw.Pt(1500, 900), Scale: 1}, host.Event{Kind: host.Drop, Paths: []string{"maps/lane.yaml"}})
	d.clickOn("mode.1")
	edge := d.place("edge.lists").Center()
	d.dragAcross(edge, edge.Add(draw.Pt(100, 0)), 0)
	d.clickOn("fold.details")
	left := d.state().Layout
	d.Close()

	d.restart(config)
	if d.state().Layout.Details.W() != 0 {
		t.Error("the details are on show again")
	}
	d.clickOn("mode.1")
	if now := d.state().Layout; d.Size() != draw.Pt(1500, 900) || now.Lists != left.Lists || now.Lists.W() != 415 {
		t.Errorf("the window is %v, with lists at %v", d.Size(), now.Lists)
	}
	d.clickOn("open")
	d.shows("lane.yaml")
	d.press("Escape", "Escape")
	d.choose("file", "yard.yaml")
	if !strings.HasPrefix(d.Title(), "yard.yaml") {
		t.Errorf("%q is open", d.Title())
	}

	for _, damaged := range []string{`{"window": {"width": -5, "height": 9e9, "lists": {"width": -1}}, "recent": 3`, `{"window":{"width":-5,"height":900000}}`} {
		d.write(config.Settings, damaged)
		if d.restart(config); d.state().Layout.View.W() < 200 || d.Size().Y > 8192 {
			t.Errorf("the view is %v", d.state().Layout.View)
		}
	}
}

func TestTheListOfCollidersSearchesAndFollowsTheSelection(t *testing.T) {
	level := scattered(500)
	for i := range level.Colliders {
		c := &level.Colliders[i]
		c.Name = fmt.Sprint("rock ", i)
		c.Path = fmt.Sprintf("Map/part %d/%s", i/100, c.Name)
	}
	d := drive(t, host.Config{Loaded: level})
	d.clickAt(d.state().Viewport.ToScreen(d.state().Map.Shapes[420].Center))
	d.place("collider.420")
	d.clickOn("search")
	d.send(host.Event{Kind: host.Typed, Text: "ROCK 17"})
	d.shows("Map/part 0", "rock 17 ", "Map/part 1", "rock 179")
	d.clickOn("group.2")
	if selected := d.state().Selection(); len(selected) != 10 || selected[0] != 170 {
		t.Errorf("the group selected %v", selected)
	}
	d.walked("")
}

func TestTheKeysNeedNoScrollingInASmallWindow(t *testing.T) {
	d := drive(t, host.Config{Size: draw.Pt(1024, 640)})
	d.press("H")
	if _, scrolls := d.panels.Place("help.scroll"); scrolls {
		t.Error("the list of keys scrolls")
	}
}

func TestNoLabelIsCutShortInASmallWindow(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		d := drive(t, host.Config{Lang: lang, Size: draw.Pt(1024, 640)})
		for _, step := range []ui.ID{"fold.lists", "tab.2", "mode.1", "mode.2", "tab.0", "collider.0", "collider.4"} {
			d.clickOn(step)
			for _, op := range d.Frame().Ops {
				if strings.HasSuffix(op.Text, "…") && op.Text != lang.Say("Open…") && !strings.HasSuffix(op.Text, lang.Say("checking…")) {
					t.Errorf("after %s: %q", step, op.Text)
				}
			}
		}
	}
}

func TestANoticeThatCoversNothingLeavesTheLevelWhereItIs(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("lane.yaml", "colliders: [{name: wall at the end, type: box, center: [-30, 0], size: [1, 12]}, {type: cylinder, center: [-26, 0], radius: 1}, {type: cylinder, center: [30, 0], radius: 1}]")
	d.restart(host.Config{File: "lane.yaml"})
	before := d.at(0, 0)
	if d.press("V", "F"); len(d.state().Statuses()) == 0 || d.at(0, 0) != before {
		t.Errorf("the level went from %v to %v", before, d.at(0, 0))
	}
	if strings.Contains(d.words(), "wall at the end") {
		t.Error("a wall's name covers the pillar beside it")
	}
}

func TestATipGoesOnceItsButtonIsClicked(t *testing.T) {
	d := drive(t, host.Config{})
	d.send(host.Event{Kind: host.PointerMove, At: d.place("fit").Center()})
	d.shows("Show the whole level")
	if d.clickOn("fit"); strings.Contains(d.words(), "Show the whole level") {
		t.Error("it still covers what the click has brought")
	}
}
