package levels

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// Load reads the level file at path, as [Parse] does.
func Load(path string) (*Level, error) {
	data, err := textfile.Read(path, limits.LevelBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a level file in UTF-8, or in UTF-16 with a byte-order mark. The level that it returns is valid.
// Its error has a line for each fault, up to 20, in the form "name:line:column: what is wrong".
func Parse(name string, data []byte) (*Level, error) {
	name = text.Escape(name)
	if err := checkLength(len(data)); err != nil {
		return nil, text.AtColumn(name, 1, 1, err)
	}
	source, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(name, err)
	}
	if level, err := parseInBatches(name, source, batchBytes); level != nil || err != nil {
		return level, err
	}
	return parseWhole(name, source)
}

func parseWhole(name, source string) (*Level, error) {
	root, err := parseYAML(source)
	if err != nil {
		return nil, textfile.Locate(name, err)
	}
	return read(name, root, nil)
}

func checkLength(bytes int) error {
	if bytes > limits.LevelBytes {
		return text.Msg("the file is over the limit of {1} MB for a level", limits.LevelBytes>>20)
	}
	return nil
}

// parseYAML returns the root of a level's text.
func parseYAML(source string) (*yaml.Node, error) {
	root, err := yamlread.Parse(source, "a second document starts here, but a file holds one level")
	if root == nil && err == nil {
		err = textfile.ErrorAfter("", text.Phrase(`the file is empty: a level needs at least "colliders: []"`))
	}
	return root, err
}

// The YAML parser makes nodes for all that it is given, and they take thirty times the size of the text. So a
// list of colliders that is longer than this is given to it in batches, on all cores.
const batchBytes = 1 << 16

const listHeading = "colliders:\n"

// parseInBatches reads a level whose last key is a long list of colliders, each batch as a level of its own. It
// returns neither a level nor an error if that cannot be done, and leaves most errors to parseWhole.
func parseInBatches(name, source string, size int) (*Level, error) {
	at := strings.Index("\n"+source, "\ncolliders:")
	if at < 0 || len(source)-at <= size || strings.Contains(source[at:], "\n...") {
		return nil, nil
	}
	starts := entryStarts(source, at)
	if len(starts) > limits.Colliders {
		return nil, textfile.Locate(name, textfile.ErrorAfter(source[:starts[limits.Colliders]], errTooManyColliders))
	}
	if len(starts) < 2 {
		return nil, nil
	}
	// The first entry stays with all that comes before it, which shows that the heading is the level's own key.
	cuts := []int{starts[1]}
	for _, start := range append(starts[2:], len(source)) {
		if length := start - cuts[len(cuts)-1]; length > 16*batchBytes {
			return nil, nil // several such at once could take too much memory
		} else if length >= size || start == len(source) {
			cuts = append(cuts, start)
		}
	}
	level := parseBatch(source[:cuts[0]], strings.Count(source[:at], "\n")+1)
	if level == nil {
		return nil, nil
	}
	batches := make([]*Level, len(cuts)-1)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(batches)); i = next.Add(1) - 1 {
				if batches[i] = parseBatch(listHeading+source[cuts[i]:cuts[i+1]], 1); batches[i] == nil {
					next.Store(int64(len(batches)))
				}
			}
		})
	}
	workers.Wait()
	for i, batch := range batches {
		if batch != nil {
			level.Colliders = append(level.Colliders, batch.Colliders...)
			continue
		}
		if _, over := yamlread.CountValues(source, yamlread.MaxValues); over < 0 {
			return nil, nil
		}
		// The file is too large for parseWhole to find the fault. Blank lines keep the batch's line numbers.
		_, err := parseWhole(name, strings.Repeat("\n", strings.Count(source[:cuts[i]], "\n")-1)+listHeading+source[cuts[i]:cuts[i+1]])
		return nil, err
	}
	return level, nil
}

// entryStarts returns the offsets of the lines from an offset on that begin with "- ", and are indented as the
// first such is. Should one be inside quotes or brackets, the batch before it does not parse.
func entryStarts(source string, offset int) (starts []int) {
	dash := ""
	for line := range strings.Lines(source[offset:]) {
		if content := strings.TrimLeft(line, " "); dash == "" && strings.HasPrefix(content, "- ") {
			dash = line[:len(line)-len(content)+2]
		}
		if dash != "" && strings.HasPrefix(line, dash) {
			starts = append(starts, offset)
		}
		offset += len(line)
	}
	return starts
}

// parseBatch returns nil unless source is a valid level with no aliases, whose last key is on the given line.
func parseBatch(source string, headingLine int) *Level {
	root, err := parseYAML(source)
	if err != nil || root.Kind != yaml.MappingNode || root.Style&yaml.FlowStyle != 0 || hasAlias(root) {
		return nil
	}
	if last := root.Content[len(root.Content)-2:]; last[0].Line != headingLine || last[1].Style&yaml.FlowStyle != 0 {
		return nil
	}
	level, _ := read("", root, nil)
	return level
}

func hasAlias(n *yaml.Node) bool {
	return n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAlias)
}
