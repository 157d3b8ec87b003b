package levels_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var large = flag.Bool("large", false, "run the tests named TestLarge…, which take seconds and most of a gigabyte")

const onePost = "{type: cylinder, center: [0, 0], radius: 1}"

func numbered(count int, line func(i int) string) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(line(i))
	}
	return out.String()
}

func TestCostlyFilesAreRefusedByName(t *testing.T) { refuseCostlyFiles(t, false) }

func TestLargeCostlyFilesAreRefusedByName(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	refuseCostlyFiles(t, true)
}

// refuseCostlyFiles tries either the large cases or the others.
func refuseCostlyFiles(t *testing.T, largeCases bool) {
	const list, tooMany = "colliders:\n", "limit of 4000000 keys and values"
	repeat := strings.Repeat
	// nearly repeats a piece until the file is just inside the limits, for the parser to do its worst.
	nearly := func(start, piece, end string) func() string {
		return func() string {
			each := max(levels.CountValues(start+piece+piece)-levels.CountValues(start+piece), 1)
			return start + repeat(piece, min(3_999_000/each, (limits.LevelBytes-100)/len(piece))) + end
		}
	}
	for _, c := range []struct {
		name, want string
		large      bool
		text       func() string
	}{
		{"bytes", "limit of 32 MB", false, func() string { return repeat(" ", limits.LevelBytes+1) }},
		{"values", tooMany, false, func() string { return "name: [" + repeat("1,", 4_000_000) + "]" }},
		{"brackets", "max depth", false, func() string { return repeat("[", 100_000) }},
		{"dashes", "max depth", false, func() string { return repeat("- ", 100_000) }},
		{"aliases", "limit of 200000 colliders", false, func() string { return list + "- &a " + onePost + "\n" + repeat("- *a\n", 200_000) }},
		{"a long name, often", "aliases expanded", false, func() string {
			return list + "- &a {name: " + repeat("a", 1<<20) + ", " + onePost[1:] + "\n" + repeat("- *a\n", 1000)
		}},
		{"merges that double", "not a number", false, func() string {
			return list + "- &a0 " + onePost + "\n" + numbered(500, func(i int) string { return fmt.Sprintf("- &a%d {<<: [*a%d, *a%[2]d]}\n", i+1, i) }) + "dt: x"
		}},
		{"colliders", "f:200002:1: the level is over the limit of 200000 colliders", true, func() string { return list + repeat("- "+onePost+"\n", 700_000) }},
		{"a long number, often", "aliases expanded", true, func() string {
			return list + "- &a {type: cylinder, center: [0, 0], radius: 1." + repeat("0", 16<<20) + "}\n" + repeat("- *a\n", 100_000)
		}},
		{"a long merge, often", "aliases expanded", true, func() string {
			return list + "- &a " + onePost + "\n- {<<: &l [" + repeat("*a,", 500_000) + "]}\n" + repeat("- {<<: *l}\n", 100_000)
		}},
		{"a deep merge", "nested more than", true, func() string {
			return "x: [&a0 {}" + numbered(300_000, func(i int) string { return fmt.Sprintf(",&a%d {<<: *a%d}", i+1, i) }) + "]\nplayer: *a300000"
		}},
		{"numbers", "not a list", true, nearly("name: [", "1234567,", "]")},
		{"keys", "unknown key", true, nearly("{", "abcdefghijklmn,", "}")},
		{"pairs", "not a list", true, nearly("name: [", "abcdefg: 1234567,", "]")},
		{"entries", "limit of 200000", true, nearly(list, "- - a\n", "")},
		{"anchors", "not a list", true, func() string {
			return "name: [" + numbered(799_000, func(i int) string { return fmt.Sprintf("&a%d 1,", i) }) + "]"
		}},
		{"tags", "not a list", true, nearly("name: [", "!!ab c,", "]")},
		{"long tags", "%TAG", false, func() string {
			return "%TAG !a! " + repeat("a", 1<<20) + "\n---\nname: [" + repeat("!a!b c,", 2000) + "]"
		}},
		{"directives", "%TAG", false, func() string {
			return numbered(200_000, func(i int) string { return fmt.Sprintf("%%TAG !a%d! a\n", i) }) + "---\nx: 1"
		}},
		{"comments", "unknown key", true, nearly("x: 1\n", "#\n\n", "")},
		{"stepped comments", "unknown key", true, nearly("x:\n  y: 1\n", "  #\n#\n", "z: 1")},
		{"commented entries", "unknown key", true, nearly("x:\n", "#\n- a #\n", "")},
		{"commented numbers", "unknown key", true, nearly("x: [", "1, #\n", "]")},
		{"nested lists", "not a list", true, nearly("name: [", repeat("[", 9000)+repeat("]", 9000)+",", "]")},
		{"comments under deep blocks", "nested too deeply", false, func() string { return repeat("- ", 9000) + "a\n" + repeat("#\n #\n", 100_000) }},
		{"comments under blocks", "not a list", true, nearly(repeat("- ", 99)+"a\n", "#\n #\n", "")},
		{"blank lines", "unknown key", true, nearly("x: 1 #\n", "\n", "y: 1")},
	} {
		if c.large != largeCases {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			data := []byte(c.text())
			start := time.Now()
			_, err := levels.Parse("f", data)
			testkit.Translated(t, err)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %.300v, want %q", err, c.want)
			}
			t.Logf("%v; the process has taken %d MB", time.Since(start).Round(time.Millisecond), megabytesTaken())
		})
	}
}

func megabytesTaken() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Sys >> 20
}

func TestLargeLevelsOpen(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	const full = "- {name: a, path: b, type: box, center: {x: 1, y: 1, z: 1}, size: [1, 1], right: {x: 1, y: 0.1, z: 0}, forward: {x: 0, y: 0.1, z: 1}}\n"
	const block = "- name: a\n  type: box\n  center: [1, 1]\n  size: [1, 1]\n  yaw: 1\n"
	for _, entry := range []string{full, block} {
		level := parse(t, "colliders:\n"+strings.Repeat(entry, limits.Colliders))
		text, _ := level.MarshalJSON()
		if err := level.UnmarshalJSON(text); err != nil || len(level.Colliders) != limits.Colliders {
			t.Errorf("%d colliders, %v", len(level.Colliders), err)
		}
	}
	_, err := levels.Parse("f", []byte("colliders:\n"+strings.Repeat(full, limits.Colliders-1)+"- {typ: box}"))
	if err == nil || !strings.HasPrefix(err.Error(), `f:200001:4: unknown key "typ"`) {
		t.Errorf("a typo in a file that is too large to parse whole gives %v", err)
	}
}

// BenchmarkLoad reads 100,000 colliders, in turns with yaml.v3's parse of the same text into nodes.
func BenchmarkLoad(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	text := "colliders:\n" + numbered(100_000, func(i int) string {
		center := fmt.Sprintf("center: [%.2f, %.2f]", 1600*random.Float64()-800, 1600*random.Float64()-800)
		if i%2 == 0 {
			return fmt.Sprintf("  - {type: cylinder, %s, radius: %.2f}\n", center, 0.3+random.Float64())
		}
		return fmt.Sprintf("  - {type: box, %s, size: [%.2f, %.2f], yaw: %d}\n", center, 0.5+3*random.Float64(), 0.5+3*random.Float64(), random.IntN(360))
	})
	for _, layout := range [][2]string{{"batches", text}, {"whole", text + "name: last\n"}} {
		b.Run(layout[0], func(b *testing.B) {
			data := []byte(layout[1])
			var ours, theirs time.Duration
			timed := func(total *time.Duration, run func() error) {
				runtime.GC()
				start := time.Now()
				if err := run(); err != nil {
					b.Fatal(err)
				}
				*total += time.Since(start)
			}
			for b.Loop() {
				timed(&ours, func() error { _, err := levels.Parse("f", data); return err })
				timed(&theirs, func() error { return yaml.Unmarshal(data, new(yaml.Node)) })
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "×yaml.v3")
		})
	}
}
