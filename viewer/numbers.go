package viewer

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/explain"
)

// numberStyle writes values as decimals, or raw as a replay has them.
type numberStyle struct{ raw bool }

func (s numberStyle) number(n fixmath.Num) string {
	if s.raw {
		return strconv.FormatInt(int64(n), 10)
	}
	return n.String()
}

func (s numberStyle) vector(v fixmath.Vec) string {
	if s.raw {
		return "[" + s.number(v.X) + ", " + s.number(v.Y) + ", " + s.number(v.Z) + "]"
	}
	return v.String()
}

func (s numberStyle) angle(angle fixmath.Angle) string {
	if s.raw {
		return strconv.Itoa(int(angle))
	}
	return explain.Degrees(angle)
}
