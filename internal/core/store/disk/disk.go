// Package disk is the real file system, as the store needs it: writes that happen all at once or not at
// all, watches that survive any editor's way of saving, and claims that end with their process.
package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Files is the file system of the machine.
type Files struct{}

// Open opens a file for reading.
func (Files) Open(path string) (fs.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat is [os.Stat].
func (Files) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Lstat is [os.Lstat].
func (Files) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// ReadDir is [os.ReadDir].
func (Files) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Remove is [os.Remove].
func (Files) Remove(path string) error { return os.Remove(path) }

// MakeFolder is [os.MkdirAll].
func (Files) MakeFolder(path string, perm fs.FileMode) error { return os.MkdirAll(path, perm) }

// Abs returns the absolute form of path, or path itself if the working folder is not known.
func (Files) Abs(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// RealPath returns the absolute path, without links, of a file that exists.
func (f Files) RealPath(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return f.Abs(target), nil
}

// SameFile reports whether two paths lead to one file.
func (Files) SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// WorkFolder is the working folder, or the user's home if that cannot be written, as may be so after a
// double click.
func (f Files) WorkFolder() string {
	if probe, err := newTemporary(""); err == nil {
		probe.discard()
	} else if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	return f.Abs(".")
}
