package disk_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/core/store/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

// watching counts as one the changes that come before the last was taken.
type watching struct {
	changed chan struct{}
	stop    func()
}

func start(t *testing.T, paths ...string) watching {
	changed := make(chan struct{}, 1)
	stop, err := disk.Files{}.Watch(paths, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	must(t, err)
	t.Cleanup(stop)
	return watching{changed, stop}
}

// await waits for a change after which the file reads as want. A missing file reads as "".
func await(t *testing.T, w watching, path, want string) {
	t.Helper()
	for {
		select {
		case <-w.changed:
			if got, _ := os.ReadFile(path); string(got) == want {
				return
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("no change was told for %q", want)
		}
	}
}

func TestWaysToSave(t *testing.T) {
	for name, save := range map[string]func(t *testing.T, path, text string){
		"truncation": write,
		"rename": func(t *testing.T, path, text string) {
			write(t, path+".tmp", text)
			must(t, os.Rename(path+".tmp", path))
		},
		"backup first": func(t *testing.T, path, text string) {
			must(t, os.Rename(path, path+"~"))
			write(t, path, text)
		},
		"new folder": func(t *testing.T, path, text string) {
			must(t, os.Rename(filepath.Dir(path), filepath.Dir(path)+text))
			write(t, path, text)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "maps", "level.yaml")
			write(t, path, "0")
			w := start(t, filepath.Join(t.TempDir(), "other.yaml"), path)
			for _, text := range []string{"1", "2"} {
				save(t, path, text)
				await(t, w, path, text)
			}
		})
	}
}

func TestASaveThatStallsIsToldAgainWhenItEnds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, "old")
	w := start(t, path)
	file, err := os.Create(path)
	must(t, err)
	defer file.Close()
	for _, step := range [][2]string{{"half", "half"}, {" and half", "half and half"}} {
		_, err := file.WriteString(step[0])
		must(t, err)
		await(t, w, path, step[1])
	}
}

func TestAFileThatComesAndGoes(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "not yet", "level.yaml")
	w := start(t, path)
	write(t, path, "new")
	await(t, w, path, "new")
	must(t, os.Remove(path))
	await(t, w, path, "")
}

func TestALinkIsFollowed(t *testing.T) {
	t.Parallel()
	target, link := filepath.Join(t.TempDir(), "a.yaml"), filepath.Join(t.TempDir(), "b.yaml")
	write(t, target, "old")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	w := start(t, link)
	write(t, target, "new")
	await(t, w, link, "new")
}

func TestNeighboursAreNoNews(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, "level")
	w := start(t, path)
	write(t, path+".swp", "noise")
	select {
	case <-w.changed:
		t.Error("a change was told")
	case <-time.After(1200 * time.Millisecond): // past one poll
	}
	w.stop() // and once more in the cleanup
}
