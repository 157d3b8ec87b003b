// Package atomicfile replaces a file all at once or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteBytes makes data the content of the file at path.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write makes what fill writes the content of the file at path. On any error the old file stays as
// it was, and an error of fill's own is returned unchanged. A symbolic link is followed, permissions
// are kept, a read-only file is refused, and a device, a pipe or a standard stream is written in place.
func Write(path string, fill func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, _ := os.Stat(target) // nil for a new file
	if stream := standardStream(old); stream != nil {
		return fill(stream)
	}
	name, flags := target, os.O_WRONLY
	switch {
	case old != nil && old.IsDir():
		return describe(path, errors.New("it is a folder"))
	case old != nil && old.Mode().Perm()&0o222 == 0:
		return describe(path, errors.New("it is read-only"))
	case old == nil || old.Mode().IsRegular():
		name = filepath.Join(filepath.Dir(target), ".contactlens-"+rand.Text()+".tmp")
		flags |= os.O_CREATE | os.O_EXCL
		defer os.Remove(name)
	}
	file, err := os.OpenFile(name, flags, 0o666)
	if err != nil {
		return describe(path, err)
	}
	defer file.Close()

	out := bufio.NewWriterSize(file, 1<<16)
	filled := fill(out)
	if err := out.Flush(); err != nil { // also repeats a write error that fill met
		return describe(path, err)
	}
	if filled != nil || name == target {
		return filled
	}
	return describe(path, replace(file, target, old))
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

func replace(file *os.File, target string, old fs.FileInfo) error {
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), target)
}

// describe names the user's path in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
