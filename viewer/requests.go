package viewer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/history"
)

// request opens a file for the user, and asks first if that would lose edits.
func (a *app) request(name string, then func()) {
	open := func() {
		if err := a.open(name, ""); err != nil {
			a.failedToOpen(name, err)
		} else {
			then()
		}
	}
	if isLog(name) { // it is walked on the open level, so nothing is lost
		open()
	} else {
		a.leave(open)
	}
}

func isLog(name string) bool {
	if !hasExtension(name, recordingExtensions) {
		return false
	}
	src, err := store.Disk().Open(name, store.Options{})
	defer src.Close()
	return err == nil && src.Kind == store.Log
}

// drop opens one file, or a level with its log, or compares two recordings.
func (a *app) drop(paths []string) {
	a.dialog = nil
	switch {
	case len(paths) == 1:
		a.request(paths[0], func() {})
	case len(paths) == 2 && (hasExtension(paths[0], recordingExtensions) || hasExtension(paths[1], recordingExtensions)):
		first, second := paths[0], paths[1]
		if !hasExtension(second, recordingExtensions) || isLog(first) {
			first, second = second, first
		}
		a.request(first, func() {
			if a.opened.recording == nil {
				a.fail(a.open(second, first))
			} else {
				a.fail(a.compareWith(second))
			}
		})
	default:
		a.fail(errors.New(a.say(text.DropWhat)))
	}
}

// failedToOpen shows why. For a level file that does not exist, it offers to start one.
func (a *app) failedToOpen(name string, err error) {
	_, statErr := os.Stat(name)
	if !errors.Is(statErr, fs.ErrNotExist) || !hasExtension(name, levelExtensions) {
		a.fail(err)
		a.await(name)
		return
	}
	a.ask(text.NewTitle, a.say(text.NewBody, absolute(name)),
		choice{text.Cancel, func() {}},
		choice{text.NewLevel, func() {
			level := levels.New()
			level.Name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
			s := a.newSubject(name, &store.Source{Kind: store.LevelFile, Path: name, Plain: level})
			a.adopt(s, history.NewWalk(s.walkedMap()), nil)
			a.eye.ZoomAbout(a.eye.ToScreen(draw.Point{}), 0.4)
			a.lookAtBody()
			a.setEditing(true)
		}})
}

// awaited is a file that failed to open, and the watch for its being mended.
type awaited struct {
	name    string
	watcher *watcher
}

// await watches a file that failed to open, in place of any other. An empty name ends the watch.
func (a *app) await(name string) {
	if a.awaited.watcher != nil {
		a.awaited.watcher.Close()
	}
	if a.awaited = (awaited{name: name}); name != "" && !hasExtension(name, recordingExtensions) {
		a.awaited.watcher, _ = newWatcher([]string{name}) // without one, the user opens it again
	}
}

// pollAwaited tries the file again when it changes, for as long as its error is on show.
func (a *app) pollAwaited() {
	switch {
	case a.awaited.watcher == nil || a.busy():
	case !a.messages.hasError():
		a.await("")
	default:
		select {
		case <-a.awaited.watcher.Changed():
			a.request(a.awaited.name, func() {})
			a.dirty = true
		default:
		}
	}
}
