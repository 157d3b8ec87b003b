package document

import (
	"bytes"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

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
func (s *source) open() (p patcher, enc textfile.Encoding, list *yaml.Node, err error) {
	text, enc, err := textfile.Decode(s.data)
	if err != nil {
		return p, enc, nil, err
	}
	if p.Editor, err = yamledit.New(text); err != nil {
		return p, enc, nil, err
	}
	_, list = yamledit.Lookup(p.Root, "colliders")
	return p, enc, list, nil
}

// render returns the source with the edits patched in, once it has read that back as it should be.
func (s *source) render(original *levels.Level, now state) ([]byte, error) {
	want := s.toSave(original, now.level)
	p, enc, list, err := s.open()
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
	data := enc.Encode(p.String())
	return data, readBack(data, want)
}
