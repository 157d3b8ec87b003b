package document

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type digest [sha256.Size]byte

func digestOf(data []byte) digest { return sha256.Sum256(data) }

// IsOwn reports whether source is what was last loaded or saved, so that a change on disk can be ignored.
func (d *Document) IsOwn(source []byte) bool { return digestOf(source) == d.onDisk }

// Rendered is a level as the bytes of its file.
type Rendered struct {
	Data []byte

	path   string
	level  *levels.Level
	source *source // what later saves patch
}

// Render ends an open gesture, and returns the bytes to save at path.
func (d *Document) Render(path string) (*Rendered, error) {
	d.Commit()
	data, patched, err := d.render(path)
	if err != nil {
		return nil, err
	}
	return &Rendered{Data: data, path: path, level: d.shown.level, source: patched}, nil
}

// Saved notes that r was written, and makes its path the document's.
func (d *Document) Saved(r *Rendered) {
	d.path, d.onDisk, d.saved, d.source, d.compared = r.path, digestOf(r.Data), r.level, r.source, nil
}

// Superseded notes that another program has written the file. The level is then unsaved, whatever is undone.
func (d *Document) Superseded() { d.saved, d.compared = nil, nil }

// render returns the bytes to save, once it has read them back as the edited level. The source is
// nil if they were written afresh.
func (d *Document) render(path string) ([]byte, *source, error) {
	level := d.shown.level
	if d.source != nil {
		data, err := d.source.render(d.original, d.shown)
		if err == nil {
			return data, d.source, nil
		}
		level = d.source.toSave(d.original, level)
		if path == d.path {
			return nil, nil, text.Msg("{1}; save it under another name, which writes it afresh", err)
		}
	}
	data, err := level.Marshal()
	if err != nil {
		return nil, nil, err
	}
	return data, nil, readBack(data, level)
}

// mismatch names the first part of a level that does not read back as it should.
type mismatch struct{ part text.Arg }

// In returns m in a language.
func (m mismatch) In(l text.Lang) string {
	return text.Msg("{1} would not read back as edited", m.part).In(l)
}

func (m mismatch) Error() string { return m.In(text.English) }

func readBack(data []byte, want *levels.Level) error {
	got, err := levels.Parse(text.Phrase("the new text").In(text.English), data)
	switch {
	case err != nil:
		// The name is part of each line, so another language needs an error of its own.
		_, translated := levels.Parse(text.Phrase("the new text").In(text.Chinese), data)
		return text.AsMessage(text.RewordedCause(err, text.Cause(translated)))
	case got.Name != want.Name:
		return mismatch{text.Phrase("the level's name")}
	case got.Player != want.Player:
		return mismatch{text.Phrase("the player")}
	case len(got.Colliders) != len(want.Colliders):
		return mismatch{text.Phrase("the list of colliders")}
	}
	for i, c := range want.Colliders {
		if got.Colliders[i] != c && got.Colliders[i] != canonical(c) {
			part := text.Msg("{1} #{2}", limits.ShapeName(c.Shape), i)
			if c.Name != "" {
				part = text.Msg("{1} {2}", part, text.Quote(c.Name))
			}
			return mismatch{part}
		}
	}
	return nil
}

// source is the text of a level file as it was opened. Its nodes are not kept, since they take
// thirty times its size.
type source struct {
	data   []byte
	player *physics.Body // as the text has it, without overrides; nil until it is needed

	// anchors names an anchor of each collider that defines one. It is nil until it is needed.
	anchors map[int32]string
	// refusal is the last answer of checkSharing, and asked describes the question.
	refusal error
	asked   string
	askedAt *levels.Level
}

func newSource(data []byte) *source { return &source{data: bytes.Clone(data)} }

// toSave returns the level with the source's own player, but for the values that were edited.
func (s *source) toSave(original, now *levels.Level) *levels.Level {
	if s.player == nil {
		s.player = &original.Player
		if own, err := levels.Parse("", s.data); err == nil {
			s.player = new(own.Player)
		}
	}
	player := *s.player
	takeIfEdited(&player.Position, original.Player.Position, now.Player.Position)
	takeIfEdited(&player.Radius, original.Player.Radius, now.Player.Radius)
	takeIfEdited(&player.Speed, original.Player.Speed, now.Player.Speed)
	takeIfEdited(&player.DT, original.Player.DT, now.Player.DT)
	return &levels.Level{Name: now.Name, Player: player, Colliders: now.Colliders}
}

func takeIfEdited[T comparable](target *T, original, now T) {
	if now != original {
		*target = now
	}
}

var errLayout error = text.Msg("the file is laid out in a way that cannot be edited in place")

// open parses the source, and returns the list of colliders too, or nil if it has none.
func (s *source) open() (p patcher, list *yaml.Node, err error) {
	text, err := textfile.Decode(s.data)
	if err != nil {
		return p, nil, err
	}
	if p.Editor, err = yamledit.New(text); err != nil {
		return p, nil, err
	}
	_, list = yamledit.Lookup(p.Root, "colliders")
	return p, list, nil
}

// render returns the source with the edits patched in, once it has read that back as it should be.
func (s *source) render(original *levels.Level, now state) ([]byte, error) {
	want := s.toSave(original, now.level)
	p, list, err := s.open()
	if err != nil {
		return nil, err
	}
	var listed int
	if list != nil {
		listed = len(list.Content)
	}
	if p.Root.Kind != yaml.MappingNode || listed != len(original.Colliders) {
		return nil, errLayout
	}
	p.level(&levels.Level{Name: original.Name, Player: *s.player, Colliders: original.Colliders}, state{want, now.entries})
	data := []byte(p.String())
	return data, readBack(data, want)
}

// checkSharing refuses a step that would change other entries through an anchor. It tries the save,
// which is exact but slow, so it does that only for a step that touches an anchor, and again only
// when the step changes other values than it did the last time.
func (s *source) checkSharing(original *levels.Level, from, next state, step *step) error {
	s.findAnchors()
	if len(s.anchors) == 0 {
		return nil
	}
	var anchor string
	var question strings.Builder
	if step.changesHead() {
		anchor = s.anchors[headIndex]
		question.WriteString(changedValues(headFields(original), headFields(&step.after)))
	}
	for i, p := range slices.Concat(step.set, step.removed) {
		if name, ok := s.anchors[p.entry.original]; ok {
			anchor = name
		}
		fmt.Fprint(&question, ";", p.index)
		if i < len(step.set) && p.entry.original >= 0 {
			question.WriteString(":" + changedValues(fieldsOf(&original.Colliders[p.entry.original]), fieldsOf(&p.collider)))
		}
	}
	if anchor == "" {
		return nil
	}
	if s.asked != question.String() || s.askedAt != from.level {
		s.asked, s.askedAt, s.refusal = question.String(), from.level, nil
		if _, err := s.render(original, next); err != nil && err != errLayout {
			other := mismatch{text.Phrase("other entries")}
			errors.As(err, &other)
			s.refusal = text.Msg("this would also change {1}, through the anchor &{2}: edit them together, or change the file in a text editor", other.part, text.Clip(anchor, 40))
		}
	}
	return s.refusal
}

// headIndex stands for all that is not a collider, among the keys of source.anchors.
const headIndex = -2

func (s *source) findAnchors() {
	if s.anchors != nil {
		return
	}
	s.anchors = map[int32]string{}
	if !bytes.ContainsRune(s.data, '&') || !bytes.ContainsRune(s.data, '*') {
		return
	}
	p, list, err := s.open()
	if err != nil {
		return // saving will say why
	}
	used := map[*yaml.Node]bool{}
	for n := range yamledit.Walk(p.Root) {
		used[n.Alias] = true
	}
	note := func(index int32, part *yaml.Node) {
		for n := range yamledit.Walk(part) {
			if used[n] {
				s.anchors[index] = n.Anchor
				return
			}
		}
	}
	for _, part := range p.Root.Content {
		if part != list {
			note(headIndex, part)
			continue
		}
		for i, item := range list.Content {
			note(int32(i), item)
		}
	}
}

// changedValues lists the keys of after, and marks each text or number that differs from before.
func changedValues(before, after []leveltext.Field) string {
	var out strings.Builder
	for _, f := range after {
		old, _ := find(before, f.Key)
		fmt.Fprint(&out, f.Key, f.Text == old.Text)
		for i, number := range f.Numbers {
			fmt.Fprint(&out, len(old.Numbers) == len(f.Numbers) && old.Numbers[i] == number)
		}
	}
	return out.String()
}
