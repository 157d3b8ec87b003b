package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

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
