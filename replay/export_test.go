package replay

import "github.com/contactlens/contactlens/fixmath"

func (s State) With(values []Value) (State, error) { return s.with(values) }

func (s Scale) Num(raw fixmath.Num) fixmath.Num { return s.num(raw) }
