// Package disk is the real file system, as the store needs it: writes that happen all at once or not at
// all, locks that end with their process, and the same view of files on Windows as elsewhere.
package disk

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
	"unicode"

	"github.com/gofrs/flock"

	"github.com/contactlens/contactlens/internal/base/text"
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

// Glob is [filepath.Glob] with the rules of a shell: brackets are no wildcards, since names have them, letter
// case does not count on Windows, a wildcard does not match the dot that begins a hidden name, and the rest
// of the pattern keeps its spelling, so that a report names a level alike on every system.
func (Files) Glob(pattern string) (paths []string) {
	volume := filepath.VolumeName(pattern)
	asked := pathName.FindAllString(pattern[len(volume):], -1)
	matches, _ := filepath.Glob(volume + pathName.ReplaceAllStringFunc(pattern[len(volume):], globName))
	for _, match := range matches {
		found, rest, hidden := pathName.FindAllString(match, -1), len(asked), false
		path := volume + pathName.ReplaceAllStringFunc(pattern[len(volume):], func(name string) string {
			if rest--; !strings.ContainsAny(name, "*?") || rest >= len(found) {
				return name
			}
			actual := found[len(found)-1-rest] // counted from the end, since Glob cleans the start
			hidden = hidden || actual[0] == '.' && name[0] != '.'
			return actual
		})
		if !hidden {
			paths = append(paths, path)
		}
	}
	return paths
}

// pathName matches the name of one file or folder in a path.
var pathName = regexp.MustCompile(`[^/` + regexp.QuoteMeta(string(filepath.Separator)) + `]+`)

// globName spells one name of a pattern for [filepath.Match].
func globName(name string) (spelled string) {
	anyCase := runtime.GOOS == "windows" && strings.ContainsAny(name, "*?[")
	for _, r := range name {
		switch lower, upper := unicode.ToLower(r), unicode.ToUpper(r); {
		case r == '[':
			spelled += "[[]"
		case r == '\\':
			spelled += `\\`
		case anyCase && lower != upper:
			spelled += "[" + string(lower) + string(upper) + "]"
		default:
			spelled += string(r)
		}
	}
	return spelled
}

// WorkFolder is the working folder, or the user's home if that cannot be written, as may be so after a
// double click.
func (f Files) WorkFolder() string {
	if probe, err := newTemporary(""); err == nil {
		discard(probe)
	} else if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	return f.Abs(".")
}

// Poll calls look on a goroutine of its own until ctx ends. It pauses for the interval, or for longer if look
// is slow, as with a thousand prefabs or a network drive, so that it uses little of a core.
func (Files) Poll(ctx context.Context, interval time.Duration, look func()) {
	go func() {
		for pause := interval; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			start := time.Now()
			look()
			pause = min(max(interval, 20*time.Since(start)), 2*time.Second)
		}
	}()
}

// ErrLocked says that another holds a lock.
var ErrLocked error = text.Msg("another program is writing it")

// Lock takes the lock that a file stands for, or fails at once with [ErrLocked]. Unlock removes the file.
func (Files) Lock(path string) (unlock func(), err error) {
	lock := flock.New(path, flock.SetPermissions(0o666))
	taken, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	// The last holder may have removed the file since it was opened here, and a lock on that one keeps nobody out.
	held, _ := lock.Stat()
	named, _ := os.Stat(path)
	if !taken || !os.SameFile(held, named) {
		lock.Close()
		return nil, ErrLocked
	}
	return func() {
		if os.Remove(path) != nil {
			defer os.Remove(path) // Windows removes no open file
		}
		lock.Close()
	}, nil
}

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
