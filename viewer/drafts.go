package viewer

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/viewer/internal/history"
)

// stash keeps unsaved edits where a crash cannot take them.
func (a *app) stash() {
	s := a.subject
	switch {
	case a.config.Drafts == "":
	case !s.document.Dirty():
		a.unstash(s)
	case s.stashed != s.level:
		if s.draft == nil {
			s.draft = store.Disk().Drafts(a.config.Drafts).New(s.key())
		}
		s.stashed = s.level
		if err := s.draft.Keep(s.document); err != nil {
			a.warn(a.say(text.CannotStash, err.Error()))
		}
	}
}

func (a *app) unstash(s *subject) {
	if s.draft != nil {
		a.fail(s.draft.Discard())
		s.draft, s.stashed = nil, nil
	}
}

// offerDrafts asks about each draft that an earlier run left, until one is taken up.
func (a *app) offerDrafts(drafts []*store.Draft) {
	if len(drafts) == 0 {
		return
	}
	draft, earlier := drafts[0], a.dialog
	next := func() {
		a.dialog = earlier
		a.offerDrafts(drafts[1:])
	}
	a.ask(text.DraftTitle, a.say(text.DraftBody, draft.Key),
		choice{text.Discard, func() {
			a.fail(draft.Discard())
			next()
		}},
		choice{text.Later, next},
		choice{text.Recover, func() { a.fail(a.recover(draft)) }})
}

// recover opens a draft. It holds a whole level, so it opens even if what it came from has gone.
func (a *app) recover(draft *store.Draft) error {
	restored, err := draft.Restore()
	if err != nil {
		return err
	}
	s := &subject{name: draft.Key, path: draft.Path, overrides: a.config.Source.Overrides}
	if src, err := store.Disk().OpenLevel(draft.Key, a.config.Source); err == nil {
		if src.Kind == store.Scene && !slices.Equal(src.Plain.Colliders, restored.Original().Colliders) {
			src.Scene = nil // a list of changes would start from the wrong values
		}
		s = a.newSubject(draft.Key, src)
		a.watch(s, src.Watch)
	}
	s.document, s.draft = restored, draft
	a.adopt(s, history.NewWalk(s.walkedMap()), nil)
	a.setEditing(true)
	a.stash()
	return nil
}
