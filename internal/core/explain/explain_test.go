package explain_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func TestEachCaseIsExplained(t *testing.T) {
	const wall = "{name: wall, type: box, center: [0, 1.5], size: [8, 1]}"
	const corner = wall + ", {type: box, center: [1.5, 0], size: [1, 8]}"
	for _, c := range []struct{ name, colliders, keys, sentence, notes string }{
		{"idle", wall, ".", "No key is held", ""},
		{"free", wall, "S", "moves the full 0.332", ""},
		{"slide", wall, "WD*4", "deep in “wall”, so borderAdjust pushes the body out", ""},
		{"pressed", wall, "W*6", "back to about where it was", "Stalled"},
		{"head on", wall, "at:0,0.418 W", "straight into “wall”", "Stalled"},
		{"inside the cone", corner, "WD*5", "inside the 45° cone: the move is undone", "Stalled"},
		{"outside the cone", corner, "at:0.6,0.5 -0.2,0.9", "outside the 45.2° cone", ""},
		{"seam", wall + ", " + wall, "WD*3", "outside the 0° cone", "Pushed twice"},
		{"corridor", "{type: box, center: [0, 1], size: [8, 1]}, {type: box, center: [0, -1], size: [8, 1]}", "D", "“box #0” and “box #1” cancel", "Stalled"},
		{"into a wall", wall, "speed:20 W", "centre is in “wall”, so the normal is zero", "Breach, Zero normal"},
		{"over a wall", wall, "speed:60 W", "Nothing touches the predicted position", "Breach"},
		{"swept clear", wall, "solver:swept S", "The way is clear", ""},
		{"swept slide", wall, "solver:swept WD*4", "sweeps up to “wall”", ""},
		{"swept arrival", wall, "solver:swept W*2", "comes to rest there, after 0.168 of the 0.332", ""},
		{"swept rest", corner, "solver:swept WD*6", "it rests", "Stalled"},
		{"swept freed", wall, "solver:swept at:0,1.25 .", "nearest free place", ""},
	} {
		level, err := levels.Parse(c.name, []byte("colliders: ["+c.colliders+"]"))
		if err != nil {
			t.Fatal(err)
		}
		script, err := replay.ParseScript(c.name, c.keys)
		if err != nil {
			t.Fatal(err)
		}
		world, last := level.World(), new(physics.Report)
		player := replay.NewPlayer(world, level.Player)
		if err := player.Play(script, func(tick *replay.Tick) error { *last = tick.Report; return nil }); err != nil {
			t.Fatal(err)
		}
		if got := explain.Tick(text.English, level, player.Body(), last); !strings.Contains(got, c.sentence) {
			t.Errorf("%s: %q lacks %q", c.name, got, c.sentence)
		}
		var titles []string
		for _, note := range explain.Notes(text.English, level, world, player.Body(), last) {
			titles = append(titles, note.Title)
		}
		if got := strings.Join(titles, ", "); got != c.notes {
			t.Errorf("%s: the notes are %q, want %q", c.name, got, c.notes)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	level := &levels.Level{Colliders: []levels.Collider{{Name: "a\x1b[2J\nb"}}}
	if got := explain.Collider(text.English, level, 0); got != `a\x1b[2J\nb` {
		t.Errorf("got %q", got)
	}
}
