package disk

import (
	"crypto/rand"
	"os"
	"regexp"
	"sync"
	"time"
)

// temporary is a file that is being written, to take another's place when it is whole.
//
// Three things keep one from outliving its process. Where the system allows, it has no name until the
// last moment. One that has a name is removed when a signal ends the program: see
// [CleanUpOnSignal]. What a kill or a power cut still leaves is removed by a later write to the same folder.
type temporary struct {
	file  *os.File
	path  string // the name that it has or will have
	named bool
}

// unfinished holds the temporary files that have a name. Names are given and taken under its lock.
var unfinished = struct {
	sync.Mutex
	files map[*temporary]bool
}{files: map[*temporary]bool{}}

// openUnnamed is a variable so that tests can take the way of the systems that have no such files.
var openUnnamed = openUnnamedFile

// newTemporary makes a file in a folder, whose path is empty or ends in a separator.
func newTemporary(folder string) (t *temporary, err error) {
	t = &temporary{path: folder + ".contactlens-" + rand.Text() + ".tmp"}
	if t.file, err = openUnnamed(folder + "."); err != nil {
		err = t.name(func() (err error) {
			t.file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	lock(t.file) // tells a sweep that the file is in use
	return t, nil
}

// name runs create, which puts the file at its path.
func (t *temporary) name(create func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	if err := create(); err != nil {
		return err
	}
	t.named, unfinished.files[t] = true, true
	return nil
}

func (t *temporary) moveTo(target string) error {
	if err := t.file.Sync(); err != nil {
		return err
	}
	if !t.named {
		if err := t.name(func() error { return linkUnnamed(t.file, t.path) }); err != nil {
			return err
		}
	}
	if err := t.file.Close(); err != nil {
		return err
	}
	return rename(t.path, target)
}

// discard removes the file, unless it has been moved.
func (t *temporary) discard() {
	unfinished.Lock()
	defer unfinished.Unlock()
	t.remove()
}

func (t *temporary) remove() {
	t.file.Close() // Windows removes no open file
	if t.named {
		_ = os.Remove(t.path)
	}
	delete(unfinished.files, t)
}

// removeUnfinished removes the files of the writes that are under way, for a process that is about to
// end. Those writes, and any that begin later, never return.
func removeUnfinished() {
	unfinished.Lock() // for good
	for t := range unfinished.files {
		t.remove()
	}
}

var (
	temporaryName = regexp.MustCompile(`^\.contactlens-[A-Z2-7]{26}\.tmp$`)
	swept         sync.Map // the folders that this process has swept
)

// sweep removes the temporary files that dead processes left in a folder. A file must have rested as well
// as be unlocked, since not every file system has locks, and a file is unlocked just before it is moved.
func sweep(folder string) {
	const rest = time.Minute
	if _, done := swept.LoadOrStore(Files{}.Abs(folder), true); done {
		return
	}
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if !temporaryName.MatchString(entry.Name()) {
			continue
		}
		path := folder + entry.Name()
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > rest && !locked(path) {
			_ = os.Remove(path)
		}
	}
}
