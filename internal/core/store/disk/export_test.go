package disk

import (
	"io/fs"
	"os"
)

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
