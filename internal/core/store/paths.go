package store

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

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
