package text_test

import (
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// table returns the phrases of the table files by name.
func table(t *testing.T) map[string][]string {
	phrases := map[string][]string{}
	entry := regexp.MustCompile(`(?m)^\t(\w+) += Phrase\{"(.*)", "(.*)"\}$`)
	var source string
	tables, _ := filepath.Glob("table*.go")
	for _, table := range tables {
		source += string(testkit.Read(t, table))
	}
	for _, match := range entry.FindAllStringSubmatch(source, -1) {
		phrases[match[1]] = match[2:]
	}
	if len(phrases) != strings.Count(source, "Phrase{") {
		t.Fatal("an entry lacks a language, or is not on one line")
	}
	return phrases
}

func TestBothLanguagesTakeTheSameArguments(t *testing.T) {
	arguments := func(s string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{.?.?`).FindAllString(s, -1)))
	}
	for name, phrase := range table(t) {
		if phrase[0] == "" || phrase[1] == "" || !slices.Equal(arguments(phrase[0]), arguments(phrase[1])) {
			t.Errorf("%s: %q", name, phrase)
		}
	}
}

func TestEveryPhraseIsUsed(t *testing.T) {
	unused, use := table(t), regexp.MustCompile(`\btext\.(\w+)`)
	err := filepath.WalkDir(testkit.Root(), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			for _, match := range use.FindAllSubmatch(testkit.Read(t, path), -1) {
				delete(unused, string(match[1]))
			}
		}
		return err
	})
	if err != nil || len(unused) > 0 {
		t.Errorf("unused: %v, %v", slices.Sorted(maps.Keys(unused)), err)
	}
}

func TestArgumentsStayText(t *testing.T) {
	if got := text.Chinese.Say(text.Pair, "{2}", "%s"); got != "{2}和%s" {
		t.Errorf("got %q", got)
	}
}

func TestLocales(t *testing.T) {
	for name, want := range map[string]text.Lang{"zh": text.Chinese, "zh_CN.UTF-8": text.Chinese, "ZH-Hant": text.Chinese, "en-GB": text.English} {
		got := 1 - want
		if err := got.UnmarshalText([]byte(name)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if new(text.Lang).UnmarshalText([]byte("zhx")) == nil {
		t.Error("zhx was accepted")
	}
}
