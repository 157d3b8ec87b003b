package replay_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/matchtest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

// members returns so many members of an object, with keys that differ.
func members(count int, value string) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, `,"k%d":%s`, i, value)
	}
	return b.String()[1:]
}

func wantError(t *testing.T, about string, err error, want string) {
	t.Helper()
	testkit.Translated(t, err)
	if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 {
		t.Errorf("%.100q: got %.400v, want %s", about, err, want)
	}
}

func TestDamageInAMatch(t *testing.T) {
	const (
		unit  = `{"tick":1,"unit":"a",`
		state = `{"tick":1,"state":{"hp":`
		test  = unit + `"test":"t","hit":true,`
		ball  = `"cylinder":{"center":[0,0,0],"radius":1}`
		box   = `"box":{"center":[0,0,0],"right":[1,0,0],"forward":[0,0,1]`
	)
	at := func(tick int) string { return fmt.Sprintf(`{"tick":%d,"state":{}}`+"\n", tick) }
	long := strings.Repeat("x", 257)
	for _, c := range [][2]string{
		{unit + `"pos":[0,0,0]}`, `log:2:1: a move needs "input", unless the header has "solver":"own"`},
		{unit + `"dir":[0,0,0]}`, "log:2:1: the line has none of input, spawn"},
		{`{"unit":"a","gone":true}`, `log:2:1: "gone" needs "tick" beside it`},
		{`{"tick":1,"input":[0,0,0]}`, `"input" needs "unit"`},
		{`{"tick":1,"active":true}`, `"active" needs "collider"`},
		{unit + `"test":"t",` + ball + `}`, `"test" needs "hit"`},
		{unit + `"input":[0,0,0],"gone":true}`, `"input" and "gone" cannot stand together`},
		{unit + `"input":[0,0,0],"position":[0,0,0]}`, `log:2:38: "position" is not a field`},
		{unit + `"gone":false}`, `"gone" can only be true`},
		{unit + `"gone":true,"Gone":true}`, `"gone" is there twice`},
		{unit + `"gone":true} x`, "expected the end of the line"},
		{matchHeader, "log:2:16: a header can only be the first line"},
		{unit + `"gone":true,"contactlens":2}`, "a header can only be the first line"},

		{`{"tick":1,"unit":"","gone":true}`, "unit is empty"},
		{`{"tick":1,"unit":1.5,"gone":true}`, `log:2:18: expected a name in double quotes or a whole number for unit, found "1.5`},
		{`{"tick":1,"unit":[1],"gone":true}`, "whole number for unit"},
		{`{"tick":1,"unit":007,"gone":true}`, "number for unit"},
		{`{"tick":1,"unit":"` + long + `","gone":true}`, "over the limit of 256 bytes"},
		{`{"tick":1,"unit":"` + "\xd1\xc7" + `","gone":true}`, "is not UTF-8"},
		{`{"tick":1,"unit":"\t` + "\xd1\xc7" + `","gone":true}`, "is not UTF-8"},
		{`{"tick":1.5,"state":{}}`, "tick: 1.5 is not written as an integer"},
		{`{"tick":4611686018427387904,"state":{}}`, "too large"},

		{unit + `"spawn":[0,0,1024000001]}`, "spawn: (0, 1000000.001) is past the limit of ±1000000"},
		{unit + `"spawn":[0,0,0],"radius":0}`, "radius"},
		{unit + `"spawn":[0,0,0],"solid":1}`, "true or false for solid"},
		{unit + `"spawn":[0,0,0],"team":"` + long + `"}`, "over the limit of 256 bytes"},
		{unit + `"moved":[-1024000001,0,0]}`, "past the limit"},
		{unit + `"input":[1449,0,1449]}`, "longer than the limit of 2"},
		{unit + `"input":[0,0,0],"contacts":[{"unit":"b","collider":1}]}`, `"collider" and "unit" cannot stand together`},
		{`{"tick":1,"collider":2147483648,"active":true}`, "too large"},

		{test + `"x":1}`, `needs a "box" or a "cylinder"`},
		{test + ball + `,` + box + `,"half":[1,1]}}`, `"box" and "cylinder" cannot stand together`},
		{test + box + `}}`, `lacks "half"`},
		{test + box + `,"half":[1,1,1]}}`, "half needs two numbers, [x, z], and has 3"},
		{test + box + `,"half":[1,102400001]}}`, "half: 100000.001 is past the limit"},
		{test + `"box":{"right":[2049,0,0]}}`, "right: (2.001, 0) is past the limit of ±2"},
		{test + `"cylinder":{"radius":1}}`, `lacks "center"`},

		{`{"tick":1,"state":[1]}`, "expected a JSON object"},
		{state + `{"max":x}}}`, "log:2:32: expected a number, text, true, false, an object or a list of numbers for hp.max"},
		{state + `NaN}}`, "list of numbers for hp"},
		{state + `[1,"a"]}}`, "expected a number for hp"},
		{state + `[[1]]}}`, "expected a number for hp"},
		{state + `01}}`, "expected a number for hp"},
		{state + `1.}}`, "expected a number for hp"},
		{state + `1,"hp":1}}`, `"hp" is there twice`},
		{state + `1e10000}}`, "hp: 1e10000 is too large"},
		{state + `12e9999}}`, "too large"},
		{state + `1e-9223372036854775808}}`, "too large"},
		{state + strings.Repeat("1", 257) + `}}`, "hp is over the limit of 256 bytes"},
		{state + strings.Repeat("1", 256) + `}}`, "hp is over the limit of 256 bytes"}, // with its exponent
		{state + `"` + "\xff" + `"}}`, "is not UTF-8"},
		{state + `"\n` + "\xff" + `"}}`, "is not UTF-8"},
		{state + `"` + strings.Repeat("x", 4095) + `"}}`, "hp is over the limit of 4096 bytes"},
		{state + `[1` + strings.Repeat(",1", 1<<20) + `]}}`, "hp is over the limit of 4096 bytes"},
		{state + `1,"` + long + `":1}}`, "over the limit of 256 bytes"},
		{state + `1,` + members(1000, "1") + `}}`, "over the limit of 1000 keys"},
		{state + `1},"x":` + strings.Repeat("[", 1<<20) + "}", "not JSON"},
		{state + `1},"x":` + strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20) + "}", "not JSON"},

		{at(5) + at(4), "log:3: tick 4 follows tick 5"},
		{at(5) + `{"rollback":3}` + "\n" + at(2), "log:4: tick 2 follows tick 3"},
		{at(5) + `{"rollback":9}` + "\n" + at(4), "tick 4 follows tick 5"},
		{at(1005) + `{"rollback":4}`, "log:3: the rollback to tick 4 reaches back more than 1000 ticks from tick 1005"},
		{at(1005) + `{"rollback":500}` + "\n" + at(500) + `{"rollback":4}`, "from tick 1005"},
		{at(5) + `{"confirmed":3}` + "\n" + `{"confirmed":1}` + "\n" + `{"rollback":3}`, "reaches tick 3, which was confirmed"},
	} {
		_, _, err := readEvents(strings.NewReader(matchHeader + c[0] + "\n"))
		wantError(t, c[0], err, c[1])
		if err != nil && !(strings.HasPrefix(err.Error(), "log:") && strings.Contains(text.Chinese.Error(err), "log")) {
			t.Errorf("%.100q: no place in %v, or in %s", c[0], err, text.Chinese.Error(err))
		}
	}
}

func TestWhatIsAtALimitIsRead(t *testing.T) {
	name := strings.Repeat("x", 256)
	reader, lines := mustReadEvents(t, matchHeader+
		`{"tick":1005,"unit":"`+name+`","state":{"`+name+`":"`+strings.Repeat("x", 4094)+`",`+members(999, "1e9999")+"}}\n"+
		`{"rollback":5,"deep":`+strings.Repeat("[", 5000)+strings.Repeat("]", 5000)+","+members(5000, "[{}]")+"}")
	if len(lines) != 2 || len(lines[0].State) != 1000 || len(reader.PassedOver()) != 40 {
		t.Errorf("%d lines, and %d names passed over", len(lines), len(reader.PassedOver()))
	}
}

func TestAnEndlessLineOfAMatchIsRefused(t *testing.T) {
	_, _, err := readEvents(io.MultiReader(strings.NewReader(matchHeader), endless{}))
	wantError(t, "an endless line", err, "log:2: the line is over the limit of 64 MB")
}

func TestAWalkAndAMatchAreToldApart(t *testing.T) {
	_, lines, _ := strings.Cut(frozenMatch(t), "\n")
	_, _, err := readEvents(strings.NewReader(lines))
	wantError(t, "no header", err, `begins with the header {"contactlens":2}`)
	_, _, err = readEvents(strings.NewReader(`{"tick":1,"checksum":7}`))
	wantError(t, "no header over checksums", err, `begins with the header {"contactlens":2}`)
	_, _, err = readEvents(strings.NewReader(`{"tick":1}`))
	wantError(t, "a tick alone", err, `the line has no "input"`)

	walk, _ := replay.NewWriter(io.Discard, nil)
	wantError(t, "an event in a walk", walk.WriteEvent(&replay.Event{}), "begins with the header")
	match, _ := replay.NewMatchWriter(io.Discard, nil)
	wantError(t, "a tick in a match", match.Write(&replay.Tick{}), "not the walk of one body")
}

func TestTheWriterRefusesWhatWouldSpoilTheLog(t *testing.T) {
	state := func(value string) replay.Event {
		return replay.Event{Kind: replay.KindState, State: []replay.Value{{Key: "buff", JSON: value}}}
	}
	for _, c := range []struct {
		line replay.Event
		want string
	}{
		{state("haste"), "for buff"},
		{state(""), "for buff"},
		{state("[1,\n2]"), "for buff"},
		{state(`"haste`), "for buff"},
		{state(`1,"hp":2`), "for buff"},
		{replay.Event{Kind: replay.KindGone, Unit: "Ivy", Numbered: true}, "whole number for unit"},
		{replay.Event{Kind: replay.KindGone}, `"gone" needs "unit"`},
		{replay.Event{Kind: replay.KindSpawn, Unit: "Ivy"}, `"spawn" needs "Change.Start"`},
		{replay.Event{Kind: replay.KindChecksum + 1}, "has none of"},
	} {
		var out strings.Builder
		writer, _ := replay.NewMatchWriter(&out, nil)
		wantError(t, c.want, writer.WriteEvent(&c.line), c.want)
		if writer.Flush() != nil || out.String() != matchHeader {
			t.Errorf("it wrote %s", out.String())
		}
	}
}

// FuzzMatch reads a log and steps it. What was read is written, reads the same, and steps the same in a clone.
func FuzzMatch(f *testing.F) {
	_, lines, _ := strings.Cut(frozenMatch(f), "\n")
	f.Add(lines)
	for line := range strings.Lines(lines) {
		f.Add(`{"tick":0,"unit":7,"spawn":[0,0,400],"solid":true}` + "\n" + line)
	}
	f.Add(`{"tick":0,"unit":7,"spawn":[-1024000000,-1024000000,-1024000000],"radius":102400,"speed":-102400,"dt":1024,"solver":"swept"}
{"tick":0,"unit":7,"test":1,"hit":true,"box":{"center":[1024000000,1024000000,1024000000],"half":[-102400000,-102400000],"right":[2048,2048,2048],"forward":[2048,2048,2048]}}
{"tick":0,"unit":7,"input":[-2048,0,0],"state":{"a":-1.50e-3,"b":"\u0000"}}`)
	level := yard()
	f.Fuzz(func(t *testing.T, log string) {
		_, lines, err := readEvents(strings.NewReader(matchHeader + log))
		if err != nil && !strings.HasPrefix(err.Error(), "log:") {
			t.Fatalf("no place in %v", err)
		}
		written := writeEvents(t, lines)
		_, again := mustReadEvents(t, written)
		match := replay.NewMatch(level)
		var solved, cloneSolved replay.Event
		for i := range lines {
			again[i].Line = lines[i].Line
			clone := match.Clone()
			err, cloneErr := match.Step(&lines[i], &solved), clone.Step(&again[i], &cloneSolved)
			if (err == nil) != (cloneErr == nil) || solved.Position != cloneSolved.Position || solved.Hash != cloneSolved.Hash {
				t.Fatalf("line %d gives %+v, %v, and in a clone %+v, %v", i, solved, err, cloneSolved, cloneErr)
			}
		}
		if !matchtest.Equal(lines, again) {
			t.Fatal(matchtest.Diff(lines, again))
		}
	})
}

// BenchmarkOddLines reads lines of about 1 MB that are costly for their length.
func BenchmarkOddLines(b *testing.B) {
	for name, rest := range map[string]string{
		"unknown fields":  members(100_000, "1"),
		"repeated fields": strings.Repeat(`"x":1,`, 170_000) + `"y":1`,
		"escaped keys":    strings.Repeat(`"\n":1,`, 150_000) + `"y":1`,
		"nesting":         strings.Repeat(`"x":`+strings.Repeat("[", 9000)+strings.Repeat("]", 9000)+",", 55) + `"y":1`,
	} {
		b.Run(name, func(b *testing.B) {
			log := matchHeader + `{"confirmed":1,` + rest + "}"
			b.SetBytes(int64(len(log)))
			for b.Loop() {
				mustReadEvents(b, log)
			}
		})
	}
}
