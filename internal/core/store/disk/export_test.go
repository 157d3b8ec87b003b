package disk

import (
	"errors"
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
