package report_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func TestPinsCoverNoPinAndNoFinding(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		spread := rapid.SampledFrom([]int64{0, 300, 50_000}).Draw(t, "spread")
		number := func() fixmath.Num { return fixmath.Num(rapid.Int64Range(-spread, spread).Draw(t, "place")) }
		findings := make([]check.Finding, rapid.IntRange(1, 12).Draw(t, "findings"))
		for i := range findings {
			findings[i] = check.Finding{Kind: check.Escape, Cause: check.Open, Position: fixmath.Vec{X: number(), Z: number()}}
		}
		root := parse(t, write(t, text.English, checked(levels.New(), check.Result{Findings: findings})))

		type disc struct{ x, y, radius float64 }
		var taken []disc
		for _, dot := range find(root, ".dot") {
			var d disc
			fmt.Sscan(attribute(dot, "cx")+" "+attribute(dot, "cy")+" "+attribute(dot, "r"), &d.x, &d.y, &d.radius)
			taken = append(taken, d)
		}
		var width, height float64
		fmt.Sscanf(attribute(find(find(root, ".map")[0], "svg")[0], "viewBox"), "0 0 %f %f", &width, &height)
		pins := find(root, ".pin")
		if len(pins) != len(findings) || len(taken) != len(findings) {
			t.Fatalf("%d pins and %d dots for %d findings", len(pins), len(taken), len(findings))
		}
		for _, pin := range pins {
			var d disc
			fmt.Sscanf(attribute(pin.Parent, "transform")+attribute(pin.FirstChild, "r"), "translate(%f %f)%f", &d.x, &d.y, &d.radius)
			if d.radius == 0 || min(d.x, d.y, width-d.x, height-d.y) < d.radius {
				t.Fatalf("the pin %v is not inside the map", d)
			}
			for _, other := range taken {
				if math.Hypot(d.x-other.x, d.y-other.y) < d.radius+other.radius {
					t.Fatalf("the pin %v covers %v", d, other)
				}
			}
			taken = append(taken, d)
		}
	})
}

// crowd is a level of 200,000 colliders with 800 findings, the most that a check gives.
func crowd(t testing.TB) report.Level {
	level := levels.New()
	for i := range 200_000 {
		c := physics.Collider{Center: fixmath.Vec{X: fixmath.Num(2+i%500*2) * fixmath.One, Z: fixmath.Num(i/500*2) * fixmath.One}}
		c.Shape = physics.Shape(i % 2)
		if c.Shape == physics.Box {
			c.HalfX, c.HalfZ = fixmath.One/4, fixmath.One/2
			c.Right, c.Forward = physics.YawAxes(fixmath.Num(i%90) * fixmath.One)
		} else {
			c.Radius = fixmath.One / 3
		}
		level.Colliders = append(level.Colliders, levels.Collider{Collider: c})
	}
	findings := make([]check.Finding, 800)
	for i := range findings {
		findings[i] = check.Finding{Kind: check.Sink, Position: level.Colliders[i*249].Center, Colliders: []int{i * 249}, Input: script(t, "WD*20")}
	}
	return checked(level, check.Result{Verdict: check.Unknown, Findings: findings})
}

func TestAHugeLevelGivesASmallPageThatSaysWhatItLacks(t *testing.T) {
	page := write(t, text.English, crowd(t))
	root := parse(t, page)
	if cards, films := len(find(root, "article")), len(find(root, ".film")); len(page) > 3<<20 || cards != 800 || films != 200 {
		t.Errorf("%d bytes, %d findings and %d animations", len(page), cards, films)
	}
	for _, note := range []string{"200000 in all, are shown as shade", "of the 800 findings", "Only the first 200"} {
		if !strings.Contains(textOf(root), note) {
			t.Errorf("the page does not say %q", note)
		}
	}
	if attribute(find(root, ".shade")[0], "d") == "" {
		t.Error("there is no shade")
	}
}

func BenchmarkHugeLevel(b *testing.B) {
	level := crowd(b)
	for b.Loop() {
		b.ReportMetric(float64(len(write(b, text.English, level))), "bytes")
	}
}

func BenchmarkRealMap(b *testing.B) {
	options := store.Options{Overrides: store.Overrides{Speed: new(13 * fixmath.One / 2)}}
	source, err := store.Disk().OpenLevel(testkit.Scenes(b, "moba", "map_101.unity"), options)
	if err != nil {
		b.Fatal(err)
	}
	level := checked(source.Level, *check.Run(b.Context(), source.Level, check.Options{}))
	for b.Loop() {
		b.ReportMetric(float64(len(write(b, text.English, level))), "bytes")
	}
	b.ReportMetric(float64(len(level.Heroes[0].Result.Findings)), "findings")
}
