// Package store is the core's only way to files. It opens each path once, so that any input may be a
// pipe, and it owns every write, so that none is left half done or replaces a file of another sort.
package store

import (
	"context"
	"io"
	"io/fs"
	"time"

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
	// Poll calls look again and again, at least the interval apart and from any goroutine, until ctx ends.
	Poll(ctx context.Context, interval time.Duration, look func())
	// Lock takes the lock that a file stands for, or fails at once with [ErrLocked] if any process, this one
	// included, holds it. The file exists only while it is held. The end of the process frees the lock too.
	Lock(path string) (unlock func(), err error)
}

// ErrLocked says that another holds a lock.
var ErrLocked = disk.ErrLocked

// Store reads and writes files. Several goroutines may use it at once.
type Store struct{ Paths }

// New returns a store on a file system.
func New(files FileSystem) *Store { return &Store{Paths{files}} }

// Disk returns a store on the real file system.
func Disk() *Store { return New(disk.Files{}) }

// MakeFolder makes a folder, and any that are missing above it.
func (s *Store) MakeFolder(path string) error { return s.files.MakeFolder(path, 0o777) }
