package document_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func TestAGestureIsOneStep(t *testing.T) {
	d := open(t, yard)
	start := d.Level()
	for x := range fixmath.Num(5) {
		e := moveX(1, x*one)(start)
		e.Add = addPost(start).Add
		testkit.Must(t, d.Preview(e))
	}
	d.Commit()
	if got := d.Level().Colliders; len(got) != 3 || got[1].Center.X != 4*one || start.Colliders[1].Center.X != 2*one {
		t.Fatalf("after the drag: %v, and the old snapshot: %v", got, start.Colliders)
	}
	testkit.Must(t, d.Preview(remove(0)(nil)))
	if got := d.OriginalIndices(); !slices.Equal(got, []int{1, -1}) {
		t.Errorf("origins %v", got)
	}
	d.Cancel()
	if !d.Dirty() || !d.Undo() || d.Dirty() || d.Undo() || !sameLevel(d.Level(), start) {
		t.Error("one undo should take back the whole drag")
	}
	apply(t, d, moveX(1, 2*one))
	if d.CanUndo() || !d.CanRedo() {
		t.Error("an edit that changes nothing is no step")
	}
	apply(t, d, moveX(1, one))
	if d.Redo() {
		t.Error("a new edit should end redo")
	}
}

func TestInvalidEditsAreRefused(t *testing.T) {
	d := open(t, yard)
	for want, act := range map[string]action{
		"box: size is not positive":   change(0, func(c *levels.Collider) { c.HalfX = 0 }),
		"past the limit of ±100000":   moveX(1, 100_001*one),
		"there is no collider #2":     remove(2),
		"there is no collider #-1":    remove(-1),
		"player: radius is over the":  changePlayer(func(b *physics.Body) { b.Radius = 101 * one }),
		"name or path is not valid U": rename(0, "\xff"),
		"at most 200000 colliders": func(l *levels.Level) document.Edit {
			return document.Edit{Add: slices.Repeat(l.Colliders[1:], 199_999)}
		},
	} {
		err := d.Apply(act(d.Level()))
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), want) || d.Dirty() {
			t.Errorf("got %v, want an error with %q and no change", err, want)
		}
	}
}

func largeLevel(count int) *levels.Level {
	level := levels.New()
	level.Colliders = slices.Repeat(addPost(nil).Add, count)
	return level
}

func TestUndoKeepsNoCopiesOfTheLevel(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	d := document.New(largeLevel(10_000), "", nil) // about 1.4 MB
	apply(t, d, moveX(0, one))
	before := heap()
	for i := range 50 {
		apply(t, d, moveX(i+1, one), remove(9000))
	}
	if grown := heap() - before; grown > 1<<20 || !d.CanUndo() {
		t.Errorf("100 steps hold %d bytes", grown)
	}
}

func BenchmarkPreview(b *testing.B) {
	text, err := largeLevel(100_000).Marshal()
	testkit.Must(b, err)
	d := open(b, string(text))
	for x := one; b.Loop(); x++ {
		testkit.Must(b, d.Preview(moveX(50_000, x)(d.Original())))
	}
}

func BenchmarkSave(b *testing.B) {
	text, err := largeLevel(100_000).Marshal()
	testkit.Must(b, err)
	d := open(b, string(text))
	for x := one; b.Loop(); x++ {
		apply(b, d, moveX(50_000, x))
		testkit.Must(b, save(d))
	}
}
