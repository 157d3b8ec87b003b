// Package watch tells when files change on disk, however an editor saves them.
package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long the files must rest before a change is told: one save is several events.
	quiet = 50 * time.Millisecond
	// patience bounds the wait for files that never rest.
	patience = 500 * time.Millisecond
	// pollEvery is for what sends no events: network drives, and folders that are missing or replaced.
	pollEvery = time.Second
)

// Watcher watches some files, which need not exist.
type Watcher struct {
	paths   []string
	changed chan struct{}
	stop    func()

	// These belong to the goroutine of run.
	notifier *fsnotify.Watcher // nil if the system has none to give
	names    map[string]bool   // the paths, and the files that they link to
	seen     []fs.FileInfo     // by path; nil for a missing file
}

// New starts to watch the files at paths.
func New(paths []string) (*Watcher, error) {
	w := &Watcher{changed: make(chan struct{}, 1)}
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		w.paths = append(w.paths, absolute)
	}
	w.notifier, _ = fsnotify.NewWatcher() // polling alone is slower, but works
	w.subscribe()
	quit, done := make(chan struct{}), make(chan struct{})
	w.stop = sync.OnceFunc(func() { close(quit); <-done })
	go func() {
		defer close(done)
		w.run(quit)
	}()
	return w, nil
}

// Changed receives a value after a file was written, replaced, created or removed. Changes that
// come before the value is taken are told once. The file may still be half written.
func (w *Watcher) Changed() <-chan struct{} { return w.changed }

// Close ends the watching. It may be called again, and leaves the channel of Changed open.
func (w *Watcher) Close() { w.stop() }

func (w *Watcher) run(quit <-chan struct{}) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if w.notifier != nil {
		defer w.notifier.Close()
		events, failures = w.notifier.Events, w.notifier.Errors
	}
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	var rested, overdue <-chan time.Time
	notice := func() {
		if rested = time.After(quiet); overdue == nil {
			overdue = time.After(patience)
		}
	}
	tell := func() {
		rested, overdue = nil, nil
		w.subscribe()
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
	for {
		select {
		case <-quit:
			return
		case event := <-events:
			if event.Op != fsnotify.Chmod && w.names[filepath.Clean(event.Name)] {
				notice()
			}
		case <-failures: // events were lost, and the next poll makes up for them
		case <-poll.C:
			if !slices.EqualFunc(w.seen, w.stat(), same) {
				notice()
			}
		case <-rested:
			tell()
		case <-overdue:
			tell()
		}
	}
}

// subscribe notes the state of the files and watches their folders. A watch on a file itself would
// end when an editor renames another over it.
func (w *Watcher) subscribe() {
	w.names = map[string]bool{}
	for _, path := range w.paths {
		w.names[path] = true
		if target, err := filepath.EvalSymlinks(path); err == nil {
			w.names[target] = true
		}
	}
	if w.notifier != nil {
		for name := range w.names {
			_ = w.notifier.Add(filepath.Dir(name)) // polling covers a folder that cannot be watched
		}
	}
	w.seen = w.stat()
}

func (w *Watcher) stat() []fs.FileInfo {
	infos := make([]fs.FileInfo, len(w.paths))
	for i, path := range w.paths {
		infos[i], _ = os.Stat(path)
	}
	return infos
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}
