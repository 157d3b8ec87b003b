package replay

import (
	"math/big"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
)

// Scale is how many raw values make a unit in the log of a game that has its own solver, from 1 to 2³².
// Zero stands for a game that uses one of our solvers, and so has 1024.
type Scale int64

const (
	ourScale = Scale(fixmath.One)
	maxScale = 1 << 32
)

// PerUnit returns s, or 1024 for zero.
func (s Scale) PerUnit() Scale {
	if s == 0 {
		return ourScale
	}
	return s
}

// num returns a raw value in 1/1024ths, to the nearest. One that is far past the limit on positions comes out just past it.
func (s Scale) num(raw fixmath.Num) fixmath.Num {
	if s == 0 {
		return raw
	}
	unit := fixmath.Num(s)
	far := (limits.Roam/fixmath.One + 1) * unit
	size := (min(max(raw, -far), far).Abs()*fixmath.One + unit/2) / unit
	if raw < 0 {
		return -size
	}
	return size
}

// Vec returns a raw vector in 1/1024ths, to the nearest.
func (s Scale) Vec(raw fixmath.Vec) fixmath.Vec {
	if s == 0 {
		return raw
	}
	return fixmath.Vec{X: s.num(raw.X), Y: s.num(raw.Y), Z: s.num(raw.Z)}
}

// Format returns a raw value in units, as the shortest decimal that is nearer to it than to any other raw value.
func (s Scale) Format(raw fixmath.Num) string { return s.format(big.NewInt(int64(raw))) }

func (s Scale) format(raw *big.Int) string {
	unit := big.NewInt(int64(s.PerUnit()))
	exact, half := new(big.Rat).SetFrac(raw, unit), big.NewRat(1, 2*unit.Int64())
	for places := 0; ; places++ {
		spelt := exact.FloatString(places)
		if off, _ := new(big.Rat).SetString(spelt); off.Abs(off.Sub(off, exact)).Cmp(half) < 0 {
			return spelt
		}
	}
}

// InUnits returns a JSON value with each integer in it as [Scale.Format] gives it. With a zero scale it returns the value as it is.
func (s Scale) InUnits(json string) string {
	if s == 0 {
		return json
	}
	var out strings.Builder
	for rest := []byte(json); len(rest) > 0; {
		n := 0
		for n < len(rest) && inNumber(rest[n]) {
			n++
		}
		if rest[0] == '"' {
			n = valueLength(rest)
		}
		n = max(n, 1)
		if raw, ok := new(big.Int).SetString(string(rest[:n]), 10); ok {
			out.WriteString(s.format(raw))
		} else {
			out.Write(rest[:n])
		}
		rest = rest[n:]
	}
	return out.String()
}

// size is num for a value that must stay positive.
func (s Scale) size(raw fixmath.Num) fixmath.Num { return max(s.num(raw), min(raw, 1)) }

func (s Scale) change(c Change) Change {
	if s == 0 {
		return c
	}
	if c.Start != nil {
		c.Start = new(s.Vec(*c.Start))
	}
	if c.Speed != nil {
		c.Speed = new(s.num(*c.Speed))
	}
	if c.Radius != nil {
		c.Radius = new(s.size(*c.Radius))
	}
	if c.DT != nil {
		c.DT = new(s.size(*c.DT))
	}
	return c
}

func (s Scale) shape(c physics.Collider) physics.Collider {
	c.Center, c.Right, c.Forward = s.Vec(c.Center), s.Vec(c.Right), s.Vec(c.Forward)
	c.Radius, c.HalfX, c.HalfZ = s.num(c.Radius), s.num(c.HalfX), s.num(c.HalfZ)
	return c
}

// rescale makes e a copy of a line of a game with its own solver, in 1/1024ths. It reuses e's storage.
func (e *Event) rescale(line *Event) {
	s, contacts, via := line.Scale, e.Contacts[:0], e.Via[:0]
	for _, c := range line.Contacts {
		contacts = append(contacts, physics.Contact{Collider: c.Collider, Normal: s.Vec(c.Normal), BorderAdjust: s.Vec(c.BorderAdjust)})
	}
	for _, v := range line.Via {
		via = append(via, s.Vec(v))
	}
	*e = *line
	e.Scale, e.Contacts, e.Via, e.Change, e.Shape = 0, contacts, via, s.change(e.Change), s.shape(e.Shape)
	e.Input, e.Position, e.Dir, e.Adjust, e.Cone.Center = s.Vec(e.Input), s.Vec(e.Position), s.Vec(e.Dir), s.Vec(e.Adjust), s.Vec(e.Cone.Center)
}
