// Package store is the core's only way to files. It opens each path once, so that any input may be a
// pipe, and it owns every write, so that none is left half done or replaces a file of another sort.
package store

import (
	"io"
	"io/fs"

	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity"
)

// FileSystem is what a store stands on: the disk, or memory in a test. Links are followed, except by
// Lstat and Remove.
type FileSystem interface {
	unity.Files
	Lstat(path string) (fs.FileInfo, error)
	SameFile(a, b string) bool
	// Drives returns names such as "C:", on a system that has them.
	Drives() []string
	// Replaces reports whether Write would take the place of a file. It would not if there is none, or
	// if the path leads to a device, a pipe or the program's own output.
	Replaces(path string) bool
	// Write makes what fill writes the content of a file, all at once or not at all.
	Write(path string, fill func(io.Writer) error) error
	Remove(path string) error
	MakeFolder(path string, perm fs.FileMode) error
	// WorkFolder returns the absolute path of the folder for files that the user did not name.
	WorkFolder() string
	Watch(paths []string, changed func()) (stop func(), err error)

	// Claim marks a file as this process's, until Release or the end of the process.
	Claim(path string) error
	Release(path string)
	// Claimed reports whether a running process, this one included, claims the file.
	Claimed(path string) bool
}

// Store reads and writes files. Several goroutines may use it at once.
type Store struct{ Paths }

// New returns a store on a file system.
func New(files FileSystem) *Store { return &Store{Paths{files}} }

// Disk returns a store on the real file system.
func Disk() *Store { return New(disk.Files{}) }

// MakeFolder makes a folder, and any that are missing above it.
func (s *Store) MakeFolder(path string) error { return s.files.MakeFolder(path, 0o777) }

// Watch calls changed, from any goroutine, after one of the files was written, replaced, created or
// removed. The files need not exist, and may still be half written. Changed must not block, since stop
// waits for it.
func (s *Store) Watch(paths []string, changed func()) (stop func(), err error) {
	return s.files.Watch(paths, changed)
}
