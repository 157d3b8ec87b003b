package replay

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// Script is a walk: holds that follow each other.
type Script []Hold

// Hold is a change, and then one input for some ticks. A change at the end of a script has 0 ticks.
type Hold struct {
	Change Change
	Input  fixmath.Vec
	Ticks  int
}

// String returns the script as one line, which [ParseScript] reads back as the same walk.
func (s Script) String() string {
	var words []string
	for _, hold := range s {
		words = hold.Change.appendWords(words)
		switch {
		case hold.Ticks == 1:
			words = append(words, formatInput(hold.Input))
		case hold.Ticks > 1:
			words = append(words, formatInput(hold.Input)+"*"+strconv.Itoa(hold.Ticks))
		}
	}
	return strings.Join(words, " ")
}

func (c Change) appendWords(words []string) []string {
	if c.Start != nil {
		words = append(words, "at:"+formatPoint(*c.Start))
	}
	if c.Speed != nil {
		words = append(words, "speed:"+c.Speed.String())
	}
	if c.Radius != nil {
		words = append(words, "radius:"+c.Radius.String())
	}
	if c.DT != nil {
		words = append(words, "dt:"+c.DT.String())
	}
	if c.Solver != nil {
		words = append(words, "solver:"+c.Solver.String())
	}
	return words
}

func formatInput(v fixmath.Vec) string {
	x, z := min(max(v.X, -1), 1), min(max(v.Z, -1), 1)
	if v != geom.Compass(x, z) {
		return formatPoint(v)
	}
	return [3][3]string{{"SA", "S", "SD"}, {"A", ".", "D"}, {"WA", "W", "WD"}}[z+1][x+1]
}

func formatPoint(v fixmath.Vec) string {
	if v.Y != 0 {
		return fmt.Sprintf("%v,%v,y=%v", v.X, v.Z, v.Y)
	}
	return v.X.String() + "," + v.Z.String()
}
