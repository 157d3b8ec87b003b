package decimal_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/decimal"
)

func exact(t *testing.T, text string) *big.Rat {
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		t.Fatalf("math/big cannot read %q", text)
	}
	return value
}

// slowParse rounds to nearest, ties to even.
func slowParse(value *big.Rat, bits uint) int64 {
	count, rest := new(big.Int).DivMod(new(big.Int).Lsh(value.Num(), bits), value.Denom(), new(big.Int))
	if half := rest.Lsh(rest, 1).Cmp(value.Denom()); half > 0 || half == 0 && count.Bit(0) == 1 {
		return count.Int64() + 1
	}
	return count.Int64()
}

func TestParseEqualsBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	digits := func(most int) string {
		text := make([]byte, random.IntN(most+1))
		for i := range text {
			text[i] = "00001234567899"[random.IntN(14)]
		}
		return string(text)
	}
	for i := range 40_000 {
		bits := uint(9 + i%2)
		text := digits(17) + "." + digits(20) + "0"
		switch random.IntN(4) {
		case 0:
			text += fmt.Sprintf("e%d", random.IntN(50)-25)
		case 1: // a tie, or the least bit more
			text = big.NewRat(2*random.Int64N(1<<30)+1, 2<<bits).FloatString(11+random.IntN(30)) + digits(1)
		}
		text = []string{"", "-", "+"}[random.IntN(3)] + text
		value := exact(t, text)
		got, err := decimal.Parse(text, bits)
		if new(big.Rat).Abs(value).Cmp(big.NewRat(1e15, 1)) >= 0 {
			if !errors.Is(err, decimal.ErrRange) {
				t.Fatalf("%s: got %d, %v; want it refused as too large", text, got, err)
			}
		} else if want := slowParse(value, bits); got != want || err != nil {
			t.Fatalf("%s at %d bits: got %d, %v; want %d", text, bits, got, err, want)
		}
	}
}

func TestParseSpellings(t *testing.T) {
	for text, want := range map[string]int64{
		"045": 45 << 10, "1E+2": 100 << 10, "+.5": 512, "5.": 5 << 10, "-0": 0,
		"0e99999999999999999999": 0, "1e-99999999999999999999": 0,
		"0." + strings.Repeat("0", 5000) + "1e5001": 1 << 10,
	} {
		if got, err := decimal.Parse(text, 10); got != want || err != nil {
			t.Errorf("%.30s: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", ".", "-", "+-1", "e5", "1e", "1e+", "1e1.5", "1.2.3", "1,5", "1_000", "0x10", " 1", "1 ", ".nan", ".inf", "１"} {
		if got, err := decimal.Parse(text, 10); !errors.Is(err, decimal.ErrSyntax) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	if got, err := decimal.Parse("1e99999999999999999999", 10); !errors.Is(err, decimal.ErrRange) {
		t.Errorf("a huge exponent: got %d, %v", got, err)
	}
}

func TestFormatIsShortestAndNearest(t *testing.T) {
	for _, bits := range []uint{9, 10} {
		for _, base := range []int64{0, 100_000 << bits, -(1 << 58)} {
			for count := base - 1100; count <= base+1100; count++ {
				var want string
				for places := 0; want == "" || slowParse(exact(t, want), bits) != count; places++ {
					want = big.NewRat(count, 1<<bits).FloatString(places)
				}
				if got := decimal.Format(count, bits); got != want {
					t.Fatalf("%d at %d bits: got %s, want %s", count, bits, got, want)
				}
			}
		}
	}
}
