package replay_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// frozen returns a replay with every field of version 1. It must read the same for good, so never
// change the file.
func frozen(t testing.TB) string { return string(testkit.Read(t, "testdata/version1.jsonl")) }

func readAll(in io.Reader) (*replay.Reader, []replay.Tick, error) {
	reader, err := replay.NewReader("log", in)
	var ticks []replay.Tick
	for err == nil {
		var tick replay.Tick
		if err = reader.Next(&tick); err == nil {
			ticks = append(ticks, tick)
		}
	}
	if err == io.EOF {
		err = nil
	}
	return reader, ticks, err
}

func read(t testing.TB, text string) (*replay.Reader, []replay.Tick) {
	t.Helper()
	reader, ticks, err := readAll(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return reader, ticks
}

// warning returns the last of a reader's warnings.
func warning(reader *replay.Reader) string {
	if all := reader.Warnings(); all != nil {
		return all[len(all)-1].Error()
	}
	return ""
}

func write(t testing.TB, reader *replay.Reader, ticks []replay.Tick) string {
	t.Helper()
	var out strings.Builder
	writer, err := replay.NewWriter(&out, reader.Level())
	for i := 0; i < len(ticks) && err == nil; i++ {
		err = writer.Write(&ticks[i])
	}
	if err != nil || writer.Flush() != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestVersion1(t *testing.T) {
	reader, ticks := read(t, frozen(t))
	from := func(x fixmath.Num) fixmath.Vec { return fixmath.Vec{X: x, Y: x + 1, Z: x + 2} }
	want := replay.Tick{
		Number: 7, Has: replay.FieldHash<<1 - 1, Hash: 0xf123456789abcde0,
		Change: replay.Change{Start: new(from(1)), Speed: new(fixmath.Num(4)), Radius: new(fixmath.Num(5)), DT: new(fixmath.Num(6)), Solver: new(physics.Swept)},
		Report: physics.Report{
			Input: from(7), Position: from(10), Dir: from(13), Adjust: fixmath.Vec{X: 16, Y: 17, Z: -18}, Outcome: physics.Slide,
			Contacts: []physics.Contact{{Normal: from(19), BorderAdjust: from(22)}, {Collider: 2, Normal: from(25), BorderAdjust: from(28)}},
			Cone:     physics.Cone{Center: from(31), HalfAngle: 34, Angle: 35}, Corrector: -1,
			Via:     []fixmath.Vec{from(36), from(39)},
			Stalled: true, Throws: true, Freed: true, Bounded: true,
		},
	}
	if diff := cmp.Diff(want, ticks[0], exported); diff != "" {
		t.Error(diff)
	}
	if got := ticks[2].Has.String(); ticks[1].Has != want.Has || got != "outcome, contacts, via, stalled" {
		t.Errorf("the complete line has %v, and the partial one %v", ticks[1].Has, got)
	}
	if level := reader.Level(); len(level.Colliders) != 3 || level.Colliders[1].Center.Y != 512 || level.Colliders[0].Right.X != 887 {
		t.Errorf("the level reads as %+v", level)
	}
	// The keys of a level may come in any order, so the header is compared as a level.
	written := write(t, reader, ticks)
	again, _ := read(t, written)
	_, wantLines, _ := strings.Cut(frozen(t), "\n")
	_, gotLines, _ := strings.Cut(written, "\n")
	if diff := cmp.Diff(reader.Level(), again.Level()) + cmp.Diff(wantLines, gotLines); diff != "" {
		t.Errorf("written again: %s", diff)
	}
}

// exported compares ticks by what a caller can see of them.
var exported = cmpopts.IgnoreUnexported(physics.Report{})

func TestOtherSpellings(t *testing.T) {
	clean := frozen(t)
	_, want := read(t, clean)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"blank lines":     "\n \n" + strings.ReplaceAll(clean, "\n", "\n\t\n"),
		"no last newline": strings.TrimSpace(clean),
		"zeros at end":    clean + "\x00\x00\x00",
		"spaces":          strings.NewReplacer(",", " , ", ":", " :\t", "[", "[ ", "{", " { ").Replace(clean),
		"letter case":     strings.NewReplacer(`"pos"`, `"Pos"`, "slide", "Slide", "abcde", "ABCDE").Replace(clean),
		"escapes":         strings.NewReplacer(`"pos"`, `"p\u006fs"`, "slide", `\u0073lide`).Replace(clean),
		"unknown fields":  strings.NewReplacer(`"input"`, `"hp":1.5,"x":{"pos":["}\""]},"speed":null,"input"`, `"normal"`, `"depth":3,"normal"`, `"level"`, `"by":"x","level"`).Replace(clean),
	} {
		reader, got, err := readAll(iotest.OneByteReader(strings.NewReader(text)))
		if diff := cmp.Diff(want, got, exported); err != nil || diff != "" || reader.Warning() != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestALineCutAnywhere(t *testing.T) {
	const first = `{"input":[0,0,0]}` + "\n"
	line := strings.Replace(strings.Split(frozen(t), "\n")[1], `"pos"`, `"x":[1.5,"\u00e9",null],"y":null,"pos"`, 1)
	for length := 1; length < len(line); length++ {
		reader, ticks := read(t, first+line[:length])
		if len(ticks) != 1 || !strings.HasPrefix(warning(reader), "log:2: the last line is cut off") {
			t.Fatalf("%s: %d ticks, warning %q", line[:length], len(ticks), warning(reader))
		}
		if _, _, err := readAll(strings.NewReader(first + line[:length] + "\n" + first)); err == nil || !strings.HasPrefix(err.Error(), "log:2:") {
			t.Fatalf("%s in mid-file: got %v", line[:length], err)
		}
	}
}

func TestDamage(t *testing.T) {
	const ok, open = `{"input":[0,0,0]}` + "\r\n", `{"input":[0,0,0],`
	for text, want := range map[string]string{
		" \n":                                     "log: the file is empty",
		ok + "\r\nhello":                          `log:3:1: expected a JSON object, found "hello"`,
		ok + `{"pos":[0,0,0]}`:                    `log:2:1: the line has no "input"`,
		`{"input":[0,0]}`:                         "input needs three numbers",
		`{"input":[0,0,0,0]}`:                     "and has 4",
		`{"input":[0,0,1.0]}`:                     "log:1:15: input: 1.0 is not written as an integer",
		`{"input":{"x":0}}`:                       "expected [x, y, z] for input",
		`{"input":[0,0,2049]}`:                    "longer than the limit of 2",
		`{"input":[0,0,0]}{}`:                     "expected the end of the line",
		open + `}`:                                "expected text in double quotes",
		open + `"input":[0,0,0]}`:                 `"input" is there twice`,
		open + `"pos":[0,0,9223372036854775808]}`: "too large",
		open + `"hash":"12"}`:                     "not 16 hex digits",
		open + `"outcome":"stuck"}`:               "unknown outcome",
		open + `"stalled":True}`:                  "true or false for stalled",
		open + `"solver":"x"}`:                    "unknown solver",
		open + `"start":[2000000000,0,0]}`:        "past the limit",
		open + `"Position":[0,0,0]}`:              `log:1:18: "Position" is not a field, so its value would go unchecked: write "pos"`,
		open + `"pos":null,"position":1}`:         `write "pos"`,
		open + `"pos":[0,0,0],"direction":1}`:     `write "dir"`,
		open + `"contacts":[{"borderAdjust":1}]}`: `write "adjust"`,
		open + `"x":nope}`:                        "not JSON",
		ok + ok + open + `"tick":2}`:              "log:3: tick 2 follows tick 2",
		ok + frozen(t):                            "log:2:16: a header can only be the first line",
		`{"contactlens":2,"level":{}}`:            "the log of a match",
		`{"contactlens":3,"level":{}}`:            "format version 3",
		`{"contactlens":1}`:                       "needs both",
		`{"level":{}}`:                            "needs both",
		`{"contactlens":1,"level":{"na`:           "the header is cut off",
		`{"contactlens":1,"level":{"dt":0}}`:      "log:1: in the header's level",
		open + `"contacts":[{}` + strings.Repeat(",{}", 200_000) + "]}": "limit of 200000 entries",
	} {
		_, _, err := readAll(strings.NewReader(text))
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte{'x'}, len(p))), nil }

func TestReadingStops(t *testing.T) {
	if _, _, err := readAll(endless{}); err == nil || err.Error() != "log:1: the line is over the limit of 64 MB" {
		t.Errorf("an endless line: got %v", err)
	}
	broken := errors.New("broken disk")
	if _, _, err := readAll(io.MultiReader(strings.NewReader(frozen(t)+`{"inp`), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("a failed read: got %v", err)
	}
}

func TestReadingALineAllocatesNothing(t *testing.T) {
	const line = `{"input":[0,0,1],"pos":[1,2,3],"outcome":"slide","contacts":[{"collider":1,"normal":[1,0,0]}],"stalled":true,"hash":"0000000000000001"}` + "\n"
	reader, err := replay.NewReader("log", strings.NewReader(strings.Repeat(line, 200)))
	var tick replay.Tick
	if n := testing.AllocsPerRun(100, func() { err = reader.Next(&tick) }); n != 0 || err != nil {
		t.Errorf("%v allocations for a line, and error %v", n, err)
	}
}

func TestPaddedNumbersAreDamage(t *testing.T) {
	for _, number := range []string{"0024", "-024", "+24", "00"} {
		_, _, err := readAll(strings.NewReader(`{"input":[0,0,` + number + "]}\n"))
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), number+" is not JSON") {
			t.Errorf("%s: got %v", number, err)
		}
	}
}

// FuzzReader also holds the scanner to encoding/json: it accepts only JSON, and what it read is
// written as JSON that reads the same.
func FuzzReader(f *testing.F) {
	f.Add(frozen(f))
	for line := range strings.Lines(frozen(f)) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reader, ticks, err := readAll(strings.NewReader(text))
		if err != nil || len(ticks) == 0 {
			return
		}
		if line := strings.TrimRight(text, " \t\r\n\x00"); line[0] == '{' && !strings.ContainsAny(line, "\r\n") && !json.Valid([]byte(line)) {
			t.Fatal("accepted what is not JSON")
		}
		written := write(t, reader, ticks)
		if slices.ContainsFunc(strings.Split(strings.TrimSpace(written), "\n"), func(line string) bool { return !json.Valid([]byte(line)) }) {
			t.Fatalf("wrote what is not JSON: %s", written)
		}
		if _, again := read(t, written); !cmp.Equal(ticks, again, exported) {
			t.Fatal(cmp.Diff(ticks, again, exported))
		}
	})
}
