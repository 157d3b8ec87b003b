package session_test

import (
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

const matchHeader = `{"contactlens":2,"level":{"name":"pit","colliders":[{"type":"cylinder","center":[9,9],"radius":1}]}}` + "\n"

// hurt returns the lines of some ticks, on each of which a unit has hp plus the tick's number.
func hurt(first, last, hp int) (lines string) {
	if first == 1 {
		lines = `{"tick":1,"unit":"hero","spawn":[0,0,0]}` + "\n"
	}
	for tick := first; tick <= last; tick++ {
		lines += fmt.Sprintf(`{"tick":%d,"unit":"hero","input":[1024,0,0],"state":{"hp":%d}}`+"\n", tick, hp+tick)
	}
	return lines
}

// until lets what a followed file brings arrive.
func (u *user) until(what string, done func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		u.Receive(false)
		if u.update(); time.Now().After(deadline) {
			u.t.Fatalf("%s never came: tick %d of %d is on show, after %v", what, u.Timeline().Cursor(), u.Timeline().Len(), u.notices)
		}
	}
}

func (u *user) untilTick(cursor, length int) {
	u.t.Helper()
	u.until(fmt.Sprint("tick ", cursor, " of ", length), func() bool { return u.Timeline().Cursor() == cursor && u.Timeline().Len() == length })
}

func (u *user) divergence() *desync.Divergence {
	logs, _ := u.Agreement()
	return logs.First
}

func (u *user) hp() string { return u.Timeline().Snapshot().Selected.State.Now.Get("hp") }

func TestAGzippedLogIsReadToItsEnd(t *testing.T) {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, matchHeader+hurt(1, 3, 0))
	w.Close()
	u := start(t)
	u.files.Put("game.jsonl.gz", packed.String())
	u.Files.Browse()
	if !slices.ContainsFunc(u.Listing().Entries, func(e store.Entry) bool { return e.Name == "game.jsonl.gz" }) {
		t.Errorf("the folder lists %v", u.Listing().Entries)
	}
	u.must(u.Files.Open("game.jsonl.gz", ""))
	u.wait()
	if u.Timeline().Len() != 3 || u.Log().Progress != session.Loaded || u.heard(session.Failure) {
		t.Errorf("it has %d ticks, as %v, after %v", u.Timeline().Len(), u.Log().Progress, u.notices)
	}
}

func TestAGrowingMatchIsFollowedAndHeld(t *testing.T) {
	u := start(t)
	u.files.Put("game.jsonl", matchHeader+hurt(1, 3, 0))
	u.must(u.Files.Open("game.jsonl", ""))
	u.wait()
	if u.Timeline().Cursor() != 3 || u.Log().Progress != session.Loaded {
		t.Fatalf("it opened at tick %d, as %v", u.Timeline().Cursor(), u.Log().Progress)
	}
	next := hurt(4, 5, 0)
	u.files.Append("game.jsonl", next[:len(next)-9])
	u.untilTick(4, 4)
	u.Player.Seek(2)
	u.update()
	u.files.Append("game.jsonl", next[len(next)-9:])
	u.untilTick(2, 5)

	u.walk("W*9") // a branch, which the log does not touch
	u.files.Append("game.jsonl", `{"rollback":5}`+"\n"+hurt(5, 6, 100))
	u.Player.Now()
	u.update()
	u.untilTick(6, 6)
	if u.hp() != "106" || len(u.Timeline().Branches()) != 1 || u.heard(session.Failure) {
		t.Errorf("hp is %s, with %d branches, after %v", u.hp(), len(u.Timeline().Branches()), u.notices)
	}
}

func TestARestartedGameStartsAfresh(t *testing.T) {
	u := start(t)
	u.files.Put("game.jsonl", matchHeader+hurt(1, 9, 0)+"nonsense\n")
	u.must(u.Files.Open("game.jsonl", ""))
	u.wait()
	if !u.heard(session.Failure) || u.Timeline().Len() != 9 {
		t.Fatalf("a bad line left %d ticks, after %v", u.Timeline().Len(), u.notices)
	}
	u.must(u.Editor.Apply(u.moving(0, 7, 7)))
	u.files.Put("game.jsonl", matchHeader+hurt(1, 2, 50))
	if u.untilTick(2, 2); u.hp() != "52" || !u.Unsaved() {
		t.Fatalf("hp is %s, and the edit is kept: %v", u.hp(), u.Unsaved())
	}

	u.files.Append("game.jsonl", strings.Replace(matchHeader, "[9,9]", "[8,8]", 1)+hurt(1, 4, 70))
	u.until("a question", func() bool { return u.Question() != nil })
	u.answer("Unsaved edits", "Discard them")
	if u.untilTick(4, 4); u.hp() != "74" || u.Level().Colliders[0].Center.X != 8*fixmath.One {
		t.Errorf("hp is %s, among %v", u.hp(), u.Level().Colliders)
	}
}

func TestARestartedLogWithoutALevelIsOfTheSavedOne(t *testing.T) {
	u, line := start(t), func(x int) string { return fmt.Sprintf(`{"input":[0,0,0],"pos":[%d,0,0]}`+"\n", x) }
	u.files.Put("a.jsonl", line(0)+line(0))
	u.files.Put("b.jsonl", line(0)+line(0))
	u.must(u.Files.Drop([]string{"a.jsonl", "b.jsonl"}, ""))
	u.wait()
	u.movePillar(5)
	u.must(u.Files.Save())
	u.movePillar(6)
	for _, log := range []*session.Log{u.SecondLog(), u.Log()} {
		u.files.Put(log.Path, line(7))
		u.until("the new game", func() bool { return log.Progress == session.Live })
		if log.RecordedOn.Level.Colliders[1].Center.X != 5*fixmath.One {
			t.Errorf("%s counts as played among %v", log.Path, log.RecordedOn.Level.Colliders)
		}
	}
	u.Editor.Undo()
	u.wait()
	if u.untilTick(1, 1); u.Timeline().Body().Position.X != 7 {
		t.Errorf("the unit is at %v, and not where the log says", u.Timeline().Body().Position)
	}
}

func TestTwoLogsAreAwaitedAndShowTheirDesync(t *testing.T) {
	u := start(t)
	u.must(u.Files.Open("a.jsonl", ""))
	u.must(u.Player.Compare("b.jsonl"))
	u.files.Put("a.jsonl", matchHeader+hurt(1, 9, 0))
	u.files.Put("b.jsonl", matchHeader+hurt(1, 5, 0))
	u.until("agreement", func() bool { logs, known := u.Agreement(); return known && logs.Checked && logs.First == nil })
	u.files.Append("b.jsonl", hurt(6, 8, 1))
	u.until("the desync", func() bool { return u.divergence() != nil })
	if first := u.divergence(); first.Tick != 6 || first.Unit != "hero" || first.Field != "state.hp" {
		t.Errorf("got %+v", first)
	}
	if u.untilTick(7, 9); len(u.Timeline().Snapshot().Ghosts) != 1 {
		t.Errorf("the last tick of both logs has the ghosts %v", u.Timeline().Snapshot().Ghosts)
	}
	u.files.Append("b.jsonl", `{"rollback":6}`+"\n"+hurt(6, 9, 0))
	u.until("agreement again", func() bool { logs, known := u.Agreement(); return known && logs.Checked && logs.First == nil })

	u.files.Put("b.jsonl", matchHeader+hurt(1, 3, 0)+hurt(4, 9, 2))
	u.must(u.Files.Open("a.jsonl", ""))
	u.must(u.Player.Compare("b.jsonl"))
	u.wait()
	if u.Timeline().Cursor() != 4 {
		t.Errorf("two finished logs open at tick %d, want their first divergence", u.Timeline().Cursor())
	}
}

func TestTheLogsOfOneBodyAreFollowedToo(t *testing.T) {
	step := func(tick, x int) string {
		return fmt.Sprintf(`{"tick":%d,"input":[-1024,0,0],"pos":[%d,0,0]}`+"\n", tick, -x)
	}
	u := start(t)
	u.files.Put("a.jsonl", step(1, 340))
	u.files.Put("b.jsonl", step(1, 340))
	u.must(u.Files.Open("a.jsonl", ""))
	u.must(u.Player.Compare("b.jsonl"))
	u.wait()
	u.files.Append("a.jsonl", step(2, 680)+step(3, 1020))
	u.untilTick(3, 3)
	u.files.Append("b.jsonl", step(2, 681)+step(3, 1021))
	u.until("the desync", func() bool { return u.divergence() != nil })
	if first, _, _ := u.FirstDivergence(); first != 2 {
		t.Errorf("they part at tick %d", first)
	}
	u.movePillar(4)
	u.files.Append("a.jsonl", step(4, 1360))
	u.untilTick(2, 4) // the last that is whole in both
	u.files.Put("a.jsonl", step(7, 340))
	if u.untilTick(1, 1); u.Timeline().Recording().Number(1) != 7 {
		t.Errorf("the new game begins at tick %d", u.Timeline().Recording().Number(1))
	}
}

func TestWhatAMatchRefuses(t *testing.T) {
	u := start(t)
	u.files.Put("game.jsonl", matchHeader+hurt(1, 3, 0))
	refuses := func(err error, want string) {
		t.Helper()
		if testkit.Translated(t, err); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	u.must(u.Files.Open("game.jsonl", ""))
	u.wait()
	refuses(u.Player.GoTo(nil, "zero"), `no unit "zero"; the first are: hero`)
	refuses(u.Player.GoTo(nil, "Hero"), `but "hero" is`)
	refuses(u.Player.GoTo(new(int64(4)), ""), "no tick 4")
	_, err := u.Files.SaveScript()
	refuses(err, "Save the replay")
}

func TestTheUsersOwnWalkIsComparedByItsResults(t *testing.T) {
	u := start(t)
	u.walk("W*3")
	u.files.Put("b.jsonl", `{"input":[0,0,1024],"pos":[0,0,340]}
		{"input":[0,0,1024],"pos":[0,0,681]}
		{"input":[0,0,1024],"pos":[0,0,1021]}`)
	u.must(u.Player.Compare("b.jsonl"))
	if u.wait(); u.divergence() == nil || u.divergence().Field != "pos" || u.Timeline().Cursor() != 2 {
		t.Errorf("tick %d is on show, with the divergence %+v", u.Timeline().Cursor(), u.divergence())
	}
}

func TestSwitchesKeepTheirCollidersThroughEditsAndRestarts(t *testing.T) {
	const game = `{"contactlens":2}
		{"tick":1,"unit":"hero","spawn":[0,0,0]}
		{"tick":%d,"collider":1,"active":false}` + "\n"
	u := start(t)
	u.files.Put("a.jsonl", fmt.Sprintf(game, 1))
	u.must(u.Files.Open("a.jsonl", ""))
	u.wait()
	u.must(u.Editor.Apply(document.Edit{Remove: []int{0}}))
	u.files.Put("a.jsonl", fmt.Sprintf(game, 2))
	u.untilTick(2, 2)
	u.files.Put("b.jsonl", fmt.Sprintf(game, 2))
	u.must(u.Player.Compare("b.jsonl"))
	u.wait()
	if !u.Timeline().Snapshot().IsOff(0) || u.heard(session.Failure) {
		t.Errorf("%v are off, after %v", u.Timeline().Snapshot().Off, u.notices)
	}
}

func TestNowBesideASecondLogHasGhosts(t *testing.T) {
	u := start(t)
	u.files.Put("a.jsonl", matchHeader+hurt(1, 3, 0))
	u.files.Put("b.jsonl", matchHeader+hurt(1, 6, 1))
	u.must(u.Files.Open("a.jsonl", ""))
	u.must(u.Player.Compare("b.jsonl"))
	u.wait()
	u.files.Append("a.jsonl", hurt(4, 9, 0))
	u.untilTick(1, 9)
	u.walk("W")
	u.Player.DismissGhost()
	u.update()
	u.Player.Now()
	u.update()
	if line := u.Timeline(); line.Cursor() != 5 || line.Held() || len(line.Snapshot().Ghosts) != 1 {
		t.Errorf("tick %d is on show, with the ghosts %v; held: %v", line.Cursor(), line.Snapshot().Ghosts, line.Held())
	}
}

func TestAnAwaitedLogIsReadBeforeItsTickIsShown(t *testing.T) {
	for _, header := range []string{matchHeader, `{"contactlens":2,"solver":"own"}` + "\n"} {
		u := start(t)
		u.must(u.Files.Open("game.jsonl", ""))
		u.must(u.Player.GoTo(new(int64(2)), ""))
		u.files.Put("game.jsonl", header+strings.ReplaceAll(hurt(1, 3, 0), `"state"`, `"pos":[0,0,0],"state"`))
		if u.untilTick(2, 3); u.heard(session.Failure) {
			t.Errorf("after %v", u.notices)
		}
	}
}

func TestANewGameIsNotComparedWithTheOtherLogsOldOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := start(t)
		u.files.Put("a.jsonl", matchHeader+hurt(1, 9, 0))
		u.files.Put("b.jsonl", matchHeader+hurt(1, 9, 0))
		u.must(u.Files.Drop([]string{"a.jsonl", "b.jsonl"}, ""))
		u.wait()
		u.files.Put("a.jsonl", matchHeader+hurt(1, 5, 50))
		u.until("the new game", func() bool { return u.Timeline().Len() == 5 })
		if u.wait(); u.divergence() != nil {
			t.Fatalf("at once, got %+v", u.divergence())
		}
		u.until("a difference from a log that stays as it is", func() bool { return u.divergence() != nil })
	})
}
