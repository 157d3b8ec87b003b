package fixmath_test

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
)

type nums = []fixmath.Num

func vec(a nums) fixmath.Vec   { return fixmath.Vec{X: a[0], Y: a[1], Z: a[2]} }
func parts(v fixmath.Vec) nums { return nums{v.X, v.Y, v.Z} }

// The file holds what PEMath itself computed.
func TestMatchesPEMath(t *testing.T) {
	operations := map[string]func(a nums) nums{
		"mul":       func(a nums) nums { return nums{a[0].Mul(a[1])} },
		"div":       func(a nums) nums { return nums{a[0].Div(a[1])} },
		"sqrt":      func(a nums) nums { return nums{a[0].Sqrt()} },
		"acos":      func(a nums) nums { return nums{fixmath.Num(fixmath.Acos(a[0]))} },
		"length":    func(a nums) nums { return nums{vec(a).Length()} },
		"normalize": func(a nums) nums { return parts(vec(a).Normalize()) },
		"dot":       func(a nums) nums { return nums{vec(a).Dot(vec(a[3:]))} },
		"cross":     func(a nums) nums { return parts(vec(a).Cross(vec(a[3:]))) },
		"angle":     func(a nums) nums { return nums{fixmath.Num(vec(a).Angle(vec(a[3:])))} },
	}
	read := func(text string) (values nums) {
		for _, field := range strings.Fields(text) {
			value, err := strconv.ParseInt(field, 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			values = append(values, fixmath.Num(value))
		}
		return values
	}
	data, err := os.ReadFile("testdata/math.txt")
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		name, rest, _ := strings.Cut(line, " ")
		arguments, want, _ := strings.Cut(rest, "=")
		if got := operations[name](read(arguments)); !slices.Equal(got, read(want)) {
			t.Errorf("%s: got %d", strings.TrimSpace(line), got)
		}
		checked++
	}
	if checked != 2375 {
		t.Errorf("checked %d lines", checked)
	}
}

func TestAcosTable(t *testing.T) {
	for a := -fixmath.One - 3; a <= fixmath.One+3; a++ {
		step := min(max(math.Floor(float64(a)/2), -512), 512)
		if got, want := fixmath.Acos(a), math.Acos(step/512)*10000; math.Abs(float64(got)-want) >= 0.5 {
			t.Errorf("Acos(%d) = %d, want %.2f", a, got, want)
		}
	}
}

func slowSqrt(a fixmath.Num) fixmath.Num {
	guess := a
	for round := 0; round < 8 && guess != 0; round++ {
		guess = (guess + a*1024/guess) / 2
	}
	return guess
}

// Sqrt and Normalize read tables for short vectors.
func TestTablesEqualTheArithmetic(t *testing.T) {
	for a := range 64 * fixmath.One {
		if got, want := a.Sqrt(), slowSqrt(a); got != want {
			t.Fatalf("raw %d: Sqrt gives %d, want %d", a, got, want)
		}
	}
	for x := range 5 * fixmath.One {
		for z := fixmath.Num(0); z < 160; z += 7 {
			v, want := fixmath.Vec{X: -x, Z: z}, fixmath.Vec{}
			if length := slowSqrt(v.Dot(v)); length != 0 {
				want = v.Mul(fixmath.One.Div(length))
			}
			if got := v.Normalize(); got != want {
				t.Fatalf("%v normalizes to %v, want %v", v, got, want)
			}
		}
	}
}

func TestProgrammingErrorsPanic(t *testing.T) {
	for name, mistake := range map[string]func(){
		"negative root":    func() { fixmath.Num(-1).Sqrt() },
		"division by zero": func() { _ = fixmath.One.Div(0).String() },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			mistake()
		})
	}
}
