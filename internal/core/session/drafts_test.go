package session_test

import (
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
)

func TestUnsavedEditsOutliveACrash(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	u.restart()
	u.answer(text.DraftTitle, text.Recover)
	u.restart()
	u.answer(text.DraftTitle, text.Recover)
	if u.pillar() != 5 || !u.Unsaved() || u.Question() != nil {
		t.Fatalf("the pillar is at %d", u.pillar())
	}
	u.do(session.Save{})
	if u.restart(); u.Question() != nil {
		t.Error("saved edits are still offered")
	}
}

func TestADraftThatIsPutOffOutlastsWhateverFollows(t *testing.T) {
	for name, then := range map[string]func(*user){
		"undo":    func(u *user) { u.do(session.Undo{}) },
		"save":    func(u *user) { u.do(session.Save{}) },
		"save as": func(u *user) { u.do(session.Save{As: true}); u.answer(text.SaveAsTitle, text.Save) },
		"quit":    func(u *user) { u.do(session.Quit{}); u.answer(text.UnsavedTitle, text.Discard) },
		"open":    func(u *user) { u.do(session.Open{Name: "tour"}); u.answer(text.UnsavedTitle, text.Discard) },
		"reload": func(u *user) {
			u.files.Put("room.yaml", room+"# theirs\n")
			u.do(wait)
			u.answer(text.ChangedTitle, text.LoadTheirs)
		},
		"discard the newer draft": func(u *user) { u.restart(); u.answer(text.DraftTitle, text.Discard) },
	} {
		t.Run(name, func(t *testing.T) {
			u := start(t)
			u.movePillar(5)
			u.restart()
			u.answer(text.DraftTitle, text.Later)
			u.movePillar(7)
			then(u)
			u.restart()
			if u.answer(text.DraftTitle, text.Recover); u.pillar() != 5 {
				t.Errorf("the pillar is at %d", u.pillar())
			}
		})
	}
}

func TestADraftOpensAfterItsFileHasGone(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	u.files.Remove("room.yaml")
	u.restart()
	if u.answer(text.DraftTitle, text.Recover); u.pillar() != 5 || u.Question() != nil {
		t.Errorf("the pillar is at %d, and the question %v", u.pillar(), u.Question())
	}
}
