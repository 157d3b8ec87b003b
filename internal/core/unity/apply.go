package unity

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Write makes the changes in content, which is the text that the plan's scene was imported from.
// It imports the new text, and returns it only if that gives the level, order aside.
func (p *Plan) Write(files Files, content string) (changed string, imported *Result, err error) {
	if len(p.Changes) == 0 {
		return content, p.Result, nil
	}
	if err := p.Refusal(); err != nil {
		return "", nil, err
	}
	if changed, err = p.rewrite(content); err != nil {
		return "", nil, err
	}
	options := p.options
	options.MayBeEmpty = true
	imported, err = Import(files, TextInput(p.scene.path, changed, p.noFolder), options)
	if err != nil {
		return "", nil, p.refuse(text.Msg("the changed scene would not import: {1}", text.Opaque(err)))
	}
	if err := p.refuse(p.differences(imported)...); err != nil {
		return "", nil, err
	}
	return changed, imported, nil
}

// differences names all that a new import does not give as the level has it.
func (p *Plan) differences(imported *Result) (lines []text.Arg) {
	key := func(c levels.Collider) levels.Collider { return levels.Collider{Collider: c.Collider, Name: c.Name} }
	surplus := map[levels.Collider]int{}
	for _, c := range imported.Level.Colliders {
		surplus[key(c)]++
	}
	for _, c := range p.edited.Colliders {
		surplus[key(c)]--
	}
	name := func(path string) text.Arg { return text.Verbatim(text.Escape(path)) }
	for _, c := range p.edited.Colliders {
		if surplus[key(c)] < 0 {
			surplus[key(c)]++
			lines = append(lines, text.Msg("{1} would not import as the level has it", name(p.placed(c).Path)))
		}
	}
	for _, c := range imported.Level.Colliders {
		if surplus[key(c)] > 0 {
			surplus[key(c)]--
			lines = append(lines, text.Msg("{1} would import as a collider that the level lacks", name(c.Path)))
		}
	}
	if imported.player != none && imported.spawn != p.edited.Player.Position {
		lines = append(lines, text.Msg("{1} would put the spawn point at {2}", name(imported.scene.pathOf(imported.player)), imported.spawn))
	}
	if len(lines) > 0 && imported.cutHeight != p.cutHeight {
		lines = append([]text.Arg{text.Msg("the changes move the default cut from y = {1} to y = {2}: pass --height {1}, now and from now on", p.cutHeight, imported.cutHeight)}, lines...)
	}
	return lines
}

// HasPlayer reports whether an object of the scene gives the spawn point.
func (r *Result) HasPlayer() bool { return r.player != none }

// TextInput returns a scene that has been read already as an input.
func TextInput(path, content string, noFolder bool) Input {
	return Input{Path: path, File: textFile{strings.NewReader(content)}, NoFolder: noFolder}
}

type textFile struct{ *strings.Reader }

func (textFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (textFile) Close() error               { return nil }
