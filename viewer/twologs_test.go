package viewer

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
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
		"not yet confirmed":    {heroSpawns + `{"confirmed":1}` + "\n" + imp + lastTick, heroSpawns + lastTick, []string{"differs at tick 3, which is not final: imp spawn"}},
		"only the second has":  {heroSpawns + lastTick, heroSpawns + imp + lastTick, []string{"imp: a.jsonl has no “spawn” line for it at tick 3."}},
		"its unit is listed": {heroSpawns + `{"tick":3,"state":{"rng":1}}` + lastTick, heroSpawns + imp + lastTick,
			[]string{"missing imp", "This unit is not there"}},
		"a switch":    {heroSpawns + `{"tick":3,"collider":0,"active":false}` + lastTick, heroSpawns + lastTick, []string{"at tick 3: gate active"}},
		"a bad line":  {heroSpawns + lastTick + "nonsense\n", "", []string{"a.jsonl is shown only up to an error"}},
		"a bad unit":  {heroSpawns + lastTick, heroSpawns + `{"tick":3,"unit":"imp","gone":true}` + lastTick, []string{"b.jsonl is shown only up to an error"}},
		"long values": {long("mine"), long("theirs"), []string{"a_key_that_is_longer_than_its_column", `…xxxxxxxxxxmine"`, `…xxxxxxxxxxtheirs"`}},
		"a list":      {heroSpawns + `{"tick":2,"unit":"hero","state":{"buffs":[10,20]}}` + "\n", "", []string{"[10, 20]"}},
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
