package report_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func TestOnlyWhatWasProvedIsGreen(t *testing.T) {
	result := func(r check.Result) report.Level { return checked(levels.New(), r) }
	safe := result(check.Result{Verdict: check.Safe, SafeSpeed: 5 * fixmath.One, WholeFloor: true})
	allowing, stopped := safe, safe
	allowing.Allowed, stopped.Err = []check.Kind{check.Escape}, text.Msg("The check was stopped before it ended.")
	accepted := result(check.Result{Verdict: check.Breaks, WholeFloor: true})
	accepted.Heroes[0].Accepted = 2
	escape := []check.Finding{{Kind: check.Escape, Cause: check.Open}}

	for _, c := range []struct {
		levels     []report.Level
		tone, says string
		green      int // rows
	}{
		{[]report.Level{safe, safe}, "good", "proved safe up to 5", 2},
		{nil, "warning", "Nothing was checked", 0},
		{[]report.Level{result(check.Result{WholeFloor: true})}, "warning", "only searched, not proved", 0},
		{[]report.Level{safe, result(check.Result{Verdict: check.Unknown, OutOfBudget: true})}, "warning", "only 1 of 2", 1},
		{[]report.Level{result(check.Result{Verdict: check.Safe})}, "warning", "Not all of the floor", 1},
		{[]report.Level{allowing}, "warning", "Allowed, and not listed: Escape", 1},
		{[]report.Level{stopped}, "warning", "Incomplete", 1},
		{[]report.Level{safe, {Name: "lost.yaml", Err: text.Msg("this command reads that file, so choose another name")}}, "warning", "Not checked", 1},
		{[]report.Level{safe, accepted}, "bad", "2 accepted", 1},
		{[]report.Level{result(check.Result{Verdict: check.Safe, WholeFloor: true, Findings: escape})}, "bad", "1 error", 1},
	} {
		root := parse(t, write(t, text.English, c.levels...))
		headline, table := find(root, "h1")[0], find(root, "table")[0]
		words, tone, green := textOf(headline)+textOf(table), attribute(headline, "class"), len(find(table, ".good"))
		if tone != c.tone || green != c.green || !strings.Contains(words, c.says) {
			t.Errorf("want %s, %d green rows and %q; got %s, %d and %q", c.tone, c.green, c.says, tone, green, words)
		}
	}
}

func TestTheAnimationShowsTheLastTicksOfTheHero(t *testing.T) {
	for input, want := range map[string]string{"D*20": "13 14 15 16 17 18 19 20", "D*3": "0 0 0 0 0 1 2 3", "": "0"} {
		level := checked(levels.New(), check.Result{Findings: []check.Finding{{Kind: check.Escape, Cause: check.Open, Input: script(t, input)}}})
		hero := &level.Heroes[0]
		hero.Radius, hero.Speed = fixmath.One/4, 8*fixmath.One
		root := parse(t, write(t, text.English, level))

		var ticks []string
		for _, label := range find(find(root, ".film")[0], "text")[1:] {
			ticks = append(ticks, strings.Fields(textOf(label))[1])
		}
		if got := strings.Join(ticks, " "); got != want {
			t.Errorf("%q shows the ticks %s, want %s", input, got, want)
		}
		if got := textOf(find(root, ".command")[0]); !strings.HasPrefix(got, "contactlens run map.yaml --speed 8 --radius 0.25 --input ") {
			t.Errorf("the command is %s", got)
		}
		if input == "" {
			continue
		}
		bodies := find(root, ".body")
		var step, radius float64
		fmt.Sscanf(strings.ReplaceAll(attribute(bodies[7], "style"), "px", " "), "--x:%f", &step)
		fmt.Sscan(attribute(bodies[7].FirstChild, "r"), &radius)
		if got := -step / radius; !(got > 2.08 && got < 2.14) { // 8 × 0.066 over 0.25, to the right
			t.Errorf("%q: a step is %v radii", input, got)
		}
	}
}

func TestALevelThatNoCommandOpensGivesScripts(t *testing.T) {
	level, finding := leak(t)
	edited := checked(level, check.Result{Findings: []check.Finding{finding}})
	edited.Args = nil
	edited.Heroes[0].Speed = 8 * fixmath.One
	if got, want := textOf(find(parse(t, write(t, text.English, edited)), ".command")[0]), "speed:8 "+finding.Input.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheChinesePageHasNoEnglishAndNeverVaries(t *testing.T) {
	level, finding := leak(t)
	result := check.Result{Verdict: check.Breaks, Findings: []check.Finding{finding}, Omitted: 3, OutOfBudget: true}
	for i := range level.Colliders {
		level.Colliders[i].Name = "墙"
	}
	page := write(t, text.Chinese, checked(level, result))
	root := parse(t, page)
	if english := testkit.EnglishIn(textOf(find(root, "body")[0])); english != "" || attribute(find(root, "html")[0], "lang") != "zh-Hans" {
		t.Errorf("the page is not wholly Chinese: %q", english)
	}
	if !bytes.Equal(page, write(t, text.Chinese, checked(level, result))) {
		t.Error("a second page differs")
	}
}
