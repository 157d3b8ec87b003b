package disk

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// openUnnamedFile makes a file that no folder lists, and that vanishes however the process ends.
func openUnnamedFile(folder string) (*os.File, error) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(procPath(file)); err != nil { // without /proc it could never get a name
		file.Close()
		return nil, err
	}
	return file, nil
}

func linkUnnamed(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func procPath(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }
