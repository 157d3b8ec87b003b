package levels

import (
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

// Parse reads a level file in UTF-8 or UTF-16. The level that it returns is valid. Its error has a
// line for each fault, up to 20, in the form "name:line:column: what is wrong".
func Parse(name string, data []byte) (*Level, error) {
	name = text.Escape(name)
	if err := checkLength(len(data)); err != nil {
		return nil, text.AtColumn(name, 1, 1, err)
	}
	source, _, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(name, err)
	}
	root, list := parseTidy(source)
	if root == nil {
		if root, err = parseYAML(source); err != nil {
			return nil, textfile.Locate(name, err)
		}
	}
	return read(name, root, list)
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
