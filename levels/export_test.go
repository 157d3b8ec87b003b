package levels

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// ParseSlowly is Parse without its fast path.
func ParseSlowly(name, text string) (*Level, error) {
	root, err := parseYAML(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return read(name, root, lazyList{})
}

// IsTidy reports whether text takes the fast path.
func IsTidy(text string) bool {
	root, _ := parseTidy(text)
	return root != nil
}

// CountValues is the bound on the nodes of text.
func CountValues(text string) int {
	count, _ := yamlread.CountValues(text, yamlread.MaxValues)
	return count
}
