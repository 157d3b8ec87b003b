package session

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// keepDraft keeps unsaved edits where a crash cannot take them. Each open level has a draft of its
// own, so nothing that is done to it touches the draft that an earlier run left of the same file.
func (s *Session) keepDraft() {
	l := s.level
	switch {
	case s.drafts == nil || s.ended:
	case !l.document.Dirty():
		s.discardDraft()
	case l.drafted != l.document.Level():
		if l.draft == nil {
			key := l.name
			if l.path != "" {
				key = s.config.Store.Abs(l.path)
			}
			l.draft = s.drafts.New(key)
		}
		l.drafted = l.document.Level()
		if err := l.draft.Keep(l.document); err != nil {
			s.notify(Notice{Kind: Warning, Text: text.Msg("Unsaved edits would not survive a crash: {1}", err)})
		}
	}
}

func (s *Session) discardDraft() {
	if l := s.level; l.draft != nil {
		s.fail(l.draft.Discard())
		l.draft, l.drafted = nil, nil
	}
}

// OfferDrafts asks about each draft that an earlier run left, the newest first, until one is taken up.
type OfferDrafts struct{}

func (OfferDrafts) run(s *Session) error {
	if s.drafts == nil {
		return nil
	}
	for _, draft := range slices.Backward(s.drafts.Orphans()) {
		takeUp := func() error { return s.leave(func() error { return s.recoverDraft(draft) }) }
		s.ask("Recover unsaved edits?", text.Msg("The program ended with unsaved edits to {1}.", levelName(cmp.Or(draft.Key, draft.Name))),
			choice("Discard them", draft.Discard), Choice{Label: "Ask next time"}, choice("Recover them", takeUp))
	}
	return nil
}

// recoverDraft opens a draft. It holds a whole level, so it opens even if what it came from has gone.
func (s *Session) recoverDraft(draft *store.Draft) error {
	restored, err := draft.Restore()
	if err != nil {
		return err
	}
	l := &openLevel{name: draft.Key, path: draft.Path, overrides: s.config.Options.Overrides}
	src, err := s.config.Store.OpenLevel(draft.Key, s.config.Options)
	if err == nil {
		l = s.newLevel(draft.Key, src)
	}
	l.document, l.draft = restored, draft
	s.questions = nil
	s.replaceLevel(l, l.restage())
	s.notify(Notice{Kind: Recovered})
	if l.isScene { // it may have changed since
		return s.mergeScene(src)
	}
	return nil
}
