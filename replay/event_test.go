package replay_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/matchtest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

const matchHeader = `{"contactlens":2}` + "\n"

// frozenMatch returns a log with every kind of line of version 2. It must read the same for good, so
// never change the file.
func frozenMatch(t testing.TB) string { return string(testkit.Read(t, "testdata/version2.jsonl")) }

// readEvents uses one event for all lines, so that what one line leaves behind shows in the next.
func readEvents(in io.Reader) (reader *replay.Reader, lines []replay.Event, err error) {
	var e replay.Event
	for reader, err = replay.NewReader("log", in); err == nil; {
		if err = reader.NextEvent(&e); err == nil {
			lines = append(lines, matchtest.Keep(&e))
		}
	}
	if err == io.EOF {
		err = nil
	}
	return reader, lines, err
}

func mustReadEvents(t rapid.TB, text string) (*replay.Reader, []replay.Event) {
	t.Helper()
	reader, lines, err := readEvents(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, text)
	}
	return reader, lines
}

func writeEvents(t rapid.TB, lines []replay.Event) string {
	t.Helper()
	var out strings.Builder
	writer, err := replay.NewMatchWriter(&out, nil)
	for i := 0; i < len(lines) && err == nil; i++ {
		err = writer.WriteEvent(&lines[i])
	}
	if err != nil || writer.Flush() != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if !json.Valid([]byte(line)) {
			t.Fatalf("wrote what is not JSON: %s", line)
		}
	}
	return out.String()
}

func TestVersion2(t *testing.T) {
	from := func(x fixmath.Num) fixmath.Vec { return fixmath.Vec{X: x, Y: x + 1, Z: x + 2} }
	num := func(n fixmath.Num) *fixmath.Num { return &n }
	want := []replay.Event{
		{Kind: replay.KindSpawn, Unit: "亚瑟", Team: "blue", Solid: true, State: []replay.Value{{Key: "hp", JSON: "2000"}, {Key: "Buff", JSON: `"haste"`}},
			Tick: replay.Tick{Change: replay.Change{Start: new(from(1)), Speed: num(5120), Radius: num(512), DT: num(68), Solver: new(physics.Swept)}}},
		{Kind: replay.KindSpawn, Unit: "7", Tick: replay.Tick{Change: replay.Change{Start: &fixmath.Vec{X: -1024}}}},
		{Kind: replay.KindMove, Unit: "7", Touched: []string{"", "亚瑟"}, State: []replay.Value{{Key: "path", JSON: "[1,-2.5]"}, {Key: "stunned", JSON: "false"}},
			Tick: replay.Tick{Change: replay.Change{Start: new(from(4)), Speed: num(-8)}, Has: replay.FieldHash<<1 - 1, Hash: 0xf123456789abcde0, Report: physics.Report{
				Input: fixmath.Vec{X: 1400, Z: -1400}, Position: from(10), Dir: from(13), Adjust: from(16), Outcome: physics.Slide, Stalled: true,
				Contacts: []physics.Contact{{Normal: from(19), BorderAdjust: from(22)}, {Collider: -1, Normal: from(25), BorderAdjust: from(28)}},
				Cone:     physics.Cone{Center: from(31), HalfAngle: 34, Angle: 35},
			}}},
		{Kind: replay.KindSkill, Unit: "亚瑟", Name: "flash", Tick: replay.Tick{Report: physics.Report{Position: from(36)}}},
		{Kind: replay.KindConfirmed},
		{Kind: replay.KindTest, Unit: "7", Name: "arrow-1", Hit: true,
			Shape: physics.Collider{Center: from(39), HalfX: 42, HalfZ: 43, Right: fixmath.Vec{X: 1024}, Forward: fixmath.Vec{Z: 1024}}},
		{Kind: replay.KindTest, Unit: "7", Name: "stomp-2", Shape: physics.Collider{Shape: physics.Cylinder, Center: from(44), Radius: 47}},
		{Kind: replay.KindSwitch},
		{Kind: replay.KindRollback},
		{Kind: replay.KindState, State: []replay.Value{{Key: "rng", JSON: "18446744073709551615"}}},
		{Kind: replay.KindState, Unit: "7", State: []replay.Value{{Key: "hp", JSON: "0"}}},
		{Kind: replay.KindGone, Unit: "7"},
	}
	for i, tick := range []int64{1, 1, 2, 2, 2, 4, 4, 5, 5, 5, 5, 6} {
		want[i].Number, want[i].Line, want[i].Numbered, want[i].Corrector = tick, i+2, want[i].Unit == "7", -1
	}
	reader, got := mustReadEvents(t, frozenMatch(t))
	if diff := matchtest.Diff(want, got); diff != "" || !reader.IsMatch() || len(reader.Level().Colliders) != 1 || len(reader.PassedOver()) > 0 {
		t.Errorf("passed over %q: %s", reader.PassedOver(), diff)
	}
	_, lines, _ := strings.Cut(frozenMatch(t), "\n")
	if diff := matchtest.Diff(matchHeader+lines, writeEvents(t, got)); diff != "" {
		t.Errorf("written again: %s", diff)
	}
}

func TestLinesOfAMatchReadBack(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		want := matchtest.Log(t)
		reader, got := mustReadEvents(t, writeEvents(t, want))
		if diff := matchtest.Diff(want, got); diff != "" || len(reader.PassedOver()) > 0 {
			t.Fatalf("passed over %q: %s", reader.PassedOver(), diff)
		}
	})
}

func TestOtherSpellingsOfAMatch(t *testing.T) {
	clean := frozenMatch(t)
	_, want := mustReadEvents(t, clean)
	header, lines, _ := strings.Cut(clean, "\n")
	replace := func(pairs ...string) string { return header + "\n" + strings.NewReplacer(pairs...).Replace(lines) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"blank lines":     "\n \n" + strings.ReplaceAll(clean, "\n", "\n\t\n"),
		"no last newline": strings.TrimSpace(clean),
		"zeros at end":    clean + "\x00\x00\x00",
		"spaces":          strings.NewReplacer(",", " , ", ":", " :\t", "[", "[ ", "]", " ]", "{", " { ", "}", " } ").Replace(clean),
		"letter case":     replace(`"unit"`, `"Unit"`, `"state"`, `"STATE"`, `"half"`, `"Half"`, `"rollback"`, `"RollBack"`, "swept", "Swept"),
		"escapes":         replace(`"unit"`, `"\u0075nit"`, "亚", `\u4e9a`, "haste", `h\u0061ste`, `"hp"`, `"\u0068p"`),
		"tick last":       replace(`{"tick":6,"unit":7,"gone":true}`, `{"gone":true,"unit":7,"tick":6}`),
		"unknown fields":  replace(`"tick"`, `"x":{"gone":["}\""]},"y":-1.5e3,"tick"`, `"center"`, `"up":[0,1,0],"center"`),
		"nulls":           replace(`"tick"`, `"input":null,"gone":null,"state":null,"tick"`),
		"fields of other kinds": replace(`"moved"`, `"pos":[1,1,1],"solid":true,"moved"`, `{"rollback":5`, `{"rollback":5,"tick":9,"unit":7`,
			`"input"`, `"hit":3,"team":{"id":1},"box":"big","input"`, `"test"`, `"radius":0,"speed":1.5,"dir":"north","test"`),
	} {
		reader, got, err := readEvents(iotest.OneByteReader(strings.NewReader(text)))
		for i := range min(len(got), len(want)) {
			got[i].Line = want[i].Line
		}
		if diff := matchtest.Diff(want, got); err != nil || diff != "" || reader.Warning() != "" {
			t.Errorf("%s: %v %.300s", name, err, diff)
		}
	}
}

func TestALineOfAMatchCutAnywhere(t *testing.T) {
	for _, line := range strings.Split(frozenMatch(t), "\n")[1:] {
		for length := 1; length < len(line); length++ {
			reader, lines := mustReadEvents(t, matchHeader+line[:length])
			if len(lines) != 0 || !strings.HasPrefix(warning(reader), "log:2: the last line is cut off") {
				t.Fatalf("%s: %d lines, warning %q", line[:length], len(lines), warning(reader))
			}
			if _, _, err := readEvents(strings.NewReader(matchHeader + line[:length] + "\n" + line)); err == nil || !strings.HasPrefix(err.Error(), "log:2:") {
				t.Fatalf("%s in mid-file: got %v", line[:length], err)
			}
		}
	}
}

func stateValue(t rapid.TB, written string) string {
	t.Helper()
	_, lines := mustReadEvents(t, matchHeader+`{"tick":1,"state":{"k":`+written+"}}")
	return lines[0].State[0].JSON
}

func TestEqualValuesAreSpeltAlike(t *testing.T) {
	for written, want := range map[string]string{
		"1.50": "1.5", "15E-1": "1.5", "-0.0": "0", "0e99": "0", "1e+3": "1000", "100.00": "100", "-25e-4": "-0.0025",
		"9007199254740993": "9007199254740993", "0.1000000000000000000001": "0.1000000000000000000001",
		"1" + strings.Repeat("0", 39): "1" + strings.Repeat("0", 39), "1" + strings.Repeat("0", 40): "1e40",
		"[ 1.0 , -0, 2e1 ]": "[1,0,20]", `"\u0041\/\n"`: `"A/\u000a"`, `"1.50"`: `"1.50"`, `"\ud83d\ude00"`: `"😀"`,
	} {
		if got := stateValue(t, written); got != want {
			t.Errorf("%s reads as %s, want %s", written, got, want)
		}
	}
}

func TestNumbersInStateAreExact(t *testing.T) {
	exact := func(t *rapid.T, number string) *big.Rat {
		value, ok := new(big.Rat).SetString(number)
		if !ok {
			t.Fatalf("%q is no number", number)
		}
		return value
	}
	testkit.Check(t, func(t *rapid.T) {
		written := rapid.StringMatching(`-?(0|[1-9][0-9]{0,50})(\.[0-9]{1,50})?([eE][-+]?[0-5]?[0-9])?`).Draw(t, "number")
		spelt, value := stateValue(t, written), exact(t, written)
		if exact(t, spelt).Cmp(value) != 0 {
			t.Fatalf("%s reads as %s", written, spelt)
		}
		for _, other := range []string{spelt, value.FloatString(110)} {
			if got := stateValue(t, other); got != spelt {
				t.Fatalf("%s reads as %s, and %s as %s", written, spelt, other, got)
			}
		}
	})
}

func TestPassedOver(t *testing.T) {
	const move = `{"tick":1,"unit":"a","input":[0,0,0],`
	long := strings.Repeat("长", 30)
	for text, want := range map[string][]string{
		move + `"pos":[0,0,0],"position":1,"none":null,"contacts":[{"unit":"b","depth":1}],"cone":{"size":1},"state":{"hp":1}}`:               {"unit", "position", "contacts.unit", "contacts.depth", "cone.size", "state"},
		matchHeader + move + `"pos":[0,0,0],"position":1,"none":null,"contacts":[{"unit":"b","depth":1}],"cone":{"size":1},"state":{"hp":1}}`: {"position", "contacts.depth", "cone.size"},
		matchHeader + `{"tick":1,"unit":"a","spawn":[0,0,0],"direction":1}`:                                                                   {"direction"},
		matchHeader + move + `"hp":1}` + "\n" + move + `"why":"x","hp":2}`:                                                                    {"hp", "why"},
		matchHeader + `{"tick":1,"unit":"a","test":"t","hit":true,"cylinder":{"center":[0,0,0],"radius":1,"height":2}}`:                       {"cylinder.height"},
		matchHeader + `{"tick":1,"unit":"a","gone":true,"state":{"hp":0}}`:                                                                    {"state"},
		matchHeader + move + `"` + long + `":1}`:                                                                                              {long[:78]},
		`{"contactlens":2,"levle":{}}`:                                                                                                        {"levle"},
		`{"tick":1,"hash":"0000000000000001","level":3}`:                                                                                      {"level"},
	} {
		if reader, _ := mustReadEvents(t, text); !slices.Equal(reader.PassedOver(), want) {
			t.Errorf("%s: passed over %q, want %q", text, reader.PassedOver(), want)
		}
	}
}

func TestAWalkComesAsAMatchOfOneUnit(t *testing.T) {
	_, ticks := read(t, frozen(t))
	_, lines := mustReadEvents(t, frozen(t))
	moves := slices.DeleteFunc(lines, func(e replay.Event) bool { return e.Kind != replay.KindMove })
	for i, tick := range ticks {
		want := replay.Event{Line: i + 2, Unit: replay.WalkUnit, Walk: true, Tick: tick, Touched: make([]string, len(tick.Contacts))}
		if diff := matchtest.Diff(want, moves[i]); diff != "" {
			t.Error(diff)
		}
	}
	_, lines = mustReadEvents(t, `{"tick":7,"hash":"f123456789abcde0"}`)
	if differences := replay.Compare(&lines[2].Tick, &ticks[0]); len(differences) > 0 || lines[2].Has.String() != "hash" {
		t.Errorf("a line of a hash alone has %v, and differs in %v", lines[2].Has, differences)
	}
	names := map[replay.Kind]string{replay.KindSpawn: "spawn", replay.KindGap: "gap", replay.KindMove: "move"}
	for numbers, want := range map[string]string{
		"0 1":   "spawn 0, move 0, move 1, ",
		"1 4 5": "spawn 1, move 1, gap 1, move 4, move 5, ",
		"7 8":   "spawn 7, gap 7, move 7, move 8, ",
	} {
		log, got := "", ""
		for _, number := range strings.Fields(numbers) {
			log += `{"input":[0,0,0],"tick":` + number + "}\n"
		}
		_, lines := mustReadEvents(t, log)
		for _, e := range lines {
			got += fmt.Sprintf("%s %d, ", names[e.Kind], e.Number)
		}
		if got != want {
			t.Errorf("ticks %s: got %s", numbers, got)
		}
	}
}

// A replay that is read as events, played by a match and written again is the same to the byte, idle hashes included.
func TestAMatchPlaysAWalkAsAPlayerDoes(t *testing.T) {
	level := load(t, testkit.Testdata("walks", "corners.yaml"))
	world := level.World()
	testkit.Check(t, func(t *rapid.T) {
		var want, got strings.Builder
		recorder, _ := replay.NewWriter(&want, level)
		writer, _ := replay.NewWriter(&got, level)
		if err := cmp.Or(replay.NewPlayer(world, level.Player).Play(scripts.Draw(t, "script"), recorder.Write), recorder.Flush()); err != nil {
			t.Fatal(err)
		}
		_, lines := mustReadEvents(t, want.String())
		match := replay.NewMatchIn(level, world)
		for i := range lines {
			lines[i].Has, match = 0, match.Clone()
			played, err := match.Play(&lines[i])
			if err != nil || writer.WriteEvent(played.Solved) != nil {
				t.Fatal(i, err)
			}
		}
		if writer.Flush() != nil || got.String() != want.String() {
			t.Fatal(matchtest.Diff(want.String(), got.String()))
		}
	})
}

func TestAStateEqualsAMapAndNeverChanges(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var state replay.State
		want := map[string]string{}
		values := rapid.Custom(func(t *rapid.T) replay.Value {
			return replay.Value{Key: rapid.StringMatching("[a-e]").Draw(t, "key"), JSON: rapid.StringMatching("[0-2]|null").Draw(t, "value")}
		})
		for _, line := range rapid.SliceOf(rapid.SliceOf(values)).Draw(t, "lines") {
			before := slices.Clone(state)
			next, err := state.With(line)
			if err != nil || !slices.Equal(state, before) {
				t.Fatalf("%v became %v: %v", before, state, err)
			}
			for _, value := range line {
				if want[value.Key] = value.JSON; value.JSON == "null" {
					delete(want, value.Key)
				}
			}
			state = next
			for _, key := range strings.Split("abcdef", "") {
				if state.Get(key) != want[key] || len(state) != len(want) {
					t.Fatalf("got %v, want %v", state, want)
				}
			}
		}
	})
}

func TestTheLimitOnKeysHoldsAcrossLines(t *testing.T) {
	var values []replay.Value
	for i := range limits.StateKeys + 1 {
		values = append(values, replay.Value{Key: strconv.Itoa(i), JSON: "1"})
	}
	full, err := replay.State{}.With(values[1:])
	if err != nil {
		t.Fatal(err)
	}
	after, err := full.With(values[:1])
	testkit.Translated(t, err)
	if err == nil || !strings.Contains(err.Error(), "1000 keys") || !slices.Equal(after, full) {
		t.Errorf("got %d keys, and %v", len(after), err)
	}
}
