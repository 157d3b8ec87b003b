package document_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// In these texts, «old|new» marks what a save must change. All else must stay.
func beforeAndAfter(marked string) (before, after string) {
	for {
		same, rest, found := strings.Cut(marked, "«")
		if before, after = before+same, after+same; !found {
			return before, after
		}
		var choice string
		choice, marked, _ = strings.Cut(rest, "»")
		at := strings.LastIndex(choice, "|")
		before, after = before+choice[:at], after+choice[at+1:]
	}
}

func TestSaveChangesOnlyWhatWasEdited(t *testing.T) {
	const (
		list   = "colliders:\n"
		post   = "{type: cylinder, center: [1, 1], radius: 1}"
		added  = "{type: cylinder, center: [0, 0], radius: 2}"
		shared = list + "- &w {type: box, center: [0, 5], size: &s [4, 1.0], yaw: 30}\n"
	)
	spawn := changePlayer(func(b *physics.Body) { b.Position.X = 3 * one })
	for _, c := range []struct {
		name, text string
		actions    []action
	}{
		{"one number", list + "- { Type: BOX,center: [ «+1.0|7» ,05.50 ], size: [1e1, '1'] }  # 墙\n", []action{moveX(0, 7*one)}},
		{"quoted number", list + `- {name: 防御塔, type: cylinder, center: ["«1|7»", 2], radius: 1}`, []action{moveX(0, 7*one)}},
		{"block point", list + "- type: cylinder\n  center:\n  - «1|7» # x\n  - 2\n  radius: 1\n", []action{moveX(0, 7*one)}},
		{"Unity point", list + "- {type: box, center: {X: «1|7», y: 0.0, z: 2}, size: {x: 1, y: 9, z: «1|3»}}\n",
			[]action{moveX(0, 7*one), change(0, func(c *levels.Collider) { c.HalfZ = 3 * one / 2 })}},
		{"a height", list + "- type: cylinder\n  center:«\n  - 1\n  - 2| {x: 1, y: 1, z: 2}»\n  radius: 1\n",
			[]action{change(0, func(c *levels.Collider) { c.Center.Y = one })}},
		{"single quotes", list + "- {name: '«a|it''s»', type: cylinder, center: [1, 1], radius: 1}", []action{rename(0, "it's")}},
		{"a name that needs quotes", list + `- {name: «a|"#1, b: c"», type: cylinder, center: [1, 1], radius: 1}`, []action{rename(0, "#1, b: c")}},
		{"folded name", list + "- name: «>-\n    two\n    lines|short»\n  type: cylinder\n  center: [1, 1]\n  radius: 1\n", []action{rename(0, "short")}},
		{"first key goes", list + "- «name: a\n  |»type: cylinder\n  center: [1, 1]\n  radius: 1\n", []action{rename(0, "")}},
		{"new key, CRLF", "colliders:\r\n- type: box\r\n  center: [1, 1]\r\n  size: [1, 1] # m«|\r\n  yaw: 30»", []action{turn(0, 30*one)}},
		{"yaw to 0", list + "- {type: box, center: [1, 1], size: [1, 1], yaw: «30|0»}\n", []action{turn(0, 0)}},
		{"axes to yaw", list + "- {type: box, center: [1, 1], size: [1, 1], «right: [0, 1], forward: [1, 0]|yaw: 30»}\n", []action{turn(0, 30*one)}},
		{"plain axes stay", list + "- {type: box, center: [«1|7», 1], size: [1, 1], right: [1, 0], forward: [0, 1]}\n", []action{moveX(0, 7*one)}},
		{"remove", list + "  # above\n«  - " + post + " # beside\n|»\n  - " + post + "\n", []action{remove(0)}},
		{"remove all", "colliders:«| []» # none\n«- " + post + "\n|»dt: 0.1\n", []action{remove(0)}},
		{"add", list + "    -   " + post + " # last\n«|    -   " + added + "\n»\n# end\ndt: 0.1\n", []action{addPost}},
		{"add in block style", list + "- type: cylinder\n  center: [1, 1]\n  radius: 1\n«|- type: cylinder\n  center: [0, 0]\n  radius: 2\n»", []action{addPost}},
		{"add to none", "colliders:« []|» # soon\n«|  - " + added + "\n»", []action{addPost}},
		{"add without a list", "name: a\n«|colliders:\n  - " + added + "\n»...\n", []action{addPost}},
		{"list on one line", "colliders: [«" + post + ", |»" + post + "«|, " + added + "»]", []action{remove(0), addPost}},
		{"JSON stays JSON", "{\"colliders\": [\n\t" + `{"type": "cylinder", "center": [1, 1], "radius": 1«|, "name": "a"»}«|,` + "\n\t" +
			`{"type": "cylinder", "center": [0, 0], "radius": 2}»` + "\n]}\n", []action{rename(0, "a"), addPost}},
		{"spawn", "player:\n  position: [«0|3», -3.0]\n  speed: 5.00\n", []action{spawn}},
		{"spawn without a key", "player: {speed: 4«|, position: [3, 0]»}\n", []action{spawn}},
		{"spawn without a player", "name: a\n«|player: {position: [3, 0], radius: 0.5, speed: 5}\n»", []action{spawn}},
		{"name and dt", "name: «a|b»\n«|dt: 0.125\n»", []action{
			func(*levels.Level) document.Edit { return document.Edit{Name: new("b")} },
			changePlayer(func(b *physics.Body) { b.DT = one / 8 })}},
		{"alias in full", shared + "- «*w|{type: box, center: [7, 5], size: [4, 1], yaw: 30}» # twin\n", []action{moveX(1, 7*one)}},
		{"merge in full", shared + "- {«<<: *w, |»center: [«0|7», -5]«|, type: box, size: [4, 1], yaw: 30»}\n", []action{moveX(1, 7*one)}},
		{"aliased value in full", shared + "- {type: box, center: [«0|7», 0], size: «*s|[4, 1]»}\n", []action{moveX(1, 7*one)}},
		{"an anchor's value that all override", list + "- &w {type: box, center: [«0|7», 5], size: [4, 1]}\n- {<<: *w, center: [0, 0]}\n", []action{moveX(0, 7*one)}},
		{"an anchor that is no longer used", list + "«- &p " + post + "\n|»- «*p|{type: cylinder, center: [7, 1], radius: 1}»\n", []action{moveX(1, 7*one), remove(0)}},
		{"a template stays", list + "- {<<: &t {type: box, size: [1, 1], yaw: 9}, center: [0, 0]«|, yaw: 0»}\n- {<<: *t, center: [1, 1]}\n", []action{turn(0, 0)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, after := beforeAndAfter(c.text)
			d := open(t, before)
			apply(t, d, c.actions...)
			testkit.Must(t, save(d))
			testkit.WantText(t, d.Path(), after)
		})
	}
}

func TestAnEditThatWouldChangeOthersIsRefused(t *testing.T) {
	const text = `player: {radius: &r 0.5}
colliders:
  - &wall {type: box, center: [0, 5], size: [4, 1]}
  - {<<: *wall, name: south, center: [0, -5]}
  - {type: cylinder, center: [0, 0], radius: *r}
`
	for _, c := range []struct {
		act  action
		want string
	}{
		{change(0, func(c *levels.Collider) { c.HalfX++ }), `box #1 "south", through the anchor &wall`},
		{turn(0, 30*one), `box #1 "south", through the anchor &wall`},
		{remove(0), "other entries, through the anchor &wall"},
		{changePlayer(func(b *physics.Body) { b.Radius = one }), "cylinder #2, through the anchor &r"},
	} {
		d := open(t, text)
		err := d.Apply(c.act(d.Level()))
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
		if d.Dirty() || d.CanUndo() {
			t.Errorf("the edit that was refused for %s left a trace", c.want)
		}
	}

	// One gesture may pass from what is allowed to what is not, and back.
	d := open(t, text)
	testkit.Must(t, d.Preview(moveX(0, one)(d.Original())))
	if d.Preview(turn(0, one)(d.Original())) == nil || d.Level().Colliders[0].Center.X != one {
		t.Error("a refused preview should leave the last one on show")
	}
	both := turn(0, one)(d.Original())
	both.Set[1] = turn(1, one)(d.Original()).Set[1]
	testkit.Must(t, d.Apply(both))
	testkit.Must(t, save(d))
}

func TestOverridesAndTheSolverAreNotSaved(t *testing.T) {
	plain := open(t, yard)
	overridden := *plain.Level()
	overridden.Player.Speed, overridden.Player.Solver, overridden.Player.Position = 9*one, physics.Swept, fixmath.Vec{X: 500_000 * one}
	d := document.New(&overridden, plain.Path(), []byte(yard))
	apply(t, d, changePlayer(func(b *physics.Body) { b.Solver = physics.Classic }))
	if d.Dirty() || d.CanUndo() {
		t.Error("a switch of solver counted as an edit")
	}
	apply(t, d, moveX(1, 3*one), changePlayer(func(b *physics.Body) { b.Position = fixmath.Vec{X: one, Z: -3 * one} }))
	testkit.Must(t, save(d))
	testkit.WantText(t, d.Path(), strings.NewReplacer("[2, 0]", "[3, 0]", "[0, -3]", "[1, -3]").Replace(yard))
}
