package text

import (
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// systemError translates the common errors of the operating system. It returns nil for any other.
func systemError(err error) Arg {
	switch err := err.(type) {
	case *fs.PathError:
		return Labelled.With(Verbatim(err.Path), Cause(err.Err))
	case *os.LinkError:
		return Labelled.With(Verbatim(err.Old+" → "+err.New), Cause(err.Err))
	case *os.SyscallError:
		return Cause(err.Err)
	case syscall.Errno:
		if phrase, ok := windowsErrors[err]; ok && runtime.GOOS == "windows" {
			return phrase
		}
	}
	for _, known := range systemErrors {
		// Not errors.Is, which would also find a cause inside other words, and so drop those words.
		if errno, ok := err.(syscall.Errno); err == known.err || ok && errno.Is(known.err) {
			return known.phrase
		}
	}
	return nil
}

// systemErrors has the narrow kinds first: a folder that is not empty also counts as fs.ErrExist.
var systemErrors = []struct {
	err    error
	phrase Phrase
}{
	{syscall.ENOSPC, diskFull},
	{syscall.EDQUOT, overQuota},
	{syscall.EFBIG, fileTooLarge},
	{syscall.EROFS, readOnlyDisk},
	{syscall.EISDIR, isFolder},
	{syscall.ENOTDIR, notFolder},
	{syscall.ENOTEMPTY, folderNotEmpty},
	{syscall.ENAMETOOLONG, nameTooLong},
	{syscall.ELOOP, linkLoop},
	{syscall.EMFILE, tooManyOpenFiles},
	{syscall.EBUSY, fileInUse},
	{syscall.EIO, deviceFailed},
	{syscall.EINVAL, badFileName},
	{fs.ErrNotExist, noSuchFile},
	{fs.ErrPermission, permissionDenied},
	{fs.ErrExist, fileExists},
	{io.ErrUnexpectedEOF, endsEarly},
}

// windowsErrors holds the codes of Windows that package fs has no kind for.
var windowsErrors = map[syscall.Errno]Phrase{
	19:  readOnlyDisk, // ERROR_WRITE_PROTECT
	32:  fileInUse,    // ERROR_SHARING_VIOLATION
	33:  fileInUse,    // ERROR_LOCK_VIOLATION
	39:  diskFull,     // ERROR_HANDLE_DISK_FULL
	112: diskFull,     // ERROR_DISK_FULL
	123: badFileName,  // ERROR_INVALID_NAME
	206: nameTooLong,  // ERROR_FILENAME_EXCED_RANGE
}
