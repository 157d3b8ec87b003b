package store_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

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
