// Package store is the core's only way to files. It opens each path once, so that any input may be a
// pipe, and it owns every write, so that none is left half done or replaces a file of another sort.
package store

import (
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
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
type Store struct{ files FileSystem }

// New returns a store on a file system.
func New(files FileSystem) *Store { return &Store{files} }

// Disk returns a store on the real file system.
func Disk() *Store { return New(disk.Files{}) }

// Exists reports whether anything has that name, even a link that leads nowhere.
func (s *Store) Exists(path string) bool {
	_, err := s.files.Lstat(path)
	return err == nil
}

// IsFolder reports whether path leads to a folder.
func (s *Store) IsFolder(path string) bool {
	info, err := s.files.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether path leads to a regular file.
func (s *Store) IsFile(path string) bool {
	info, err := s.files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsEmpty reports whether path leads to a regular file that holds nothing.
func (s *Store) IsEmpty(path string) bool {
	info, err := s.files.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

// IsPipe reports whether path leads to a pipe.
func (s *Store) IsPipe(path string) bool {
	info, err := s.files.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

var descriptorPath = regexp.MustCompile(`^/(dev/stdin|(dev|proc/[^/]+)/fd/\d+)$`)

// IsDescriptor reports whether path stands for a stream that the shell opened, as /dev/stdin does. Such
// a name says nothing of the content, and no other files lie beside it.
func IsDescriptor(path string) bool { return descriptorPath.MatchString(path) }

// Abs returns the absolute form of path, or path itself if the working folder is not known.
func (s *Store) Abs(path string) string { return s.files.Abs(path) }

// Drives returns the names of the drives, such as "C:", on a system that has them.
func (s *Store) Drives() []string { return s.files.Drives() }

// Entry is a name in a folder.
type Entry struct {
	Name   string
	Folder bool
}

// List returns a folder's entries in the order of their names. It follows links, and leaves out names
// that begin with a dot.
func (s *Store) List(folder string) ([]Entry, error) {
	found, err := s.files.ReadDir(folder)
	var entries []Entry
	for _, e := range found {
		if !strings.HasPrefix(e.Name(), ".") {
			isFolder := e.IsDir() || !e.Type().IsRegular() && s.IsFolder(filepath.Join(folder, e.Name()))
			entries = append(entries, Entry{e.Name(), isFolder})
		}
	}
	if err != nil {
		return entries, text.FileUnreadable.With(text.Verbatim(folder), text.Cause(withoutPath(err)))
	}
	return entries, nil
}

// FreePath returns the absolute path of a file that does not exist yet: stem and suffix, with a number
// between them if need be. It is in the working folder, or in the user's home if that cannot be written.
func (s *Store) FreePath(stem, suffix string) string {
	base := filepath.Join(s.files.WorkFolder(), stem)
	path := base + suffix
	for n := 2; s.Exists(path); n++ {
		path = base + "-" + strconv.Itoa(n) + suffix
	}
	return path
}

// MakeFolder makes a folder, and any that are missing above it.
func (s *Store) MakeFolder(path string) error { return s.files.MakeFolder(path, 0o777) }

// Watch calls changed, from any goroutine, after one of the files was written, replaced, created or
// removed. The files need not exist, and may still be half written. Changed must not block, since stop
// waits for it.
func (s *Store) Watch(paths []string, changed func()) (stop func(), err error) {
	return s.files.Watch(paths, changed)
}
