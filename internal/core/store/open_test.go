package store_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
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
