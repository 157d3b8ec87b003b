package testkit

import (
	"regexp"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
)

var (
	han    = regexp.MustCompile(`\p{Han}`)
	quoted = regexp.MustCompile(`“[^”]*”`)
	// english matches what no name or key looks like: a small word of a sentence, or three words in a row.
	english = regexp.MustCompile(`(^| )(the|an|is|are|not|no|has|of|or|and|in|to|it|too|cannot) | [a-z]{2,} [a-z]{2,} [a-z]{2,}|[a-z]{2,}: [a-z]{2,} [a-z]{2,}`)
)

// EnglishIn returns the first piece of an English sentence in a Chinese text, or "". Users' text, which
// stands in quotation marks, does not count.
func EnglishIn(chinese string) string {
	return english.FindString(quoted.ReplaceAllString(chinese, ""))
}

// Translated fails the test unless err, if there is one, reads as Chinese throughout.
func Translated(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	got := text.Chinese.Error(err)
	if got == err.Error() || !han.MatchString(got) || EnglishIn(got) != "" {
		t.Errorf("not wholly in Chinese: %s", got)
	}
}
