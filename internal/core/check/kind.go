package check

import (
	"fmt"
	"slices"
	"strings"
)

// Kind names a way in which movement breaks.
type Kind string

// The kinds. Each describes the last tick of a finding's script.
const (
	Spawn  Kind = "spawn"  // the body starts overlapping a collider
	Breach Kind = "breach" // its centre enters or crosses a collider
	Escape Kind = "escape" // it is outside the bounds of all colliders, without a breach
	Trap   Kind = "trap"   // no key moves it any more
	Throw  Kind = "throw"  // the C# library would throw
	Sink   Kind = "sink"   // it ends deeper than a quarter of its radius
	Jitter Kind = "jitter" // it shakes under a held key
	Snag   Kind = "snag"   // it is stalled where the swept solver would go on, or that solver is held by a ledge
)

// kinds holds the worst first, in the order of the faults.
var kinds = [...]Kind{Spawn, Breach, Escape, Trap, Throw, Sink, Jitter, Snag}

// IsError reports whether the kind fails a level. The others are warnings.
func (k Kind) IsError() bool { return errorFaults.has(k.fault()) }

// Severity returns "error" or "warning".
func (k Kind) Severity() string {
	if k.IsError() {
		return "error"
	}
	return "warning"
}

// KindNames lists the kinds, the worst first.
func KindNames() (names []string) {
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	return names
}

// UnmarshalText reads a kind's name, in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	for _, kind := range kinds {
		if strings.EqualFold(string(text), string(kind)) {
			*k = kind
			return nil
		}
	}
	return fmt.Errorf("unknown kind of finding %.40q: use one of %s", text, strings.Join(KindNames(), ", "))
}

// fault returns a number past the last fault for a kind that does not exist.
func (k Kind) fault() fault { return fault(slices.Index(kinds[:], k)) }

// fault is a kind as the search handles it: an index into kinds.
type fault uint8

const (
	spawn fault = iota
	breach
	escape
	trap
	throw
	sink
	jitter
	snag
)

// faults is a set of them.
type faults uint8

const (
	allFaults   = ^faults(0)
	errorFaults = faults(1<<sink - 1)
)

func (s faults) has(f fault) bool { return s&(1<<f) != 0 }

func (s *faults) add(f fault) { *s |= 1 << f }
