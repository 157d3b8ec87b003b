package roster_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
)

func TestRewritingKeepsTheRest(t *testing.T) {
	arthur := roster.Hero{Name: "Arthur", Radius: 512, Speed: 6656}
	const line = "{name: Arthur, radius: 0.5, speed: 6.5}"
	add := roster.Change{Add: []roster.Hero{arthur}}
	set := roster.Change{Set: map[string]roster.Hero{"old": arthur}}
	door := roster.Accepted{Level: "a b.unity", Kind: check.Snag, At: fixmath.Vec{X: 3072, Z: -512}, Why: "商店: the door"}
	blinker := roster.Hero{Name: "old", Radius: 1024, Speed: 1024, Blink: 4096}
	level := func(spawn *fixmath.Vec, names ...string) roster.Change {
		entry := roster.Level{Path: "m.unity", Spawn: spawn}
		for _, name := range names {
			entry.Places = append(entry.Places, routes.Place{Name: name, At: fixmath.Vec{X: fixmath.Num(len(name)) * fixmath.One}})
		}
		return roster.Change{Level: &entry}
	}
	spawn := &fixmath.Vec{X: 1024, Z: 2048}
	const listed = "levels:\n- level: m.unity # ours\n  places:\n    a: [1.0, 0] # first\n    b: [1, 0] # second\n"
	for _, c := range []struct {
		before string
		change roster.Change
		after  string
	}{
		{"", add, "heroes:\n  - " + line + "\n"},
		{"", level(spawn, "a: b", "true"), "levels:\n  - level: m.unity\n    spawn: [1, 2]\n    places: {\"a: b\": [4, 0], \"true\": [4, 0]}\n"},
		{"levels: [{level: x}]", level(spawn), "levels: [{level: x}, {level: m.unity, spawn: [1, 2]}]"},
		{"levels:\n- level: m.unity\n  spawn: [0, 0] # blue\n", level(spawn), "levels:\n- level: m.unity\n  spawn: [1, 2] # blue\n"},
		{"levels:\n- level: m.unity\n  spawn: [0, 0]\n  places:\n", level(nil, "a"), "levels:\n- level: m.unity\n  places: {a: [1, 0]}\n"},
		{listed, level(spawn, "a", "b", "c"), listed + "    c: [1, 0]\n  spawn: [1, 2]\n"},
		{listed, level(nil, "new", "b"), strings.Replace(listed, "a: [1.0, 0]", "new: [3, 0]", 1)},
		{listed, level(nil, "b"), strings.Replace(listed, "    a: [1.0, 0] # first\n", "", 1)},
		{listed, level(nil), "levels:\n- level: m.unity # ours\n"},
		{"heroes: [{name: old, radius: 1, speed: 1}]", roster.Change{Set: map[string]roster.Hero{"old": blinker}}, "heroes: [{name: old, radius: 1, speed: 1, blink: 4}]"},
		{"heroes: [{name: old, blink: 4, radius: 1, speed: 1}]", set, "heroes: [" + line + "]"},
		{"# ours", add, "# ours\nheroes:\n  - " + line + "\n"},
		{"heroes:\naccept: []\n", add, "heroes:\n  - " + line + "\naccept: []\n"},
		{"accept: [] # none\r\n", add, "accept: [] # none\r\nheroes:\r\n  - " + line + "\r\n"},
		{"heroes:\n- name: old # the tank\n  radius: .5\n  speed: 4\n", set, "heroes:\n- name: Arthur # the tank\n  radius: .5\n  speed: 6.5\n"},
		{"heroes:\n  - {name: old, radius: 1, speed: 1}\n  - " + line + " # him\n", roster.Change{Remove: "old"}, "heroes:\n  - " + line + " # him\n"},
		{"accept: [{level: \"a\\/b\", kind: snag, at: [0, 0]}]\n", add, "accept: [{level: \"a\\/b\", kind: snag, at: [0, 0]}]\nheroes:\n  - " + line + "\n"},
		{"", roster.Change{Accept: []roster.Accepted{door}}, "accept:\n  - {level: a b.unity, kind: snag, at: [3, -0.5], why: \"商店: the door\"}\n"},
		{"accept:\n  - {level: a, kind: snag, at: [0, 0]}\n", roster.Change{Unaccept: func(roster.Accepted) bool { return true }}, "accept: []\n"},
	} {
		if got, err := roster.Rewrite("p", []byte(c.before), c.change); err != nil || string(got) != c.after {
			t.Errorf("%q became %q, %v; want %q", c.before, got, err, c.after)
		}
	}
}

func TestRewritingRefusesWhatWouldNotReadBack(t *testing.T) {
	const two = "heroes:\n  - &a {name: a, radius: 1, speed: 1}\n  - {<<: *a, name: b}\n"
	for want, change := range map[string]roster.Change{
		"text editor": {Set: map[string]roster.Hero{"a": {Name: "a", Radius: 1024, Speed: 2048}}},
		`"B"`:         {Add: []roster.Hero{{Name: "B", Radius: 1, Speed: 1}}},
	} {
		if _, err := roster.Rewrite("p", []byte(two), change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
