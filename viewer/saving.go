package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// saveLevel saves the document, and calls then once it has.
func (a *app) saveLevel(then func()) {
	d := a.subject.document
	if d.Path() == "" {
		a.saveLevelAs(then)
		return
	}
	if err := store.Disk().Save(d, d.Path(), store.Update); errors.Is(err, store.ErrConflict) {
		a.ask(text.ChangedTitle, a.say(text.ConflictBody, absolute(d.Path())),
			choice{text.Cancel, func() {}},
			choice{text.Overwrite, func() { a.saved(store.Disk().Save(d, d.Path(), store.Replace), then) }},
			choice{text.SaveAs, func() { a.saveLevelAs(then) }})
	} else {
		a.saved(err, then)
	}
}

func (a *app) saveLevelAs(then func()) {
	d, body := a.subject.document, text.SaveAsBody
	if a.subject.scene != nil {
		body = text.SaveSceneBody
	}
	a.askText(text.SaveAsTitle, a.say(body), a.freePath(".yaml"), func(path string) {
		if filepath.Ext(path) == "" {
			path += ".yaml"
		}
		if !hasExtension(path, levelExtensions) {
			a.fail(errors.New(a.say(text.NotALevelName, path)))
			return
		}
		if err := store.Disk().Save(d, path, store.Create); errors.Is(err, fs.ErrExist) {
			a.ask(text.ExistsTitle, a.say(text.ExistsBody, absolute(path)),
				choice{text.Overwrite, func() { a.saved(store.Disk().Save(d, path, store.Replace), then) }},
				choice{text.Cancel, func() {}})
		} else {
			a.saved(err, then)
		}
	})
}

func (a *app) saved(err error, then func()) {
	if err != nil {
		a.fail(fmt.Errorf("%s\n%w", a.say(text.NotSaved), err))
		return
	}
	s := a.subject
	s.path = s.document.Path()
	a.watch(s, []string{s.path})
	a.edited(nil)
	paths := []string{s.path}
	if s.scene != nil && (len(s.changes()) > 0 || s.scene.listPath != "") { // only the list reaches the game
		if err = a.saveChanges(); err == nil {
			paths = append(paths, s.scene.listPath)
		}
	}
	a.announce(paths...)
	if a.fail(err); err == nil {
		then()
	}
}

// leave calls then, after asking about unsaved edits.
func (a *app) leave(then func()) {
	if !a.subject.document.Dirty() {
		then()
		return
	}
	a.ask(text.UnsavedTitle, a.say(text.UnsavedBody, a.levelName()),
		choice{text.Discard, func() {
			s := a.subject
			if then(); a.done || a.subject != s { // not if the other file failed to open
				a.unstash(s)
			}
		}},
		choice{text.Cancel, func() {}},
		choice{text.Save, func() { a.saveLevel(then) }})
}
