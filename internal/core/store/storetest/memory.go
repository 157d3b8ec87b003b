// Package storetest gives tests a store that has no disk under it.
package storetest

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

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
