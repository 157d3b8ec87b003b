package report_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer"
)

// leak is a breach in the tour.
func leak(t testing.TB) (*levels.Level, check.Finding) {
	data, _ := assets.Level("tour")
	level, err := levels.Parse("tour", data)
	if err != nil {
		t.Fatal(err)
	}
	result := check.Run(t.Context(), level, check.Options{Keys: true, Budget: 400_000})
	if len(result.Findings) == 0 || result.Findings[0].Kind != check.Breach {
		t.Fatalf("the tour has the findings %v", result.Findings)
	}
	return level, result.Findings[0]
}

// checked returns a level with one result, for its own player.
func checked(level *levels.Level, result check.Result) report.Level {
	hero := report.Hero{Name: "player", Radius: level.Player.Radius, Speed: level.Player.Speed, Result: &result}
	return report.Level{Name: "map.yaml", Level: level, Args: []string{"map.yaml"}, Heroes: []report.Hero{hero}}
}

func script(t testing.TB, words string) replay.Script {
	s, err := replay.ParseScript("", words)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func write(t rapid.TB, lang text.Lang, all ...report.Level) []byte {
	var page bytes.Buffer
	if err := report.Write(&page, lang, all, viewer.Illustrator); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

// parse reads a page as a browser does.
func parse(t rapid.TB, page []byte) *html.Node {
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// find returns the elements under root that have a tag, or a class if name begins with a dot.
func find(root *html.Node, name string) (found []*html.Node) {
	class, isClass := strings.CutPrefix(name, ".")
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && (n.Data == name || isClass && slices.Contains(strings.Fields(attribute(n, "class")), class)) {
			found = append(found, n)
		}
	}
	return found
}

func textOf(root *html.Node) string {
	var all strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			all.WriteString(n.Data)
		}
	}
	return all.String()
}

func TestOnlyWhatWasProvedIsGreen(t *testing.T) {
	result := func(r check.Result) report.Level { return checked(levels.New(), r) }
	safe := result(check.Result{Verdict: check.Safe, SafeSpeed: 5 * fixmath.One, WholeFloor: true})
	allowing, stopped := safe, safe
	allowing.Allowed, stopped.Err = []check.Kind{check.Escape}, text.Msg("The check was stopped before it ended.")
	accepted := result(check.Result{Verdict: check.Breaks, WholeFloor: true})
	accepted.Heroes[0].Result.Accepted = 2
	escape := []check.Finding{{Kind: check.Escape, Cause: check.Open}}

	for _, c := range []struct {
		levels     []report.Level
		tone, says string
		green      int // rows
	}{
		{[]report.Level{safe, safe}, "good", "proved: no breach, throw or escape", 2},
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
		var from, to, radius float64
		before, after := find(find(root, ".tick")[6], "circle")[0], find(find(root, ".last")[0], "circle")[0]
		fmt.Sscan(attribute(before, "cx")+" "+attribute(after, "cx")+" "+attribute(after, "r"), &from, &to, &radius)
		if got := (to - from) / radius; !(got > 2.08 && got < 2.14) { // 8 × 0.066 over 0.25, to the right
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

func TestTheMapMarksThePlacesOfTheTable(t *testing.T) {
	level := checked(levels.New(), check.Result{})
	level.Places = []routes.Place{{Name: "base"}, {Name: "<dragon>\x1b", At: fixmath.Vec{X: 60 * fixmath.One}}}
	root := parse(t, write(t, text.English, level))
	for _, part := range []string{"figure", ".routes"} {
		if got := textOf(find(root, part)[0]); !strings.Contains(got, "base") || !strings.Contains(got, text.Escape(level.Places[1].Name)) {
			t.Errorf("%s reads %q", part, got)
		}
	}
}
