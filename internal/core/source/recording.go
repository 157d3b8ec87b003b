package source

import (
	"fmt"
	"io"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Recording is a replay or a game log that is open for reading.
type Recording struct {
	Path   string
	Reader *replay.Reader
	Level  *levels.Level // to play it in; nil for a game log that was given none
	io.Closer
}

// OpenRecording opens a replay or a game log. It is played in level or, if that is nil, in its
// header's level with the overrides.
func OpenRecording(path string, level *levels.Level, overrides Overrides) (_ *Recording, err error) {
	if _, ok := builtin(path); ok {
		return nil, notRecording(path)
	}
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			f.Close()
		}
	}()
	if head, _ := f.Peek(f.Buffered()); f.kind == Scene || f.kind == LevelFile && levelKey.Match(head) {
		return nil, notRecording(path)
	}
	reader, err := replay.NewReader(path, f)
	if err == nil && level == nil {
		level, err = overrides.level(reader.Level())
	}
	if err != nil {
		return nil, err
	}
	return &Recording{path, reader, level, f}, nil
}

func notRecording(path string) error {
	return fmt.Errorf("%s is a level, not a replay or a game log: `contactlens run --record` makes a replay of it", path)
}
