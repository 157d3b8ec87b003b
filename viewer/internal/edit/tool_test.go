package edit_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// bench is a level under a camera, with a tool and what it has selected.
type bench struct {
	edit.Tool
	t        *testing.T
	m        *topdown.Map
	camera   topdown.Camera
	selected []int
}

const yard = `colliders:
  - {type: box, center: [4, 0], size: [2, 2]}
  - {type: cylinder, center: [8, 0], radius: 1}
  - {type: box, center: [0, 6], size: [4, 1], yaw: 90}
`

func newBench(t *testing.T, selected ...int) *bench {
	level, err := levels.Parse("yard", []byte(yard))
	if err != nil {
		t.Fatal(err)
	}
	return &bench{edit.NewTool(), t, topdown.NewMap(timeline.NewStage(level)), topdown.Camera{View: draw.XYWH(0, 0, 800, 800), Zoom: 40}, selected}
}

func (b *bench) press(x, z float64, extend bool) {
	b.Release()
	b.selected = b.Press(b.m, &b.camera, b.selected, b.camera.ToScreen(draw.Pt(x, z)), extend)
}

// drags checks the colliders that a drag between two points of the level changes, as lines of a level file.
func (b *bench) drags(from, to draw.Point, free bool, want ...string) {
	b.t.Helper()
	b.press(from.X, from.Y, false)
	change, _ := b.Drag(to, free)
	b.changes(change, want...)
}

func (b *bench) changes(change document.Edit, want ...string) {
	b.t.Helper()
	var got []string
	for _, i := range slices.Sorted(maps.Keys(change.Set)) {
		c := change.Set[i]
		got = append(got, leveltext.Flow(leveltext.Collider(&c.Collider, "", "", c.Yaw)))
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

func TestSelecting(t *testing.T) {
	b := newBench(t)
	for _, step := range []struct {
		x, z   float64
		extend bool
		want   []int
	}{
		{8, 0, false, []int{1}}, {4, 0, true, []int{0, 1}}, {8, 0, false, []int{0, 1}}, {8, 0, true, []int{0}},
		{-5, -5, true, []int{0}}, {0, 6, false, []int{2}}, {-5, -5, false, nil},
	} {
		before := slices.Clone(b.selected)
		kept := b.selected
		if b.press(step.x, step.z, step.extend); !slices.Equal(b.selected, step.want) || !slices.Equal(kept, before) {
			t.Fatalf("%+v: selected %v", step, b.selected)
		}
	}
	if _, edits := b.Drag(draw.Pt(8.5, 2), false); edits || !slices.Equal(b.Enclosed(), []int{0}) {
		t.Errorf("the marquee holds %v", b.Enclosed())
	}
}

func TestMovingSnapsUnlessFree(t *testing.T) {
	newBench(t).drags(draw.Pt(8, 0), draw.Pt(9.23, 0.02), false, "{type: cylinder, center: [9.2, 0], radius: 1}")
	newBench(t).drags(draw.Pt(8, 0), draw.Pt(9.23, 0.02), true, "{type: cylinder, center: [9.23, 0.02], radius: 1}")
}

func TestResizingOneHoldsTheOppositeSide(t *testing.T) {
	newBench(t, 0).drags(draw.Pt(5, 1), draw.Pt(6, 3), false, "{type: box, center: [4.5, 1], size: [3, 4]}")
	newBench(t, 0).drags(draw.Pt(5, 0), draw.Pt(-9, 0), false, "{type: box, center: [3.025, 0], size: [0.05, 2]}")
	newBench(t, 1).drags(draw.Pt(8, 1), draw.Pt(8, 1.5), false, "{type: cylinder, center: [8, 0], radius: 1.5}")
	newBench(t, 2).drags(draw.Pt(0, 8), draw.Pt(0, 9), false, "{type: box, center: [0, 6.5], size: [5, 1], yaw: 90}")
}

func TestResizingSeveralScalesThemAboutTheirMiddle(t *testing.T) {
	newBench(t, 0, 1).drags(draw.Pt(9, 1), draw.Pt(12, 2), false,
		"{type: box, center: [2, 0], size: [4, 4]}", "{type: cylinder, center: [10, 0], radius: 2}")
	newBench(t, 0, 1).drags(draw.Pt(3, -1), draw.Pt(4.5, -0.5), false,
		"{type: box, center: [5, 0], size: [1, 1]}", "{type: cylinder, center: [7, 0], radius: 0.5}")

	b := newBench(t, 0, 1)
	b.press(9, 1, false)
	change, _ := b.Drag(draw.Pt(6, 0), false)
	if box, pillar := change.Set[0], change.Set[1]; box.HalfX <= 0 || box.HalfZ <= 0 || pillar.Radius <= 0 || box.Radius != 0 || pillar.HalfX != 0 {
		t.Errorf("dragged into their middle, they are %+v and %+v", box, pillar)
	}
}

func TestTurningSeveralTurnsThemAboutTheirMiddle(t *testing.T) {
	newBench(t, 0, 1).drags(draw.Pt(6, 1+26.0/40), draw.Pt(9, 0.05), false,
		"{type: box, center: [6, 2], size: [2, 2], yaw: 90}", "{type: cylinder, center: [6, -2], radius: 1}")
}

func TestNudgesAddUpWithoutDrifting(t *testing.T) {
	b := newBench(t, 1)
	var change document.Edit
	for range 3 {
		change, _ = b.Nudge(b.m, b.selected, draw.Pt(0, 1))
	}
	b.changes(change, "{type: cylinder, center: [8, 0.3], radius: 1}")
	b.press(8, 0, false)
	if _, nudged := b.Nudge(b.m, b.selected, draw.Pt(0, 1)); nudged {
		t.Error("a key broke into a drag")
	}
}

func TestTheRulerJudgesAGapByTheBody(t *testing.T) {
	b := newBench(t, 0, 1)
	for radius, want := range map[fixmath.Num]edit.Room{512: edit.Ample, 1000: edit.Tight, 1025: edit.Narrow} {
		body := b.m.Level.Player
		body.Radius = radius
		if rulers := b.Rulers(b.m, b.selected, body); len(rulers) != 1 || rulers[0].Gap != 2*fixmath.One || rulers[0].Room != want {
			t.Errorf("radius %v: %+v", radius, rulers)
		}
	}
}

func TestTheRulerSeesAThirdColliderInTheWay(t *testing.T) {
	for third, want := range map[string]edit.Room{
		"{type: box, center: [6, 0], size: [0.2, 9]}":     edit.Obstructed,
		"{type: cylinder, center: [6, 0.5], radius: 0.2}": edit.Obstructed,
		"{type: cylinder, center: [6, 2], radius: 0.2}":   edit.Ample,
	} {
		level, err := levels.Parse("yard", []byte(yard+"  - "+third))
		if err != nil {
			t.Fatal(err)
		}
		if rulers := new(edit.Tool).Rulers(topdown.NewMap(timeline.NewStage(level)), []int{0, 1}, level.Player); rulers[0].Room != want {
			t.Errorf("%s: %+v", third, rulers)
		}
	}
}
