package explain_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

func TestBothLanguagesGiveTheSameNumbersAndNames(t *testing.T) {
	level := &levels.Level{Colliders: []levels.Collider{{Name: "w1"}, {Name: "w2"}, {Name: "w3"}}}
	facts := regexp.MustCompile(`w\d|\d[\d.]*\d|\d`)
	causes := []check.Cause{check.Wedge, check.Corner, check.Seam, check.Stack, check.Rounding, check.Ledge, check.Height, check.Tilt,
		check.TooFast, check.TooSlow, check.TooSmall, check.Gap, check.Open, check.Pocket, check.Overlap}
	for _, kind := range check.KindNames() {
		for _, cause := range causes {
			f := check.Finding{Kind: check.Kind(kind), Cause: cause, Colliders: []int{0, 1, 2}, Radius: 512, Step: 340, Size: 150, Offset: 3072, SafeSpeed: 6799}
			var said [2][]string
			for _, lang := range []text.Lang{text.English, text.Chinese} {
				words := explain.Kind(lang, f.Kind) + explain.Finding(lang, level, f) + " " + explain.Advice(lang, level, f)
				if strings.Contains(words, "{") {
					t.Errorf("%s by %s: %s", kind, cause, words)
				}
				said[lang] = slices.Sorted(slices.Values(facts.FindAllString(words, -1)))
			}
			if !slices.Equal(said[0], said[1]) {
				t.Errorf("%s by %s: %q", kind, cause, said)
			}
		}
	}
}

func TestAdviceNamesNoSpeedWithoutAProof(t *testing.T) {
	f := check.Finding{Kind: check.Breach, Cause: check.TooFast, Radius: 512, Step: 612}
	if got := explain.Advice(text.English, levels.New(), f); !strings.HasSuffix(got, "lower the speed, or shorten dt.") {
		t.Error(got)
	}
}

func TestVerdicts(t *testing.T) {
	script, throw := replay.Script{{}}, []check.Finding{{Kind: check.Throw}}
	for want, result := range map[string]check.Result{
		"only searched, not proved":                                        {},
		"proved: no breach, throw or escape":                               {Verdict: check.Safe, SafeSpeed: 4608},
		"proved, but for 2 throws or escapes that are allowed or accepted": {Verdict: check.Safe, Excused: 2},
		"a breach at speed 5":                                              {Verdict: check.Breaks, BreakingSpeed: 5120, BreakingInput: script},
		"the C# library throws; no breach up to speed 4.5":                 {Verdict: check.Breaks, SafeSpeed: 4608, Findings: throw},
		"no breach up to speed 4.5; a breach from 4.95":                    {Verdict: check.Breaks, SafeSpeed: 4608, BreakingSpeed: 5069, BreakingInput: script, Bracketed: true},
		"not proved; no breach up to speed 2":                              {Verdict: check.Unknown, SafeSpeed: 2048},
	} {
		if got := explain.Verdict(text.English, &result); got != want || explain.Verdict(text.Chinese, &result) == want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachDoubtIsNamedWithWhatWouldSettleIt(t *testing.T) {
	result := check.Result{Verdict: check.Unknown}
	for reason := check.Unproved; reason <= check.Imported; reason++ {
		result.Doubts = append(result.Doubts, check.Doubt{Reason: reason, Kind: check.Throw, Position: fixmath.Vec{X: 1024}, Detail: text.Phrase("Breaks")})
	}
	for range 7 {
		result.Doubts = append(result.Doubts, check.Doubt{Kind: check.Breach})
	}
	lines := explain.Doubts(text.English, &result)
	if all := strings.Join(lines, "\n"); len(lines) != int(check.Imported)+2 || slices.Contains(lines, "") ||
		!strings.Contains(all, "A throw is not ruled out at (1, 0). Cover") || !strings.Contains(all, "(0, 0) and 2 more places. Fill") {
		t.Error(all)
	}
	result.Verdict = check.Breaks
	if lines := explain.Doubts(text.English, &result); !slices.Equal(lines, []string{"Breaks"}) {
		t.Errorf("beside a breach: %q", lines)
	}
}
