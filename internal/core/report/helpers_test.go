package report_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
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
	if err := report.Write(&page, lang, all); err != nil {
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
