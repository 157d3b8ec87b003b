// Package store is the core's only way to files. It opens each path once, so that any input may be a
// pipe, and it owns every write, so that none is left half done or replaces a file of another sort.
package store

import (
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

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
	// Glob returns the paths that a pattern of * and ? matches, in the order of their names.
	Glob(pattern string) []string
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

// Paths is the part of a store that answers questions about names and folders. It reads and replaces no file.
type Paths struct{ files FileSystem }

// Exists reports whether anything has that name, even a link that leads nowhere.
func (p Paths) Exists(path string) bool {
	_, err := p.files.Lstat(path)
	return err == nil
}

// IsFolder reports whether path leads to a folder.
func (p Paths) IsFolder(path string) bool {
	info, err := p.files.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether path leads to a regular file.
func (p Paths) IsFile(path string) bool {
	info, err := p.files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsEmpty reports whether path leads to a regular file that holds nothing.
func (p Paths) IsEmpty(path string) bool {
	info, err := p.files.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

// IsPipe reports whether path leads to a pipe.
func (p Paths) IsPipe(path string) bool {
	info, err := p.files.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

// SameFile reports whether two paths lead to one file.
func (p Paths) SameFile(a, b string) bool { return p.files.SameFile(a, b) }

var descriptorPath = regexp.MustCompile(`^/(dev/stdin|(dev|proc/[^/]+)/fd/\d+)$`)

// IsDescriptor reports whether path stands for a stream that the shell opened, as /dev/stdin does. Such
// a name says nothing of the content, and no other files lie beside it.
func IsDescriptor(path string) bool { return descriptorPath.MatchString(path) }

// Abs returns the absolute form of path, or path itself if the working folder is not known.
func (p Paths) Abs(path string) string { return p.files.Abs(path) }

// Drives returns the names of the drives, such as "C:", on a system that has them.
func (p Paths) Drives() []string { return p.files.Drives() }

// Entry is a name in a folder.
type Entry struct {
	Name   string
	Folder bool
}

// List returns a folder's entries in the order of their names. It follows links, and leaves out names
// that begin with a dot.
func (p Paths) List(folder string) ([]Entry, error) {
	found, err := p.files.ReadDir(folder)
	var entries []Entry
	for _, e := range found {
		if !strings.HasPrefix(e.Name(), ".") {
			isFolder := e.IsDir() || !e.Type().IsRegular() && p.IsFolder(filepath.Join(folder, e.Name()))
			entries = append(entries, Entry{e.Name(), isFolder})
		}
	}
	if err != nil {
		return entries, text.Msg("cannot read {1}: {2}", folder, withoutPath(err))
	}
	return entries, nil
}

// FreePath returns the absolute path of a file that does not exist yet: stem and suffix, with a number
// between them if need be. It is in the working folder, or in the user's home if that cannot be written.
func (p Paths) FreePath(stem, suffix string) string {
	base := filepath.Join(p.files.WorkFolder(), stem)
	path := base + suffix
	for n := 2; p.Exists(path); n++ {
		path = base + "-" + strconv.Itoa(n) + suffix
	}
	return path
}

// Expand returns the paths that a pattern matches, as a POSIX shell would and those of Windows do not. A
// pattern that is the name of a file, or that matches none, comes back as it is.
func (p Paths) Expand(pattern string) []string {
	if hasWildcard(pattern) && !p.Exists(pattern) {
		if paths := p.files.Glob(pattern); len(paths) > 0 {
			return paths
		}
	}
	return []string{pattern}
}

// hasWildcard passes over the volume, which may begin with \\?\.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}
