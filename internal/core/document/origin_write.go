package document

import (
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
)

// WithOrigin returns the text of a level with o as its origin, for a file in folder. All paths are
// absolute. A text that says as much already is returned as it is.
func WithOrigin(data []byte, o *unity.Origin, folder string) ([]byte, error) {
	records := func(data []byte) bool {
		found, _ := ReadOrigin("", data, folder)
		return found != nil && spellOrigin(found, false) == spellOrigin(o, false)
	}
	if o == nil || records(data) {
		return data, nil
	}
	source, encoding, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	head, rest, err := openHead(source)
	if err != nil || head.Root.Kind != yaml.MappingNode {
		return nil, errLayout
	}
	near := *o
	near.Scene, near.Options.Assets = relative(folder, o.Scene), relative(folder, o.Options.Assets)
	spelled := spellOrigin(&near, isJSON(head.Root))
	if key, value := yamledit.Lookup(head.Root, "origin"); key != nil {
		head.ReplaceValue(key, value, spelled)
	} else {
		head.EditMapping(head.Root, nil, []string{pair(head.Root, "origin", spelled)})
	}
	data = encoding.Encode(head.String() + rest)
	if _, err := levels.Parse(text.Phrase("the new text").In(text.English), data); err != nil {
		return nil, err
	}
	if !records(data) {
		return nil, errLayout
	}
	return data, nil
}

// relative returns the way from folder to path, or path itself if there is none, as to another drive.
func relative(folder, path string) string {
	if way, err := filepath.Rel(folder, path); err == nil && path != "" {
		return way
	}
	return path
}

// spellOrigin returns a mapping in braces: the scene and the options on one line, and the
// fingerprints under it.
func spellOrigin(o *unity.Origin, asJSON bool) string {
	const toALine = 4
	fields := slices.DeleteFunc([]leveltext.Field{
		leveltext.Text("scene", filepath.ToSlash(o.Scene)), leveltext.Text("root", o.Options.Root),
		leveltext.Text("shapes", o.Options.Shapes), leveltext.Text("assets", filepath.ToSlash(o.Options.Assets)),
	}, func(f leveltext.Field) bool { return f.Text == "" })
	if o.Options.Height != nil {
		fields = append(fields, leveltext.Number("height", *o.Options.Height))
	}
	if o.Options.Spawn != nil {
		fields = append(fields, leveltext.Point("spawn", *o.Options.Spawn))
	}
	var lines []string
	for some := range slices.Chunk(o.Fingerprints, toALine) {
		words := make([]string, len(some))
		for i, f := range some {
			words[i] = f.String()
		}
		lines = append(lines, "\n  \""+strings.Join(words, " ")+`"`)
	}
	spell, key := leveltext.Field.String, "fingerprints"
	if asJSON {
		spell, key = leveltext.Field.JSON, leveltext.Quote(key)
	}
	pairs := leveltext.Join(fields, func(f leveltext.Field) string { return spell(f) + ", " }, "")
	return "{" + pairs + key + ": [" + strings.Join(lines, ",") + "]}"
}
