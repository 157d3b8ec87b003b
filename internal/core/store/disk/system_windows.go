package disk

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/sys/windows"

	"github.com/contactlens/contactlens/internal/base/text"
)

// holdLimit is how long to wait for another program, such as a virus scanner or Unity's importer, to let
// go of a file. Go's own tools wait as long.
const holdLimit = 2 * time.Second

// retry repeats an attempt while it fails with one of the passing errors, up to holdLimit.
func retry(attempt func() error, passing ...error) (gaveUp bool, err error) {
	deadline := time.Now().Add(holdLimit)
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err = attempt()
		held := slices.ContainsFunc(passing, func(target error) bool { return errors.Is(err, target) })
		if !held || time.Now().After(deadline) {
			return held, err
		}
		time.Sleep(pause)
	}
}

// openShared opens a file or a folder, and unlike os.Open lets others delete or rename it meanwhile.
func openShared(path string, access uint32) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return windows.InvalidHandle, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return windows.CreateFile(name, access, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
}

func open(path string) (*os.File, error) {
	var handle windows.Handle
	_, err := retry(func() (err error) {
		handle, err = openShared(path, windows.GENERIC_READ)
		return err
	}, windows.ERROR_SHARING_VIOLATION)
	switch err {
	case nil:
		return os.NewFile(uintptr(handle), path), nil
	case windows.ERROR_PATH_NOT_FOUND, windows.ERROR_FILENAME_EXCED_RANGE:
		return os.Open(path) // it can spell a long path for a Windows from before 2017
	}
	return nil, &os.PathError{Op: "open", Path: path, Err: err}
}

// rename waits for a file that is open elsewhere, which Windows reports as a denial of access.
func rename(from, to string) error {
	gaveUp, err := retry(func() error { return atomic.ReplaceFile(from, to) }, windows.ERROR_ACCESS_DENIED, windows.ERROR_SHARING_VIOLATION)
	if gaveUp {
		return text.Msg("another program has it open, or you may not replace it: close it there and try again")
	}
	return err
}

// resolve asks the system where a path ends, since filepath.EvalSymlinks stops at a junction.
func resolve(path string) (string, error) {
	handle, err := openShared(path, 0)
	if err != nil {
		return filepath.EvalSymlinks(path)
	}
	defer windows.CloseHandle(handle)
	name := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(handle, &name[0], uint32(len(name)), 0); err != nil {
		return filepath.EvalSymlinks(path) // some RAM disks have no such names
	}
	final := windows.UTF16ToString(name)
	if share, ok := strings.CutPrefix(final, `\\?\UNC\`); ok {
		return `\\` + share, nil
	}
	return strings.TrimPrefix(final, `\\?\`), nil
}

func drives() (names []string) {
	present, _ := windows.GetLogicalDrives() // it touches no drive, so a dead network share costs nothing
	for i := range 26 {
		if present&(1<<i) != 0 {
			names = append(names, string(rune('A'+i))+":")
		}
	}
	return names
}
