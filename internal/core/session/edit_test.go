package session_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
)

func TestEditingAndSavingNeedNoViewer(t *testing.T) {
	u := start(t)
	u.walk("W*20")
	u.Editor.Select([]int{1})
	u.update()
	u.must(u.Editor.Apply(document.Edit{Remove: []int{0}}))
	if z := u.Timeline().Body().Position.Z; z != 20*340 || !slices.Equal(u.Selection(), []int{0}) {
		t.Errorf("without the wall the body is at z = %v, and %v is selected", z, u.Selection())
	}
	u.Editor.Undo()
	u.update()
	u.movePillar(5)
	u.must(u.Files.Save())
	if got := u.file("room.yaml"); got != strings.Replace(room, "[3, 0]", "[5, 0]", 1) || u.Unsaved() {
		t.Errorf("saved:\n%s", got)
	}
}

func TestAGestureIsOneStepOfUndoOrNone(t *testing.T) {
	u := start(t)
	for _, keep := range []bool{false, true} {
		u.must(u.Editor.Preview(u.moving(1, 4, 0)))
		u.must(u.Editor.Preview(u.moving(1, 6, 0)))
		u.Editor.EndGesture(keep)
		u.update()
		if u.Unsaved() != keep || u.CanUndo() != keep {
			t.Fatalf("with Keep %v the pillar is at %d", keep, u.pillar())
		}
	}
	u.Editor.Undo()
	if u.update(); u.pillar() != 3 {
		t.Errorf("the pillar is at %d", u.pillar())
	}
}

func TestWhatIsAddedIsSelected(t *testing.T) {
	u := start(t)
	u.must(u.Editor.Apply(document.Edit{Add: u.Level().Colliders}))
	if !slices.Equal(u.Selection(), []int{2, 3}) {
		t.Errorf("selected %v", u.Selection())
	}
	u.Editor.Select([]int{9, 1, -1, 1})
	if u.update(); !slices.Equal(u.Selection(), []int{1}) {
		t.Errorf("selected %v", u.Selection())
	}
}

func TestADragNeverWaitsForALongWalk(t *testing.T) {
	u := start(t)
	u.walk(strings.Repeat("at:0,0 W*50 ", 2000))
	walked := u.Timeline().Recording()
	for z := range fixmath.Num(3) {
		u.must(u.Editor.Preview(u.moving(0, 0, 5+z)))
		if u.Timeline().Recording() != walked || u.Level().Colliders[0].Center.Z != (5+z)*fixmath.One {
			t.Fatal("the command played the walk again, or the level did not follow the pointer")
		}
	}
	u.wait()
	before := u.Timeline().Snapshot().Ghosts[0].Shown
	if now := u.Timeline().Body().Position; (now.Z-6*fixmath.One).Abs() > 10 || (before.Z-3*fixmath.One).Abs() > 10 {
		t.Errorf("the body ends at %v, and its ghost at %v", now, before)
	}
}

func TestNothingElseWaitsForALongWalkEither(t *testing.T) {
	for name, change := range map[string]func(*user){
		"both solvers": func(u *user) { u.must(u.Player.CompareSolvers(true)) },
		"a branch from before": func(u *user) {
			u.Player.Reset()
			u.update()
			u.must(u.Editor.Apply(document.Edit{Remove: []int{0}}))
			u.Player.BringBack(0)
			u.update()
		},
	} {
		u := start(t)
		u.walk("W*50000")
		if change(u); !u.Timeline().Lags() {
			t.Errorf("%s: the command did the work", name)
		}
		if u.wait(); u.Timeline().Lags() {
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
				u.must(u.Editor.Preview(u.moving(0, 0, 5+z%2)))
			}
		})
	}
}
