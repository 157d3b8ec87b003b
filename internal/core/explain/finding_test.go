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
	script, doubts := replay.Script{{}}, []fixmath.Vec{{X: 1024}, {}, {}, {}, {}}
	for want, result := range map[string]check.Result{
		"only searched, not proved":                                        {},
		"proved safe up to 4.5":                                            {Verdict: check.Safe, SafeSpeed: 4608},
		"breaks at 5":                                                      {Verdict: check.Breaks, BreakingSpeed: 5120, BreakingInput: script},
		"proved safe up to 4.5; breaks from 4.95":                          {Verdict: check.Breaks, SafeSpeed: 4608, BreakingSpeed: 5069, BreakingInput: script, Bracketed: true},
		"not proved: the budget ran out":                                   {Verdict: check.Unknown, OutOfBudget: true},
		"not proved: in doubt at (1, 0); proved safe up to 2":              {Verdict: check.Unknown, Doubts: doubts[:1], SafeSpeed: 2048},
		"not proved: in doubt at (1, 0), (0, 0), (0, 0) and 2 more places": {Verdict: check.Unknown, Doubts: doubts},
	} {
		if got := explain.Verdict(text.English, &result); got != want || explain.Verdict(text.Chinese, &result) == want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
