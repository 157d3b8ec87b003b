// Package matchtest makes up the lines of matches. Only tests import it.
package matchtest

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Diff compares values that hold events by what a caller can see of them, and returns "" if they are equal.
func Diff[T any](want, got T) string {
	return cmp.Diff(want, got, cmpopts.IgnoreUnexported(physics.Report{}), cmpopts.EquateEmpty())
}

// Equal reports quickly whether Diff would find nothing.
func Equal(a, b []replay.Event) bool {
	return slices.EqualFunc(a, b, func(x, y replay.Event) bool { return reflect.DeepEqual(visible(x), visible(y)) })
}

// visible leaves out the solver's working storage, and makes empty slices nil.
func visible(e replay.Event) replay.Event {
	r := e.Report
	e.Report = physics.Report{
		Input: r.Input, Start: r.Start, Predicted: r.Predicted, Position: r.Position, Dir: r.Dir, Adjust: r.Adjust, Outcome: r.Outcome,
		Contacts: slices.Concat(r.Contacts), Cone: r.Cone, Corrector: r.Corrector, Via: slices.Concat(r.Via),
		Stalled: r.Stalled, Throws: r.Throws, Freed: r.Freed, Bounded: r.Bounded,
	}
	e.Touched, e.State = slices.Concat(e.Touched), slices.Concat(e.State)
	return e
}

// Keep returns a copy of an event that shares no slice with it.
func Keep(e *replay.Event) replay.Event {
	c := *e
	c.Contacts, c.Via, c.Touched, c.State = slices.Clone(e.Contacts), slices.Clone(e.Via), slices.Clone(e.Touched), slices.Clone(e.State)
	return c
}

type dice struct{ *rapid.T }

func (d dice) flag() bool            { return rapid.Bool().Draw(d.T, "flag") }
func (d dice) int(low, high int) int { return rapid.IntRange(low, high).Draw(d.T, "int") }

func (d dice) num(low, high fixmath.Num) fixmath.Num {
	return fixmath.Num(rapid.Int64Range(int64(low), int64(high)).Draw(d.T, "num"))
}

func (d dice) vec(limit fixmath.Num) fixmath.Vec {
	return fixmath.Vec{X: d.num(-limit, limit), Y: d.num(-limit, limit), Z: d.num(-limit, limit)}
}

var names = rapid.OneOf(rapid.StringN(1, 12, 48), rapid.SampledFrom([]string{"7", `"\`, "亚瑟\n\x00\u2028", "null"}))

func (d dice) name() string { return names.Draw(d.T, "name") }

func maybe[T any](d dice, value T) *T {
	if d.flag() {
		return &value
	}
	return nil
}

// line returns a line of any kind, as a reader gives it, with values up to their limits. It need not
// make sense in any match.
func line(t *rapid.T, kind replay.Kind, tick int64) replay.Event {
	d, e := dice{t}, replay.Event{Kind: kind}
	e.Number, e.Corrector = tick, -1
	if kind <= replay.KindGone || kind == replay.KindState && d.flag() {
		e.Unit, e.Numbered = d.name(), d.flag()
	}
	if e.Numbered {
		e.Unit = strconv.Itoa(d.int(math.MinInt, math.MaxInt))
	}
	switch kind {
	case replay.KindMove:
		e.Change, e.State, e.Input = d.change(), d.state(), d.vec(fixmath.One)
		d.results(&e)
	case replay.KindSpawn:
		e.Change, e.State, e.Solid = d.change(), d.state(), d.flag()
		e.Change.Start, e.Team = new(d.vec(limits.Roam)), d.nameOrNone()
	case replay.KindSkill:
		e.Position, e.Name = d.vec(limits.Roam), d.nameOrNone()
	case replay.KindTest:
		e.Name, e.Shape, e.Hit = d.name(), Shape(t, limits.Roam, limits.Coordinate), d.flag()
	case replay.KindSwitch:
		e.Collider, e.Active = d.int(0, limits.Colliders), d.flag()
	case replay.KindState:
		e.State = d.state()
	}
	return e
}

// Shape returns the shape of a test, with axes that need not be square or 1 long.
func Shape(t *rapid.T, reach, size fixmath.Num) physics.Collider {
	d := dice{t}
	if d.flag() {
		return physics.Collider{Shape: physics.Cylinder, Center: d.vec(reach), Radius: d.num(-size, size)}
	}
	return physics.Collider{
		Center: d.vec(reach), HalfX: d.num(-size, size), HalfZ: d.num(-size, size),
		Right: d.vec(limits.LogInput), Forward: d.vec(limits.LogInput),
	}
}

func (d dice) nameOrNone() string {
	if d.flag() {
		return ""
	}
	return d.name()
}

func (d dice) change() replay.Change {
	return replay.Change{
		Start: maybe(d, d.vec(limits.Roam)), Speed: maybe(d, d.num(-limits.Step, limits.Step)), Radius: maybe(d, d.num(1, limits.Radius)),
		DT: maybe(d, d.num(1, fixmath.One)), Solver: maybe(d, physics.Solver(d.int(0, 1))),
	}
}

func (d dice) state() (values []replay.Value) {
	spellings := []string{"0", "-1.5", "18446744073709551617", "1e-50", "true", "false", `""`, `"晕\"\u000a"`, "[]", "[1,-0.25]"}
	for _, key := range rapid.SliceOfNDistinct(names, 0, 4, rapid.ID).Draw(d.T, "keys") {
		values = append(values, replay.Value{Key: key, JSON: spellings[d.int(0, len(spellings)-1)]})
	}
	return values
}

func (d dice) results(e *replay.Event) {
	const all, far = replay.FieldHash<<1 - 1, math.MaxInt64
	const complete = replay.FieldPos | replay.FieldDir | replay.FieldAdjust | replay.FieldOutcome | replay.FieldHash
	e.Has = replay.Field(d.int(0, int(all)))
	if e.Has&complete == complete || d.flag() {
		e.Has = all
	}
	for i, fill := range []func(){ // in the order of the fields' bits
		func() { e.Position = d.vec(far) },
		func() { e.Dir = d.vec(far) },
		func() { e.Adjust = d.vec(far) },
		func() { e.Outcome = physics.Outcome(d.int(0, 3)) },
		func() {
			for range d.int(0, 3) {
				contact, unit := physics.Contact{Collider: -1, Normal: d.vec(far), BorderAdjust: d.vec(far)}, d.nameOrNone()
				if unit == "" {
					contact.Collider = d.int(0, limits.Colliders)
				}
				e.Contacts, e.Touched = append(e.Contacts, contact), append(e.Touched, unit)
			}
		},
		func() {
			e.Cone = physics.Cone{Center: d.vec(far), HalfAngle: fixmath.Angle(d.int(0, 31416)), Angle: fixmath.Angle(d.int(0, 31416))}
		},
		func() {
			for range d.int(0, 3) {
				e.Via = append(e.Via, d.vec(far))
			}
		},
		func() { e.Stalled = d.flag() },
		func() { e.Throws = d.flag() },
		func() { e.Freed = d.flag() },
		func() { e.Bounded = d.flag() },
		func() { e.Hash = rapid.Uint64().Draw(d.T, "hash") },
	} {
		if e.Has&(1<<i) != 0 {
			fill()
		}
	}
}

// Log returns lines of all kinds in an order that a reader accepts, numbered as they would be under a
// header. Their ticks leave gaps, and rollbacks reach as far as they may, or past the latest tick.
func Log(t *rapid.T) (lines []replay.Event) {
	d := dice{t}
	tick := int64(d.int(-5, 5))
	highest, confirmed := tick, int64(math.MinInt32)
	for i := range d.int(0, 40) {
		kind := replay.Kind(d.int(0, int(replay.KindConfirmed)))
		number := tick - int64(d.int(-2, 6))
		switch kind {
		case replay.KindRollback:
			if d.int(0, 4) == 4 {
				number = highest - limits.Rollback
			}
			number = max(number, confirmed+1, highest-limits.Rollback)
			tick = min(tick, number)
		case replay.KindConfirmed:
			confirmed = max(confirmed, number)
		default:
			tick += []int64{0, 1, 0, 1, 3, limits.Rollback / 2}[d.int(0, 5)]
			number, highest = tick, max(highest, tick)
		}
		lines = append(lines, line(t, kind, number))
		lines[i].Line = i + 2
	}
	return lines
}
