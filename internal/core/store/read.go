package store

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/demo"
	"github.com/contactlens/contactlens/replay"
)

// Read returns the bytes of a file, or an error if there are more than limit. For a missing file, the
// error is [fs.ErrNotExist].
func (s *Store) Read(path string, limit int64) ([]byte, error) {
	data, err := s.readUpTo(path, limit)
	if err == nil && int64(len(data)) > limit {
		err = text.Msg("it is over the limit of {1} bytes", strconv.FormatInt(limit, 10))
	}
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	return data, nil
}

// readUpTo stops after limit+1 bytes, so that a file that is too long, or endless, costs little.
func (s *Store) readUpTo(path string, limit int64) ([]byte, error) {
	file, err := s.files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadFile(file, limit)
}

func (p Paths) cannotRead(path string, err error) error {
	switch {
	case p.IsFolder(path):
		err = text.Msg("it is a folder: name a file in it")
	case hasWildcard(path) && !p.Exists(path) && p.Expand(path)[0] == path:
		err = noMatch{text.Msg("no file matches this pattern"), err}
	}
	return text.Msg("cannot read {1}: {2}", path, withoutPath(err))
}

// noMatch rewords the error for a pattern, which Windows would call an invalid name.
type noMatch struct {
	*text.Message
	cause error
}

func (e noMatch) Is(target error) bool { return errors.Is(e.cause, target) }

// withoutPath returns the cause in an error of the system's, for a message that names the path itself.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// file is an open file of known kind, still at its start. A path is opened only once, so that it may
// be a pipe.
type file struct {
	fs.File
	in   *bufio.Reader // holds the bytes that the kind was told from
	kind Kind          // Replay stands for a Log too
}

func (f *file) Read(p []byte) (int, error) { return f.in.Read(p) }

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

// WithStream returns a store in which a name stands for a stream, such as standard input, and reads as a pipe.
func (s *Store) WithStream(name string, r io.Reader) *Store {
	return New(withStream{s.files, stream{r, name}})
}

type withStream struct {
	FileSystem
	stream stream
}

func (w withStream) Open(path string) (fs.File, error) {
	if path == w.stream.name {
		return w.stream, nil
	}
	return w.FileSystem.Open(path)
}

func (w withStream) Stat(path string) (fs.FileInfo, error) {
	if path == w.stream.name {
		return w.stream, nil
	}
	return w.FileSystem.Stat(path)
}

// stream is an fs.File, and its own fs.FileInfo.
type stream struct {
	io.Reader
	name string
}

func (s stream) Stat() (fs.FileInfo, error) { return s, nil }
func (s stream) Name() string               { return s.name }
func (stream) Close() error                 { return nil }
func (stream) Size() int64                  { return 0 }
func (stream) Mode() fs.FileMode            { return fs.ModeNamedPipe }
func (stream) ModTime() time.Time           { return time.Time{} }
func (stream) IsDir() bool                  { return false }
func (stream) Sys() any                     { return nil }

// hidesBuiltin reports whether a file of the user's has a name. A folder hides nothing.
func (p Paths) hidesBuiltin(name string) bool {
	info, err := p.files.Stat(name)
	return err == nil && !info.IsDir()
}

// builtin finds a built-in level, unless a file of the user's has its name.
func (p Paths) builtin(name string) ([]byte, bool) {
	if p.hidesBuiltin(name) {
		return nil, false
	}
	return assets.Level(strings.ToLower(name))
}

// IsBuiltinMatch reports whether a name stands for the built-in match, and for no file of the user's.
func (p Paths) IsBuiltinMatch(name string) bool {
	return strings.EqualFold(name, demo.Name) && !p.hidesBuiltin(name)
}

// openBuiltinMatch computes the built-in match, which then reads like a file.
func openBuiltinMatch() (*file, error) {
	log, err := demo.Log()
	if err != nil {
		return nil, err
	}
	content := stream{bytes.NewReader(log), demo.Name}
	return &file{content, bufio.NewReader(content), Replay}, nil
}

// suggestBuiltin adds the built-in names to the error for what could be a misspelt one.
func suggestBuiltin(path string, err error) error {
	names, extension := assets.LevelNames(), filepath.Ext(path)
	bare := extension == "" || slices.Contains(names, strings.TrimSuffix(path, extension))
	if errors.Is(err, fs.ErrNotExist) && bare && !strings.ContainsAny(path, `/\`) {
		return text.Msg("{1}; the built-in levels are {2}, and the built-in match is named {3}", err, text.JoinWords(text.ListComma, names), demo.Name)
	}
	return err
}

// Script reads the value of --input: a script, or @ and the path of a file that holds one.
func (s *Store) Script(arg string) (replay.Script, error) {
	path, isFile := strings.CutPrefix(arg, "@")
	if !isFile {
		script, err := replay.ParseScript("--input", arg)
		if err != nil && s.Exists(arg) {
			err = text.Msg("{1}\nto read the script from that file, write --input {2}", err, text.ShellWord("@"+arg))
		}
		return script, err
	}
	if path == "" {
		return nil, text.Msg("--input: @ needs the name of a file, with no space before it")
	}
	data, err := s.readUpTo(path, limits.ScriptBytes)
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	if len(data) > limits.ScriptBytes {
		return nil, text.Named(path, text.Msg("the file is over the limit of {1} MB for a script", limits.ScriptBytes>>20))
	}
	decoded, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(path, err)
	}
	return replay.ParseScript(path, decoded)
}
