package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// scripts/csharp.sh compiles and runs the file in which these blocks must stand.
func TestTheCSharpOfTheGuidesIsCompiled(t *testing.T) {
	compiled := bareCode(string(testkit.Read(t, filepath.Join(testkit.Root(), "csharp", "Tests~", "GuideTests.cs"))))
	blocks := func(page string) (found []string) {
		content := string(testkit.Read(t, filepath.Join(testkit.Root(), "docs", page)))
		for _, match := range regexp.MustCompile("(?s)```csharp\n(.*?)```").FindAllStringSubmatch(content, -1) {
			found = append(found, bareCode(match[1]))
		}
		return found
	}
	for _, page := range []string{"csharp", "desync"} {
		english := blocks(page + ".md")
		if len(english) == 0 || !slices.Equal(english, blocks(page+".zh-CN.md")) {
			t.Errorf("%s.md and its translation should have the same code", page)
		}
		for _, block := range english {
			if !strings.Contains(compiled, block) {
				t.Errorf("GuideTests.cs lacks:%s", block)
			}
		}
	}
}

// bareCode drops comments, indentation and blank lines, and puts a line end before and after each line that is left.
func bareCode(code string) string {
	bare := "\n"
	for line := range strings.Lines(code) {
		line, _, _ = strings.Cut(line, "//")
		line = strings.TrimSpace(line)
		if line != "" {
			bare += line + "\n"
		}
	}
	return bare
}
