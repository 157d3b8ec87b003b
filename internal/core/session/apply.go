package session

import (
	"cmp"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
)

// ApplyToScene writes the level into the scene that it came from, after a question that lists the
// changes. It asks for the scene's path first if that is not known, or if no file is there.
func (s Editor) ApplyToScene() error {
	s.EndGesture(true)
	path := cmp.Or(s.level.document.Origin(), new(unity.Origin)).Scene
	if s.config.Store.IsFile(path) {
		return s.offerToApply(path)
	}
	s.ask("Which scene?", text.Phrase("Give the path of the Unity scene that is to hold this level. You will see the changes before anything is written."), Choice{Label: "Cancel"}, Choice{"Show the changes", s.offerToApply})
	guess := s.level.stem() + ".scene" // Tuanjie's
	if !s.config.Store.IsFile(guess) {
		guess = s.level.stem() + ".unity"
	}
	s.Question().Path = cmp.Or(path, s.config.Store.Abs(guess))
	return nil
}

// offerToApply works from the scene as it is on disk now, and asks only once the result is checked.
func (s Editor) offerToApply(path string) error {
	level, origin := s.level.document.Level(), s.level.document.Origin()
	target, err := openTarget(s.config, path, origin)
	if err != nil {
		return err
	}
	plan := apply.NewPlan(target.Result, level, origin)
	changed, err := target.Change(plan, level)
	if err != nil {
		return err
	}
	if len(plan.Changes) == 0 {
		err := s.setOrigin(changed, path)
		s.tellApplied(text.Msg("{1} has this level already", s.fullPath(path)))
		return err
	}
	count := text.Counted(len(plan.Changes), "{1} change", "{1} changes")
	body, label := text.Msg("{1} to {2}\nA copy of the scene is kept. If it is open in Unity, save it there first.", count, s.fullPath(path)), text.Phrase("Apply")
	if plan.NeedsForce() {
		body, label = text.Msg("Take care: {1}\n{2}", plan.Risk(), body), "Apply anyway"
	}
	s.ask("Write the changes into the scene?", body, choice(label, func() error {
		if s.level.document.Level() != level {
			return s.offerToApply(path)
		}
		return s.writeScene(changed, path)
	}), Choice{Label: "Cancel"})
	s.Question().Changes = plan.Changes
	return nil
}

func (s Editor) writeScene(changed *store.ChangedScene, path string) error {
	copyPath, err := changed.Write(path)
	if err != nil {
		return text.Msg("{1}\n{2}", text.Phrase("The scene was not changed."), err)
	}
	err = s.setOrigin(changed, path)
	s.announce(path)
	lines := []text.Arg{text.Msg("The changes were written into {1}", text.Escape(filepath.Base(path)))}
	if copyPath != "" {
		lines = append(lines, text.Msg("The old scene is kept in {1}", s.fullPath(copyPath)))
	}
	for _, warning := range changed.Warnings {
		lines = append(lines, text.Msg("Note: {1}", warning))
	}
	s.tellApplied(lines...)
	return err
}

// tellApplied says it all in one notice, since the window shows only the last.
func (s Editor) tellApplied(lines ...text.Arg) {
	if s.level.isScene && s.Unsaved() {
		lines = append(lines, text.Phrase("A scene does not hold the level's name, or the player's radius, speed or dt. Save a level file to keep them."))
	}
	s.notify(Notice{Kind: Info, Text: text.Join(text.Verbatim("\n"), lines)})
}

// setOrigin makes a scene that holds the level its origin.
func (s Editor) setOrigin(changed *store.ChangedScene, path string) error {
	l := s.level
	if l.isScene && s.config.Store.SameFile(l.path, path) {
		// The colliders take the import's order. What no scene holds stays an edit that is not saved.
		level, edited := changed.Imported.Level, l.document.Level()
		player, origin := edited.Player, *changed.Origin
		player.Position, origin.Guess = level.Player.Position, changed.Imported.Origin().Guess
		l.changes = 0
		l.take(&store.Source{Kind: store.Scene, Plain: level, Scene: changed.Imported, Origin: &origin})
		defer s.followEdits()
		return l.document.Apply(document.Edit{Name: &edited.Name, Player: &player})
	}
	if l.isScene {
		l.isScene, l.watched, l.changes = false, nil, 0
	}
	l.document.SetOrigin(changed.Origin)
	l.drafted = nil
	s.showScene(changed.Imported, nil)
	l.sceneChanges = 0
	s.followEdits()
	if l.document.Path() == "" || s.Unsaved() { // the next save records the origin
		return nil
	}
	return s.Files.Save()
}
