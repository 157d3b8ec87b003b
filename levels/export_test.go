package levels

import (
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// ParseInBatches cuts the list at every entry. It returns two nils for a text that it leaves to Parse.
func ParseInBatches(name, text string) (*Level, error) { return parseInBatches(name, text, 1) }

// CountValues is the bound on the nodes of text.
func CountValues(text string) int {
	count, _ := yamlread.CountValues(text, yamlread.MaxValues)
	return count
}
