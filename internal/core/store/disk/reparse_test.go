package disk_test

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/dev/testkit"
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
	t.Chdir(t.TempDir())
	const guid = "0123456789abcdef0123456789abcdef"
	write(t, "shared/rock.prefab.meta", "guid: "+guid+"\n")
	write(t, "shared/rock.prefab", `%YAML 1.1
--- !u!1 &1
GameObject:
  m_Name: Rock
  m_IsActive: 1
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 5, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Father: {fileID: 0}
--- !u!65 &3
BoxCollider:
  m_GameObject: {fileID: 1}
  m_Enabled: 1
  m_Size: {x: 1, y: 1, z: 1}
  m_Center: {x: 0, y: 0, z: 0}
`)
	write(t, "Assets/map.unity", "%YAML 1.1\n--- !u!1001 &9\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {fileID: 0}\n"+
		"    m_Modifications: []\n  m_SourcePrefab: {fileID: 100100000, guid: "+guid+", type: 3}\n")
	for link, target := range map[string]string{"Assets/art": "../shared", "Assets/gone": "nowhere", "shared/back": "../Assets", "shared/self": "."} {
		must(t, os.Symlink(target, link))
	}

	entries, err := store.Disk().List("Assets")
	if want := []store.Entry{{Name: "art", Folder: true}, {Name: "gone"}, {Name: "map.unity"}}; err != nil || !slices.Equal(entries, want) {
		t.Errorf("listed %v, %v", entries, err)
	}
	source, err := store.Disk().OpenLevel("Assets/map.unity", store.Options{})
	must(t, err)
	if len(source.Level.Colliders) != 1 || !slices.Contains(source.Watch, "Assets/map.unity") {
		t.Errorf("imported %v, and watches %v", source.Level.Colliders, source.Watch)
	}
}
