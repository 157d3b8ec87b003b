package store

import (
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Recording is a recording that is open for reading.
type Recording struct {
	Path   string
	Reader *replay.Reader
	Level  *levels.Level // to play it in; nil for a log that has none and was given none

	file io.ReadCloser
}

// Warnings returns what was odd about the lines so far.
func (r *Recording) Warnings() (warnings []*text.Message) {
	for _, warning := range r.Reader.Warnings() {
		warnings = append(warnings, text.AsMessage(text.Cause(warning)))
	}
	return warnings
}

// Close closes the file. A read that waits for it to grow then ends.
func (r *Recording) Close() error { return r.file.Close() }

// Skip reads past all that is left of a file, for one that is followed until it ends with an error.
func (r *Recording) Skip() error {
	_, err := io.Copy(io.Discard, r.file)
	return err
}

func newRecording(path string, f io.ReadCloser) (*Recording, error) {
	reader, err := replay.NewReader(path, f)
	if err != nil {
		return nil, err
	}
	return &Recording{Path: path, Reader: reader, file: f}, nil
}

// OpenRecording opens a replay or a game log. It is played in level or, if that is nil, in its
// header's level with the overrides.
func (s *Store) OpenRecording(path string, level *levels.Level, o Overrides) (*Recording, error) {
	if _, ok := s.builtin(path); ok {
		return nil, text.Msg("{1} is a level, not a replay or a game log: `contactlens run --record` makes a replay of it", path)
	}
	f, err := s.open(path)
	if err != nil {
		return nil, suggestBuiltin(path, err)
	}
	head, _ := f.in.Peek(f.in.Buffered())
	if err := refuseOtherKind(path, head); err != nil {
		f.Close()
		return nil, err
	}
	return startRecording(path, f, level, o)
}

// refuseOtherKind returns an error if a file's first bytes show that it is no recording.
func refuseOtherKind(path string, head []byte) error {
	switch kind, known := kindOf(path, head); {
	case !known:
		return text.Msg("cannot read {1}: {2}", path, text.Phrase("it is a binary file, and levels, Unity text scenes and replays are all text"))
	case kind == Scene || kind == LevelFile && levelKey.Match(head):
		return text.Msg("{1} is a level, not a replay or a game log: `contactlens run --record` makes a replay of it", path)
	}
	return nil
}

// startRecording reads the header, and closes f if that fails.
func startRecording(path string, f io.ReadCloser, level *levels.Level, o Overrides) (*Recording, error) {
	recording, err := newRecording(path, f)
	if err == nil && level == nil {
		level, err = o.level(recording.Reader.Level())
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	recording.Level = level
	return recording, nil
}
