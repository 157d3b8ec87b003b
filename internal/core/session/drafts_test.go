package session_test

import "testing"

func TestUnsavedEditsOutliveACrash(t *testing.T) {
	u := start(t)
	u.movePillar(5)
	u.restart()
	u.answer("Recover unsaved edits?", "Recover them")
	u.restart()
	u.answer("Recover unsaved edits?", "Recover them")
	if u.pillar() != 5 || !u.Unsaved() || u.Question() != nil {
		t.Fatalf("the pillar is at %d", u.pillar())
	}
	u.must(u.Files.Save())
	if u.restart(); u.Question() != nil {
		t.Error("saved edits are still offered")
	}
}

func TestADraftThatIsPutOffOutlastsWhateverFollows(t *testing.T) {
	for name, then := range map[string]func(*user){
		"undo":    func(u *user) { u.Editor.Undo(); u.update() },
		"save":    func(u *user) { u.must(u.Files.Save()) },
		"save as": func(u *user) { u.Files.SaveAs(); u.update(); u.answer("Save as a level file", "Save") },
		"quit":    func(u *user) { u.must(u.Files.Quit()); u.answer("Unsaved edits", "Discard them") },
		"open":    func(u *user) { u.must(u.Files.Open("tour", "")); u.answer("Unsaved edits", "Discard them") },
		"reload": func(u *user) {
			u.files.Put("room.yaml", room+"# theirs\n")
			u.wait()
			u.answer("The file changed on disk", "Load it and lose my edits")
		},
		"discard the newer draft": func(u *user) { u.restart(); u.answer("Recover unsaved edits?", "Discard them") },
	} {
		t.Run(name, func(t *testing.T) {
			u := start(t)
			u.movePillar(5)
			u.restart()
			u.answer("Recover unsaved edits?", "Ask next time")
			u.movePillar(7)
			then(u)
			u.restart()
			if u.answer("Recover unsaved edits?", "Recover them"); u.pillar() != 5 {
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
	if u.answer("Recover unsaved edits?", "Recover them"); u.pillar() != 5 || u.Question() != nil {
		t.Errorf("the pillar is at %d, and the question %v", u.pillar(), u.Question())
	}
}
