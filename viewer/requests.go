package viewer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/source"
	"github.com/contactlens/contactlens/internal/text"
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
	src, err := source.Open(name, source.Options{})
	return err == nil && src.Kind == source.Log
}

// drop opens one file, or a level with its log, or compares two recordings.
func (a *app) drop(paths []string) {
	a.endDrag(true)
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
		return
	}
	a.ask(text.NewTitle, a.say(text.NewBody, absolute(name)),
		choice{text.Cancel, func() {}},
		choice{text.NewLevel, func() {
			level := levels.New()
			level.Name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
			s := newSubject(name, &source.Source{Kind: source.LevelFile, Path: name, Plain: level}, a.config.Source.Overrides)
			a.adopt(s, history.NewWalk(s.walkedMap()), nil)
			a.eye.ZoomAbout(a.eye.ToScreen(draw.Point{}), 0.4)
			a.lookAtBody()
			a.setEditing(true)
		}})
}
