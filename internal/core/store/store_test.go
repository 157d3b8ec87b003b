package store_test

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

const one, yard = fixmath.One, testkit.Yard

func read(t *testing.T, path string) string {
	t.Helper()
	return string(testkit.Read(t, path))
}

func loadFrom(t *testing.T, s *store.Store, path string) *document.Document {
	t.Helper()
	src, err := s.OpenLevel(path, store.Options{})
	testkit.Must(t, err)
	return document.New(src.Plain, path, src.Text)
}

func load(t *testing.T, path string) *document.Document { return loadFrom(t, store.Disk(), path) }

// open writes text to a new file and opens that.
func open(t *testing.T, text string) *document.Document {
	return load(t, put(t, filepath.Join(t.TempDir(), "level.yaml"), text))
}

func save(d *document.Document) error { return store.Disk().Save(d, d.Path(), store.Update) }

func sameLevel(a, b *levels.Level) bool { return cmp.Equal(a, b) }

func wantSaved(t *testing.T, d *document.Document) {
	t.Helper()
	if diff := cmp.Diff(d.Level(), load(t, d.Path()).Level()); diff != "" {
		t.Fatalf("the file is not the edited level:\n%s", diff)
	}
}

func moveX(t *testing.T, d *document.Document, index int, x fixmath.Num) {
	c := d.Level().Colliders[index]
	c.Center.X = x
	testkit.Must(t, d.Apply(document.Edit{Set: map[int]levels.Collider{index: c}}))
}

func addPost(t *testing.T, d *document.Document) {
	post := levels.Collider{Collider: physics.Collider{Shape: physics.Cylinder, Radius: 2 * one}}
	testkit.Must(t, d.Apply(document.Edit{Add: []levels.Collider{post}}))
}

// editYard moves, removes and adds a collider.
func editYard(t *testing.T, d *document.Document) {
	moveX(t, d, 1, 7*one)
	testkit.Must(t, d.Apply(document.Edit{Remove: []int{0}}))
	addPost(t, d)
}

// onBoth runs a test on the disk and in memory, which must behave alike.
func onBoth(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Run("disk", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t, store.Disk())
	})
	t.Run("memory", func(t *testing.T) {
		s, _ := storetest.New(nil)
		test(t, s)
	})
}

func TestFolders(t *testing.T) {
	onBoth(t, func(t *testing.T, s *store.Store) {
		if err := s.WriteBytes("maps/a.yaml", store.LevelText, nil); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a write into a missing folder: %v", err)
		}
		testkit.Must(t, s.MakeFolder("maps/old"))
		testkit.Must(t, s.WriteBytes("maps/a.yaml", store.LevelText, nil))
		testkit.Must(t, s.WriteBytes("maps/.hidden", store.LevelText, nil))
		got, err := s.List("maps")
		if want := []store.Entry{{Name: "a.yaml"}, {Name: "old", Folder: true}}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
		if !s.IsFolder("maps") || s.IsFolder("maps/a.yaml") || !s.Exists(s.Abs("maps/a.yaml")) || s.Exists("") {
			t.Error("a file or a folder is taken for something else")
		}
		if _, err := s.List("none"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing folder: %v", err)
		}
	})
}

func TestFreePathsAndReading(t *testing.T) {
	onBoth(t, func(t *testing.T, s *store.Store) {
		for _, want := range []string{"yard.keys", "yard-2.keys", "yard-3.keys"} {
			path := s.FreePath("yard", ".keys")
			if _, err := s.Read(path, 3); path != s.Abs(want) || !errors.Is(err, fs.ErrNotExist) {
				t.Fatalf("got %s and %v, want %s", path, err, want)
			}
			testkit.Must(t, s.WriteBytes(path, store.ScriptText, []byte("W*2")))
		}
		if data, err := s.Read("yard.keys", 3); err != nil || string(data) != "W*2" {
			t.Errorf("got %q, %v", data, err)
		}
		if _, err := s.Read("yard.keys", 2); err == nil {
			t.Error("a file over the limit was read")
		}
		if s.KeepInputs("yard.keys", "yard-2.keys") != nil || s.KeepInputs("yard.keys", "other", s.Abs("yard.keys")) == nil {
			t.Error("an input was mistaken")
		}
	})
}

func TestAnOpenedRecordingStillHasItsFirstTick(t *testing.T) {
	for _, text := range []string{tick + tick, header + tick + tick} {
		s, _ := storetest.New(map[string]string{"a": text})
		src, err := s.Open("a", store.Options{})
		testkit.Must(t, err)
		var numbers []int64
		for tick := new(replay.Tick); src.Recording.Reader.Next(tick) == nil; {
			numbers = append(numbers, tick.Number)
		}
		testkit.Must(t, src.Close())
		if !slices.Equal(numbers, []int64{1, 2}) || src.Recording.Level != src.Level {
			t.Errorf("got the ticks %v", numbers)
		}
	}
}

func TestMemoryTellsWatchersAndFailsOnRequest(t *testing.T) {
	s, memory := storetest.New(nil)
	changes, full := 0, errors.New("full")
	ctx, stop := context.WithCancel(t.Context())
	s.Watch(ctx, []string{"a"}, func() { changes++ })
	memory.Put("b", "")
	memory.Put(s.Abs("a"), "")
	memory.Remove("a")
	memory.FailWrites(full)
	err := s.WriteBytes("a", store.LevelText, nil)
	stop()
	memory.Put("a", "")
	if changes != 2 || !errors.Is(err, full) || !slices.Equal(memory.Paths(), []string{"a", "b"}) {
		t.Errorf("%d changes, %v, and the files %v", changes, err, memory.Paths())
	}
}
