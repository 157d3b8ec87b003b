package physics

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestWideArithmeticEqualsBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	draw := func(bits int64) int64 { return signed(random.Int64N(1<<random.Int64N(bits+1)), random.Int64N(2)-1) }
	times := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	for range 30_000 {
		a, b := draw(61), draw(61)
		if want := new(big.Int).Quo(times(a, b), big.NewInt(int64(whole))); scale(a, b) != want.Int64() {
			t.Fatalf("scale(%d, %d) = %d, want %v", a, b, scale(a, b), want)
		}
		if c := signed(abs(a)+1+abs(draw(61)), draw(1)); mulDiv(a, b, c) != new(big.Int).Quo(times(a, b), big.NewInt(c)).Int64() {
			t.Fatalf("mulDiv(%d, %d, %d) = %d", a, b, c, mulDiv(a, b, c))
		}
		// A perfect square, one less than that, and any product.
		for _, f := range [][2]int64{{a, a}, {a - 1, a + 1}, {a, b}} {
			square := times(f[0], f[1])
			if got, want := product(f[0], f[1]).root(), square.Sqrt(square.Abs(square)); got != want.Int64() {
				t.Fatalf("the root of %d × %d is %v, not %d", f[0], f[1], want, got)
			}
		}
	}
}
