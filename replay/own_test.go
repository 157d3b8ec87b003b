package replay_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/matchtest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

const ownHeader = `{"contactlens":2,"solver":"own","scale":4294967296}` + "\n"

// ownLog has every key that a game with its own solver can write, as the writer spells it.
const ownLog = `{"contactlens":2,"solver":"own","scale":4294967296,"excerpt":6}
{"tick":6,"collider":1,"active":false}
{"tick":6,"unit":"tank","spawn":[429496729600000,0,-429496729600000],"radius":2147483648,"hash":"00000000000000ff"}
{"tick":6,"unit":"tank","state":{"hp":27917287424000,"engine.heading":64},"fixed":true,"at":"Engine.cs:88"}
{"tick":7,"unit":"tank","pos":[21474836481,0,0],"contacts":[{"collider":0,"normal":[4294967296,0,0]}]}
{"tick":7,"unit":"tank","speed":21474836480,"input":[42949672960,0,0],"pos":[21474836481,0,0],"at":"引擎.cs:9"}
{"tick":7,"unit":"scout","event":"damage","data":{"amount":25,"by":["tank",null,{"x":1.5}]},"at":"Combat.cs:41"}
{"tick":7,"event":"wave"}
{"tick":7,"checksum":"9f3a61c2"}
{"rollback":7,"repeat":true}
{"tick":7,"checksum":18446744073709551615,"state":{"buffs":{}}}
`

func rewrite(t rapid.TB, reader *replay.Reader, lines []replay.Event) string {
	var out strings.Builder
	writer, err := replay.NewLogWriter(&out, reader.Header())
	for i := 0; i < len(lines) && err == nil; i++ {
		err = writer.WriteEvent(&lines[i])
	}
	if err != nil || writer.Flush() != nil {
		t.Fatal(err)
	}
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestTheKeysOfAnyGameTakeTheUsualSpellings(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(ownLog) }
	half := len(ownLog) / 2
	for name, log := range map[string]string{
		"as written":  ownLog,
		"gzip":        gzipped(ownLog),
		"gzip twice":  gzipped(ownLog[:half]) + gzipped(ownLog[half:]),
		"gzip, CRLF":  gzipped("\ufeff" + replace("\n", "\r\n")),
		"spaces":      replace(`":`, `" : `, ",", " , ", "{", "{ ", "}", " }", "[", "[ "),
		"letter case": replace(`"own"`, `"Own"`, `"scale"`, `"Scale"`, `"excerpt"`, `"EXCERPT"`, `"at"`, `"At"`, `"event"`, `"Event"`, `"data"`, `"Data"`, `"checksum"`, `"CheckSum"`, `"fixed"`, `"Fixed"`, `"repeat"`, `"Repeat"`),
		"nulls":       replace(`{"tick"`, `{"at":null,"event":null,"data":null,"fixed":null,"tick"`, `"amount"`, `"crit":null,"amount"`),
		"objects":     replace(`"engine.heading":64`, `"engine":{"heading":64}`),
		"data":        replace(`"amount":25,"by":["tank",null,{"x":1.5}]`, `"by":["t\u0061nk",null,{"x":1.50}],"amount":2.5e1`),
		"key order":   replace(`"state":{"hp"`, `"fixed":true,"state":{"hp"`, `,"fixed":true,"at"`, `,"at"`, `"solver":"own","scale":4294967296`, `"scale":4294967296,"solver":"own"`),
	} {
		reader, lines := mustReadEvents(t, log)
		if got := rewrite(t, reader, lines); got != ownLog || reader.Warnings() != nil {
			t.Errorf("%s: %v\n%s", name, reader.Warnings(), got)
		}
	}
}

func TestAGamesOwnFieldsWithTheseNamesArePassedOver(t *testing.T) {
	reader, lines := mustReadEvents(t, `{"contactlens":2,"solver":"swept"}
{"tick":1,"unit":1,"input":[0,0,0],"event":"walk","data":1,"checksum":5,"at":[1,2],"fixed":1}
{"tick":1,"state":{"a":1},"event":{"id":1}}
{"tick":1,"unit":2,"spawn":[0,0,0],"hash":1}
{"rollback":1,"repeat":2}`)
	want := []string{"at", "checksum", "data", "event", "fixed", "hash", "repeat", "solver"}
	if got := slices.Sorted(slices.Values(reader.PassedOver())); !slices.Equal(got, want) || lines[1].Kind != replay.KindState || lines[3].Repeat {
		t.Errorf("passed over %q, and read %v", got, lines)
	}
}

func TestDamageInTheLogOfAnyGame(t *testing.T) {
	deep := strings.Repeat(`{"a":`, 100_000)
	for log, want := range map[string]string{
		`{"contactlens":2,"scale":1000}`:                                                  `log:1: the scale 1000 needs "solver":"own"`,
		`{"contactlens":2,"solver":"own","scale":0}`:                                      "is not from 1 to 4294967296",
		`{"contactlens":2,"solver":"own","scale":4294967297}`:                             "is not from 1 to 4294967296",
		`{"contactlens":2,"solver":"mine"}`:                                               `writes "own"`,
		`{"contactlens":1,"solver":"own"}`:                                                `{"contactlens":2}`,
		"[frame 12] hero hp=5":                                                            "docs/desync.md",
		ownHeader + `{"tick":1,"unit":1,"input":[1,0,0]}`:                                 `"input" needs "pos"`,
		ownHeader + `{"tick":1,"pos":[1,0,0]}`:                                            `"pos" needs "unit"`,
		ownHeader + `{"tick":1,"unit":1,"pos":[0.5,0,0]}`:                                 "in which 4294967296 is one unit",
		ownHeader + `{"tick":1,"unit":1,"pos":[4294971591000000,0,0]}`:                    "past the limit",
		ownHeader + `{"tick":1,"unit":1,"moved":[-9223372036854775808,0,0]}`:              "past the limit",
		ownHeader + `{"tick":1,"unit":1,"spawn":[0,0,0],"radius":0}`:                      "not positive",
		ownHeader + `{"tick":1,"event":""}`:                                               "event is empty",
		ownHeader + `{"tick":1,"checksum":[1]}`:                                           "a number for checksum",
		ownHeader + `{"tick":1,"event":"a","data":{"b":1,"b":2}}`:                         `"b" is there twice`,
		ownHeader + `{"tick":1,"state":{"a.b":1,"a":{"b":2}}}`:                            `"a.b" is there twice`,
		ownHeader + `{"tick":1,"state":` + deep:                                           "16 deep",
		ownHeader + `{"tick":1,"event":"a","data":` + deep:                                "16 deep",
		ownHeader + `{"tick":1,"event":"a","data":[` + strings.Repeat("1,", 3000) + "1]}": "4096 bytes",
		`{"contactlens":2,"excerpt":5}` + "\n" + `{"tick":5,"event":"a"}`:                 "only restates",
		`{"contactlens":2,"excerpt":5}` + "\n" + `{"tick":4,"state":{}}`:                  "tick 4 follows tick 5",
		`{"contactlens":2,"excerpt":5}` + "\n" + `{"rollback":5}`:                         "reaches tick 5",
	} {
		_, _, err := readEvents(strings.NewReader(log))
		wantError(t, fmt.Sprintf("%.100s", log), err, want)
	}
}

func TestAGzipCutAnywhereReadsAsALogThatIsCutOff(t *testing.T) {
	_, whole := mustReadEvents(t, ownLog)
	packed := gzipped(ownLog)
	for end := 2; end < len(packed); end++ {
		reader, lines, err := readEvents(strings.NewReader(packed[:end]))
		switch {
		case err != nil && strings.Contains(err.Error(), "cut off") && len(lines) == 0: // within the header
		case err != nil || reader.Warning() == "" || len(reader.Warnings()) != 1 || !matchtest.Equal(lines, whole[:len(lines)]):
			t.Fatalf("at %d of %d: %v, %d lines", end, len(packed), err, len(lines))
		}
	}
	_, _, err := readEvents(strings.NewReader(packed[:len(packed)-8] + "\x00\x00\x00\x00" + packed[len(packed)-4:]))
	wantError(t, "a wrong sum", err, "the gzip is damaged")
}

func TestAGzipThatUnpacksPastTheLimitsIsRefusedEarly(t *testing.T) {
	for _, filler := range []string{"x", strings.Repeat(" ", 63) + "\n", `{"confirmed":0}` + strings.Repeat(" ", 48) + "\n"} {
		var member bytes.Buffer
		w := gzip.NewWriter(&member)
		io.WriteString(w, strings.Repeat(filler, 1<<20/len(filler)))
		w.Close()
		bomb := strings.NewReader(gzipped(matchHeader) + strings.Repeat(member.String(), 4096)) // 4 GB
		reader, err := replay.NewReader("log", bomb)
		for e := new(replay.Event); err == nil; {
			err = reader.NextEvent(e)
		}
		if wantError(t, filler, err, "300 times its size"); bomb.Len() < int(bomb.Size())*9/10 {
			t.Errorf("%q: it read %d bytes of %d", filler, int(bomb.Size())-bomb.Len(), bomb.Size())
		}
	}
}

func TestRawValuesAreShownInUnits(t *testing.T) {
	for _, c := range []struct {
		scale      replay.Scale
		json, want string
	}{
		{1000, "1600", "1.6"},
		{1024, "6656000", "6500"},
		{1, "[-3,0,7]", "[-3,0,7]"},
		{1 << 32, "[21474836481,0,-2147483648]", "[5.0000000002,0,-0.5]"},
		{1000, `{"a1":"12\"3","b":[500,1.5,true,1e50]}`, `{"a1":"12\"3","b":[0.5,1.5,true,1e50]}`},
		{0, "1600", "1600"},
	} {
		if got := c.scale.InUnits(c.json); got != c.want {
			t.Errorf("%s at %d is %s, want %s", c.json, c.scale, got, c.want)
		}
	}
	testkit.Check(t, func(t *rapid.T) {
		scale := rapid.Int64Range(1, 1<<32).Draw(t, "scale")
		raw := rapid.Int64Range(-1e6*scale, 1e6*scale).Draw(t, "raw")
		within := func(value *big.Rat, steps int64) bool {
			return value.Abs(value.Sub(value, big.NewRat(raw, scale))).Cmp(big.NewRat(1, 2*steps)) <= 0
		}
		s, n := replay.Scale(scale), fixmath.Num(raw)
		shown, _ := new(big.Rat).SetString(s.Format(n))
		if !within(shown, scale) || s.Format(n) == s.Format(n+1) || !within(big.NewRat(int64(s.Num(n)), 1024), 1024) {
			t.Fatalf("it is shown as %s, and played as %d", s.Format(n), s.Num(n))
		}
	})
}

func TestAGameWithItsOwnSolverIsFollowedAndCanBeTakenOver(t *testing.T) {
	_, lines := mustReadEvents(t, `{"contactlens":2,"solver":"own","scale":1000}
{"tick":1,"unit":"a","spawn":[-3000,0,0],"radius":500}
{"tick":2,"unit":"a","pos":[-2001,0,0]}
{"tick":3,"unit":"a","pos":[1000,0,0],"contacts":[{"collider":2,"normal":[-1000,0,0]}]}`)
	level := yard()
	match := replay.NewMatch(level)
	var reports []physics.Report
	for i := range lines {
		p, err := match.Play(&lines[i])
		testkit.Must(t, err)
		if d := replay.CompareEvents(p.Line, p.Solved); d != nil || p.Logged != &lines[i] {
			t.Errorf("line %d: %v", i, d)
		}
		reports = append(reports, p.Report())
	}
	if r := reports[1]; r.Position.X != -2049 || r.Outcome != physics.Free || len(r.Contacts) > 0 {
		t.Errorf("in a post, with no contact logged: %+v", r)
	}
	want := physics.Contact{Collider: 2, Normal: fixmath.Vec{X: -fixmath.One}, Point: fixmath.Vec{X: 3 * fixmath.One / 2}}
	if r := reports[2]; r.Start.X != -2049 || r.Outcome != physics.Slide || !slices.Equal(r.Contacts, []physics.Contact{want}) {
		t.Errorf("at a post: %+v", r)
	}
	if u, scale := match.Clone().Logged("a"); u.Shown.X != 1000 || u.Body.Radius != 500 || scale != 1000 {
		t.Errorf("as logged: %+v at %d", u, scale)
	}

	step, body := replay.Event{Unit: "a"}, level.Player
	step.Input, body.Position, body.Radius = fixmath.Vec{X: fixmath.One}, fixmath.Vec{X: fixmath.One}, fixmath.One/2
	var alone physics.Report
	level.World().Step(body, step.Input, &alone)
	p, err := match.Play(&step)
	testkit.Must(t, err)
	if u, scale := match.Logged("a"); len(p.Solved.Contacts) != 1 || u.Shown != alone.Position || scale != 0 {
		t.Errorf("taken over: %+v at %d, want %v", u, scale, alone.Position)
	}
}

// FuzzAnyGame reads a whole file, plays it, and shows its values. What was read is written and reads the same.
func FuzzAnyGame(f *testing.F) {
	f.Add(ownLog)
	f.Add(gzipped(ownLog))
	for _, header := range []string{ownHeader, matchHeader, `{"contactlens":2,"solver":"own","scale":1}` + "\n"} {
		for line := range strings.Lines(ownLog) {
			f.Add(header + `{"tick":0,"unit":"tank","spawn":[0,0,4]}` + "\n" + line)
		}
	}
	level := yard()
	world := level.World()
	f.Fuzz(func(t *testing.T, log string) {
		reader, lines, err := readEvents(strings.NewReader(log))
		if err != nil && !strings.HasPrefix(err.Error(), "log") {
			t.Fatalf("no place in %v", err)
		}
		if reader == nil || !reader.IsMatch() {
			return
		}
		written := rewrite(t, reader, lines)
		if reader, again := mustReadEvents(t, written); rewrite(t, reader, again) != written {
			t.Fatalf("it does not read back:\n%s", written)
		}
		solving, following := replay.NewMatchIn(level, world), replay.NewMatchIn(nil, nil)
		for i := range lines {
			solving.Play(&lines[i])
			following.Play(&lines[i])
			lines[i].Data.Scale.InUnits(lines[i].Data.JSON)
		}
	})
}
