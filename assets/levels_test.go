package assets_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func ExampleLevel() {
	for _, name := range assets.LevelNames() {
		data, _ := assets.Level(name)
		level, err := levels.Parse(name, data)
		if err != nil {
			panic(err)
		}
		fmt.Println(level.Name, "starts at", level.Player.Position)
	}
	// Output:
	// tour starts at (-13, 1)
	// arena starts at (-34.5, -34.5)
}

func builtIn(t *testing.T, name string) *levels.Level {
	t.Helper()
	data, _ := assets.Level(name)
	level, err := levels.Parse(name, data)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestLevelKnowsExactlyTheListedNames(t *testing.T) {
	files, err := os.ReadDir("levels")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if !slices.Contains(assets.LevelNames(), strings.TrimSuffix(file.Name(), ".yaml")) {
			t.Errorf("%s is not listed", file.Name())
		}
	}
	for _, name := range []string{"", "tour.yaml", "../levels/tour", "./tour"} {
		if _, ok := assets.Level(name); ok {
			t.Errorf("there is a level called %q", name)
		}
	}
}

func TestEachStationOfTheTourShowsItsCase(t *testing.T) {
	level := builtIn(t, "tour")
	for _, test := range []struct {
		station, keys string
		contacts      int
		outcome       physics.Outcome
		stalled       bool
	}{
		{"1", "W*20", 1, physics.Slide, true},
		{"1", "W*17 WD*6", 1, physics.Slide, false},
		{"2", "WD*14 D*16 W*14", 1, physics.Slide, false},
		{"3", "WD*10 D*41 WD*22", 2, physics.Blocked, true},
		{"4", "WD*10 D*77 W*15", 2, physics.Blocked, true},
		{"5", "WD*10 D*78 S*35", 2, physics.Blocked, true},
		{"5", "WD*10 D*78 S*36 SD", 2, physics.Slide, false},
		{"6", "SD*19 D*54 S*8 SA*16", 2, physics.Blocked, true},
		{"7", "SD*19 D*17 S*14 SA*2", 2, physics.Blocked, true},
		{"8", "S*43", 1, physics.Slide, false}, // in the wall, with nothing pushing back
	} {
		script, err := replay.ParseScript("keys", test.keys)
		if err != nil {
			t.Fatal(err)
		}
		world, body := level.World(), level.Player
		var r physics.Report
		for _, hold := range script {
			for range hold.Ticks {
				body = world.Step(body, hold.Input, &r)
			}
		}
		there := slices.ContainsFunc(r.Contacts, func(c physics.Contact) bool {
			return strings.HasPrefix(level.Colliders[c.Collider].Name, test.station+" · ")
		})
		if !there || len(r.Contacts) != test.contacts || r.Outcome != test.outcome || r.Stalled != test.stalled {
			t.Errorf("station %s, %s: ends with %+v", test.station, test.keys, r)
		}
	}
}

func TestTheArenaIsMirroredInBothDiagonals(t *testing.T) {
	colliders := builtIn(t, "arena").Colliders
	for _, sign := range []fixmath.Num{1, -1} {
		for i, c := range colliders {
			mirror := func(v fixmath.Vec) fixmath.Vec { return fixmath.Vec{X: sign * v.Z, Z: sign * v.X} }
			corner := c.Right.Mul(c.HalfX).Add(c.Forward.Mul(c.HalfZ))
			if !slices.ContainsFunc(colliders, func(twin levels.Collider) bool {
				along, across := mirror(corner).Dot(twin.Right).Abs(), mirror(corner).Dot(twin.Forward).Abs()
				return twin.Center == mirror(c.Center) && twin.Radius == c.Radius && (along-twin.HalfX).Abs()+(across-twin.HalfZ).Abs() < 16
			}) {
				t.Errorf("collider %d at %v has no twin at %v", i, c.Center, mirror(c.Center))
			}
		}
	}
}
