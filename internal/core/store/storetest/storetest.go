// Package storetest gives tests a store that has no disk under it.
package storetest

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// New returns a store in memory that holds files, by path. A relative path starts at /work.
func New(files map[string]string) (*store.Store, *Memory) {
	m := &Memory{tree: fstest.MapFS{}}
	m.tree[key(".")] = &fstest.MapFile{Mode: fs.ModeDir | 0o777}
	for path, text := range files {
		m.Put(path, text)
	}
	return store.New(fileSystem{m}), m
}

// Memory is the files under a store, as another program sees them. Several goroutines may use it at once.
type Memory struct {
	mu         sync.Mutex
	tree       fstest.MapFS // by key
	changes    int64        // the clock for the files' times
	writeError error
	polls      []poll
	looking    sync.Mutex // held while the polls look
	locks      sync.Map   // by key
}

type poll struct {
	ctx  context.Context
	look func()
}

const workFolder = "/work"

// key returns a path as the tree has it: absolute, but without the first slash.
func key(name string) string {
	name = filepath.ToSlash(name)
	if !path.IsAbs(name) {
		name = path.Join(workFolder, name)
	}
	return cmp.Or(path.Clean(name)[1:], ".")
}

// Put writes a file, with any folders above it, and tells its watchers before it returns.
func (m *Memory) Put(path, text string) {
	m.set(path, &fstest.MapFile{Data: []byte(text), Mode: 0o666})
}

// Append adds to the end of a file, which need not exist, as a game adds to its log.
func (m *Memory) Append(path, text string) {
	old, _ := m.Get(path)
	m.Put(path, old+text)
}

// Remove removes a file, and tells its watchers before it returns.
func (m *Memory) Remove(path string) { m.set(path, nil) }

func (m *Memory) set(path string, file *fstest.MapFile) {
	m.mu.Lock()
	if m.changes++; file == nil {
		delete(m.tree, key(path))
	} else {
		file.ModTime = time.Unix(m.changes, 0)
		m.tree[key(path)] = file
	}
	m.polls = slices.DeleteFunc(m.polls, func(p poll) bool { return p.ctx.Err() != nil })
	polls := slices.Clone(m.polls)
	m.mu.Unlock()

	m.looking.Lock()
	defer m.looking.Unlock()
	for _, p := range polls {
		p.look() // sees the change
		p.look() // sees that no more follows
	}
}

// Get returns the content of a file, and whether there is one.
func (m *Memory) Get(path string) (string, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	data, err := m.tree.ReadFile(key(path))
	return string(data), err == nil
}

// Paths lists the files in order. Those under /work have relative paths.
func (m *Memory) Paths() (paths []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, file := range m.tree {
		if !file.Mode.IsDir() {
			paths = append(paths, strings.TrimPrefix("/"+name, workFolder+"/"))
		}
	}
	slices.Sort(paths)
	return paths
}

// FailWrites makes each write of the store fail with err, until it is called with nil.
func (m *Memory) FailWrites(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.writeError = err
}

// Crash frees the locks, as the end of a process would.
func (m *Memory) Crash() { m.locks.Clear() }

// fileSystem is a Memory as the store sees it. It has no links, wildcards, devices or permissions.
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
func (fileSystem) Glob(string) []string                     { return nil }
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
