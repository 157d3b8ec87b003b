package store_test

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

const (
	level  = "player: {speed: 3}\ncolliders: []\n"
	header = `{"contactlens":1,"level":{"player":{"speed":3},"colliders":[]}}` + "\n"
	tick   = `{"pos":[0,0,0],"input":[0,0,0]}` + "\n"
	scene  = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &1
GameObject:
  m_Name: Wall
  m_IsActive: 1
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 5}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Father: {fileID: 0}
--- !u!65 &3
BoxCollider:
  m_GameObject: {fileID: 1}
  m_Enabled: 1
  m_Size: {x: 1, y: 1, z: 1}
  m_Center: {x: 0, y: 0, z: 0}
`
)

func put(t *testing.T, name, text string) string {
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestKindsGoByContent(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		name, text string
		want       store.Kind
	}{
		{"a.yaml", level, store.LevelFile},
		{"a.jsonl", level, store.LevelFile},
		{"a.json", `{"name":"input","colliders":[]}`, store.LevelFile},
		{"wide.yaml", utf16(level), store.LevelFile},
		{"tour", level, store.LevelFile},
		{"b.yaml", header + tick, store.Replay},
		{"b.txt", utf16("\r\n" + header), store.Replay},
		{"sorted.jsonl", `{"level":{"colliders":[]` + strings.Repeat(" ", 20000) + `},"contactlens":1}`, store.Replay},
		{"c.log", "\ufeff" + tick, store.Log},
		{"d.unity", scene, store.Scene},
		{"d.txt", scene, store.Scene},
	} {
		s, err := store.Disk().Open(put(t, c.name, c.text), store.Options{})
		if err != nil || s.Kind != c.want || (s.Level == nil) != (c.want == store.Log) || len(s.Watch) != 1 {
			t.Errorf("%s: got %+v, %v; want kind %d", c.name, s, err, c.want)
		}
	}
	if s, err := store.Disk().Open("ARENA", store.Options{}); err != nil || s.Kind != store.Builtin || s.Path != "arena" || s.Watch != nil {
		t.Errorf("a built-in level: %v", err)
	}
}

func TestOverridesLeaveThePlainLevel(t *testing.T) {
	t.Chdir(t.TempDir())
	opts := store.Options{Overrides: store.Overrides{Speed: new(fixmath.One)}}
	for _, text := range []string{level, header} {
		s, err := store.Disk().Open(put(t, "a", text), opts)
		if err != nil || s.Level.Player.Speed != fixmath.One || s.Plain.Player.Speed != 3*fixmath.One {
			t.Errorf("got %+v, %v", s, err)
		}
	}
}

func TestAMatchAsALevelStartsAtItsFirstMove(t *testing.T) {
	t.Chdir(t.TempDir())
	const lines = `{"tick":1,"unit":"tower","spawn":[0,0,0]}
{"tick":1,"unit":"hero","spawn":[3072,0,-1024]}
{"tick":2,"unit":"hero","input":[1024,0,0],"pos":[3412,0,-1024]}`
	for header, want := range map[string]string{
		`{"contactlens":2,"level":{"colliders":[]}}`:                             "(3, -1)",
		`{"contactlens":2,"solver":"own","scale":512,"level":{"colliders":[]}}`:  "(6, -2)",
		`{"contactlens":2,"level":{"player":{"position":[7,7]},"colliders":[]}}`: "(7, 7)",
	} {
		src, err := store.Disk().OpenLevel(put(t, "game.jsonl", header+"\n"+lines), store.Options{})
		if err != nil || src.Level.Player.Position.String() != want {
			t.Errorf("%s: got %+v, %v, want %s", header, src, err, want)
		}
	}
}

func TestWhatCannotBeOpened(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, want := range map[string]string{
		".":        "it is a folder",
		"tuor":     "built-in levels are tour, arena",
		"new.yaml": "cannot read new.yaml",
		put(t, "a.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"): "binary file",
		put(t, "a.jsonl", "tick,x,z\n"):                        "a.jsonl:1:1: expected a JSON object",
		put(t, "b.jsonl", ""):                                  "the file is empty",
	} {
		_, err := store.Disk().Open(path, store.Options{})
		testkit.Translated(t, err)
		_, missing := os.Stat(path)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != (missing != nil) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func TestScriptFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if script, err := store.Disk().Script("@" + put(t, "a.keys", utf16("w*2\r\nd # 东\r\n"))); err != nil || script.String() != "W*2 D" {
		t.Errorf("got %v, %v", script, err)
	}
	for arg, want := range map[string]string{
		"@" + put(t, "b.keys", "W\nQ"): "b.keys:2:1:",
		"@missing":                     "cannot read missing",
		"@.":                           "it is a folder",
		"@":                            "name of a file",
	} {
		_, err := store.Disk().Script(arg)
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", arg, err, want)
		}
	}
}

func TestTheBuiltinMatchOpensWhereverARecordingDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, os.Mkdir("match", 0o777)) // a folder does not hide it
	s := store.Disk()
	src, err := s.Open("match", store.Options{})
	testkit.Must(t, err)
	if src.Kind != store.Replay || src.Level.Name != "arena" || len(src.Watch) > 0 || s.IsFile("match") {
		t.Errorf("got %+v", src)
	}
	opened, err := s.OpenRecording("Match", nil, store.Overrides{})
	testkit.Must(t, err)
	followed, err := s.FollowRecording(t.Context(), "match", nil, store.Overrides{}, nil)
	testkit.Must(t, err)
	for _, recording := range []*store.Recording{src.Recording, opened, followed} {
		var line replay.Event
		var last int64
		for err = recording.Reader.NextEvent(&line); err == nil; err = recording.Reader.NextEvent(&line) {
			last = line.Number
		}
		if err != io.EOF || last != 909 || !recording.Reader.IsMatch() || recording.Level == nil {
			t.Errorf("it ended at tick %d with %v", last, err)
		}
		testkit.Must(t, recording.Close())
	}
}

func TestAFileHidesTheBuiltinMatch(t *testing.T) {
	t.Chdir(t.TempDir())
	src, err := store.Disk().Open(put(t, "match", yard), store.Options{})
	if err != nil || src.Kind != store.LevelFile {
		t.Errorf("got %+v, %v", src, err)
	}
}

func TestAMisspeltNameIsToldOfTheBuiltinMatch(t *testing.T) {
	t.Chdir(t.TempDir())
	_, asSource := store.Disk().Open("mtach", store.Options{})
	_, asRecording := store.Disk().OpenRecording("mtach", nil, store.Overrides{})
	for _, err := range []error{asSource, asRecording} {
		if err == nil || !strings.HasSuffix(err.Error(), "the built-in match is named match") {
			t.Errorf("got %v", err)
		}
	}
}

func withRoomScene(t *testing.T) (*store.Store, *storetest.Memory) {
	return storetest.New(map[string]string{"Assets/room.unity": string(testkit.Read(t, testkit.Testdata("scenes", "room.unity")))})
}

func openSource(t *testing.T, s *store.Store, path string, o store.Options) *store.Source {
	t.Helper()
	src, err := s.OpenLevel(path, o)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func levelText(t *testing.T, s *store.Store, src *store.Source, e document.Edit, path string) string {
	t.Helper()
	data, err := s.LevelText(src, e, path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheOriginSurvivesEditsAndMoves(t *testing.T) {
	s, files := withRoomScene(t)
	scene := openSource(t, s, "Assets/room.unity", store.Options{
		Overrides: store.Overrides{Start: &fixmath.Vec{X: fixmath.One}},
		Unity:     unity.Options{Root: "EnvCollider", Shapes: unity.ShapesTransform, Assets: "Assets", Height: new(fixmath.Num(0))},
	})
	first := levelText(t, s, scene, document.Edit{}, "maps/room.yaml")
	const line = "\norigin: {scene: \"../Assets/room.unity\", root: EnvCollider, shapes: transform, assets: \"../Assets\", height: 0, spawn: [1, 0], fingerprints: [\n"
	if !strings.Contains(first, line) || !strings.Contains(first, "]}\ncolliders:\n") {
		t.Fatalf("the level is:\n%s", first)
	}
	files.Put("maps/room.yaml", "# mine\r\n"+strings.ReplaceAll(first, "\n", "\r\n"))
	level := openSource(t, s, "maps/room.yaml", store.Options{})
	if again := levelText(t, s, level, document.Edit{}, "maps/other.yaml"); again != string(level.Text) {
		t.Errorf("without an edit it became:\n%s", again)
	}
	files.Put("moved.yaml", levelText(t, s, level, document.Edit{Remove: []int{0}}, "moved.yaml"))
	moved := openSource(t, s, "moved.yaml", store.Options{})
	if !strings.HasPrefix(string(moved.Text), "# mine\r\n") || !strings.Contains(string(moved.Text), "{scene: Assets/room.unity,") || len(moved.Level.Colliders) != 7 {
		t.Errorf("in another folder it is:\n%s", moved.Text)
	}
	if o := moved.Origin; o.Scene != filepath.FromSlash("/work/Assets/room.unity") || *o.Options.Height != 0 || len(o.Fingerprints) != 9 {
		t.Errorf("the origin is %+v", o)
	}
}

func TestAnOriginFitsAnyLayout(t *testing.T) {
	s, files := withRoomScene(t)
	origin := openSource(t, s, "Assets/room.unity", store.Options{}).Origin
	for _, layout := range []string{
		`{"name": "origin: x", "colliders": []}`, "{\n  \"colliders\": []\n}\n", "colliders: []", "# a note\ncolliders: []\nname: a\n",
		"  name: a\n  colliders: []\n", "name: a\ncolliders: []\norigin:\n  scene: old.unity\n  fingerprints:\n  - player/00000000\n# end\n",
	} {
		data, err := document.WithOrigin([]byte(layout), origin, s.Abs("."))
		files.Put("a.yaml", string(data))
		if err != nil || openSource(t, s, "a.yaml", store.Options{}).Origin.Scene != origin.Scene || json.Valid(data) != json.Valid([]byte(layout)) {
			t.Errorf("%q became %q, with %v", layout, data, err)
		}
	}
}

func TestALevelWithADamagedOriginStillOpens(t *testing.T) {
	for _, origin := range []string{"", "[a]", "{scene: a}", "{fingerprints: [1/2]}", "{fingerprints: [], height: x}", "{fingerprints: [], rot: a}"} {
		s, _ := storetest.New(map[string]string{"a.yaml": "colliders: []\norigin: " + origin})
		src := openSource(t, s, "a.yaml", store.Options{})
		if src.Origin != nil || src.OriginError == nil || !strings.HasPrefix(src.OriginError.Error(), "a.yaml:2:") {
			t.Fatalf("%q gives %v and %v", origin, src.Origin, src.OriginError)
		}
		testkit.Translated(t, src.OriginError)
	}
}
