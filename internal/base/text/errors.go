package text

import (
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/contactlens/contactlens/internal/base/decimal"
)

// knownError translates the common errors of the operating system and of numbers. It returns nil for any other.
func knownError(err error) Arg {
	switch err := err.(type) {
	case *fs.PathError:
		return Msg(Labelled, err.Path, err.Err)
	case *os.LinkError:
		return Msg(Labelled, err.Old+" → "+err.New, err.Err)
	case *decimal.Error:
		return Msg("{1} is {2}", Quote(err.Text), err.Reason)
	case *os.SyscallError:
		return Cause(err.Err)
	case syscall.Errno:
		if phrase, ok := windowsErrors[err]; ok && runtime.GOOS == "windows" {
			return phrase
		}
	}
	for _, known := range knownErrors {
		// Not errors.Is, which would also find a cause inside other words, and so drop those words.
		if errno, ok := err.(syscall.Errno); err == known.err || ok && errno.Is(known.err) {
			return known.phrase
		}
	}
	return nil
}

// knownErrors has the narrow kinds first: a folder that is not empty also counts as fs.ErrExist.
var knownErrors = []struct {
	err    error
	phrase Phrase
}{
	{syscall.ENOSPC, "the disk is full"},
	{syscall.EDQUOT, "the disk quota is used up"},
	{syscall.EFBIG, "the file is too large"},
	{syscall.EROFS, "the disk is read-only"},
	{syscall.EISDIR, "it is a folder"},
	{syscall.ENOTDIR, "a part of the path is not a folder"},
	{syscall.ENOTEMPTY, "the folder is not empty"},
	{syscall.ENAMETOOLONG, "the name is too long"},
	{syscall.ELOOP, "too many levels of links"},
	{syscall.EMFILE, "too many open files"},
	{syscall.EBUSY, "another program is using the file"},
	{syscall.EIO, "the device failed"},
	{syscall.EINVAL, "the name or the operation is not valid"},
	{fs.ErrNotExist, "no such file or folder"},
	{fs.ErrPermission, "permission denied"},
	{fs.ErrExist, "the file exists"},
	{decimal.ErrSyntax, "not a number"},
	{decimal.ErrRange, "too large"},
	{io.ErrUnexpectedEOF, "the file ends too early"},
}

// windowsErrors holds the codes of Windows that package fs has no kind for.
var windowsErrors = map[syscall.Errno]Phrase{
	19:  "the disk is read-only",                  // ERROR_WRITE_PROTECT
	32:  "another program is using the file",      // ERROR_SHARING_VIOLATION
	33:  "another program is using the file",      // ERROR_LOCK_VIOLATION
	39:  "the disk is full",                       // ERROR_HANDLE_DISK_FULL
	112: "the disk is full",                       // ERROR_DISK_FULL
	123: "the name or the operation is not valid", // ERROR_INVALID_NAME
	206: "the name is too long",                   // ERROR_FILENAME_EXCED_RANGE
}
