package levels

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// lazyList is a list of colliders whose nodes are made one entry at a time. Nodes for a whole level
// take thirty times the size of its text, and most of the time that it takes to load.
type lazyList struct {
	node  *yaml.Node // the empty list that stands in for it
	count int        // at most one past the limit
	entry func(index int) *yaml.Node
}

// parseTidy is the fast path for the layout that Marshal writes, as large levels have it: last in
// the file, "colliders:" and then a "- {…}" to a line. What comes before goes to the YAML parser.
// For any other text it returns nil, and it never reports an error of its own.
func parseTidy(text string) (*yaml.Node, lazyList) {
	const heading = "colliders:"
	at := 0
	if !strings.HasPrefix(text, heading) {
		if at = strings.Index(text, "\n"+heading) + 1; at == 0 {
			return nil, lazyList{}
		}
	}
	lines, ok := tidyLines(text[at+len(heading):])
	if !ok {
		return nil, lazyList{}
	}
	root, err := parseYAML(text[:at] + heading + " []\n")
	if err != nil || root.Kind != yaml.MappingNode || root.Column != 1 {
		return nil, lazyList{}
	}
	// At the left edge, the heading cannot continue a value of that mapping: it is the last key.
	list := root.Content[len(root.Content)-1]
	var scanner flowScanner
	return root, lazyList{list, len(lines), func(i int) *yaml.Node {
		line := lines[i]
		return scanner.scan(line.text, list.Line+line.below, line.indent+len("- {"))
	}}
}

type tidyLine struct {
	text          string // from the opening brace
	below, indent int    // in lines below the heading, and in spaces
}

// tidyLines returns the entries that follow the heading's colon, if all else is blank or a comment.
func tidyLines(text string) (lines []tidyLine, ok bool) {
	var scanner flowScanner
	below := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		trimmed := strings.TrimLeft(line, " ")
		indent := len(line) - len(trimmed)
		if entry, ok := strings.CutPrefix(trimmed, "- "); ok && below > 0 {
			if !strings.HasPrefix(entry, "{") || scanner.scan(entry, 0, 0) == nil || len(lines) > 0 && indent != lines[0].indent {
				return nil, false
			}
			if len(lines) <= limits.Colliders {
				lines = append(lines, tidyLine{entry, below, indent})
			}
			line = scanner.rest
		} else if below > 0 {
			line = " " + trimmed
		}
		if !isTrailer(line) {
			return nil, false
		}
		below++
	}
	return lines, len(lines) > 0
}

// isTrailer reports whether text is blank, or a comment after a space.
func isTrailer(text string) bool {
	comment := strings.TrimLeft(text, " ")
	return comment == "" || comment != text && comment[0] == '#' && strings.TrimLeftFunc(comment, yamlread.IsOrdinary) == ""
}
