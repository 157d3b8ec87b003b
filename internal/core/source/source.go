// Package source turns what a user names, be it a built-in level, a level file, a Unity scene, a
// replay or a game log, into a level with the command line's overrides applied.
package source

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Options are what the command line says about reading a level. The zero value changes nothing.
type Options struct {
	Overrides Overrides
	Unity     unity.Options
}

// Source is an opened level, and where it came from.
type Source struct {
	Kind  Kind
	Path  string        // as given; for a built-in level, its name
	Level *levels.Level // with the overrides; nil for a Log
	Plain *levels.Level // without them
	Text  []byte        // the YAML of a level file or a built-in level
	Scene *unity.Result // only for a Scene
	Watch []string      // the files that the level was read from
}

// Open reads a file, or else the built-in level of that name. Of a replay it reads only the header.
// If there is neither, the error is [fs.ErrNotExist].
func Open(nameOrPath string, opts Options) (*Source, error) {
	s, err := read(nameOrPath, opts.Unity)
	if err != nil {
		return nil, err
	}
	if s.Level, err = opts.Overrides.level(s.Plain); err != nil {
		return nil, err
	}
	return s, nil
}

// OpenLevel is [Open] for a caller that needs a level: it refuses a game log.
func OpenLevel(nameOrPath string, opts Options) (*Source, error) {
	s, err := Open(nameOrPath, opts)
	if err == nil && s.Kind == Log {
		return nil, fmt.Errorf("%s is a game log, which holds no level", nameOrPath)
	}
	return s, err
}

func read(path string, opts unity.Options) (s *Source, err error) {
	if text, ok := builtin(path); ok {
		s = &Source{Kind: Builtin, Path: strings.ToLower(path), Text: text}
		s.Plain, err = levels.Parse(s.Path, text)
		return s, err
	}
	f, err := open(path)
	if err != nil {
		return nil, suggestBuiltin(path, err)
	}
	defer f.Close()

	s = &Source{Kind: f.kind, Path: path, Watch: []string{path}}
	switch f.kind {
	case Scene:
		if s.Scene, err = unity.Import(path, opts); err == nil {
			s.Plain, s.Watch = s.Scene.Level, s.Scene.Files
		}
	case Replay:
		var reader *replay.Reader
		if reader, err = replay.NewReader(path, f); err == nil {
			if s.Plain = reader.Level(); s.Plain == nil {
				s.Kind, err = Log, firstTick(reader)
			}
		}
	default:
		if s.Text, err = io.ReadAll(io.LimitReader(f, limits.LevelBytes+1)); err == nil {
			s.Plain, err = levels.Parse(path, s.Text)
		}
	}
	return s, err
}

// firstTick shows that a file without a header is a log at all.
func firstTick(reader *replay.Reader) error {
	if err := reader.Next(new(replay.Tick)); err != io.EOF {
		return err
	}
	return nil
}

// builtin finds a built-in level, unless a file of the user's has its name.
func builtin(name string) ([]byte, bool) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return nil, false
	}
	return assets.Level(strings.ToLower(name))
}
