package session

import (
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
)

// mergeScene opens a later state of the scene that is being edited, and makes the edits again in it,
// as one step of undo. Where both have changed the same thing, the edits stand until the user has
// answered.
func (s *Session) mergeScene(src *store.Source) error {
	edited := s.level.document
	match := src.Scene.Follow(edited.Origin())
	if edited.Origin() == nil { // a draft of the first release
		match = document.Match(edited.Original(), src.Plain)
	}
	merge := func(winner document.Side) ([]text.Arg, error) {
		edit, conflicts := edited.Merge(src.Plain, match, winner)
		merged := document.New(src.Plain, "", nil)
		if err := merged.Apply(edit); err != nil {
			return nil, text.TwoLines.With(text.KeptLevel, text.Cause(err))
		}
		merged.SetOrigin(src.Origin)
		s.level.document = merged
		s.level.setScene(src.Scene, nil)
		s.followEdits()
		return conflicts, nil
	}
	conflicts, err := merge(document.Mine)
	if len(conflicts) > 0 {
		takeTheirs := func() error {
			_, err := merge(document.Theirs)
			return err
		}
		body := text.MergeBody.With(text.Verbatim(filepath.Base(s.level.path)), text.Listed(conflicts))
		s.ask(text.MergeTitle, body, choice(text.MergeTakeTheirs, takeTheirs), Choice{Label: text.KeepMine})
	}
	return err
}
