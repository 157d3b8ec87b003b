package disk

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

// watcher tells when files change, however an editor saves them.
type watcher struct {
	paths    []string
	changed  func()
	notifier *fsnotify.Watcher // nil if the system has none to give
	names    map[string]bool   // the paths, and the files that they link to
	seen     []fs.FileInfo     // by path; nil for a missing file
}

// Watch calls changed, on a goroutine of its own, after one of the files was written, replaced, created
// or removed. The files need not exist. Stop waits for that goroutine, and may be called again.
func (Files) Watch(paths []string, changed func()) (stop func(), err error) {
	w := &watcher{changed: changed}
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
	go func() {
		defer close(done)
		w.run(quit)
	}()
	return sync.OnceFunc(func() { close(quit); <-done }), nil
}

func (w *watcher) run(quit <-chan struct{}) {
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
		rested = time.After(quiet)
		if overdue == nil {
			overdue = time.After(patience)
		}
	}
	tell := func() {
		rested, overdue = nil, nil
		w.subscribe()
		w.changed()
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
func (w *watcher) subscribe() {
	w.names = map[string]bool{}
	for _, path := range w.paths {
		w.names[path] = true
		if target, err := resolve(path); err == nil {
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

func (w *watcher) stat() []fs.FileInfo {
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
