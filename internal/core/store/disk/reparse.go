package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// On Windows, Go marks a reparse point as irregular. That is a junction, which it calls neither a folder
// nor a link, or else a file or folder that OneDrive or the like looks after. The rest of the program
// sees the first as a link, and the second as the file or folder that it is.

// systemStat and systemReadDir are variables so that tests can show reparse points on any system.
var (
	systemStat    = os.Stat
	systemReadDir = os.ReadDir
)

type retypedInfo struct {
	fs.FileInfo
	mode fs.FileMode
}

func (i retypedInfo) Mode() fs.FileMode { return i.mode }

// Stat is [os.Stat], but no file is irregular.
func (Files) Stat(path string) (fs.FileInfo, error) {
	info, err := systemStat(path)
	if err != nil || info.Mode()&fs.ModeIrregular == 0 {
		return info, err
	}
	return retypedInfo{info, info.Mode() &^ fs.ModeIrregular}, nil
}

// isFile reports whether a file holds its content, as a device or a pipe does not.
func isFile(info fs.FileInfo) bool { return (info.Mode() &^ fs.ModeIrregular).IsRegular() }

type retypedEntry struct {
	fs.DirEntry
	kind fs.FileMode
}

func (e retypedEntry) Type() fs.FileMode { return e.kind }

// ReadDir is [os.ReadDir], but a junction has the type of a link, and no type is irregular.
func (Files) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := systemReadDir(path)
	for i, entry := range entries {
		if entry.Type()&fs.ModeIrregular == 0 {
			continue
		}
		kind := entry.Type() &^ fs.ModeIrregular
		if !entry.IsDir() {
			target, err := systemStat(filepath.Join(path, entry.Name()))
			if err != nil || target.IsDir() {
				kind = fs.ModeSymlink
			}
		}
		entries[i] = retypedEntry{entry, kind}
	}
	return entries, err
}
