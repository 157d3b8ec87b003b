package roster_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
)

const sample = `heroes:
  - &big {name: 亚瑟, radius: 0.5, speed: 6.5}
  - {<<: *big, name: minion, speed: 02}
accept:
  - {level: Assets/map.unity, kind: snag, at: [3, 4], why: the shop door}
`

var parsed = &roster.Project{
	Heroes: []roster.Hero{{Name: "亚瑟", Radius: 512, Speed: 6656}, {Name: "minion", Radius: 512, Speed: 2048}},
	Accept: []roster.Accepted{{Level: "Assets/map.unity", Kind: check.Snag, At: fixmath.Vec{X: 3072, Z: 4096}, Why: "the shop door"}},
}

func TestAProjectIsReadAsPeopleWriteIt(t *testing.T) {
	for name, source := range map[string]string{
		"plain": sample,
		"JSON": `{"heroes": [{"name": "亚瑟", "radius": 0.5, "speed": 6.5}, {"name": "minion", "radius": 0.5, "speed": 2},],
			"accept": [{"level": "Assets\/map.unity", "kind": "snag", "at": [3, 4], "why": "the shop door",}]}`,
		"Windows": "\ufeff" + strings.NewReplacer("\n", "\r\n", "Assets/", `.\Assets\`).Replace(sample),
		"case":    strings.NewReplacer("heroes", "Heroes", "snag", "SNAG", "6.5", `" 6.50"`, "[3, 4]", "{x: 3, z: 4}").Replace(sample),
	} {
		got, err := roster.Parse(name, []byte(source))
		if diff := cmp.Diff(parsed, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	for _, source := range []string{"", "# later\n", "heroes:\naccept: []\n"} {
		if got, err := roster.Parse("empty", []byte(source)); err != nil || len(got.Heroes)+len(got.Accept) > 0 {
			t.Errorf("%q: %v, %v", source, got, err)
		}
	}
}

func TestALevelsEntryIsFoundByItsPath(t *testing.T) {
	p, err := roster.Parse("p", []byte(`levels:
  - level: Assets\map.unity
    spawn: [-27, 0]
    places: {red base: [27, 0], 龙: [10, 3], 1: [0, 0]}
    root: Walls[2]
    shapes: Collider
    assets: ..\Assets
    height: 1.5
  - {level: b.yaml, spawn: , places: }
`))
	want := roster.Level{Path: "Assets/map.unity", Spawn: &fixmath.Vec{X: -27648}, Root: "Walls[2]", Shapes: "collider", Assets: "../Assets", Height: new(fixmath.Num(1536)),
		Places: []routes.Place{{Name: "red base", At: fixmath.Vec{X: 27648}}, {Name: "龙", At: fixmath.Vec{X: 10240, Z: 3072}}, {Name: "1"}}}
	if diff := cmp.Diff(want, p.Level("./assets/MAP.unity")); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, path := range []string{"b.yaml", "unlisted.yaml"} {
		if got := p.Level(path); !cmp.Equal(got, roster.Level{Path: path}) {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestAnErrorNamesThePlaceAndTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"heros: []":                                                  `p:1:1: unknown key "heros" in the project file: did you mean "heroes"?`,
		"heroes: Arthur":                                             `p:1:9: heroes needs a list`,
		"heroes: [{name: A, radius: 1}]":                             `p:1:10: a hero needs "speed"`,
		"heroes: [{name: A, radius: 0, speed: 1}]":                   "p:1:28: radius is not positive",
		"heroes: [{name: A, radius: 101, speed: 1}]":                 "p:1:28: radius is over the limit of 100",
		"heroes: [{name: A, radius: 0,5, speed: 1}]":                 "p:1:30: unknown key \"5\"",
		"heroes: [{name: ' ', radius: 1, speed: 1}]":                 "p:1:17: name is blank",
		"heroes: [&a {name: A, radius: 1, speed: 1}, *a]":            `p:1:20: there is already a hero called "A"`,
		"accept: [{level: a, kind: snug, at: [0, 0]}]":               `p:1:27: unknown kind "snug": did you mean "snag"?`,
		"accept: [{level: a, kind: snag, at: [1e9, 0]}]":             "p:1:37: at (1000000000, 0) is past the limit",
		"heroes: [{name: A, radius:[1], speed: 1}]":                  `p:1:20: bad YAML: "radius:" needs a space after the colon`,
		"heroes:\n  - name:A\n    radius: 1":                         `p:2:5: bad YAML: "name:" needs a space`,
		"accept: [{level: a, kind: snag, at:[3,4]}]":                 `p:1:33: bad YAML: "at:" needs a space`,
		`{"accept": [{"level": "a\/b"},,]}`:                          "p:1:31: bad YAML: this comma is one too many",
		`accept: [{level: "maps\a1.yaml", kind: snag, at: [0, 0]}]`:  `p:1:18: the path "maps\a1.yaml" holds a control character: between double quotes`,
		`accept: [{level: "Assets\Scenes", kind: snag, at: [0, 0]}]`: `or / in a path`,
		"levels: [{spawn: [0, 0]}]":                                  `p:1:10: a level's entry needs "level"`,
		"levels: [{level: a}, {level: ./A}]":                         `p:1:30: the level "A" is listed already`,
		"levels: [{level: a, spawn: [1e9, 0]}]":                      "p:1:28: spawn (1000000000, 0) is past the limit",
		"levels: [{level: a, shapes: colider}]":                      `did you mean "collider"?`,
		"levels: [{level: a, places: [1, 2]}]":                       "p:1:29: places needs keys and values",
		"levels: [{level: a, places: {b: 1}}]":                       "p:1:33: b needs [x, z]",
		"levels: [{level: a, places: {b: [0, 0], b: [1, 1]}}]":       `p:1:41: there is already a place called "b"`,
		"heroes: [{name: A, radius: 1, speed: 1, blink: -4}]":        "p:1:48: blink is not positive",
		"radius: 1":                   "it belongs to a hero",
		"heroes: []\n---\naccept: []": "p:2:1: a second document",
		"heroes: [":                   "p:",
	} {
		_, err := roster.Parse("p", []byte(source))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || text.Chinese.Error(err) == err.Error() {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestWithoutHeroesTheLevelsPlayerIsOne(t *testing.T) {
	level, want := levels.New(), []roster.Hero{{Name: "player", Radius: 512, Speed: 5120}}
	for _, p := range []*roster.Project{nil, {}} {
		if _, ok := p.Accepts("a", check.Finding{}); ok || !cmp.Equal(p.HeroesFor(level), want) {
			t.Errorf("%v gives %v", p, p.HeroesFor(level))
		}
	}
}

func TestAnEntryMatchesItsKindInItsLevelWithinAUnit(t *testing.T) {
	for _, test := range []struct {
		level string
		kind  check.Kind
		x     fixmath.Num
		want  bool
	}{
		{"Assets/map.unity", check.Snag, 4096, true},
		{"./assets/Map.unity", check.Snag, 3072, true},
		{"Assets/map.unity", check.Snag, 4097, false},
		{"Assets/map.unity", check.Sink, 3072, false},
		{"map.unity", check.Snag, 3072, false},
	} {
		if _, got := parsed.Accepts(test.level, check.Finding{Kind: test.kind, Position: fixmath.Vec{X: test.x, Z: 4096}}); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
