package storetest

import (
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// fileSystem is a Memory as the store sees it. It has no links, devices or permissions.
type fileSystem struct{ m *Memory }

func (f fileSystem) Open(path string) (fs.File, error) {
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	if path == "" {
		return nil, &fs.PathError{Op: "open", Err: fs.ErrNotExist}
	}
	return f.m.tree.Open(key(path))
}

func (f fileSystem) Stat(path string) (fs.FileInfo, error) {
	file, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

func (f fileSystem) ReadDir(path string) ([]fs.DirEntry, error) {
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	return f.m.tree.ReadDir(key(path))
}

func (f fileSystem) Lstat(path string) (fs.FileInfo, error) { return f.Stat(path) }
func (f fileSystem) RealPath(path string) (string, error)   { return f.Abs(path), nil }
func (fileSystem) Abs(path string) string                   { return filepath.Clean("/" + key(path)) }
func (fileSystem) SameFile(a, b string) bool                { return key(a) == key(b) }
func (fileSystem) Drives() []string                         { return nil }
func (f fileSystem) WorkFolder() string                     { return f.Abs(".") }

func (f fileSystem) Replaces(path string) bool {
	_, ok := f.m.Get(path)
	return ok
}

func (f fileSystem) Write(path string, fill func(io.Writer) error) error {
	if err := f.whyUnwritable(path); err != nil {
		return text.Msg("cannot write {1}: {2}", path, err)
	}
	var data strings.Builder
	if err := fill(&data); err != nil {
		return err
	}
	f.m.Put(path, data.String())
	return nil
}

func (f fileSystem) whyUnwritable(path string) error {
	if folder, err := f.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fs.ErrNotExist
	}
	if old, err := f.Stat(path); err == nil && old.IsDir() {
		return text.Msg("it is a folder")
	}
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	return f.m.writeError
}

func (f fileSystem) Remove(path string) error {
	_, err := f.Stat(path)
	if err == nil {
		f.m.Remove(path)
	}
	return err
}

func (f fileSystem) MakeFolder(path string, perm fs.FileMode) error {
	if f.Replaces(path) {
		return &fs.PathError{Op: "mkdir", Path: path, Err: fs.ErrExist}
	}
	f.m.set(path, &fstest.MapFile{Mode: fs.ModeDir | perm})
	return nil
}

// Poll looks only after a change, so that tests need not wait.
func (f fileSystem) Poll(ctx context.Context, _ time.Duration, look func()) {
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	f.m.polls = append(f.m.polls, poll{ctx, look})
}

func (f fileSystem) Lock(path string) (unlock func(), err error) {
	if _, held := f.m.locks.LoadOrStore(key(path), true); held {
		return nil, store.ErrLocked
	}
	return func() { f.m.locks.Delete(key(path)) }, nil
}
