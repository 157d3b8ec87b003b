package check_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// stretched returns a level of long tiles with the tiles so many times as long, and the player near the first seam.
func stretched(t *testing.T, name string, yaw, times float64) *levels.Level {
	level := load(t, testkit.Testdata("long-tiles-"+name+".yaml"))
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	back := func(raw float64) fixmath.Vec {
		return fixmath.Vec{X: fixmath.Num(math.Round(-raw * cos)), Z: fixmath.Num(math.Round(raw * sin))}
	}
	tiles := len(level.Colliders) / 3
	for i := range level.Colliders {
		c := &level.Colliders[i]
		c.Center = level.Colliders[i%tiles].Center.Add(back(float64(i/tiles) * times * 10240))
		c.HalfX = fixmath.Num(times * 5120)
	}
	return level
}

func TestSweptSnagsAreTheSeamsThatHoldTheBody(t *testing.T) {
	const one = fixmath.One
	deadEnd := stretched(t, "corridor", 22, 1)
	plug := deadEnd.Colliders[2]
	plug.HalfZ = 2 * one
	deadEnd.Colliders = append(deadEnd.Colliders, plug)
	for _, test := range []struct {
		name  string
		level *levels.Level
		speed fixmath.Num
		snags bool
	}{
		{"a corridor", stretched(t, "corridor", 22, 1), 5 * one, false},
		{"a wall", stretched(t, "wall", 8, 1), 5 * one, false},
		{"a slow body in a corridor", stretched(t, "corridor", 22, 1), one, true},
		{"a slow body at a wall of tiles 50 long", stretched(t, "wall", 8, 5), one, true},
		{"a corridor of tiles 200 long", stretched(t, "corridor", 22, 20), 5 * one, true},
	} {
		test.level.Player.Speed = test.speed
		findings := run(t, test.level, check.Options{Keys: true, Allow: []check.Kind{check.Escape}}).Findings
		if len(findings) > 0 != test.snags {
			t.Errorf("%s: %+v", test.name, findings)
		}
		for _, f := range findings {
			if f.Kind != check.Snag || f.Cause != check.Ledge || !strings.Contains(explain.Advice(text.English, test.level, f), "step at the seam") {
				t.Errorf("%s: %+v", test.name, f)
			}
		}
	}
	// A seam that ends in a wall holds nothing back.
	findings := run(t, deadEnd, check.Options{Keys: true, Allow: []check.Kind{check.Escape}}).Findings
	if slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Kind == check.Snag }) {
		t.Errorf("a dead end: %+v", findings)
	}
}

// restsForGood reports whether a swept body comes to rest within a few ticks of a held input.
func restsForGood(world *physics.World, body physics.Body, input fixmath.Vec) bool {
	var r physics.Report
	for range 8 {
		body = world.Step(body, input, &r)
	}
	return r.Outcome == physics.Blocked
}
