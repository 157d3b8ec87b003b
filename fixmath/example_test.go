package fixmath_test

import (
	"fmt"

	"github.com/contactlens/contactlens/fixmath"
)

func Example() {
	dt, _ := fixmath.Parse("0.066")
	step := fixmath.Vec{X: fixmath.One}.Mul(5 * fixmath.One).Mul(dt)
	fmt.Printf("dt is raw %d, and a step is %v\n", dt, step)
	// Output: dt is raw 68, and a step is (0.332, 0)
}

func ExampleParse() {
	fmt.Println(fixmath.Parse("+.5"))
	fmt.Println(fixmath.Parse("1,5"))
	// Output:
	// 0.5 <nil>
	// 0 "1,5" is not a number
}

// Lengths are right only between about 0.03 and 45.
func ExampleVec_Length() {
	for _, x := range []fixmath.Num{31, 5 * fixmath.One, 200 * fixmath.One} {
		fmt.Printf("%v measures %.1f\n", x, fixmath.Vec{X: x}.Length().Float64())
	}
	// Output:
	// 0.03 measures 0.0
	// 5 measures 5.0
	// 200 measures 233.5
}

func ExampleVec_Normalize() {
	short, _ := fixmath.Parse("0.05")
	fmt.Printf("%.2f\n", fixmath.Vec{X: short}.Normalize().X.Float64())
	// Output: 1.13
}
