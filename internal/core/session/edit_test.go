package session_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
)

func TestEditingAndSavingNeedNoViewer(t *testing.T) {
	u := start(t)
	u.walk("W*20")
	u.do(session.Select{Colliders: []int{1}}, session.Apply{Edit: document.Edit{Remove: []int{0}}})
	if z := u.Timeline().Body().Position.Z; z != 20*340 || !slices.Equal(u.Selection(), []int{0}) {
		t.Errorf("without the wall the body is at z = %v, and %v is selected", z, u.Selection())
	}
	u.do(session.Undo{})
	u.movePillar(5)
	u.do(session.Save{})
	if got := u.file("room.yaml"); got != strings.Replace(room, "[3, 0]", "[5, 0]", 1) || u.Unsaved() {
		t.Errorf("saved:\n%s", got)
	}
}

func TestAGestureIsOneStepOfUndoOrNone(t *testing.T) {
	u := start(t)
	for _, keep := range []bool{false, true} {
		u.do(session.Preview{Edit: u.moving(1, 4, 0)}, session.Preview{Edit: u.moving(1, 6, 0)}, session.EndGesture{Keep: keep})
		if u.Unsaved() != keep || u.CanUndo() != keep {
			t.Fatalf("with Keep %v the pillar is at %d", keep, u.pillar())
		}
	}
	if u.do(session.Undo{}); u.pillar() != 3 {
		t.Errorf("the pillar is at %d", u.pillar())
	}
}

func TestWhatIsAddedIsSelected(t *testing.T) {
	u := start(t)
	u.do(session.Apply{Edit: document.Edit{Add: u.Level().Colliders}})
	if !slices.Equal(u.Selection(), []int{2, 3}) {
		t.Errorf("selected %v", u.Selection())
	}
	if u.do(session.Select{Colliders: []int{9, 1, -1, 1}}); !slices.Equal(u.Selection(), []int{1}) {
		t.Errorf("selected %v", u.Selection())
	}
}

func TestADragNeverWaitsForALongWalk(t *testing.T) {
	u := start(t)
	u.walk(strings.Repeat("at:0,0 W*50 ", 2000))
	walked := u.Timeline().Track()
	for z := range fixmath.Num(3) {
		u.do(session.Preview{Edit: u.moving(0, 0, 5+z)})
		if u.Timeline().Track() != walked || u.Level().Colliders[0].Center.Z != (5+z)*fixmath.One {
			t.Fatal("the command played the walk again, or the level did not follow the pointer")
		}
	}
	u.do(wait)
	before, _ := u.Timeline().Ghost().Position(100_000)
	if now := u.Timeline().Body().Position; (now.Z-6*fixmath.One).Abs() > 10 || (before.Z-3*fixmath.One).Abs() > 10 {
		t.Errorf("the body ends at %v, and its ghost at %v", now, before)
	}
}

func TestNothingElseWaitsForALongWalkEither(t *testing.T) {
	for name, commands := range map[string][]session.Command{
		"both solvers":         {session.CompareSolvers{On: true}},
		"a branch from before": {session.Reset{}, session.Apply{Edit: document.Edit{Remove: []int{0}}}, session.BringBack{}},
	} {
		u := start(t)
		u.walk("W*50000")
		if u.do(commands...); u.Timeline().Backlog() == 0 {
			t.Errorf("%s: the command did the work", name)
		}
		if u.do(wait); u.Timeline().Backlog() != 0 {
			t.Errorf("%s: the work was never done", name)
		}
	}
}

func BenchmarkDrag(b *testing.B) {
	for _, ticks := range []int{1000, 1_000_000} {
		b.Run(strconv.Itoa(ticks), func(b *testing.B) {
			u := start(b)
			u.walk(strings.Repeat("at:0,0 W*50 ", ticks/50))
			for z := fixmath.Num(0); b.Loop(); z++ {
				u.do(session.Preview{Edit: u.moving(0, 0, 5+z%2)})
			}
		})
	}
}
