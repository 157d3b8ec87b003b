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

// Open opens a file for reading, also one that another program is writing. That program may still delete
// or rename it. Windows lets nobody rename another file over an open one, so do not keep it open for long.
func (Files) Open(path string) (fs.File, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Lstat is [os.Lstat].
func (Files) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// Drives returns the drives of Windows, such as "C:", and nothing elsewhere.
func (Files) Drives() []string { return drives() }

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

// RealPath returns the absolute path, without links and junctions, of a file that exists.
func (f Files) RealPath(path string) (string, error) {
	target, err := resolve(path)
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
