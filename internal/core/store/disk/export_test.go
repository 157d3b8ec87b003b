package disk

import (
	"errors"
	"io/fs"
	"os"
)

// UseNamedFiles takes the way of the systems that have no unnamed files, until undo is called.
func UseNamedFiles() (undo func()) {
	openUnnamed = func(string) (*os.File, error) { return nil, errors.ErrUnsupported }
	return func() { openUnnamed = openUnnamedFile }
}

// HasUnnamedFiles reports whether a folder's file system can make a file without a name.
func HasUnnamedFiles(folder string) bool {
	file, err := openUnnamedFile(folder)
	return err == nil && file.Close() == nil
}

// ShowReparsePoints reports every symbolic link as Go does a junction, and every file as it does one in
// OneDrive, until undo is called.
func ShowReparsePoints() (undo func()) {
	systemStat = func(path string) (fs.FileInfo, error) {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			info = retypedInfo{info, info.Mode() | fs.ModeIrregular}
		}
		return info, err
	}
	systemReadDir = func(path string) ([]fs.DirEntry, error) {
		entries, err := os.ReadDir(path)
		for i, entry := range entries {
			if !entry.IsDir() {
				entries[i] = retypedEntry{entry, fs.ModeIrregular}
			}
		}
		return entries, err
	}
	return func() { systemStat, systemReadDir = os.Stat, os.ReadDir }
}

// Echo is how long a second Ctrl-C counts as the first.
const Echo = echo
