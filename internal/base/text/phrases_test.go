package text_test

import (
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

var (
	placeholder = regexp.MustCompile(`\{[1-9]\}`)
	word        = regexp.MustCompile(`[A-Za-z]{2,}`)
	han         = regexp.MustCompile(`\p{Han}`)
	// onlyNames matches the phrases that are names from the game's code, and the same in any language.
	onlyNames = regexp.MustCompile(`^(dt|borderAdjust)$`)
)

// placeholders returns the different placeholders in s, in order.
func placeholders(s string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(s, -1))))
}

func TestEveryPhraseIsTranslated(t *testing.T) {
	for name, phrase := range table(t) {
		english, chinese := phrase[text.English], phrase[text.Chinese]
		switch {
		case english == "" || chinese == "":
			t.Errorf("%s lacks a language: %q", name, phrase)
		case word.MatchString(english) && !han.MatchString(chinese) && !onlyNames.MatchString(english):
			t.Errorf("%s has no Chinese: %q", name, phrase)
		case testkit.EnglishIn(chinese) != "":
			t.Errorf("%s has English in its Chinese: %q", name, phrase)
		}
	}
}

func TestBothLanguagesTakeTheSameArguments(t *testing.T) {
	for name, phrase := range table(t) {
		taken := placeholders(phrase[text.English])
		if !slices.Equal(taken, placeholders(phrase[text.Chinese])) {
			t.Errorf("%s: the languages take different arguments: %q", name, phrase)
		}
		if !strings.HasPrefix("{1}{2}{3}{4}{5}{6}{7}{8}{9}", strings.Join(taken, "")) {
			t.Errorf("%s skips an argument: %q", name, phrase)
		}
		if len(taken) > 0 && strings.Contains(placeholder.ReplaceAllString(phrase[0]+phrase[1], ""), "{") {
			t.Errorf("%s has a brace that would be taken for an argument: %q", name, phrase)
		}
	}
}

func TestEveryPhraseIsUsed(t *testing.T) {
	unused := table(t)
	for _, file := range sources(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			delete(unused, file.member(node))
			return !file.isTable()
		})
	}
	if len(unused) > 0 {
		t.Errorf("unused: %v", slices.Sorted(maps.Keys(unused)))
	}
}
