package session

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
)

// Select selects colliders, by their indices.
type Select struct{ Colliders []int }

func (c Select) run(s *Session) error {
	missing := func(i int) bool { return i < 0 || i >= len(s.Level().Colliders) }
	s.selection = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.Colliders))), missing)
	return nil
}

// Apply makes an edit, as one step of undo. It selects the colliders that the edit adds.
type Apply struct{ Edit document.Edit }

func (c Apply) run(s *Session) error {
	_ = EndGesture{Keep: true}.run(s)
	if err := s.level.document.Apply(s.level.withoutOverrides(c.Edit)); err != nil {
		return err
	}
	s.followEdits()
	s.selectAdded(c.Edit)
	return nil
}

func (s *Session) selectAdded(e document.Edit) {
	if len(e.Add) == 0 {
		return
	}
	s.selection = nil
	for i := len(s.Level().Colliders) - len(e.Add); i < len(s.Level().Colliders); i++ {
		s.selection = append(s.selection, i)
	}
}

// Preview shows an edit in place of the last one that was previewed, until [EndGesture]. The edit
// applies to the level as it was before the first of them.
type Preview struct{ Edit document.Edit }

func (c Preview) run(s *Session) error {
	s.level.gesture = true
	if err := s.level.document.Preview(s.level.withoutOverrides(c.Edit)); err != nil {
		return err
	}
	s.followEdits()
	s.selectAdded(c.Edit)
	return nil
}

// EndGesture makes the previewed edit one step of undo, or drops it.
type EndGesture struct{ Keep bool }

func (c EndGesture) run(s *Session) error {
	if c.Keep {
		s.level.document.Commit()
	} else {
		s.level.document.Cancel()
	}
	s.followEdits()
	s.level.gesture = false
	return nil
}

// Undo takes back the last edit.
type Undo struct{}

func (Undo) run(s *Session) error {
	s.level.gesture = false
	if !s.level.document.Undo() {
		s.notify(Notice{Kind: News, Text: text.Phrase("There is no edit to undo.")})
	}
	return nil
}

// Redo repeats the edit that was last undone.
type Redo struct{}

func (Redo) run(s *Session) error {
	s.level.document.Redo()
	return nil
}
