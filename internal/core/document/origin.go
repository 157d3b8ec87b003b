package document

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
)

var originKey = regexp.MustCompile(`^["']?\s*:`) // what follows the word

// mayHaveOrigin is a quick look that spares most levels a second parse.
func mayHaveOrigin(source string) bool {
	_, rest, found := strings.Cut(strings.ToLower(source), "origin")
	for found && !originKey.MatchString(rest) {
		_, rest, found = strings.Cut(rest, "origin")
	}
	return found
}

// openHead parses as much of a level's text as holds its origin, or has room for one. In the usual
// layout that leaves out the colliders, which take nearly all of the time.
func openHead(source string) (head *yamledit.Editor, rest string, err error) {
	if at := strings.Index(source, "\ncolliders:") + 1; at > 0 && !mayHaveOrigin(source[at:]) {
		head, err = yamledit.New(source[:at])
		if err == nil && head.Root.Kind == yaml.MappingNode {
			return head, source[at:], nil
		}
	}
	head, err = yamledit.New(source)
	return head, "", err
}

// ReadOrigin returns the origin in the text of a valid level, or nil if it has none. Its paths are
// taken to start at folder.
func ReadOrigin(name string, data []byte, folder string) (*unity.Origin, error) {
	source, err := textfile.Decode(data)
	if err != nil || !mayHaveOrigin(source) {
		return nil, err
	}
	head, _, err := openHead(source)
	if err != nil {
		return nil, text.Named(text.Escape(name), err)
	}
	_, n := yamledit.Lookup(head.Root, "origin")
	if n == nil {
		return nil, nil
	}
	o := new(unity.Origin)
	if bad := readOrigin(o, n, folder); bad != nil {
		return nil, text.AtColumn(text.Escape(name), bad.Line, bad.Column, text.Msg("this part of the origin cannot be read: restore it, or delete the key origin"))
	}
	return o, nil
}

// readOrigin returns the first node that it cannot read, if there is one.
func readOrigin(o *unity.Origin, n *yaml.Node, folder string) (bad *yaml.Node) {
	if _, list := yamledit.Lookup(n, "fingerprints"); list == nil {
		return n
	}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		ok := value.Kind == yaml.ScalarNode
		var err error
		switch yamledit.KeyOf(key) {
		case "scene":
			o.Scene = resolve(folder, value.Value)
		case "assets":
			o.Options.Assets = resolve(folder, value.Value)
		case "root":
			o.Options.Root = value.Value
		case "shapes":
			o.Options.Shapes, err = unity.ParseShapes(value.Value)
		case "height":
			o.Options.Height = new(fixmath.Num)
			*o.Options.Height, err = fixmath.Parse(value.Value)
		case "spawn":
			o.Options.Spawn, ok = readPoint(value)
		case "guessed":
			o.Guess, ok = readPoint(value)
		case "doubts":
			o.Doubts, ok = readDoubts(value)
		case "fingerprints":
			o.Fingerprints, ok = readFingerprints(value)
		default:
			return key
		}
		if err != nil || !ok {
			return value
		}
	}
	return nil
}

func resolve(folder, path string) string {
	path = filepath.FromSlash(path)
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func readPoint(n *yaml.Node) (*fixmath.Vec, bool) {
	if n.Kind != yaml.SequenceNode || len(n.Content) != 2 {
		return nil, false
	}
	x, errX := fixmath.Parse(n.Content[0].Value)
	z, errZ := fixmath.Parse(n.Content[1].Value)
	return &fixmath.Vec{X: x, Z: z}, errX == nil && errZ == nil
}

func readDoubts(list *yaml.Node) (all []unity.Doubt, ok bool) {
	ok = list.Decode(&all) == nil
	return all, ok && !slices.ContainsFunc(all, func(d unity.Doubt) bool { return d.Count <= 0 || !slices.Contains(unity.Causes, d.Cause) })
}

func readFingerprints(list *yaml.Node) (all []unity.Fingerprint, ok bool) {
	for _, line := range list.Content {
		if line.Kind != yaml.ScalarNode {
			return nil, false
		}
		for word := range strings.FieldsSeq(line.Value) {
			f, ok := unity.ParseFingerprint(word)
			if !ok {
				return nil, false
			}
			all = append(all, f)
		}
	}
	return all, list.Kind == yaml.SequenceNode
}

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
	source, err := textfile.Decode(data)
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
	data = []byte(head.String() + rest)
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
	if o.Guess != nil {
		fields = append(fields, leveltext.Point("guessed", *o.Guess))
	}
	var lines []string
	for some := range slices.Chunk(o.Fingerprints, toALine) {
		words := make([]string, len(some))
		for i, f := range some {
			words[i] = f.String()
		}
		lines = append(lines, "\n  \""+strings.Join(words, " ")+`"`)
	}
	spell, key := leveltext.Field.String, func(name string) string { return name }
	if asJSON {
		spell, key = leveltext.Field.JSON, leveltext.Quote
	}
	pairs := leveltext.Join(fields, func(f leveltext.Field) string { return spell(f) + ", " }, "")
	var doubts []string
	for _, d := range o.Doubts {
		doubt := []leveltext.Field{leveltext.Text("cause", string(d.Cause)), {Key: "count", Numbers: []string{strconv.Itoa(d.Count)}}, leveltext.Text("first", d.First)}
		doubts = append(doubts, "\n  {"+leveltext.Join(doubt, spell, ", ")+"}")
	}
	if len(doubts) > 0 {
		pairs += key("doubts") + ": [" + strings.Join(doubts, ",") + "], "
	}
	return "{" + pairs + key("fingerprints") + ": [" + strings.Join(lines, ",") + "]}"
}
