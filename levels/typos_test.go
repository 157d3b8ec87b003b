package levels_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func TestASlipIsBlamedWhereItIs(t *testing.T) {
	const list = "colliders:\n  - "
	for _, c := range [][3]string{
		{string(testkit.Read(t, "testdata/no-space.yaml")), "2:17", `"center:" needs a space after the colon`},
		{list + "{type: box, center:{x: 0, z: 5}}", "2:17", `"center:" needs a space`},
		{list + "name:墙\n\n    # north\n    type: box", "2:5", `"name:" needs a space`},
		{list + "type:box\n    center:[0,5]", "2:5", "a space after the colon"},
		{`{name:"a",colliders:[]}`, "1:2", `"name:" needs a space`},
		{"colliders:[]", "1:1", "a space after the colon"},
		{"colliders:\n  -{type: box, center: [0, 5]}", "2:3", "a space after the dash"},
		{"colliders:\n  -type: box\n   center: [0, 5]", "2:3", "a space after the dash"},

		{list + "{type: box, center: [0, 5] size: [1, 1]}", "2:32", "a comma or a colon is missing"},
		{list + "{type: box,\n center: [0, 5]，\n size: [1, 1]}", "3:16", "full-width"},
		{list + "{type: box},\n  - {type: box}", "2:16", "comma is one too many"},
		{list + "{type: box, center: [0, 5]], size: [1, 1]}", "2:31", "has no opening one"},
		{list + "{type: box, center: [0, 5}]", "2:30", "not of the kind"},
		{"dt: 0.5,\ncolliders: []", "1:5", "remove the comma"},
		{"player:\n  position: (0, 5)\ncolliders: []", "2:13", "square brackets"},
		{`{"name":"a,"colliders":[]}`, "1:13", "a quote on this line is not closed"},

		{"// exported\n{\n  \"name\": \"a\"\n}", "1:1", "a comment begins with #"},
		{"/*\n * walls\n */\n{\n  \"name\": \"a\"\n}", "1:1", "a comment begins with #"},
		{"// note: walls\n{\n  \"name\": \"a\"\n}", "1:1", "a comment begins with #"},
		{"// walls\ncolliders: []", "1:1", "a comment begins with #"},
		{"{\n  // walls\n  \"name\": \"a\"\n}", "2:3", "a comment begins with #"},
		{`{"colliders": [] /* none */}`, "1:18", "a comment begins with #"},
		{"dt: 0.5 // a tick\ncolliders: []", "1:5", "a comment begins with a space and #"},
		{`name: "C:\maps"`, "1:10", `write \\`},
		{`name: "C:\Users"`, "1:12", `write \\`},

		// What is in order on the line takes no blame.
		{`{"name": "a\/b \ud83d\ude00", "colliders": [,]}`, "1:45", "comma is one too many: remove it\n"},
		{"{\n\t\"name\": \"北，{a:b // c\"\n\t\"colliders\": []\n}", "3:2", "a colon is missing, here or just before\n"},
	} {
		_, err := levels.Parse("f", []byte(c[0]))
		testkit.Translated(t, err)
		if err == nil || !strings.HasPrefix(err.Error(), "f:"+c[1]+": ") || !strings.Contains(err.Error()+"\n", c[2]) {
			t.Errorf("%q:\n got %v\nwant %s: …%s…", c[0], err, c[1], c[2])
		}
	}
}

func TestJSONMayEndAListWithAComma(t *testing.T) {
	level, err := levels.Load("testdata/trailing-comma.json")
	if err != nil || len(level.Colliders) != 1 || level.Colliders[0].Name != "a/b" || level.Colliders[0].HalfX != 5*1024 {
		t.Errorf("got %+v, %v", level, err)
	}
}

func TestTheEscapesOfJSONCountBetweenDoubleQuotesAlone(t *testing.T) {
	for typed, want := range map[string]string{
		`"a\/b\ud83d\ude00\/"`: "a/b😀/",
		`"a\\/b\\\/"`:          `a\/b\/`,
		`'a\/b\ud83d\ude00'`:   `a\/b\ud83d\ude00`,
		`a\/b # c\/d`:          `a\/b`,
		"|-\n  \"a\\/b\"":      `"a\/b"`,
		`"\ufdd0" # \/`:        "\ufdd0",
	} {
		if level, err := levels.Parse("f", []byte("colliders: []\nname: "+typed)); err != nil || level.Name != want {
			t.Errorf("%s gives %+v, %v", typed, level, err)
		}
	}
}
