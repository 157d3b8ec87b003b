package disk

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Write makes what fill writes the content of the file at path. On any error the old file stays as
// it was, and an error of fill's own is returned unchanged. A symbolic link is followed, even to a file
// that does not exist yet. Permissions are kept, a read-only file is refused, and a device, a pipe or a
// standard stream is written in place.
func (Files) Write(path string, fill func(io.Writer) error) error {
	old, err := systemStat(path) // nil for a new file
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return describe(path, err)
	}
	if stream := standardStream(old); stream != nil {
		return fill(stream)
	}
	switch {
	case old == nil:
	case old.IsDir():
		return describe(path, text.Msg("it is a folder"))
	case old.Mode().Perm()&0o222 == 0:
		return describe(path, text.Msg("it is read-only"))
	case !isFile(old):
		return writeInPlace(path, fill)
	}
	return replace(path, old, fill)
}

// Replaces reports whether Write would take the place of a file.
func (Files) Replaces(path string) bool {
	old, err := systemStat(path)
	return err == nil && isFile(old) && standardStream(old) == nil
}

// standardStream returns the output stream that is open on a regular file, as when the shell sends
// /dev/stdout to a log. To replace that file would lose what it holds and all that is printed later.
func standardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

// writeInPlace is for what cannot be replaced. If that holds content, the content goes first.
func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return describe(path, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && isFile(info) {
		if err := file.Truncate(0); err != nil {
			return describe(path, err)
		}
	}
	return fillBuffered(path, file, fill)
}

func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	target := followLinks(path)
	if _, err := os.Lstat(target); err != nil && old != nil { // /dev/fd/3, for a file that has no name
		return writeInPlace(path, fill)
	}
	folder, _ := filepath.Split(target)
	sweep(folder)
	temp, err := newTemporary(folder)
	if err != nil {
		return describe(path, err)
	}
	defer temp.discard()
	if old != nil {
		_ = temp.file.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fillBuffered(path, temp.file, fill); err != nil {
		return err
	}
	return describe(path, temp.moveTo(target))
}

func fillBuffered(path string, file *os.File, fill func(io.Writer) error) error {
	out := bufio.NewWriterSize(file, 1<<16)
	filled := fill(out)
	if err := out.Flush(); err != nil { // also repeats a write error that fill met
		return describe(path, err)
	}
	return filled
}

// followLinks returns the name at the end of a chain of links, whether or not a file has it. Paths are
// joined without cleaning, since ".." after a link to a folder does not lead back to where the link is.
func followLinks(path string) string {
	const mostLinks = 255 // more than any system follows
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}

// describe names the user's path in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return text.Msg("cannot write {1}: {2}", path, err)
}
