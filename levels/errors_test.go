package levels_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func TestErrors(t *testing.T) {
	const (
		entry = "colliders:\n- "
		box   = entry + "{type: box, center: [0, 0], " // the next column is 31
		post  = entry + "{type: cylinder, radius: 1, center: "
	)
	// Each text has exactly one fault. The message starts with its place, and holds the words.
	for _, c := range [][3]string{
		{"", "1:1", "empty"},
		{"# only a comment\n---\n", "1:1", "empty"},
		{"name: a\n---\nname: b\n", "2:1", "second document"},
		{"- a\n", "1:1", "not a list"},
		{"version: 2\nramps: []\n", "1:10", "newer"},
		{"version: 0", "1:10", "unknown version"},
		{"name: a\nNAME: b", "2:1", "repeated"},
		{"name:\ndt: 1", "1:6", "empty value"},
		{"name: [a]", "1:7", "not a list"},
		{"name: !!binary d2FsbA==", "1:7", "unknown tag"},
		{"player:\n", "1:8", "empty"},
		{"colliders:\n", "1:11", "write []"},
		{"colliders:\n  type: box", "2:3", `"- " before each entry`},
		{entry + "\n", "2:2", "empty"},
		{"coliders: []", "1:1", `did you mean "colliders"`},
		{"speed: 3", "1:1", "belongs to the player"},
		{"player: {colour: red}", "1:10", "use position, radius or speed"},
		{"solver: swpet", "1:9", `did you mean "swept"`},
		{"\"\\e[2J\": 1", "1:1", `"\x1b[2J"`},

		{"dt: 0,066", "1:5", "decimal point"},
		{"dt: .nan", "1:5", "not a number"},
		{"dt: -.inf", "1:5", "not a number"},
		{"dt: 0x10", "1:5", "not a number"},
		{"dt: 1_0", "1:5", "not a number"},
		{"dt: 66ms", "1:5", "without a unit"},
		{"dt: １", "1:5", "full-width"},
		{"dt: 1e999999999999", "1:5", "too large"},
		{"dt: 0.0004", "1:5", "not positive once rounded"},
		{"dt: 21", "1:5", "limit of 100 units of movement"},
		{"dt: 9e14\nplayer: {speed: 9e14}", "2:17", "limit of 100 units of movement"},
		{"player: {speed: 0.01}", "1:17", "rounds to nothing"},
		{"player: {speed: -5}", "1:17", "not positive"},
		{"player: {radius: 100.001}", "1:18", "limit of 100"},
		{"player: {radius: 0,5}", "1:20", "decimal comma"},
		{"player: {position: [0, 100000.001]}", "1:20", "limit of ±100000"},

		{post + "[1,5, 2]}", "2:39", "decimal comma use a point, and for a height"},
		{post + "[1 2]}", "2:39", "comma between"},
		{post + "[1，2]}", "2:39", "full-width"},
		{post + "[−1, 2]}", "2:40", "typographic dash"},
		{post + "[1,\u00a02]}x", "2:46", "U+00A0"},
		{post + "[1, ~]}", "2:43", "empty value"},
		{post + "{x: 1, y: 2}}", "2:39", `needs "z"`},
		{post + "{x: 1, z:2}}", "2:46", "space after the colon"},
		{post + "5}", "2:39", "needs [x, z]"},
		{post + "[0, 0], yaw: 3}", "2:52", `a cylinder has no "yaw"`},
		{entry + "{center: [0, 0]}", "2:3", `needs "type"`},
		{entry + "{type: cube, center: [0, 0]}", "2:10", `did you mean "box"`},
		{entry + "{name: 防御塔, type: box, position: [0, 0], size: [1, 1]}", "2:26", `did you mean "center"`},
		{box + "}", "2:3", `needs "size"`},
		{box + "radius: 1}", "2:39", `a box has no "radius"`},
		{box + "size: [1, 0.0009]}", "2:37", "not positive once rounded"},
		{box + "size: [-1, 1]}", "2:37", "not positive"},
		{box + "size: [1, 100000.002]}", "2:37", "limit of 100000"},
		{box + "size: [1, 1], yaw: 1e6}", "2:50", "limit"},
		{box + "size: [1, 1], right: [1, 0]}", "2:3", `needs "forward"`},
		{box + "size: [1, 1], right: [1, 1], forward: [0, 1]}", "2:52", "about 1 long"},
		{box + "size: [1, 1], right: [4194304, 1], forward: [0, 1]}", "2:52", "about 1 long"},
		{box + "size: [1, 1], yaw: 0, right: [1, 0], forward: [0, 1]}", "2:50", "not both"},

		{entry + "&a {<<: *a}", "2:11", "refer to themselves"},
		{entry + "{<<: 3}", "2:8", "needs keys and values"},
		{entry + "&a {type: box, center: [0, 0]}\n- {<<: *a, <<: *a, size: [1, 1]}\n", "2:3", `needs "size"` + "\nf:3:12: the key \"<<\" is repeated"},
		{"name: a\n" + entry + "*wall", "3:3", "unknown anchor"},
		{"name: a\n" + box + "size: [1, 1]\n- {type: box}", "3:3", "may not be closed"},
		{"dt: 1\nname: \"yard\ncolliders: []", "2:7", "quote here is not closed"},
		{"player:\n\tspeed: 1", "2:1", "tab"},
		{"player:\n    speed: 1\n  radius: 1", "3:3", "indentation"},
		{"dt: 1\nname:yard\ncolliders: []", "2:1", "space after the colon"},
		{"dt: 1\nname: a: b", "2:8", "in quotes"},
		{"dt: 1\n<<<<<<< HEAD\nname: a\n", "2:1", "merge conflict"},
		{"```yaml\ndt: 1\n```", "1:1", "code fence"},
		{"name: @home", "1:7", "in quotes"},
		{"version:\u00a01\nname: a", "2:5", "U+00A0"},
		{"solver: ｓｗｅｐｔ", "1:9", "full-width"},
		{"dt: 1\r\nname: \x1a", "2:7", "U+001A"},
		{"dt: 1\nname: \xb7\xc0\xd3\xf9\xcb\xfe", "2:7", "GBK"},
	} {
		_, err := levels.Parse("f", []byte(c[0]))
		testkit.Translated(t, err)
		if err == nil || !strings.HasPrefix(err.Error(), "f:"+c[1]+": ") || !strings.Contains(err.Error(), c[2]) ||
			strings.Count(err.Error(), "\n") != strings.Count(c[2], "\n") {
			t.Errorf("%q:\n got %v\nwant %s: …%s…", c[0], err, c[1], c[2])
		}
	}
}

func TestManyErrorsAreCutShort(t *testing.T) {
	_, err := levels.Parse("f", []byte("colliders:\n"+strings.Repeat("- {type: box, center: [0, 0]}\n", 100)))
	testkit.Translated(t, err)
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != 21 || lines[1] != `f:3:3: a box needs "size"` || lines[20] != "f:22:3: more errors follow" {
		t.Error(err)
	}
}

func TestValidate(t *testing.T) {
	for want, spoil := range map[string]func(*levels.Level){
		"player: dt is not positive":           func(l *levels.Level) { l.Player.DT = 0 },
		"player: solver number 7":              func(l *levels.Level) { l.Player.Solver = 7 },
		"the name is not valid UTF-8":          func(l *levels.Level) { l.Name = "\xff" },
		"box #0: type number 9":                func(l *levels.Level) { l.Colliders[0].Shape = 9 },
		"box #0: right (0, 0) is an axis":      func(l *levels.Level) { l.Colliders[0].Right = vec{} },
		"box #0: size is over the limit":       func(l *levels.Level) { l.Colliders[0].HalfX = 1 << 62 },
		"over the limit of 200000 colliders":   func(l *levels.Level) { l.Colliders = make([]levels.Collider, 200_001) },
		"is past the limit of ±100000 for a c": func(l *levels.Level) { l.Colliders[0].Center.Y = -1 << 63 },
	} {
		level := parse(t, "colliders: [{type: box, center: [0, 0], size: [1, 1]}]")
		spoil(level)
		_, yamlErr := level.Marshal()
		_, jsonErr := level.MarshalJSON()
		for _, err := range []error{level.Validate(), yamlErr, jsonErr} {
			testkit.Translated(t, err)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
