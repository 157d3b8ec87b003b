package replay_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func parse(t testing.TB, text string) replay.Script {
	t.Helper()
	script, err := replay.ParseScript("keys", text)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func TestParseScript(t *testing.T) {
	got := parse(t, "\ufeffw*30 Dw\t.*05\r\n0.6,-.8*10 # W*9\rAD WSA*2\u00a0AT:1,-2 Speed:3 speed:4\u3000S solver:SWEPT radius:1e0 dt:0.5 at:1,2,Y=3#")
	want := replay.Script{
		{Input: fixmath.Vec{Z: 1024}, Ticks: 30},
		{Input: fixmath.Vec{X: 724, Z: 724}, Ticks: 1},
		{Ticks: 5},
		{Input: fixmath.Vec{X: 614, Z: -819}, Ticks: 10},
		{Ticks: 1},
		{Input: fixmath.Vec{X: -1024}, Ticks: 2},
		{Change: replay.Change{Start: &fixmath.Vec{X: 1024, Z: -2048}, Speed: new(4 * fixmath.One)}, Input: fixmath.Vec{Z: -1024}, Ticks: 1},
		{Change: replay.Change{Start: &fixmath.Vec{X: 1024, Y: 3072, Z: 2048}, Radius: new(fixmath.One), DT: new(fixmath.One / 2), Solver: new(physics.Swept)}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	const tidy = "W*30 WD .*5 0.6,-0.8*10 . A*2 at:1,-2 speed:4 S at:1,2,y=3 radius:1 dt:0.5 solver:swept"
	if got.String() != tidy {
		t.Errorf("got %s, want %s", got, tidy)
	}
}

func TestScriptErrors(t *testing.T) {
	for text, want := range map[string]string{
		"W\r\n  X*3":              `keys:2:3: "X*3": expected the keys`,
		"# 北\nW\u3000北":           `keys:2:3: "北"`,
		"W \xff":                  `keys:1:3: "\xff"`,
		"W30":                     "as in WD*30",
		"WW":                      "write W*2",
		"W *3":                    "with no space",
		"W*":                      "whole number of ticks",
		"W*0":                     "whole number of ticks",
		"W*-1":                    "whole number of ticks",
		"W*1.5":                   "whole number of ticks",
		"W*99999999999999999999":  "limit of 100000000 ticks",
		"W*100000000 W":           `keys:1:13: "W": the walk is over the limit`,
		"0.6, 0.8":                "no space between",
		"0,6,0,8":                 "decimals with a point",
		"1,1":                     "longer than the limit of 1.05",
		"1.051,0":                 "longer than",
		"4194304,0":               "longer than", // its square wraps to 0
		"nan,0":                   "not a number",
		"at:1":                    "two numbers",
		"at:1000001,0":            "limit of ±1000000",
		"speed:-1":                "speed -1 is negative",
		"speed:-0.0001":           "speed -0.0001 is negative",
		"dt:0.0001":               "not positive",
		"dt:-1":                   "not positive",
		"radius:101":              "limit of 100",
		"speed:2*3":               "not a number",
		"solver:best":             "classic or swept",
		"sped:1":                  "unknown change",
		"\x1b[2J" + "W\u202e":     `"\x1b[2JW\u202e"`,
		strings.Repeat("Q", 1000): `"` + strings.Repeat("Q", 40) + `":`,
	} {
		_, err := replay.ParseScript("keys", text)
		testkit.Translated(t, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	parse(t, "1.05,0 0.63,0.84 0.294,1.008 W*99999997") // each exactly at its limit
}

func TestScriptOfTooManyWords(t *testing.T) {
	_, err := replay.ParseScript("keys", strings.Repeat("W ", limits.ScriptWords+1))
	testkit.Translated(t, err)
	if err == nil || !strings.Contains(err.Error(), "limit of 5000000 words") {
		t.Errorf("got %v", err)
	}
}

func numbers(low, high fixmath.Num) *rapid.Generator[fixmath.Num] {
	return rapid.Map(rapid.Int64Range(int64(low), int64(high)), func(raw int64) fixmath.Num { return fixmath.Num(raw) })
}

func vectors(limit fixmath.Num) *rapid.Generator[fixmath.Vec] {
	part := numbers(-limit, limit)
	return rapid.Custom(func(t *rapid.T) fixmath.Vec {
		return fixmath.Vec{X: part.Draw(t, "x"), Y: part.Draw(t, "y"), Z: part.Draw(t, "z")}
	})
}

var scripts = rapid.SliceOf(rapid.Custom(func(t *rapid.T) replay.Hold {
	hold := replay.Hold{Input: vectors(600).Draw(t, "input"), Ticks: rapid.IntRange(1, 9).Draw(t, "ticks")}
	if rapid.Bool().Draw(t, "changes") {
		hold.Change = replay.Change{
			Start:  rapid.Ptr(vectors(5000), true).Draw(t, "start"),
			Speed:  rapid.Ptr(numbers(100, 20000), true).Draw(t, "speed"),
			Radius: rapid.Ptr(numbers(1, 2000), true).Draw(t, "radius"),
			DT:     rapid.Ptr(numbers(20, 200), true).Draw(t, "dt"),
			Solver: rapid.Ptr(rapid.SampledFrom([]physics.Solver{physics.Classic, physics.Swept}), true).Draw(t, "solver"),
		}
	}
	return hold
}))

func TestScriptsReadBack(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		script := replay.Script(scripts.Draw(t, "script"))
		again, err := replay.ParseScript("keys", script.String())
		if diff := cmp.Diff(script, again); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func FuzzParseScript(f *testing.F) {
	f.Add("W*30 WD .*5 0.6,-0.8*10 # note\nat:1,2,y=3 speed:4 radius:1 dt:0.5 solver:swept")
	f.Add("\ufeffw\u3000\xff")
	f.Fuzz(func(t *testing.T, text string) {
		script, err := replay.ParseScript("keys", text)
		if err != nil {
			return
		}
		if diff := cmp.Diff(script, parse(t, script.String())); diff != "" {
			t.Error(diff)
		}
	})
}
