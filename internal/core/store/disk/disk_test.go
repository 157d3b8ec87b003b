package disk_test

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func TestAFileThatIsAReparsePointIsReplacedWhole(t *testing.T) {
	defer disk.ShowReparsePoints()()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, "a long old text")
	failed := disk.Files{}.Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return cmp.Or(err, io.ErrUnexpectedEOF)
	})
	if got := string(testkit.Read(t, path)); failed == nil || got != "a long old text" {
		t.Errorf("a write that fails leaves %.20q", got)
	}
	must(t, writeBytes(path, []byte("short")))
	if got := string(testkit.Read(t, path)); got != "short" || !store.Disk().IsFile(path) || !(disk.Files{}).Replaces(path) {
		t.Errorf("got %q, or no file", got)
	}
}

func TestJunctionsAreFollowedAndTheirLoopsEnd(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the links that stand in for junctions need a privilege")
	}
	defer disk.ShowReparsePoints()()
	project := testkit.Testdata("scenes", "package")
	t.Chdir(t.TempDir())
	for to, from := range map[string]string{
		"shared/W.prefab": "Packages/com.x/W.prefab", "shared/W.prefab.meta": "Packages/com.x/W.prefab.meta", "Assets/map.unity": "Assets/s.unity",
	} {
		write(t, to, string(testkit.Read(t, filepath.Join(project, from))))
	}
	for link, target := range map[string]string{"Assets/art": "../shared", "Assets/gone": "nowhere", "shared/back": "../Assets", "shared/self": "."} {
		must(t, os.Symlink(target, link))
	}

	entries, err := store.Disk().List("Assets")
	if want := []store.Entry{{Name: "art", Folder: true}, {Name: "gone"}, {Name: "map.unity"}}; err != nil || !slices.Equal(entries, want) {
		t.Errorf("listed %v, %v", entries, err)
	}
	source, err := store.Disk().OpenLevel("Assets/map.unity", store.Options{})
	must(t, err)
	fromPrefab := func(c levels.Collider) bool { return c.Center.X == 5*fixmath.One }
	if !slices.ContainsFunc(source.Level.Colliders, fromPrefab) {
		t.Errorf("imported %v, with %v", source.Level.Colliders, source.Scene.Warnings)
	}
}

func TestWildcardsMatchAsInAShell(t *testing.T) {
	folder, err := os.MkdirTemp("", "glob") // Wine cannot clean up after t.TempDir
	must(t, err)
	defer os.RemoveAll(folder)
	t.Chdir(folder)
	for _, name := range []string{"a [1]/地图.yaml", "a [1]/._地图.yaml", "b/x.yaml", "b/{x}.yml", ".git/x.yaml"} {
		write(t, name, "")
	}
	for pattern, want := range map[string][]string{
		"*/*.yaml":                {"a [1]/地图.yaml", "b/x.yaml"},
		"a [1]/??.yaml":           {"a [1]/地图.yaml"},
		"./b/{*":                  {"./b/{x}.yml"},
		".*/x.yaml":               {".git/x.yaml"},
		filepath.Join("b", "x.*"): {filepath.Join("b", "x.yaml")},
		"[ab]/*":                  nil,
		folder + "/*/x.*":         {folder + "/b/x.yaml"},
		"../" + filepath.Base(folder) + "/b/?.yaml": {"../" + filepath.Base(folder) + "/b/x.yaml"},
	} {
		if got := (disk.Files{}).Glob(pattern); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", pattern, got, want)
		}
	}
}
