package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/assets"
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
	*bufio.Reader
	io.Closer
	kind Kind // Replay stands for a Log too
}

// headBytes is how much of a file its kind is told from.
const headBytes = 1 << 14

func open(path string) (*file, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	in := bufio.NewReaderSize(f, headBytes)
	head, err := in.Peek(headBytes)
	kind, known := kindOf(path, head)
	if !known {
		err = errors.New("it is a binary file, and levels, Unity text scenes and replays are all text")
	}
	if err != nil && err != io.EOF {
		f.Close()
		return nil, cannotRead(path, err)
	}
	return &file{in, f, kind}, nil
}

var (
	// Only a recording has one of these keys, and it has it in its first line. A header further down
	// makes it a damaged recording.
	recordingStart = regexp.MustCompile(`(?i)^\s*\{([^\r\n]*,)?[ \t]*"(contactlens|level|input|tick)"\s*:|(?m)^\{"contactlens":`)
	levelKey       = regexp.MustCompile(`(?im)^(colliders|player)\s*:|^\s*\{.*"colliders"\s*:`)
)

// kindOf goes by content, and by extension where the content says nothing.
func kindOf(path string, head []byte) (kind Kind, known bool) {
	// Without its zeros and its byte-order mark, ASCII in UTF-16 is ASCII.
	text := bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\xfe\ufeff")
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case recordingStart.Match(text):
		return Replay, true
	case bytes.HasPrefix(text, []byte("%YAML")) && bytes.Contains(text, []byte("!u!")):
		return Scene, true
	case extension == ".unity" || extension == ".prefab":
		return Scene, true // the importer explains a binary one
	case levelKey.Match(text):
		return LevelFile, true
	case isBinary(head):
		return 0, false
	case extension == ".jsonl" || extension == ".ndjson":
		return Replay, true
	}
	return LevelFile, true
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

func cannotRead(path string, err error) error {
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = errors.New("it is a folder: name a file in it")
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// suggestBuiltin adds the built-in levels' names to the error for what could be a misspelt one.
func suggestBuiltin(path string, err error) error {
	names, extension := assets.LevelNames(), filepath.Ext(path)
	bare := extension == "" || slices.Contains(names, strings.TrimSuffix(path, extension))
	if errors.Is(err, fs.ErrNotExist) && bare && !strings.ContainsAny(path, `/\`) {
		return fmt.Errorf("%w; the built-in levels are %s", err, strings.Join(names, ", "))
	}
	return err
}
