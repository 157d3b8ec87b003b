package store

import (
	"io"
	"io/fs"
	"time"
)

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
