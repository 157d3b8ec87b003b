package viewer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// scattered returns a level of count colliders, one to each 25 square units.
func scattered(count int) *levels.Level {
	level, random := levels.New(), rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) fixmath.Num { return topdown.Num(low + random.Float64()*(high-low)) }
	for half := 2.5 * math.Sqrt(float64(count)); len(level.Colliders) < count; {
		var c levels.Collider
		c.Center = fixmath.Vec{X: between(-half, half), Z: between(-half, half)}
		if len(level.Colliders)%2 == 0 {
			c.Shape, c.Radius = physics.Cylinder, between(0.3, 1.5)
		} else {
			c.HalfX, c.HalfZ = between(0.25, 2), between(0.25, 2)
			edit.SetYaw(&c, between(0, 360))
		}
		level.Colliders = append(level.Colliders, c)
	}
	return level
}

func TestAFrameIsBoundedByTheView(t *testing.T) {
	ops := func(count int, zoom float64) int {
		v, err := Start(host.Config{Loaded: scattered(count), Zoom: zoom})
		if err != nil {
			t.Fatal(err)
		}
		return len(v.Frame().Ops)
	}
	if small, large := ops(1000, 20), ops(100_000, 20); large > small*3/2 {
		t.Errorf("a close view has %d shapes among 100,000 colliders, and %d among 1,000", large, small)
	}
	if whole := ops(100_000, 0.35); whole > 12_000 {
		t.Errorf("the whole of a large level has %d shapes", whole)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name             string
		colliders, ticks int
		zoom             float64
	}{
		{"close/1000", 1000, 100, 20},
		{"close/100000", 100_000, 100, 20},
		{"whole/100000", 100_000, 100, 0.35},
		{"million ticks", 1000, 1_000_000, 20},
	} {
		b.Run(c.name, func(b *testing.B) {
			keys := script(b, strings.Repeat("at:0,0 WD*50 A*50 ", c.ticks/100))
			v, err := Start(host.Config{Loaded: scattered(c.colliders), Script: keys, Zoom: c.zoom})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				v.Frame()
			}
		})
	}
}

// BenchmarkSketch times a move of the pointer, with its frame, while a wall is drawn across a whole level.
func BenchmarkSketch(b *testing.B) {
	for _, count := range []int{300, 100_000} {
		for name, tool := range map[string]ui.ID{"wall": "tool.1", "arc": "tool.2"} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				d := drive(b, host.Config{Loaded: scattered(count)})
				d.press("E", "F")
				d.clickOn(tool)
				view := d.state().Layout.View.Inset(100)
				if d.clickAt(view.Min); name == "arc" {
					d.clickAt(view.Max)
				}
				for b.Loop() {
					d.send(host.Event{Kind: host.PointerMove, At: view.Center().Add(draw.Pt(150, -100))})
				}
			})
		}
	}
}
