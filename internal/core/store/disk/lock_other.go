//go:build !unix || aix || solaris

package disk

import (
	"errors"
	"io/fs"
	"os"
)

// On Windows to hold a file open is lock enough, since it then cannot be removed.
func lock(*os.File) {}

func locked(path string) bool {
	err := os.Remove(path)
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}
