package report_test

import (
	"encoding/base64"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// named returns a level in which all that a user can name has one name.
func named(level levels.Level, f check.Finding, name string) report.Level {
	level.Name, level.Colliders = name, slices.Clone(level.Colliders)
	for i := range level.Colliders {
		level.Colliders[i].Name, level.Colliders[i].Path = name, name
	}
	l := checked(&level, check.Result{Verdict: check.Breaks, Findings: []check.Finding{f}})
	l.Name, l.Heroes[0].Name, l.Args = name, name, []string{name, "--root", name}
	l.Import = []*text.Message{text.AsMessage(text.Verbatim(name))}
	l.Warnings, l.Coverage = []unity.Group{{Warnings: []unity.Warning{{Message: l.Import[0]}}}}, unity.Coverage{Doubts: []unity.Doubt{{Cause: unity.NotImported, Count: 1}}}
	l.Err = text.Msg("{1} is a game log, which holds no level", name)
	return l
}

// skeleton lists a page's elements, comments and attributes, without the words and the wrapping of commands.
func skeleton(root *html.Node) (parts []string) {
	for n := range root.Descendants() {
		if n.Type == html.TextNode || attribute(n.Parent, "class") == "command" && n.Data == "span" && n.Attr == nil {
			continue
		}
		parts = append(parts, n.Data)
		for _, a := range n.Attr {
			if a.Key != "aria-label" {
				parts = append(parts, a.Key+"="+a.Val)
			}
		}
	}
	return parts
}

func TestNamesStayText(t *testing.T) {
	level, finding := leak(t)
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		want := skeleton(parse(t, write(t, lang, named(*level, finding, "plain"))))
		for _, name := range []string{
			"<script>alert(1)</script>", `"><img src=x onerror=alert(1)>`, `' onload='alert(1)`,
			"</title></style></text></svg></pre><b>", "<!--", "]]><![CDATA[", "&lt;&amp;", "javascript:alert(1)",
			"{{.Style}} {1} %s", "$(rm x); `y` 'z'", "a\x00\x1b[2J\r\u202eb\xff", "two\nlines", "防御塔  #1",
		} {
			root, shown := parse(t, write(t, lang, named(*level, finding, name))), text.Escape(name)
			if diff := cmp.Diff(want, skeleton(root)); diff != "" {
				t.Fatalf("%q changes the page:\n%s", name, diff)
			}
			for _, place := range []string{"title", ".level", ".hero", ".import", ".what", ".blamed"} {
				if got := textOf(find(root, place)[0]); !strings.Contains(got, shown) {
					t.Errorf("%s reads %q, without %q", place, got, shown)
				}
			}
			if got := textOf(find(find(root, ".blamed")[0], "code")[0]); got != shown {
				t.Errorf("the path reads %q, want %q", got, shown)
			}
			if got := attribute(find(root, ".film")[0], "aria-label"); !strings.Contains(got, shown) {
				t.Errorf("the animation is described as %q, without %q", got, shown)
			}
			command := text.Command([]string{"contactlens", "run", name, "--root", name, "--input", finding.Input.String()})
			if got := textOf(find(root, ".command")[0]); got != command {
				t.Errorf("the command is %q, want %q", got, command)
			}
			if all := textOf(root); text.EscapeLines(all) != all {
				t.Errorf("%q leaves a control character in the page", name)
			}
		}
	}
}

func TestThePageNeedsNothingElse(t *testing.T) {
	level, finding := leak(t)
	page := write(t, text.English, named(*level, finding, "a"), named(*level, finding, "a"))
	for _, outside := range []string{"<script", "src=", "url(", "@import", "//", "ZgotmplZ", "NaN"} {
		if strings.Contains(string(page), outside) {
			t.Errorf("the page has %q", outside)
		}
	}
	root, ids := parse(t, page), map[string]int{}
	for n := range root.Descendants() {
		ids["#"+attribute(n, "id")]++
	}
	for n := range root.Descendants() {
		if link := attribute(n, "href"); link != "" && ids[link] != 1 {
			t.Errorf("%s leads to %d places", link, ids[link])
		}
	}
}

func TestPinsCoverNoPinAndNoFinding(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		spread := rapid.SampledFrom([]int64{0, 300, 50_000}).Draw(t, "spread")
		coordinate := func() fixmath.Num { return fixmath.Num(rapid.Int64Range(-spread, spread).Draw(t, "place")) }
		findings := make([]check.Finding, rapid.IntRange(1, 12).Draw(t, "findings"))
		for i := range findings {
			findings[i] = check.Finding{Kind: check.Escape, Cause: check.Open, Position: fixmath.Vec{X: coordinate(), Z: coordinate()}}
		}
		root := parse(t, write(t, text.English, checked(levels.New(), check.Result{Findings: findings})))

		number := func(n *html.Node, key string) (x float64) {
			fmt.Sscan(attribute(n, key), &x)
			return x
		}
		picture := find(find(root, ".map")[0], "svg")[0]
		var taken []draw.Rect
		for _, dot := range find(picture, "circle") {
			if attribute(dot, "fill") == "#ff6f5e" {
				taken = append(taken, draw.Around(draw.Pt(number(dot, "cx"), number(dot, "cy")), number(dot, "r")))
			}
		}
		var view draw.Rect
		fmt.Sscanf(attribute(picture, "viewBox"), "0 0 %f %f", &view.Max.X, &view.Max.Y)
		links := find(picture, "rect")
		if len(links) != len(findings) || len(taken) != len(findings) {
			t.Fatalf("%d numbers and %d dots for %d findings", len(links), len(taken), len(findings))
		}
		for _, link := range links {
			const rounding = 0.1
			r := draw.XYWH(number(link, "x"), number(link, "y"), number(link, "width"), number(link, "height")).Inset(rounding)
			if r.W() < 10 || r.Intersect(view) != r || slices.ContainsFunc(taken, r.Overlaps) {
				t.Fatalf("the number at %v is outside the map, or covers one of %v", r, taken)
			}
			taken = append(taken, r)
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
	for _, note := range []string{"of the 800 findings", "Only the first 200"} {
		if !strings.Contains(textOf(root), note) {
			t.Errorf("the page does not say %q", note)
		}
	}
	if len(find(find(root, ".map")[0], "path")) < 3 {
		t.Error("the map shows no colliders")
	}
}

func TestAMapOfThousandsOfOutlinesIsABitmap(t *testing.T) {
	level := levels.New()
	for i := range 6000 {
		center := fixmath.Vec{X: fixmath.Num(i%100) * fixmath.One, Z: fixmath.Num(i/100) * fixmath.One}
		level.Colliders = append(level.Colliders, levels.Collider{Collider: physics.Collider{Shape: physics.Cylinder, Center: center, Radius: fixmath.One}})
	}
	root := parse(t, write(t, text.English, checked(level, check.Result{})))
	_, data, _ := strings.Cut(attribute(find(root, "image")[0], "href"), "data:image/png;base64,")
	bitmap, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	if err != nil {
		t.Fatal(err)
	}
	if middle := bitmap.Bounds().Max.Div(2); bitmap.At(middle.X, middle.Y) == bitmap.At(0, 0) {
		t.Error("the map shows no colliders")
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
