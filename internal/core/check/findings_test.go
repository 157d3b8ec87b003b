package check_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// cases returns the levels whose first line says what they must report.
func cases(t *testing.T) []string {
	shared, _ := filepath.Glob(testkit.Testdata("check", "*.yaml"))
	own, _ := filepath.Glob("testdata/*.yaml")
	if len(shared) == 0 || len(own) == 0 {
		t.Fatal("the test levels are missing")
	}
	return append(shared, own...)
}

func builtIn(t testing.TB, name string) *levels.Level {
	return load(t, filepath.Join(testkit.Root(), "assets", "levels", name+".yaml"))
}

func TestEachLevelReportsWhatItsFirstLineSays(t *testing.T) { reportsItsFirstLine(t, false) }

func TestLargeCostlyLevelsReportWhatTheirFirstLinesSay(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	reportsItsFirstLine(t, true)
}

// reportsItsFirstLine checks either the few levels that are costly with a stick, or the rest.
func reportsItsFirstLine(t *testing.T, costly bool) {
	firstLine := regexp.MustCompile(`^# Must report(?:: (\w+)| no error)\.`)
	for _, path := range cases(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := check.Kind(firstLine.FindSubmatch(testkit.Read(t, path))[1])
			for _, keys := range []bool{true, false} {
				if costly != (!keys && slices.Contains([]string{"throw.yaml", "breach-rare-2.yaml", "leak.yaml"}, filepath.Base(path))) {
					continue
				}
				result := run(t, load(t, path), check.Options{Keys: keys})
				// A stick makes a breach of a sink, and a throw of a seam.
				mild := want == "" || !want.IsError() && keys
				if want != "" && (keys || want != check.Sink) && !slices.Contains(kindsOf(result), want) || mild && result.Errors() > 0 ||
					!result.WholeFloor || keys != (result.Verdict == check.NoVerdict) {
					t.Errorf("keys only: %v; want %q, got %v and %q; whole floor: %v", keys, want, kindsOf(result), result.Verdict, result.WholeFloor)
				}
				for _, f := range result.Findings {
					if keys && strings.ContainsAny(f.Input.String(), ",:") {
						t.Errorf("not keys: %v", f.Input)
					}
				}
			}
		})
	}
}

func TestOneFlawIsOneFindingWithAShortScriptAndAMend(t *testing.T) {
	for _, test := range []struct {
		path      string
		colliders []int // nil if any will do
		holds     int
		says      string
	}{
		{"testdata/fast.yaml", nil, 1, "keep the speed to 6.64, which is proved safe"},
		{"testdata/jitter.yaml", nil, 2, "change the speed"},
		{"testdata/height.yaml", []int{4}, 1, `The centre of “tower” is 3 off the body's height`},
		{"testdata/tilted.yaml", []int{4}, 2, "The axes of “slab” are tilted"},
		{"testdata/snag.yaml", []int{4, 5}, 4, `against “left” and “right”`},
		{testkit.Testdata("check", "leak.yaml"), []int{3, 4}, 2, "a gap of about 1.2 between box #3 and box #4"},
		{testkit.Testdata("check", "spawn.yaml"), []int{4}, 0, "0.4 deep in cylinder #4"},
		{testkit.Testdata("check", "breach-rare-2.yaml"), []int{2, 6}, 8, "lay a box across the wedge"},
	} {
		level := load(t, test.path)
		// A stick finds further flaws in some of these. Only a proof can advise a speed.
		findings := run(t, level, check.Options{Keys: test.path != "testdata/fast.yaml"}).Findings
		if len(findings) == 0 {
			t.Errorf("%s: no finding", test.path)
			continue
		}
		f := findings[0]
		if len(findings) > 1 && findings[1].Kind == f.Kind || len(f.Input) > test.holds || !strings.Contains(explain.Finding(text.English, level, f)+explain.Advice(text.English, level, f), test.says) ||
			test.colliders != nil && !slices.Equal(f.Colliders, test.colliders) {
			t.Errorf("%s: %+v", test.path, findings)
		}
	}
}

func TestTheWorstComeFirst(t *testing.T) {
	order := []check.Kind{check.Spawn, check.Breach, check.Escape, check.Trap, check.Throw, check.Sink, check.Jitter, check.Snag}
	level := load(t, testkit.Testdata("check", "throw.yaml"))
	level.Colliders = append(level.Colliders, rooms.Cylinder(6, 0, 2))
	kinds := kindsOf(run(t, level, check.Options{Budget: 50_000}))
	if len(slices.Compact(slices.Clone(kinds))) < 3 ||
		!slices.IsSortedFunc(kinds, func(a, b check.Kind) int { return slices.Index(order, a) - slices.Index(order, b) }) {
		t.Errorf("the kinds come as %v", kinds)
	}
}

func TestTheTourHasItsFlawsAndNoOthers(t *testing.T) {
	level := builtIn(t, "tour")
	var got []string
	for _, f := range run(t, level, check.Options{}).Findings {
		// A station's colliders follow the one with its name, but for the first of the seams.
		var station string
		for i := slices.Max(f.Colliders); station == ""; i-- {
			station = level.Colliders[i].Name
		}
		got = append(got, string(f.Kind)+" at "+station[:1])
	}
	slices.Sort(got)
	want := []string{"breach at 4", "breach at 8", "jitter at 8", "snag at 5", "snag at 6", "snag at 7", "snag at 8", "throw at 4", "throw at 5", "throw at 6", "throw at 8"}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %q", got)
	}
}

func TestLargeArenaIsProvedSafe(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	if result := run(t, builtIn(t, "arena"), check.Options{}); result.Verdict != check.Safe || result.Errors() > 0 || !result.WholeFloor {
		t.Errorf("%s; whole floor: %v, findings: %+v", result.Verdict, result.WholeFloor, result.Findings)
	}
}

// sweptIsSound fails unless all that the swept solver shows are flaws of the level itself.
func sweptIsSound(t *testing.T, name string, level *levels.Level) {
	t.Helper()
	level.Player.Solver = physics.Swept
	for _, f := range run(t, level, check.Options{}).Findings {
		if f.Kind != check.Spawn && f.Kind != check.Escape {
			t.Errorf("%s with the swept solver: %+v", name, f)
		}
	}
}

func TestTheSweptSolverNeverBreaks(t *testing.T) {
	for _, path := range cases(t) {
		sweptIsSound(t, path, load(t, path))
	}
	sweptIsSound(t, "tour", builtIn(t, "tour"))
}

func TestARealMap(t *testing.T) {
	buffed := load(t, testkit.Scenes(t, "moba", "lane-buffed.yaml"))
	if kinds := kindsOf(run(t, buffed, check.Options{})); !slices.Contains(kinds, check.Breach) {
		t.Errorf("with the speed buff: %v", kinds)
	}
	sweptIsSound(t, "the buffed map", buffed)

	plain := load(t, testkit.Scenes(t, "moba", "lane.yaml"))
	result := run(t, plain, check.Options{Limit: true})
	if result.Verdict != check.Breaks || 10*result.SafeSpeed < 9*result.BreakingSpeed {
		t.Errorf("%s; safe up to %v, and breaks from %v", result.Verdict, result.SafeSpeed, result.BreakingSpeed)
	}
}

func TestAMendedFlawNoLongerReproduces(t *testing.T) {
	for path, mend := range map[string]func(*levels.Level){
		"testdata/fast.yaml":                    func(l *levels.Level) { l.Player.Speed = rooms.Tenths(68) },
		"testdata/height.yaml":                  func(l *levels.Level) { l.Colliders[4].Center.Y = 0 },
		"testdata/snag.yaml":                    func(l *levels.Level) { l.Colliders = append(l.Colliders[:4], rooms.Box(0, 35, 100, 10, 0)) },
		testkit.Testdata("check", "leak.yaml"):  func(l *levels.Level) { l.Colliders[4] = rooms.Box(50, 0, 20, 120, 0) },
		testkit.Testdata("check", "spawn.yaml"): func(l *levels.Level) { l.Player.Position.X = -rooms.Tenths(4) },
	} {
		level := load(t, path)
		f := run(t, level, check.Options{}).Findings[0]
		mend(level)
		if check.NewReplayer(level, level.World()).Reproduces(f) || slices.Contains(kindsOf(run(t, level, check.Options{})), f.Kind) {
			t.Errorf("%s: the mend leaves %+v", path, f)
		}
	}
}
