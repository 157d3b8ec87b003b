package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"
	"time"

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

// replace does not use atomic.WriteFile, which makes a new file private to its owner, and gives its temporary file
// a name that Unity would import.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	target := followLinks(path)
	if _, err := os.Lstat(target); err != nil && old != nil { // /dev/fd/3, for a file that has no name
		return writeInPlace(path, fill)
	}
	folder, _ := filepath.Split(target)
	removeLeftovers(folder)
	temp, err := newTemporary(folder)
	if err != nil {
		return describe(path, err)
	}
	defer discard(temp)
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fillBuffered(path, temp, fill); err != nil {
		return err
	}
	if err := cmp.Or(temp.Sync(), temp.Close()); err != nil {
		return describe(path, err)
	}
	return describe(path, rename(temp.Name(), target))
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

// unfinished holds the temporary files that are being written, for a signal to remove.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

// newTemporary makes a file in a folder, whose path is empty or ends in a separator.
func newTemporary(folder string) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	file, err := os.OpenFile(folder+".contactlens-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		unfinished.files[file] = true
	}
	return file, err
}

// discard removes a temporary file, unless it has been renamed.
func discard(file *os.File) {
	unfinished.Lock()
	defer unfinished.Unlock()
	closeAndRemove(file)
	delete(unfinished.files, file)
}

func closeAndRemove(file *os.File) {
	file.Close() // Windows removes no open file
	_ = os.Remove(file.Name())
}

var (
	temporaryName = regexp.MustCompile(`^\.contactlens-[A-Z2-7]{26}\.tmp$`)
	cleanFolders  sync.Map
)

// removeLeftovers removes the temporary files that a kill or a power cut left in a folder, once for each folder.
// It spares those of the last hour, which another process may be writing.
func removeLeftovers(folder string) {
	if _, done := cleanFolders.LoadOrStore(Files{}.Abs(folder), true); done {
		return
	}
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if !temporaryName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(folder + entry.Name())
		}
	}
}

// hangUp is SIGHUP, which not every system names.
const hangUp = syscall.Signal(1)

// echo is how long after a spared Ctrl-C another counts as the same one. The timeout command sends its signal
// twice at once: to the process, and to its group.
const echo = 250 * time.Millisecond

// CleanUpOnSignal makes Ctrl-C, SIGTERM and SIGHUP remove the files of unfinished writes before they
// end the process, until stop is called. With spareFirst, the first Ctrl-C is left to the caller.
func CleanUpOnSignal(spareFirst bool) (stop func()) {
	signals, done := make(chan os.Signal, 4), make(chan struct{})
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(sig) { // as under nohup
			signal.Notify(signals, sig)
		}
	}
	go func() {
		defer close(done)
		var first time.Time
		for sig := range signals {
			spared := spareFirst && sig == os.Interrupt
			if spared && first.IsZero() {
				first = time.Now()
			} else if !spared || time.Since(first) > echo {
				unfinished.Lock() // for good, so that no write begins or returns
				for file := range unfinished.files {
					closeAndRemove(file)
				}
				dieOf(sig)
			}
		}
	}()
	return func() {
		if spareFirst { // the echo may still be on its way
			late := make(chan os.Signal, 1)
			signal.Notify(late, os.Interrupt)
			time.AfterFunc(echo, func() { signal.Stop(late) })
		}
		signal.Stop(signals)
		close(signals)
		<-done // a signal that has arrived still ends the process
	}
}

// dieOf ends the process as the signal would have, so that a shell stops its loop or script too.
func dieOf(sig os.Signal) {
	signal.Reset(sig)
	self, err := os.FindProcess(os.Getpid())
	if err == nil && self.Signal(sig) == nil {
		time.Sleep(time.Second) // delivery is not instant
	}
	number, _ := sig.(syscall.Signal)
	os.Exit(128 + int(number)) // Windows cannot send these signals
}
