//go:build linux || darwin

package cli_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// pipe returns the path of a pipe that holds a file's bytes, as a shell's <(cat FILE) does.
func pipe(t *testing.T, file string) string {
	data := testkit.Read(t, file)
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	go func() {
		defer w.Close()
		_, _ = w.Write(data) // a command need not read it all
	}()
	return fmt.Sprint("/dev/fd/", r.Fd())
}

// Each command runs once on files, and once with a pipe for each name that follows a <.
func TestEveryInputMayBeAPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, data := range map[string][]byte{
		"level": testkit.Read(t, testkit.Testdata("walks", "wall.yaml")),
		"log":   testkit.Read(t, testkit.Testdata("walks", "wall.jsonl")),
		"scene": testkit.Read(t, testkit.Testdata("scenes", "room.unity")),
		"keys":  []byte("W*30 WD*12"),
	} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const small = " --view-only --size 320x240"
	for _, line := range []string{
		"run <level --input @<keys --record replay",
		"run <scene --input W*30",
		"run <replay --input W*30",
		"verify <replay",
		"verify <log --level <level",
		"diff <replay <replay",
		"diff <log <log --level <level",
		"import <scene -o out.yaml --force",
		"check <level --budget 100 --json",
		"shot <level --input @<keys" + small,
		"shot <scene" + small,
		"shot <replay --against <log" + small,
		"shot <log --level <level" + small + " -o golden.png",
		"shot <log --level <level" + small + " --compare <golden.png",
	} {
		var results [2]string
		for i := range results {
			args := strings.Fields(line)
			var names []string
			for n, arg := range args {
				before, name, piped := strings.Cut(arg, "<")
				if piped && i == 1 {
					path := pipe(t, name)
					names, name = append(names, path, name), path
				}
				args[n] = before + name
			}
			os.Remove("shot.png")
			status, stdout, stderr := execute(args...)
			if status == 2 {
				t.Errorf("%v: %s", args, stderr)
			}
			picture, _ := os.ReadFile("shot.png")
			results[i] = fmt.Sprintf("%d %s %x", status, strings.NewReplacer(names...).Replace(stdout), sha256.Sum256(picture))
		}
		if results[0] != results[1] {
			t.Errorf("%s\nfrom files: %s\nfrom pipes: %s", line, results[0], results[1])
		}
	}
}

func TestAPipeIsNeverWatched(t *testing.T) {
	for _, file := range []string{testkit.Testdata("walks", "wall.yaml"), testkit.Testdata("scenes", "room.unity")} {
		if src, err := store.Disk().OpenLevel(pipe(t, file), store.Options{}); err != nil || len(src.Watch) > 0 {
			t.Errorf("%s: got %+v, %v", file, src, err)
		}
	}
}

func TestAPipedSceneFindsItsPrefabsThroughAssets(t *testing.T) {
	t.Chdir(t.TempDir())
	room := string(testkit.Read(t, testkit.Testdata("scenes", "room.unity")))
	const guid = "0123456789abcdef0123456789abcdef"
	instance := "--- !u!1001 &900001\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {fileID: 0}\n    m_Modifications: []\n" +
		"  m_SourcePrefab: {fileID: 100100000, guid: " + guid + ", type: 3}\n"
	for name, text := range map[string]string{"map.unity": room + instance, "tower.fbx.meta": "guid: " + guid + "\n"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for flags, want := range map[string]string{"--root /": "not to be found from a pipe", "--root / --assets .": "tower.fbx is a model"} {
		status, _, stderr := execute(append([]string{"import", pipe(t, "map.unity")}, strings.Fields(flags)...)...)
		if status != 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d\n%s", flags, status, stderr)
		}
	}
}
