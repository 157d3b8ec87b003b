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
			return nil, text.Msg("{1}\n{2}", text.Phrase("The file cannot be read now, so the last good level stays."), err)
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
		body := text.Msg("{1} was reloaded with your edits. These were changed there too, in another way:\n  {2}", filepath.Base(s.level.path), text.Listed(conflicts))
		s.ask("The scene changed where you edited", body, choice("Take the scene's for these", takeTheirs), Choice{Label: "Keep my edits"})
	}
	return err
}
