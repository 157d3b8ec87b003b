package store

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Kind is the sort of thing that a source is.
type Kind uint8

// The kinds.
const (
	Builtin   Kind = iota
	LevelFile      // YAML
	Scene          // a Unity scene or prefab
	Replay         // ticks under a header that holds their level
	Log            // ticks alone
)

// file is an open file of known kind, still at its start. A path is opened only once, so that it may
// be a pipe.
type file struct {
	fs.File
	in   *bufio.Reader // holds the bytes that the kind was told from
	kind Kind          // Replay stands for a Log too
}

func (f *file) Read(p []byte) (int, error) { return f.in.Read(p) }

// headBytes is how much of a file its kind is told from.
const headBytes = 1 << 14

func (s *Store) open(path string) (*file, error) {
	if s.IsBuiltinMatch(path) {
		return openBuiltinMatch()
	}
	f, err := s.files.Open(path)
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	in := bufio.NewReaderSize(f, headBytes)
	head, err := in.Peek(headBytes)
	kind, known := kindOf(path, head)
	if !known {
		err = text.Msg("it is a binary file, and levels, Unity text scenes and replays are all text")
	}
	if err != nil && err != io.EOF {
		f.Close()
		return nil, s.cannotRead(path, err)
	}
	return &file{f, in, kind}, nil
}

var (
	// Only a recording has one of these keys, and it has it in its first line. A header further down
	// makes it a damaged recording.
	recordingStart = regexp.MustCompile(`(?i)^\s*\{([^\r\n]*,)?[ \t]*"(contactlens|level|input|tick)"\s*:|(?m)^\{"contactlens":`)
	levelKey       = regexp.MustCompile(`(?im)^(colliders|player)\s*:|^\s*\{.*"colliders"\s*:`)
)

// kindOf goes by content, and by extension where the content says nothing.
func kindOf(path string, head []byte) (kind Kind, known bool) {
	ascii := narrow(head)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case recordingStart.Match(ascii):
		return Replay, true
	case isScene(ascii):
		return Scene, true
	case extension == ".unity" || extension == ".prefab":
		return Scene, true // the importer explains a binary one
	case levelKey.Match(ascii):
		return LevelFile, true
	case extension == ".scene": // Tuanjie's, unless a level was saved under that name
		return Scene, true
	case isBinary(head):
		return 0, false
	case extension == ".jsonl" || extension == ".ndjson":
		return Replay, true
	}
	return LevelFile, true
}

// narrow drops zeros and a byte-order mark, without which ASCII in UTF-16 is ASCII.
func narrow(head []byte) []byte {
	return bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\xfe\ufeff")
}

func isScene(ascii []byte) bool {
	return bytes.HasPrefix(ascii, []byte("%YAML")) && bytes.Contains(ascii, []byte("!u!"))
}

// isBinary looks for a zero character, which text has in neither UTF-8 nor UTF-16.
func isBinary(head []byte) bool {
	for i := 0; i+1 < len(head); i += 2 {
		if head[i]|head[i+1] == 0 {
			return true
		}
	}
	return false
}
