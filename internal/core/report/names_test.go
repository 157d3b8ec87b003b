package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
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
	l.Warnings, l.Coverage = []unity.Group{{Warnings: []unity.Warning{{Message: l.Import[0]}}}}, &unity.Coverage{Lost: 1}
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
