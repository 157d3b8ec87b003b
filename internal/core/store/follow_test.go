package store_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

const gameHeader = `{"contactlens":1,"level":{"name":"yard","colliders":[]}}`

func tickLines(first, last int) string {
	var lines strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&lines, `{"tick":%d,"input":[0,0,1024]}`+"\n", n)
	}
	return lines.String()
}

// watchGrow follows a file, also through restarts, and takes one of the steps each time that the reader is
// idle. It returns what happened: the ticks as ranges, the idle calls and the errors.
func watchGrow(s *store.Store, path string, steps ...func()) string {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	var story []string
	var first, last int64
	tell := func(event string) {
		if first > 0 {
			story, first = append(story, fmt.Sprintf("%d-%d", first, last)), 0
		}
		story = append(story, event)
	}
	steps = append(steps, stop)
	idle := func(tail store.Tail) {
		tell(map[store.Tail]string{{}: "idle", {HalfLine: true}: "half", {Missing: true}: "missing"}[tail])
		steps[0]()
		steps = steps[1:]
	}
	for {
		recording, err := s.FollowRecording(ctx, path, nil, store.Overrides{}, idle)
		for tick := new(replay.Tick); err == nil; {
			err = recording.Reader.Next(tick)
			if err == nil && first == 0 {
				first = tick.Number
			}
			if err == nil {
				last = tick.Number
			}
		}
		if !errors.Is(err, store.ErrRestarted) {
			if !errors.Is(err, context.Canceled) {
				tell(err.Error())
			}
			return strings.Join(story, ", ")
		}
		recording.Close()
		tell("restart")
	}
}

func TestFollowingAFile(t *testing.T) {
	const game, one, remove = gameHeader + "\n", `{"tick":1,"input":[0,0,1024]}`, "remove"
	long := game + tickLines(1, 80_000)
	// Each step is appended to the file or, after "=", replaces it. The first comes before the reading.
	for name, c := range map[string]struct {
		steps []string
		want  string
	}{
		"lines":              {[]string{game, tickLines(1, 2), tickLines(3, 3)}, "idle, 1-2, idle, 3-3, idle"},
		"empty":              {[]string{"", game[:9], game[9:] + one + "\n"}, "idle, half, 1-1, idle"},
		"not there yet":      {[]string{remove, game + one + "\n"}, "missing, 1-1, idle"},
		"half a line":        {[]string{game + one[:12], one[12:] + "\r"}, "half, 1-1, idle"},
		"no line end yet":    {[]string{game + one, " \r\n" + one + "\n"}, "1-1, idle, log.jsonl:3: tick 1 follows tick 1"},
		"two on a line":      {[]string{game + one, one + "\n"}, "1-1, idle, log.jsonl:2: expected the end of the line"},
		"ends in CR":         {[]string{gameHeader + "\r" + one + "\r" + one[:5], one[5:] + "\r"}, "1-1, half, log.jsonl:3: tick 1 follows tick 1"},
		"LF comes late":      {[]string{game + one, "\r", "\n", one + "\n"}, "1-1, idle, idle, idle, log.jsonl:3: tick 1 follows tick 1"},
		"shrinks":            {[]string{game + tickLines(1, 3), "=", game + one}, "1-3, idle, restart, idle, 1-1, idle"},
		"made again":         {[]string{game + tickLines(1, 3), remove, game + tickLines(5, 9)}, "1-3, idle, missing, restart, 5-9, idle"},
		"grown past":         {[]string{game + tickLines(1, 3), "=" + game + tickLines(2, 9)}, "1-3, idle, restart, 2-9, idle"},
		"same size":          {[]string{game + tickLines(1, 3), "=" + game + tickLines(4, 6)}, "1-3, idle, restart, 4-6, idle"},
		"new header":         {[]string{game + one + "\n", tickLines(2, 2) + game + tickLines(1, 4)}, "1-1, idle, 2-2, restart, 1-4, idle"},
		"header on a stump":  {[]string{game + one + "\n" + one[:12], game + tickLines(7, 8)}, "1-1, half, restart, 7-8, idle"},
		"header on a line":   {[]string{game + one, game + tickLines(7, 8)}, "1-1, idle, restart, 7-8, idle"},
		"the last of three":  {[]string{long + game + one + "\n" + game + tickLines(4, 5), one + "\n"}, "4-5, idle, log.jsonl:80007: tick 1 follows"},
		"a field, no header": {[]string{game + one + "\n", `{"input":[0,0,0],"by":{"contactlens":1}}` + "\n"}, "1-1, idle, 2-2, idle"},
		"a level":            {[]string{"", yard}, "idle, log.jsonl is a level"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, memory := storetest.New(nil)
				var steps []func()
				for _, step := range c.steps {
					steps = append(steps, func() {
						if content, replaces := strings.CutPrefix(step, "="); replaces {
							memory.Put("log.jsonl", content)
						} else if step == remove {
							memory.Remove("log.jsonl")
						} else {
							memory.Append("log.jsonl", step)
						}
					})
				}
				steps[0]()
				if got := watchGrow(s, "log.jsonl", steps[1:]...); !strings.HasPrefix(got, c.want) || strings.HasSuffix(c.want, "idle") && got != c.want {
					t.Errorf("got  %s\nwant %s", got, c.want)
				}
			})
		})
	}
}

func TestFollowingAFileOnDisk(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.jsonl")
	write := func(name, content string) { testkit.Must(t, os.WriteFile(name, []byte(content), 0o666)) }
	write(path, tickLines(1, 2))
	got := watchGrow(store.Disk(), path,
		func() { write(path, tickLines(1, 4)) },
		func() { write(path+".new", tickLines(2, 9)); testkit.Must(t, os.Rename(path+".new", path)) },
	)
	if want := "1-2, idle, 3-4, idle, restart, 2-9, idle"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	long := tickLines(1, 80_000)
	write(path, long)
	changedFarBack := func() {
		write(path+".new", strings.Replace(long, `50000,"input":[0`, `50000,"input":[1`, 1)+" ")
		testkit.Must(t, os.Rename(path+".new", path))
	}
	if got := watchGrow(store.Disk(), path, changedFarBack); got != "1-80000, idle, restart, 1-80000, idle" {
		t.Errorf("after a change far from the end: %s", got)
	}
	for _, path := range []string{filepath.Dir(path), filepath.Join(path+".none", "log.jsonl")} {
		if got := watchGrow(store.Disk(), path); !strings.HasPrefix(got, "cannot read") {
			t.Errorf("%s: %s", path, got)
		}
	}
}

// However a log's bytes arrive, it reads as the finished file does, line numbers included.
func TestAFollowedStreamReadsAsTheWholeFile(t *testing.T) {
	readAll := func(recording *store.Recording, err error) (story []string) {
		for tick := new(replay.Tick); err == nil; story = append(story, fmt.Sprint(tick.Number)) {
			err = recording.Reader.Next(tick)
		}
		return append(story, err.Error())
	}
	testkit.Check(t, func(t *rapid.T) {
		content := gameHeader
		for n := range rapid.IntRange(0, 5).Draw(t, "ticks") {
			content += rapid.SampledFrom([]string{"\n", "\r\n", "\r", " \n\n", "\r\r\n"}).Draw(t, "end")
			content += fmt.Sprintf(`{"tick":%d,"input":[0,0,0],"note":"墙"}`, n)
		}
		content += rapid.SampledFrom([]string{"", "\n", "\r\n{\"tick\":", "\r\n[]\n"}).Draw(t, "last")
		if rapid.Bool().Draw(t, "wide") {
			content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		}
		s, _ := storetest.New(map[string]string{"log": content})
		want := readAll(s.OpenRecording("log", nil, store.Overrides{}))

		var pieces []io.Reader
		for content != "" {
			n := rapid.IntRange(1, min(len(content), 50)).Draw(t, "piece")
			pieces, content = append(pieces, strings.NewReader(content[:n])), content[n:]
		}
		got := readAll(s.WithStream("log", io.MultiReader(pieces...)).FollowRecording(context.Background(), "log", nil, store.Overrides{}, nil))
		if !slices.Equal(got, want) {
			t.Fatalf("got  %q\nwant %q", got, want)
		}
	})
}

func TestACutOffLastCharacterIsACutOffLine(t *testing.T) {
	content := gameHeader + "\n" + tickLines(1, 1) + `{"input":[0,0,0],"note":"墙"}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	for _, whole := range []string{content, "\ufeff" + content, wide} {
		for cut := 1; cut < 20; cut++ {
			s, _ := storetest.New(map[string]string{"log": whole[:len(whole)-cut]})
			recording, err := s.OpenRecording("log", nil, store.Overrides{})
			testkit.Must(t, err)
			first, second := recording.Reader.Next(new(replay.Tick)), recording.Reader.Next(new(replay.Tick))
			if first != nil || second != io.EOF || recording.Reader.Warning() == "" {
				t.Errorf("%q: got %v and %v", whole[len(whole)-20:len(whole)-cut], first, second)
			}
		}
	}
}

func TestAFollowedFileCanBeFinished(t *testing.T) {
	s, memory := storetest.New(map[string]string{"log": gameHeader + "\n"})
	ctx, cancel := context.WithCancelCause(t.Context())
	recording, err := s.FollowRecording(ctx, "log", nil, store.Overrides{}, nil)
	testkit.Must(t, err)
	memory.Append("log", tickLines(1, 5000)+`{"tick":`)
	cancel(io.EOF)
	ticks := 0
	for tick := new(replay.Tick); err == nil; ticks++ {
		err = recording.Reader.Next(tick)
	}
	if err != io.EOF || ticks-1 != 5000 || recording.Reader.Warning() == "" {
		t.Errorf("%d ticks, then %v and the warnings %v", ticks-1, err, recording.Warnings())
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	put(t, path, text)
}

// watch counts as one the changes that come before the last was taken.
func watch(t *testing.T, paths ...string) <-chan struct{} {
	changed := make(chan struct{}, 1)
	store.Disk().Watch(t.Context(), paths, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	return changed
}

// await waits for a change after which the file reads as want. A missing file reads as "".
func await(t *testing.T, changed <-chan struct{}, path, want string) {
	t.Helper()
	for {
		select {
		case <-changed:
			if got, _ := os.ReadFile(path); string(got) == want {
				return
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("no change was reported for %q", want)
		}
	}
}

func TestWaysToSave(t *testing.T) {
	for name, save := range map[string]func(t *testing.T, path, text string){
		"truncation": write,
		"rename": func(t *testing.T, path, text string) {
			write(t, path+".tmp", text)
			testkit.Must(t, os.Rename(path+".tmp", path))
		},
		"backup first": func(t *testing.T, path, text string) {
			testkit.Must(t, os.Rename(path, path+"~"))
			write(t, path, text)
		},
		"new folder": func(t *testing.T, path, text string) {
			testkit.Must(t, os.Rename(filepath.Dir(path), filepath.Dir(path)+text))
			write(t, path, text)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "maps", "level.yaml")
			write(t, path, "0")
			w := watch(t, filepath.Join(t.TempDir(), "other.yaml"), path)
			for _, text := range []string{"1", "2"} {
				save(t, path, text)
				await(t, w, path, text)
			}
		})
	}
}

func TestASaveThatStallsIsReportedAgainWhenItEnds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, "old")
	w := watch(t, path)
	file, err := os.Create(path)
	testkit.Must(t, err)
	defer file.Close()
	for _, step := range [][2]string{{"half", "half"}, {" and half", "half and half"}} {
		_, err := file.WriteString(step[0])
		testkit.Must(t, err)
		await(t, w, path, step[1])
	}
}

func TestAFileThatComesAndGoes(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "not yet", "level.yaml")
	w := watch(t, path)
	write(t, path, "new")
	await(t, w, path, "new")
	testkit.Must(t, os.Remove(path))
	await(t, w, path, "")
}

func TestALinkIsFollowed(t *testing.T) {
	t.Parallel()
	target, link := filepath.Join(t.TempDir(), "a.yaml"), filepath.Join(t.TempDir(), "b.yaml")
	write(t, target, "old")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	w := watch(t, link)
	write(t, target, "new")
	await(t, w, link, "new")
}

func TestNeighboursAreNoChange(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, "level")
	w := watch(t, path)
	write(t, path+".swp", "noise")
	select {
	case <-w:
		t.Error("a change was reported")
	case <-time.After(200 * time.Millisecond): // several polls
	}
}

// A second reader would take bytes from the first.
func TestAStreamIsNotWatchedForARestart(t *testing.T) {
	s, _ := storetest.New(nil)
	if s.WithStream("in", strings.NewReader(gameHeader)).WatchRestart(t.Context(), "in") != nil {
		t.Error("it is watched")
	}
}
