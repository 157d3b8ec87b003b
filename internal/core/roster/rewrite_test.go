package roster_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
)

func TestRewritingKeepsTheRest(t *testing.T) {
	arthur := roster.Hero{Name: "Arthur", Radius: 512, Speed: 6656}
	const line = "{name: Arthur, radius: 0.5, speed: 6.5}"
	add := roster.Change{Add: []roster.Hero{arthur}}
	set := roster.Change{Set: map[string]roster.Hero{"old": arthur}}
	door := roster.Accepted{Level: "a b.unity", Kind: check.Snag, At: fixmath.Vec{X: 3072, Z: -512}, Why: "商店: the door"}
	for _, c := range []struct {
		before string
		change roster.Change
		after  string
	}{
		{"", add, "heroes:\n  - " + line + "\n"},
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
