package trouble_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// yard is 8 wide inside. Its west wall has a slot of 0.9, and its east wall is collider 2.
const yard = `colliders:
  - {name: north, type: box, center: [0, 4.5], size: [10, 1]}
  - {name: south, type: box, center: [0, -4.5], size: [10, 1]}
  - {name: gate, type: box, center: [4.5, 0], size: [1, 10]}
  - {type: box, center: [-4.05, 2.725], size: [0.1, 4.55]}
  - {type: box, center: [-4.05, -2.725], size: [0.1, 4.55]}
  - {name: fence, type: box, center: [0, 2], size: [4, 0.5]}`

func parse(t testing.TB, text string) *levels.Level {
	level, err := levels.Parse("level", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return level
}

// judge plays a log, and returns its trouble as "kind tick why collider; ". It goes on in a clone after each line.
func judge(t *testing.T, level *levels.Level, log string) (told string) {
	t.Helper()
	reader, err := replay.NewReader("log", strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	tell := func(all []trouble.Trouble) {
		for _, found := range all {
			testkit.Translated(t, found.Sentence(level))
			told += fmt.Sprintf("%v %d %s #%d; ", found.Kind, found.Tick, found.Why, found.Collider)
		}
	}
	match, j := replay.NewMatch(level), trouble.NewJudge(level, level.World())
	for line := new(replay.Event); ; j = j.Clone() {
		if err := reader.NextEvent(line); err == io.EOF {
			tell(j.Pending())
			return strings.TrimSuffix(told, "; ")
		} else if err != nil {
			t.Fatal(err)
		}
		played, err := match.Play(line)
		if err != nil {
			t.Fatal(err)
		}
		j.Pending() // which must change nothing
		tell(j.Line(match, played))
	}
}

// spell writes out lines that read "TICK members", between semicolons. They are about a hero who spawns at the origin.
func spell(lines string) string {
	log := `{"contactlens":2}` + "\n" + `{"tick":0,"unit":"hero","spawn":[0,0,0]}` + "\n"
	for line := range strings.SplitSeq(lines, ";") {
		tick, members, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.Contains(members, "active") {
			members = `"unit":"hero",` + members
		}
		log += fmt.Sprintf(`{"tick":%s,%s}`+"\n", tick, members)
	}
	return log
}

func TestWhatIsTrouble(t *testing.T) {
	const idle, east, north = `"input":[0,0,0]`, `"input":[1024,0,0]`, `"input":[0,0,1024]`
	to := func(z int, why string) string { return fmt.Sprintf(`"moved":[0,0,%d],"why":%q`, z, why) }
	held := func(tick, z int, why string) string {
		return fmt.Sprintf("%d %s; %[1]d %[3]s; ", tick, to(z, why), idle)
	}
	for name, c := range map[string]struct{ log, want string }{
		"a skill on open floor":      {held(1, 1000, "dash") + "2 " + east, ""},
		"a flash over a wall":        {held(1, 3100, "flash") + "2 " + east, "over-wall 1 flash #5"},
		"a dash through a wall":      {held(1, 1000, "dash") + held(2, 2000, "dash") + held(3, 3100, "dash") + "9 " + idle, "over-wall 2 dash #5"},
		"a dash that ends in one":    {held(1, 1000, "dash") + held(2, 2000, "dash") + "9 " + idle, "in-wall 2 dash #5"},
		"and another that leaves it": {held(1, 2000, "dash") + held(9, 0, "dash") + "10 " + east, "in-wall 1 dash #5"},
		"a unit that dies in one":    {held(1, 2000, "dash") + `2 "gone":true`, "in-wall 1 dash #5"},
		"a knock-up in a wall":       {held(1, 2000, "dash") + `5 "moved":[0,900,2000]; 5 ` + idle, "in-wall 1 dash #5"},
		"a flash out of the map":     {held(1, -7000, "flash") + "2 " + east + "; 3 " + east, "over-wall 1 flash #1; escape 1 flash #-1"},
		"and a walk straight on":     {"1 " + to(-7000, "flash") + "; 1 " + east + `,"start":[0,0,-7000]; 2 ` + east, "over-wall 1 flash #1; escape 1 flash #-1"},
		"walking out of the wall":    {held(1, -5100, "dash") + `4 "input":[0,0,-1024],"pos":[0,0,-5700]; 5 "input":[0,0,-1024]`, "in-wall 1 dash #1; escape 4 dash #-1"},
		"a skill that is lost":       {"1 " + to(-7000, "flash") + "; 2 " + east, "lost-skill 2 flash #-1"},
		"lost, with a start":         {"1 " + to(-7000, "flash") + "; 1 " + east + `,"start":[0,0,0]`, "lost-skill 1 flash #-1"},
		"a game that keeps it":       {"1 " + to(200, "nudge") + "; 1 " + north + `,"pos":[0,0,540]`, ""},
		"a skill that is landed":     {"1 " + to(-7000, "flash") + "; 5 " + to(-3500, "land") + "; 5 " + east + `,"start":[0,0,-3500]`, ""},
		"landed beyond a wall":       {"1 " + to(7000, "flash") + "; 1 " + to(3500, "land") + "; 1 " + east + `,"start":[0,0,3500]`, "over-wall 1 flash #5"},
		"landed where it began":      {"1 " + to(7000, "flash") + "; 1 " + to(0, "land") + "; 4 " + east, ""},
		"a skill that is named land": {held(1, 2000, "land") + "9 " + idle, "in-wall 1 land #5"},
		"a respawn is obeyed":        {"1 " + east + `,"start":[0,0,-9000]; 2 ` + east, ""},
		"a unit that began outside":  {"1 " + idle + `,"start":[0,0,-7000]; ` + held(2, 0, "in") + held(5, -7000, "out") + "6 " + east, "over-wall 2 in #1; over-wall 5 out #1"},
		"a long step":                {"1 " + north + `,"speed":50000`, "breach 1  #5"},
		"the log's own position":     {"1 " + north + `,"pos":[0,0,-7000]`, "breach 1  #1; escape 1  #-1"},
		"a jump through a slot":      {`1 "input":[-1024,0,0],"speed":90000`, "escape 1  #-1"},
		"and a thick unit in it":     {`1 "input":[-1024,0,0],"speed":90000,"radius":470`, "escape 1  #-1"},
		"a thin unit in a slot":      {`1 "input":[-1024,0,0],"speed":90000,"radius":455`, ""},
		"a collider that is off":     {`1 "collider":5,"active":false; ` + held(2, 2000, "dash") + "3 " + north, ""},
		"and goes on again":          {`1 "collider":5,"active":false; ` + held(2, 2000, "dash") + `7 "collider":5,"active":true; 8 "collider":5,"active":true`, "in-wall 7  #5"},
		"leaving by an open gate":    {`1 "collider":2,"active":false; 2 ` + east + `,"speed":120000; 3 "collider":2,"active":true; 4 "moved":[9000,0,0]; 4 ` + idle, ""},
		"a throw in the log":         {"1 " + east + `,"throws":true`, "throw 1  #-1"},
	} {
		if got := judge(t, parse(t, yard), spell(c.log)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAGapInAWalkIsNoBreach(t *testing.T) {
	const walk = `{"tick":1,"input":[0,0,1024],"pos":[0,0,340]}` + "\n" + `{"tick":90,"input":[0,0,0],"pos":[0,0,3100]}`
	if got := judge(t, parse(t, yard), walk); got != "" {
		t.Error(got)
	}
}

func BenchmarkJudge(b *testing.B) {
	level := parse(b, yard)
	for _, judged := range []bool{false, true} {
		b.Run(fmt.Sprint("judged=", judged), func(b *testing.B) {
			match, j := replay.NewMatch(level), trouble.NewJudge(level, level.World())
			line := replay.Event{Kind: replay.KindSpawn, Unit: "hero"}
			for b.Loop() {
				played, err := match.Play(&line)
				if err != nil {
					b.Fatal(err)
				}
				if judged {
					j.Line(match, played)
				}
				line.Kind, line.Number = replay.KindMove, line.Number+1
				line.Input = []fixmath.Vec{{X: 724, Z: 724}, {X: 724, Z: -724}, {X: -724, Z: -724}, {X: -724, Z: 724}}[line.Number/30%4]
			}
		})
	}
}
