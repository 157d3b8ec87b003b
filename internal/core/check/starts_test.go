package check_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// cellAt spells the walls of a square room round (x, 0). Its north wall may be missing.
func cellAt(x, side int, open bool) (walls string) {
	for i, w := range [][4]int{{x, side / 2, side + 2, 1}, {x, -side / 2, side + 2, 1}, {x - side/2, 0, 1, side + 2}, {x + side/2, 0, 1, side + 2}} {
		if i > 0 || !open {
			walls += fmt.Sprintf("  - {type: box, center: [%d, %d], size: [%d, %d]}\n", w[0], w[1], w[2], w[3])
		}
	}
	return walls
}

func levelOfCells(t *testing.T, spawn string, walls string) *levels.Level {
	level, err := levels.Parse("cells", []byte("player: {position: ["+spawn+"], radius: 0.5, speed: 2}\ncolliders:\n"+walls))
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestWhereACheckBegins(t *testing.T) {
	const large, half, tiny = 0, 16, 26 // the x of each room
	rooms := cellAt(large, 16, false) + cellAt(half, 10, false) + cellAt(tiny, 4, false)
	leaky := cellAt(large, 16, true) + cellAt(half, 10, false)
	gapped := leaky + "  - {type: box, center: [-5, 8], size: [8, 1]}\n  - {type: box, center: [5, 8], size: [8, 1]}\n" + cellAt(tiny, 10, false)
	roomOf := func(points []fixmath.Vec) (xs []int) {
		for _, p := range points {
			x := int(p.X / fixmath.One)
			xs = append(xs, slices.MinFunc([]int{large, half, tiny}, func(a, b int) int { return (a-x)*(a-x) - (b-x)*(b-x) }))
		}
		return xs
	}
	for name, c := range map[string]struct {
		walls, spawn    string
		trust           check.Trust
		starts, smaller []int
	}{
		"the user's":                           {rooms, "99, 0", check.Given, nil, nil},
		"a guess":                              {rooms, "0, 0", check.Guessed, []int{large, half}, []int{tiny}},
		"an object in a room":                  {rooms, "26, 0", check.Placed, nil, nil},
		"an object far outside":                {rooms, "99, 0", check.Placed, []int{large, half}, []int{tiny}},
		"an object behind a gap":               {leaky, "0, 0", check.Placed, []int{half, large}, nil},
		"an object in an open level":           {cellAt(large, 16, true), "0, 0", check.Placed, nil, nil},
		"an object beside one":                 {cellAt(large, 16, true), "99, 0", check.Placed, []int{large}, nil},
		"a room with a gap beside sealed ones": {gapped, "16, 0", check.Guessed, []int{half, tiny, large}, nil},
		"a pocket beside a main floor":         {cellAt(large, 30, true) + cellAt(tiny, 4, false), "26, 0", check.Guessed, []int{tiny, large}, nil},
	} {
		starts, smaller := check.Starts(levelOfCells(t, c.spawn, c.walls), c.trust)
		if !slices.Equal(roomOf(starts), c.starts) || !slices.Equal(roomOf(smaller), c.smaller) {
			t.Errorf("%s: it begins at %v, and leaves out %v", name, starts, smaller)
		}
	}
}

func TestTheResultsOfAllStartsAreJoined(t *testing.T) {
	level := levelOfCells(t, "12, 0", cellAt(0, 16, true)+cellAt(12, 4, false))
	pocket, outside := level.Player.Position, fixmath.Vec{}
	r := check.Run(t.Context(), level, check.Options{Spawn: check.Guessed, Places: []routes.Place{{Name: "base", At: outside}}})
	if r.Verdict != check.Breaks || len(r.Starts) != 2 || !r.Floor.Contains(pocket) || !r.Floor.Contains(outside) || r.Findings[0].Kind != check.Escape {
		t.Fatalf("%v from %v: %+v", r.Verdict, r.Starts, r.Findings)
	}
	for _, f := range r.Findings {
		player := replay.NewPlayer(level.World(), level.Player)
		err := player.Play(f.Input, nil)
		if err != nil || f.Kind == check.CutOff || player.Body().Position != f.Position || !check.NewReplayer(level, level.World()).Reproduces(f) {
			t.Errorf("the %s at %v: %v leads to %v: %v", f.Kind, f.Position, f.Input, player.Body().Position, err)
		}
	}
}
