package desync_test

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// short spells out a log whose lines, between semicolons, read "TICK UNIT members", with - for no unit, or are JSON.
func short(log string) []string {
	lines := []string{bare}
	for line := range strings.SplitSeq(log, ";") {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		switch {
		case len(words) < 3:
			lines = append(lines, line)
		case words[1] == "-":
			lines = append(lines, fmt.Sprintf(`{"tick":%s,%s}`, words[0], words[2]))
		default:
			lines = append(lines, fmt.Sprintf(`{"tick":%s,"unit":%q,%s}`, words[0], words[1], words[2]))
		}
	}
	return lines
}

// story reads "2 x pos [0,0,1] [0,0,2]; 3 y input", or "same", and then the warnings and hints. It checks their Chinese.
func story(t *testing.T, r *desync.Result, err error) string {
	t.Helper()
	if err != nil {
		testkit.Translated(t, err)
		return err.Error()
	}
	told, messages := map[bool]string{true: "same", false: "unchecked"}[r.Checked()], r.Warnings
	if m := r.Mismatch; m != nil {
		told, messages = fmt.Sprint(pin(&m.Divergence), " ", m.A, " ", m.B), append(messages, m.Hints...)
		for _, d := range m.Spread {
			told += "; " + pin(&d)
		}
		if !json.Valid([]byte(m.A)) || !json.Valid([]byte(m.B)) {
			t.Errorf("not JSON: %s", told)
		}
	}
	if r.Doubt != nil {
		messages = append(messages, r.Doubt)
	}
	for _, message := range messages {
		testkit.Translated(t, message)
		told += " | " + message.Error()
	}
	for _, found := range r.Trouble {
		told += fmt.Sprintf(" ! %v %s %d %s x%d", found.Kind, found.Unit, found.Tick, found.Why, found.Count)
	}
	return told
}

const (
	xy    = `1 x "spawn":[0,0,0]; 1 y "spawn":[-2000,0,0]; `
	idle  = `"input":[0,0,0]`
	north = `"input":[0,0,1024]`
	test  = `"test":"t","hit":true,"cylinder":{"center":[0,0,0],"radius":1}`
	end   = `; 9 - "state":{"rng":1}`
)

func TestTheRulesOfComparingMatches(t *testing.T) {
	for name, c := range map[string]struct{ a, b, want string }{
		"idle moves may be left out": {xy + `2 x ` + idle + `,"pos":[0,0,0],"speed":5120; 2 x ` + north + `; 3 y ` + idle, xy + `2 x ` + north, "same$"},
		"but not after a skill":      {xy + `2 x "moved":[5,0,5]; 3 x ` + idle + end, xy + `2 x "moved":[5,0,5]` + end, `3 x input \[0,0,0\] null`},
		"nor with a new speed":       {xy + `2 x ` + idle + `,"speed":0` + end, xy + end, `2 x input \[0,0,0\] null`},
		"idle against moving":        {xy + `2 x ` + idle, xy + `2 x ` + north, `2 x input \[0,0,0\] \[0,0,1024\]`},
		"state on any line":          {xy + `2 x ` + idle + `,"state":{"hp":1}`, xy + `2 x "state":{"hp":1.0}`, "same$"},
		"changes against all values": {xy + `1 x "state":{"hp":1}; 2 x "state":{"hp":0}; 2 x "state":{"hp":1}; 3 x "state":{"hp":1}`, xy + `1 x "state":{"hp":1}`, "same$"},
		"state when a unit goes":     {xy + `2 x "state":{"hp":0}; 2 x "gone":true`, xy + `2 x "state":{"hp":-5}; 2 x "gone":true`, "2 x state.hp 0 -5$"},
		"a name used again":          {xy + `2 x "state":{"hp":0}; 2 x "gone":true; 2 x "spawn":[0,0,0]`, xy + `2 x "gone":true; 2 x "spawn":[0,0,0],"state":{"hp":9}`, "2 x state.hp 0 null"},
		"a key that comes late":      {`1 - "state":{"a":1,"b":2}; 3 - "state":{"a":1}`, `1 - "state":{"a":1}; 3 - "state":{"b":3}`, `1  state.b 2 null \| .* --ignore state.b`},
		"no key in common":           {`1 x "state":{"hp":1}; 1 y "state":{"hp":1}`, `1 - "state":{"rng":1}`, "1 x state.hp 1 null; 1 y state.hp; 1  state.rng "},
		"state alone, of units":      {`1 x "state":{"hp":500}`, `1 x "state":{"hp":475}`, "1 x state.hp 500 475$"},
		"values by what they come to": {
			`1 x "spawn":[0,0,0],"radius":512,"solid":false,"team":"red"; 2 x ` + north + `,"speed":5120,"start":[0,0,0]`, `1 x "spawn":[0,0,0]; 2 x ` + north, "same$"},
		"a speed that one states":  {xy + `2 x ` + north + `,"speed":1,"pos":[0,0,0]`, xy + `2 x ` + north + `,"pos":[0,0,340]`, "2 x speed 1 5120$"},
		"a start that one states":  {xy + `2 x ` + north, xy + `2 x ` + north + `,"start":[1,0,0]`, `2 x start \[0,0,0\] \[1,0,0\]$`},
		"a default":                {`1 x "spawn":[0,0,0],"radius":500`, `1 x "spawn":[0,0,0]`, "1 x radius 500 512$"},
		"who was touched":          {xy + `2 x ` + north + `,"contacts":[{"unit":"y"}]`, xy + `2 x ` + north + `,"contacts":[{"unit":"z"}]`, `2 x contacts \[\{"unit":"y"\}\] \[\{"unit":"z"\}\]`},
		"a box for a cylinder":     {xy + `2 x "test":"t","hit":true,"cylinder":{"center":[0,0,0],"radius":1}`, xy + `2 x "test":"t","hit":true,"box":{"center":[0,0,0],"half":[1,1],"right":[1024,0,0],"forward":[0,0,1024]}`, `2 x cylinder \{.*\} null`},
		"the first log's order":    {xy + `2 y ` + north + `; 2 x ` + north, xy + `2 x "input":[0,0,1]; 2 y "input":[0,0,2]`, `2 y order .*; 2 y input; 2 x input \|`},
		"another order":            {xy + `2 y ` + north + `; 2 x ` + north, xy + `2 x ` + north + `; 2 y ` + north, `2 y order \{"unit":"y","line":"input"\} \{"unit":"x","line":"input"\} \| .* on tick 2, a has "input" of y before "input" of x`},
		"the spread":               {xy + `2 x ` + north + `; 3 x ` + north + `; 4 y "gone":true; 5 - "collider":1,"active":false` + end, xy + end, `2 x input .* null; 4 y gone; 5 #1 active \|`},
		"a missed spawn":           {`1 y "spawn":[0,0,0]; 1 x "state":{"hp":1}; 1 x ` + north, `1 y "spawn":[0,0,0]; 1 x "spawn":[0,0,0]; 1 x ` + north, `1 x spawn null \[0,0,0\]`},
		"a unit that is not there": {xy + `2 z ` + north, xy + end, `a:4: unit "z" is not there`},
		"state of such a unit":     {xy + end, xy + `2 z "state":{"hp":1}`, `b:4: unit "z" is not there`},
		"one that is withdrawn":    {xy + `2 z ` + north + `;{"rollback":2}` + end, xy + end, "same$"},
		"one after a difference":   {xy + `2 x ` + north + `; 2 z ` + north, xy + end, "2 x input"},
		"a spawn twice":            {xy + `2 x "spawn":[0,0,0]`, xy + `2 x "spawn":[0,0,0]`, `a:4: .*"x"`},
		"no such collider":         {`1 - "collider":5,"active":true`, `1 - "collider":5,"active":true`, "a:2: "},
		"lengths":                  {xy + `3 x ` + idle + `; 4 x ` + north, xy, "4  length 4 null"},
		"an empty log":             {``, xy, "1  length null 1"},
		"a line that is cut off":   {xy + `2 x ` + north + `;{"tick":2,"un`, xy + `2 x ` + north + `; 2 y ` + north + `; 3 y ` + north, `same \| a:5: the last line is cut off`},
		"cut off long before":      {xy + `{"tick":2,"un`, xy + `2 y ` + north + `; 3 y ` + north, "3  length null 3"},
		"damage":                   {xy + `[]` + end, xy + end, "a:4:2: expected"},
		"damage after a difference": {
			xy + `2 x ` + north + end + `;[]`, xy + end, `2 x input .* \| the logs were compared only up to a later fault: a:6`},
		"damage after the other's end": {xy + `3 x ` + north + end + `;[]`, xy, `3  length 3 null \| .*a later fault: a:6`},
		"a rollback with no line":      {xy + `2 x ` + north + `; 3 y ` + north + `; 2 y ` + north, xy + `2 y ` + north + end, "a:6: "},
		"a skill after a test":         {xy + `2 x "moved":[1,0,0]; 2 y ` + test, xy + `2 y ` + test + `; 2 x "moved":[1,0,0]`, `2 x order .*"moved"\} .*"test","name":"t"\}`},
		"the order of the rest": {
			xy + `2 x ` + idle + `; 2 y ` + north + `; 2 - "collider":1,"active":false`,
			`1 y "spawn":[-2000,0,0]; 1 x "spawn":[0,0,0]; 2 - "collider":1,"active":false; 2 y ` + north + `; 2 x ` + idle, "same$"},
		"a missing line is no other order": {xy + `2 x ` + test + `; 2 y ` + test + `; 2 x ` + test, xy + `2 y ` + test + `; 2 x ` + test, `2 x test "t" null`},
		"joining in mid-match": {
			xy + `2 - "collider":1,"active":false; 2 x ` + north + `,"pos":[0,0,340]; 5 x ` + north + `,"pos":[0,0,680],"hash":"0000000000000001"` + end,
			`5 - "collider":1,"active":false; 5 y "spawn":[-2000,0,0]; 5 x "spawn":[0,0,340]; 5 x ` + north + `,"pos":[0,0,680],"hash":"0000000000000002"`, `same \| a begins at 1 and b at 5`},
		"joining at the end of a tick": {xy + `5 x ` + north + `,"pos":[0,0,340]` + end, `5 x "spawn":[0,0,340]; 5 y "spawn":[-2000,0,0]`, "same "},
		"joining without a unit":       {xy + end, `5 x "spawn":[0,0,0]`, `5 y spawn \[-2000,0,0\] null`},
		"joining with one more":        {`5 x "spawn":[0,0,0]; 5 y "spawn":[-2000,0,0]; 5 z "spawn":[1,0,1]`, xy + end, `5 z spawn \[1,0,1\] null`},
		"joining without a switch":     {`1 - "collider":1,"active":false` + end, `5 - "state":{}`, `5 #1 active false null`},
		"joining after a skill":        {xy + `2 x "moved":[7,0,0]` + end, `5 x "spawn":[0,0,0]; 5 y "spawn":[-2000,0,0]`, `5 x moved \[7,0,0\] \[0,0,0\]`},
		"joining without old keys": {
			`1 - "state":{"a":1,"b":1,"c":1}; 6 - "state":{"b":2}; 7 - "state":{"a":1}`, `5 - "state":{"a":1}; 7 - "state":{"c":1}`, `same \| .* before b begins .*: "b" of the match, "c" of the match$`},
		"an old key that is given late": {`1 - "state":{"a":1,"b":1}` + end, `5 - "state":{"a":1}; 7 - "state":{"b":2}`, "7  state.b 1 2"},
		"an old key with another value": {`1 - "state":{"a":1}` + end, `5 - "state":{"a":2}`, "5  state.a 1 2"},
		"joining without a new key":     {`1 - "state":{"a":1}; 5 - "state":{"b":1}`, `5 - "state":{"a":1}`, "5  state.b 1 null"},
		"joining with one key more":     {`1 - "state":{"a":1}` + end, `5 - "state":{"a":1,"b":1}`, "5  state.b null 1"},
		"old keys end with their unit": {
			`1 x "spawn":[0,0,0],"state":{"hp":1}; 6 x "gone":true; 6 x "spawn":[0,0,0],"state":{"hp":1}`, `5 x "spawn":[0,0,0]; 6 x "gone":true; 6 x "spawn":[0,0,0]`, "6 x state.hp 1 null"},
		"joining elsewhere":  {`5 y "spawn":[1,0,0]`, xy + end, `5 y spawn \[1,0,0\] \[-2000,0,0\]`},
		"no tick in common":  {xy, end, "a and b have no tick in common: they begin at 1 and 9"},
		"fields passed over": {`1 x "spawn":[0,0,0],"raduis":3,"why":"w"`, `1 x "spawn":[0,0,0],"fps":15`, `same \| a: passed over.*: "raduis" \(did you mean "radius"\?\), "why" \| b: passed over.*: "fps"$`},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := desync.Diff(desync.Ignore{}, open("a", short(c.a), yard()), open("b", short(c.b), yard()))
			expect(t, story(t, r, err), c.want)
		})
	}
}

func TestWhatIsIgnored(t *testing.T) {
	const client = `1 - "state":{"hp":1,"anim.a/b":1,"order":1}; 2 - "state":{"anim":2}`
	swapped := [2]string{xy + `2 x ` + north + `; 2 y ` + north, xy + `2 y ` + north + `; 2 x ` + north}
	for _, c := range []struct{ a, b, ignore, want string }{
		{client, `1 - "state":{"hp":1}`, "anim* state.order", "same$"},
		{client, `1 - "state":{"hp":1}`, "anim.* state.order", "2  length"},
		{client, `1 - "state":{"hp":1}`, "anim* order", "1  state.order 1 null"},
		{client, `1 - "state":{"hp":2}`, "a* o* h", "1  state.hp 1 2"},
		{client, client, "*", "unchecked$"},
		{swapped[0], swapped[1], "order", "same$"},
		{swapped[0], swapped[1], "*", "2 x order"},
		{swapped[0] + end, swapped[1] + `; 9 - "state":{"rng":2}`, "order", `9  state.rng 1 2 \| The order is a suspect: on tick 2`},
	} {
		r, err := desync.Diff(desync.NewIgnore(strings.Fields(c.ignore)), open("a", short(c.a), nil), open("b", short(c.b), nil))
		expect(t, story(t, r, err), c.want)
	}
}

func TestVerifyingAMatch(t *testing.T) {
	const wrong = north + `,"pos":[0,0,1]`
	for name, c := range map[string]struct{ log, want string }{
		"inputs alone":               {xy + `2 x ` + north, "unchecked$"},
		"each unit once":             {xy + `2 x ` + wrong + `; 3 x ` + wrong + `; 4 y ` + wrong, `2 x pos \[0,0,1\] \[0,0,340\]; 4 y pos$`},
		"withdrawn":                  {xy + `2 x ` + wrong + `;{"rollback":2}; 2 x ` + north + `,"pos":[0,0,340]`, "same$"},
		"withdrawn trouble":          {xy + `2 x "moved":[0,0,9000]; 2 x ` + idle + end + `;{"rollback":2}`, "unchecked$"},
		"trouble after a difference": {xy + `2 x ` + wrong + `; 3 x "moved":[0,0,9000],"why":"flash"`, `2 x pos .* ! over-wall x 3 flash x1 ! escape x 3 flash x1$`},
		"not there":                  {xy + `2 x "gone":true; 3 x ` + north, `a:5: unit "x" is not there`},
		"skills": {xy + `2 x "moved":[9,0,0]; 2 x ` + idle + `; 3 y "moved":[9,0,0],"why":"dash"; 4 y ` + north + `; 5 x "moved":[0,0,0]; 5 x ` + north + `,"start":[0,0,0]`,
			`unchecked ! lost-skill y 4 dash x1$`},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := desync.Verify(open("a", short(c.log), yard()))
			expect(t, story(t, r, err), c.want)
		})
	}
}

func TestVerifyPinsAChangedResult(t *testing.T) {
	log, tried := generate(3, 3, 12), 0
	expect(t, pinResult(desync.Verify(open("a", log, nil))), "same$")
	for _, m := range mutations(log) {
		field := m.want[strings.LastIndex(m.want, " ")+1:]
		if m.line == "" || !slices.Contains(strings.Fields("pos dir adjust outcome contacts cone via hash hit"), field) {
			continue
		}
		tried++
		changed, tick := m.apply(log), tickOf(m.line)
		expect(t, pinResult(desync.Verify(open("a", rolledBack(log, changed, tick, tick+1), nil))), m.want+"$")
	}
	if tried < 200 {
		t.Errorf("only %d changes", tried)
	}
}

// Rollbacks that reach across the updates of a feed, and across checkpoints.
func TestLongRollbacks(t *testing.T) {
	log, other := generate(1, 4, 2500), generate(2, 4, 2500)
	for _, first := range []int64{1, 700, 1400} {
		rolled := rolledBack(other, log, first, first+1000)
		expect(t, pinDiff(log, rolled), "same$")
		expect(t, pinResult(desync.Verify(open("a", rolled, nil))), "same$")
	}
}

func TestATickThatNeverEndsIsRefused(t *testing.T) {
	full := slices.Repeat([]string{rng(1, 1)}, limits.TickLines)
	log := slices.Concat([]string{bare}, full, []string{`{"rollback":1}`}, full, full[:1])
	expect(t, pinResult(desync.Verify(open("a", log, yard()))), "a:200003: tick 1 is over the limit of 100000 lines")
}

func TestMemoryDoesNotGrowWithAMatch(t *testing.T) {
	// held returns the memory in use when nearly all of two logs has been compared.
	held := func(ticks int) uint64 {
		var recordings [2]*store.Recording
		var stats runtime.MemStats
		for side := range recordings {
			r, w := io.Pipe()
			go func() {
				defer w.Close()
				fmt.Fprintln(w, bare)
				for tick := 0; tick < ticks; tick += 1000 {
					fmt.Fprintln(w, strings.Join(rngs(tick, tick+999), "\n"))
				}
				if side == 0 {
					for range 3 { // what the comparer allocates during one collection is counted as held
						runtime.GC()
					}
					runtime.ReadMemStats(&stats)
				}
			}()
			recordings[side] = &store.Recording{Reader: must(replay.NewReader("log", r))}
		}
		if r := must(desync.Diff(desync.Ignore{}, recordings[0], recordings[1])); r.Agreed != int64(ticks) {
			t.Fatalf("%d ticks agree", r.Agreed)
		}
		return stats.HeapAlloc
	}
	if short, long := held(20_000), held(120_000); long > short+2<<20 {
		t.Errorf("%d bytes grew to %d", short, long)
	}
}

func TestRealMatchesVerify(t *testing.T) {
	for name, want := range map[string]string{
		"match.jsonl": "same ! lost-skill red-hero-1 213 flash x1 ! in-wall red-hero-4 243 flash x1( ! lost-skill [^!]*){4}( ! over-wall [^!]*){2} ! lost-skill [^!]*$",
		"crowd.jsonl": "same$",
	} {
		r, err := desync.Verify(open("a", realLog(t, name), nil))
		expect(t, story(t, r, err), want)
		if r.Compared.String() != "pos, dir, adjust" || !r.Kinds.Has(replay.KindTest) {
			t.Errorf("%s: compared %v and %b", name, r.Compared, r.Kinds)
		}
	}
}

func TestTheTroubleOfARealGamesSkills(t *testing.T) {
	r, err := desync.Verify(open("a", realLog(t, "skills.jsonl"), nil))
	expect(t, story(t, r, err), "same .* in-wall 亚瑟_P5 130  x1 ! escape 亚瑟_P5 142  x1 ! throw 亚瑟_P8 143  x1")
}

func TestARealMapsOwnLogHasTheLevelOfItsImport(t *testing.T) {
	imported := must(store.Disk().OpenLevel(testkit.Scenes(t, "moba", "map_101.unity"), store.Options{})).Level
	own := levels.Level{Player: imported.Player, Colliders: slices.Clone(imported.Colliders)}
	for i, line := range realLog(t, "map_101.colliders.jsonl") {
		var c struct{ Axes [3][3]fixmath.Num }
		must(0, json.Unmarshal([]byte(line), &c))
		own.Colliders[i].Right = fixmath.Vec{X: c.Axes[0][0], Y: c.Axes[0][1], Z: c.Axes[0][2]}
		own.Colliders[i].Forward = fixmath.Vec{X: c.Axes[2][0], Y: c.Axes[2][1], Z: c.Axes[2][2]}
	}
	if slices.Equal(own.Colliders, imported.Colliders) {
		t.Error("the game's axes have the signs of the import's")
	}
	expect(t, diff(record(&own, "WD*300"), record(imported, "WD*300")), "agree 300;$")
}
