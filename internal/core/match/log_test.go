package match_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/dev/matchtest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

func frames(log match.Log) (all []match.Frame) {
	for i := range log.Len() {
		all = append(all, log.At(i))
	}
	return all
}

// wantLines checks that frames hold these lines, one frame to a tick.
func wantLines(t rapid.TB, frames []match.Frame, want []replay.Event) {
	t.Helper()
	var got []replay.Event
	var e replay.Event
	for i, frame := range frames {
		if frame.Size() == 0 || i > 0 && frame.Number <= frames[i-1].Number {
			t.Fatalf("frame %d is empty or out of order", i)
		}
		for line := range frame.Lines(&e) {
			got = append(got, matchtest.Keep(line))
		}
	}
	if !matchtest.Equal(want, got) {
		t.Fatal(matchtest.Diff(want, got))
	}
}

// standing returns the lines that stand after one more.
func standing(lines []replay.Event, next replay.Event) []replay.Event {
	switch lines = slices.Clone(lines); next.Kind {
	case replay.KindRollback:
		return slices.DeleteFunc(lines, func(e replay.Event) bool { return e.Number >= next.Number })
	case replay.KindConfirmed:
		return lines
	}
	return append(lines, next)
}

func TestEverySnapshotKeepsTheLinesThatStoodThen(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var (
			b         match.Builder
			stand     []replay.Event
			confirmed []int64
			logs      = []match.Log{b.Log()}
			wants     = [][]replay.Event{nil}
		)
		for _, line := range matchtest.Log(t) {
			b.Add(&line)
			stand = standing(stand, line)
			if line.Kind == replay.KindConfirmed {
				confirmed = append(confirmed, line.Number)
			}
			if rapid.Bool().Draw(t, "snapshot") {
				log := b.Log()
				logs, wants = append(logs, log), append(wants, stand)
				if log.HasConfirmed != (confirmed != nil) || log.HasConfirmed && log.Confirmed != slices.Max(confirmed) {
					t.Fatalf("got %+v with %v confirmed", log, confirmed)
				}
			}
		}
		last := b.Log()
		wantLines(t, frames(last), stand)
		for i, log := range logs {
			all, shared := frames(log), log.Shared(last)
			wantLines(t, all, wants[i])
			if !slices.Equal(all[:shared], frames(last)[:shared]) || shared < min(log.Len(), last.Len()) && log.At(shared) == last.At(shared) {
				t.Fatalf("snapshot %d does not share %d frames with the last", i, shared)
			}
			for at, frame := range all {
				if log.Search(frame.Number) != at || log.Search(frame.Number+1) != at+1 {
					t.Fatalf("tick %d is not found at %d", frame.Number, at)
				}
			}
		}
	})
}

func TestForgettingDropsOnlyEarlierTicksAndNeverTheLatest(t *testing.T) {
	var b match.Builder
	for _, tick := range []int64{1, 2, 4, 5} {
		b.Add(&replay.Event{Kind: replay.KindState, Tick: replay.Tick{Number: tick}})
	}
	all := b.Log()
	for _, c := range []struct {
		before  int64
		dropped int
	}{{1, 0}, {2, 1}, {3, 2}, {4, 2}, {9, 3}} {
		b.Forget(c.before)
		if got := frames(b.Log()); !slices.Equal(got, frames(all)[c.dropped:]) {
			t.Errorf("after forgetting the ticks before %d: %v", c.before, got)
		}
	}
}

func TestLinesThatLeavePartsOutArePackedAsTheyAre(t *testing.T) {
	for _, log := range []string{
		`{"tick":1,"hash":"f000000000000001"}`,
		`{"input":[1,2,3],"contacts":[{"normal":[4,5,6]},{"collider":2,"normal":[7,8,9]}],"cone":{"angle":7}}`,
		`{"contactlens":2}` + "\n" + `{"tick":1,"unit":1,"input":[1,2,3],"contacts":[{"unit":2},{"collider":0}]}`,
	} {
		var line replay.Event
		reader, err := replay.NewReader("log", strings.NewReader(log))
		for err == nil && (line.Line == 0 || line.Kind != replay.KindMove) {
			err = reader.NextEvent(&line)
		}
		if err != nil {
			t.Fatalf("%s was not read", log)
		}
		var b match.Builder
		b.Add(&line)
		wantLines(t, frames(b.Log()), []replay.Event{line})
	}
}
