package viewer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/model"
)

const (
	gateHeader = `{"contactlens":2,"level":{"colliders":[{"name":"gate","type":"box","center":[0,3],"size":[8,1]}]}}` + "\n"
	heroSpawns = gateHeader + `{"tick":1,"unit":"hero","spawn":[0,0,0],"state":{"hp":9}}` + "\n"
	lastTick   = "\n" + `{"tick":5,"unit":"hero","state":{"hp":8}}` + "\n"
)

// driveLogs opens a log, beside a second unless that is empty.
func driveLogs(t *testing.T, config host.Config, first, second string) (*driver, error) {
	config.Store, _ = storetest.New(map[string]string{"a.jsonl": first, "b.jsonl": second})
	config.File, config.Size = "a.jsonl", draw.Pt(1280, 1000)
	if second != "" {
		config.Against = "b.jsonl"
	}
	v, err := Start(config)
	if err != nil {
		return nil, err
	}
	t.Cleanup(v.Close)
	d := &driver{t: t, app: v.(*app)}
	d.model.Do(wait)
	d.Advance(0)
	return d, nil
}

func TestWhatTheWindowSaysOfLogs(t *testing.T) {
	const imp = `{"tick":3,"unit":"imp","spawn":[2000,0,0]}`
	long := func(end string) string {
		return heroSpawns + `{"tick":5,"unit":"hero","state":{"a_key_that_is_longer_than_its_column":"` + strings.Repeat("x", 200) + end + `"}}` + "\n"
	}
	for name, c := range map[string]struct {
		first, second string
		want          []string
	}{
		"how far they agree":   {heroSpawns + lastTick + `{"tick":9,"state":{"rng":1}}`, heroSpawns + lastTick, []string{"no difference up to tick 5"}},
		"a last tick may grow": {heroSpawns + lastTick + `{"tick":5,"unit":"hero","gone":true}`, heroSpawns + lastTick, []string{"at tick 5, which is not final: hero gone"}},
		"also in its state":    {heroSpawns + lastTick, heroSpawns + strings.Replace(lastTick, "8", "7", 1), []string{"not final: hero state.hp"}},
		"a key that one lacks": {gateHeader + `{"tick":1,"state":{"a":1}}`, gateHeader + `{"tick":1,"state":{"b":1}}`, []string{"not final: state.a", "b null   b.jsonl 1 a 1   b.jsonl null"}},
		"nothing in common":    {heroSpawns + lastTick, gateHeader, []string{"nothing could be compared"}},
		"not yet confirmed":    {heroSpawns + `{"confirmed":1}` + "\n" + imp + lastTick, heroSpawns + lastTick, []string{"at tick 3, which is not final: imp spawn"}},
		"only the second has":  {heroSpawns + lastTick, heroSpawns + imp + lastTick, []string{"imp: a.jsonl has no “spawn” line for it at tick 3."}},
		"its unit is listed": {heroSpawns + `{"tick":3,"state":{"rng":1}}` + lastTick, heroSpawns + imp + lastTick,
			[]string{"missing imp", "This unit is not there"}},
		"a switch":      {heroSpawns + `{"tick":3,"collider":0,"active":false}` + lastTick, heroSpawns + lastTick, []string{"at tick 3: gate active"}},
		"a bad line":    {heroSpawns + lastTick + "nonsense\n", "", []string{"a.jsonl is shown only up to an error"}},
		"a bad unit":    {heroSpawns + lastTick, heroSpawns + `{"tick":3,"unit":"imp","gone":true}` + lastTick, []string{"b.jsonl is shown only up to an error"}},
		"long values":   {long("mine"), long("theirs"), []string{"a_key_that_is_longer_than_its_column", `…xxxxxxxxxxmine"`, `…xxxxxxxxxxtheirs"`}},
		"a long field":  {heroSpawns + `{"tick":3,"unit":"hero","state":{"stunned":true}}` + lastTick, heroSpawns + lastTick, []string{"b.jsonl state.stunned", "true"}},
		"a note's cure": {heroSpawns + `{"tick":2,"unit":"hero","moved":[0,0,5000]}` + "\n", "", []string{"SKILL", "over a wall", "lens.Dash"}},
		"a list":        {heroSpawns + `{"tick":2,"unit":"hero","state":{"buffs":[10,20]}}` + "\n", "", []string{"[10, 20]"}},
		"long names": {heroSpawns + `{"tick":2,"unit":"hero","moved":[-3000,0,0],"why":"` + strings.Repeat("flash", 20) + `"}
			{"tick":2,"unit":"hero","input":[1024,0,0]}`, "", []string{"…: lost"}},
	} {
		t.Run(name, func(t *testing.T) {
			d, err := driveLogs(t, host.Config{Interactive: true}, c.first, c.second)
			if err != nil {
				t.Fatal(err)
			}
			d.shows(c.want...)
		})
	}
}

func TestTheWindowFindsNoAgreementWhereTheCommandsFail(t *testing.T) {
	const sound, repeats = heroSpawns + lastTick, "repeats tick 5 and gets another result: hero state.hp"
	again := func(hp string) string {
		return sound + `{"rollback":5,"repeat":true}` + strings.Replace(lastTick, "8", hp, 1)
	}
	for name, c := range map[string]struct {
		logs []string
		want []string
	}{
		"a repeat":            {[]string{again("7") + `{"tick":9,"state":{"rng":1}}` + "\n"}, []string{"p0.jsonl " + repeats, "first run second run state.hp 8 7"}},
		"a repeat at the end": {[]string{again("7")}, []string{"p0.jsonl " + repeats}},
		"in the second log":   {[]string{strings.Replace(sound, `"hp":8`, `"hp":7`, 1), again("7")}, []string{"p1.jsonl " + repeats}},
		"in one of three":     {[]string{sound, sound, again("7")}, []string{"p2.jsonl " + repeats}},
		"in all of three":     {[]string{again("7"), again("7"), again("7")}, []string{"p0.jsonl " + repeats}},
		"another level":       {[]string{sound, strings.Replace(sound, "[0,3]", "[0,4]", 1)}, []string{"The two logs have different levels"}},
		"an empty peer":       {[]string{sound, sound, gateHeader}, []string{"The 3 logs cannot be called the same"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, host.Config{})
			var paths []string
			for i, log := range c.logs {
				paths = append(paths, fmt.Sprintf("p%d.jsonl", i))
				d.write(paths[i], log)
			}
			d.model.Do(model.Drop(paths), wait)
			if d.shows(c.want...); strings.Contains(d.words(), "No difference") || len(paths) == 1 && strings.Contains(d.words(), "None was found") ||
				name != "an empty peer" && strings.Contains(d.words(), "no difference") {
				t.Errorf("it agrees:\n%s", d.words())
			}
		})
	}
	for _, interactive := range []bool{false, true} {
		d, _ := driveLogs(t, host.Config{Interactive: interactive}, again("8"), sound)
		d.shows("no difference up to tick 5")
		d, _ = driveLogs(t, host.Config{Interactive: interactive}, again("7"), "")
		d.shows(repeats)
	}
}

func TestAPictureOfLogsThatCannotBeComparedIsRefused(t *testing.T) {
	_, err := driveLogs(t, host.Config{}, heroSpawns+lastTick, gateHeader+`{"tick":70,"unit":"hero","spawn":[0,0,0]}`)
	if err == nil || !strings.Contains(err.Error(), "no tick in common") {
		t.Errorf("got %v", err)
	}
}

func TestAPictureShowsTheMissedSpawnBehindABadLine(t *testing.T) {
	const moves = "\n" + `{"tick":4,"unit":"imp","input":[1024,0,0]}`
	d, err := driveLogs(t, host.Config{}, heroSpawns+moves+lastTick, heroSpawns+`{"tick":3,"unit":"imp","spawn":[0,0,0]}`+moves+lastTick)
	if err != nil {
		t.Fatal(err)
	}
	d.shows("a.jsonl has no “spawn” line for it at tick 3", "shown only up to an error")
}

// ownGame is a game in thousandths, with its own solver. Its tank slides along the gate, and is hit on tick 3.
func ownGame(hp int) string {
	return strings.Replace(gateHeader, `2,`, `2,"solver":"own","scale":1000,`, 1) + fmt.Sprintf(`{"tick":1,"unit":"tank","spawn":[1500,0,2000],"radius":500}
		{"tick":2,"unit":"tank","pos":[1600,0,2000],"contacts":[{"collider":0,"normal":[0,0,-1000]}]}
		{"tick":3,"unit":"tank","event":"damage","data":{"by":"scout"},"at":"Combat.cs:41"}
		{"tick":3,"unit":"tank","state":{"hp":%d},"fixed":true,"at":"Combat.cs:42"}
		{"tick":4,"checksum":"9f3a"}
		{"confirmed":4}`+"\n", hp)
}

func TestAGameWithItsOwnSolverIsShownAsItIs(t *testing.T) {
	log := ownGame(6_500_000)
	d, err := driveLogs(t, host.Config{Interactive: true, Tick: new(int64(2))}, log, "")
	if err != nil {
		t.Fatal(err)
	}
	d.shows("It moved 0.1, and touched “gate”.", "position (1.6, 2)", "(0, -1)")
	if move := d.state().Timeline().Snapshot().Move; len(move.Contacts) != 1 || d.state().Timeline().Course().Marks(2, 2).Outcome() != physics.Slide {
		t.Errorf("the move is %+v", move.Report)
	}
	d.press("Period")
	d.shows("hp 6500  Combat.cs:42", `damage {"by":"scout"}  Combat.cs:41`)
	d.press("N")
	d.shows("hp 6500000", "[1600, 0, 2000]")
	d.press("N", "G")
	d.shows("This game has its own solver")
	d.hold("WD", 1)
	if d.shows("You are sliding along “gate”"); strings.Contains(d.words(), "[") {
		t.Errorf("raw numbers show after a take-over:\n%s", d.words())
	}
	d.press("J")
	d.shows("A log cannot hold moves")
}

func TestAGameWithItsOwnSolverNeedsNoLevel(t *testing.T) {
	_, lines, _ := strings.Cut(ownGame(1), "\n")
	d, err := driveLogs(t, host.Config{Tick: new(int64(2))}, `{"contactlens":2,"solver":"own","scale":1000}`+"\n"+lines, "")
	if err != nil {
		t.Fatal(err)
	}
	d.shows("position (1.6, 2)", "(0, -1)", "its moves cannot be judged")
}

func TestTheOddPeerOpensAgainstTheMajority(t *testing.T) {
	d := drive(t, host.Config{})
	var peers []string
	for i, hp := range []int{7000, 7000, 7001, 7000} {
		peers = append(peers, fmt.Sprintf("p%d.jsonl", i))
		d.write(peers[i], ownGame(hp))
	}
	d.model.Do(model.Drop(peers), wait)
	d.shows("3 of 4 logs agree, and p2.jsonl differs", "Tick 3", "state.hp 7.001 7", "code Combat.cs:42 Combat.cs:42")
}
