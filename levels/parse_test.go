package levels_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type vec = fixmath.Vec

func parse(t testing.TB, text string) *levels.Level {
	t.Helper()
	level, err := levels.Parse("f", []byte(text))
	if err != nil {
		t.Fatalf("%v\nin:\n%.2000s", err, text)
	}
	return level
}

func TestVersion1OpensWhole(t *testing.T) {
	north := levels.Collider{Name: "north wall", Path: "Map/Walls/North", Yaw: 30720, Collider: physics.Collider{
		Center: vec{Z: 5120}, HalfX: 5120, HalfZ: 512, Right: vec{X: 887, Z: -512}, Forward: vec{X: 512, Z: 887}}}
	south := north
	south.Name, south.Center.Z = "south wall", -5120
	want := &levels.Level{
		Name:   "Version one",
		Player: physics.Body{Position: vec{X: -1536, Y: 256, Z: -3072}, Radius: 358, Speed: 46080, DT: 51, Solver: physics.Swept},
		Colliders: []levels.Collider{north, south, north,
			{Name: "防御塔", Collider: physics.Collider{Shape: physics.Cylinder, Center: vec{X: 2048, Y: 512, Z: 3072}, Radius: 358}},
			{Collider: physics.Collider{Center: vec{X: 102400, Z: 4096}, HalfX: 1025, HalfZ: 512,
				Right: vec{X: 724, Z: 724}, Forward: vec{X: 614, Y: 512, Z: -614}}},
			{Collider: physics.Collider{Center: vec{X: -102400000, Z: 102400000}, HalfX: 51200000, HalfZ: 1,
				Right: vec{X: 1024}, Forward: vec{Z: 1024}}},
		},
	}
	got, err := levels.Load("testdata/version-1.yaml")
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestDefaults(t *testing.T) {
	for _, text := range []string{"{}", "colliders: []", "player: {}", "dt: 0.066\nsolver: classic\nplayer: {position: [0, 0], radius: 0.5, speed: 5}"} {
		if diff := cmp.Diff(levels.New(), parse(t, text)); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestSpellings(t *testing.T) {
	const clean = "name: 庭 😀\ncolliders:\n  - {type: box, center: [0.5, -45], size: [100, 3]}\n"
	wide := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return encoded
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"UTF-8 with a mark":  "\ufeff" + clean,
		"UTF-16 LE":          wide(unicode.LittleEndian),
		"UTF-16 BE":          wide(unicode.BigEndian),
		"CRLF":               with("\n", "\r\n"),
		"CR":                 with("\n", "\r"),
		"no last line end":   strings.TrimSpace(clean),
		"trailing blanks":    with("\n", " \t\n"),
		"document marks":     "---\n" + clean + "...\n",
		"letter case":        with("name", "NAME", "colliders", "Colliders", "type: box", "Type: BOX", "size", "SiZe"),
		"leading zero":       with("-45", "-045"),
		"signs and points":   with("0.5", "+.5", "3]", "3.]"),
		"exponents":          with("100", "1e2", "0.5", "5E-1"),
		"quoted numbers":     with("3]", `"3"]`, "100", "' 100 '"),
		"many digits":        with("0.5", "0.50000000000000000000000000000001"),
		"tags":               with("100", "!!float 100", "庭", "!!str 庭"),
		"Unity's point":      with("[0.5, -45]", "{x: 0.5, y: 0, z: -45}"),
		"point without y":    with("[0.5, -45]", "{Z: -45, X: 0.5}"),
		"size with a height": with("[100, 3]", "{x: 100, y: 2, z: 3}"),
		"axes":               with("]}", "], right: [1, 0], forward: [0, 1]}"),
		"version":            "version: 1.0\n" + clean,
		"merges, in order":   with("{type: box,", "{<<: [{type: box, size: [1, 1]}, {TYPE: cylinder}],"),
		"block style":        "colliders:\n- center:\n  - 0.5\n  - -45\n  size: [100, 3]\n  type: box\nname: 庭 😀",
		"JSON":               `{"name":"庭 😀",` + "\n\t" + `"colliders":[{"type":"box","center":[0.5,-45],"size":[100,3]}]}`,
	} {
		if diff := cmp.Diff(parse(t, clean), parse(t, text)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestAHalfSizeIsRoundedOnce(t *testing.T) {
	// 0.0029 is raw 2.97: halving its rounded value would give 2, but 1.48 is nearer to 1.
	if c := parse(t, "colliders: [{type: box, center: [0, 0], size: [0.0029, 0.0049]}]").Colliders[0]; c.HalfX != 1 || c.HalfZ != 3 {
		t.Errorf("half sizes %d and %d", c.HalfX, c.HalfZ)
	}
}

func TestNamesKeepTheirText(t *testing.T) {
	for _, name := range []string{"007", "1e3", "no", "2024-01-01", "1.50"} {
		if got := parse(t, "name: "+name).Name; got != name {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestLoadOfAMissingFile(t *testing.T) {
	if _, err := levels.Load(filepath.Join(t.TempDir(), "none.yaml")); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
}

func TestJSONOfOtherPrograms(t *testing.T) {
	var got levels.Level
	err := json.Unmarshal([]byte(`{ "Name" : "\ud83d\ude00\/",
		"colliders": [ {"name": "\ud83d\ude00\n", "type": "cylinder",
		"center": [1E+0, 2], "radius": "1"} ] }`), &got)
	want := parse(t, `{name: 😀/, colliders: [{name: "😀\n", type: cylinder, center: [1, 2], radius: 1}]}`)
	if diff := cmp.Diff(want, &got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for text, want := range map[string]string{
		`{"colliders":[{"type":"box","center":[0,0]}]}`: `collider #0: a box needs "size"`,
		`{"colliders":[null]}`:                          "collider #0: a collider is empty",
		`{"dt":1,"DT":2}`:                               `the key "dt" is repeated`,
		`{"version":2,"ramps":[]}`:                      "version 2 is newer",
		`{"name":`:                                      "unexpected end of JSON input",
		`{"colliders":[[` + strings.Repeat("1,", 5000) + `1]]}`: "far more keys and values",
	} {
		if err := got.UnmarshalJSON([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || got.Name != "😀/" {
			t.Errorf("%.60s: got %v, want %q and no change", text, err, want)
		}
	}
}

func TestTheEscapesOfJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"name": "a\/b \ud83d\uDE00 \u5ead\u5ead"}`: "a/b 😀 庭庭",
		`{"name": "\\/ \\ud83d\\ude00 \/\" c"}`:      `\/ \ud83d\ude00 /" c`,
		`name: a\/b`:                                 `a\/b`,
	} {
		if got := parse(t, text).Name; got != want {
			t.Errorf("%s gives the name %q, want %q", text, got, want)
		}
	}
	const misspelt = `{"name": "\/\ud83d\ude00", "dtt": 1}`
	if _, err := levels.Parse("f", []byte(misspelt)); err == nil || !strings.HasPrefix(err.Error(), `f:1:28: unknown key "dtt"`) {
		t.Errorf("got %v", err)
	}
}
