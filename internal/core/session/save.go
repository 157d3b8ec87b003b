package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// Save writes the level to its file. It asks for a name if there is none.
func (s Files) Save() error { return s.save(nothingMore) }

// SaveAs asks for a name, and writes the level there.
func (s Files) SaveAs() { s.saveAs(nothingMore) }

func nothingMore() error { return nil }

// save saves the document, and calls then once it has.
func (s Files) save(then func() error) error {
	path := s.level.document.Path()
	if path == "" {
		s.saveAs(then)
		return nil
	}
	return s.write(path, store.Update, then)
}

func (s Files) saveAs(then func() error) {
	body := text.Phrase("Type a path, or take this one.")
	if s.level.isScene {
		body = "This saves a level file, and leaves the scene alone. The game reads the scene, so apply the changes to it too."
	}
	s.ask("Save as a level file", body, Choice{Label: "Cancel"}, Choice{"Save", func(path string) error {
		if filepath.Ext(path) == "" {
			path += ".yaml"
		}
		if !hasExtension(path, levelExtensions) {
			return text.Msg("{1}: the name of a level file ends in .yaml or .yml.", path)
		}
		return s.write(path, store.Create, then)
	}})
	// Beside its scene, a level keeps the same project file.
	path := filepath.Join(filepath.Dir(s.config.Store.Abs(s.level.path)), s.level.stem()+".yaml")
	if !s.level.isScene || s.config.Store.Exists(path) {
		path = s.config.Store.FreePath(s.level.stem(), ".yaml")
	}
	s.Question().Path = path
}

// write saves the document at path, and asks first if that would replace what someone else wrote.
func (s Files) write(path string, mode store.SaveMode, then func() error) error {
	l := s.level
	l.gesture = false
	if err := l.takeSpawnAlong(s.config.Store, path); err != nil {
		return err
	}
	overwrite := choice("Overwrite", func() error { return s.write(path, store.Replace, then) })
	switch err := s.config.Store.Save(l.document, path, mode); {
	case mode == store.Update && errors.Is(err, store.ErrConflict):
		saveAs := func() error { s.saveAs(then); return nil }
		s.ask("The file changed on disk", text.Msg("{1} was changed by another program. Overwriting it loses those changes.", s.fullPath(path)), Choice{Label: "Cancel"}, overwrite, choice("Save as…", saveAs))
		return nil
	case mode == store.Create && errors.Is(err, fs.ErrExist):
		s.ask("The file exists", text.Msg("Replace {1}?", s.fullPath(path)), overwrite, Choice{Label: "Cancel"})
		return nil
	case err != nil:
		return text.Msg("{1}\n{2}", text.Phrase("Not saved. Your edits and the old file are as they were."), err)
	}
	l.path, l.isScene, l.recorded, l.watched, l.changes = path, false, false, []string{path}, 0
	l.saves++
	s.visit(path)
	project := s.project
	s.Checker.openProject()
	err := s.Checker.takeProjectAlong(project)
	s.followEdits()
	s.announce(path)
	s.fail(err)
	return then()
}

// takeSpawnAlong puts the project file's spawn point into a level that is to be saved under another name,
// to which that entry will not apply.
func (l *openLevel) takeSpawnAlong(files *store.Store, path string) error {
	if l.entry.Spawn == nil || files.SameFile(path, l.path) {
		return nil
	}
	if origin := l.document.Origin(); origin != nil { // or apply would move the scene's player there
		origin = new(*origin)
		origin.Options.Spawn = l.entry.Spawn
		l.document.SetOrigin(origin)
	}
	player := l.document.Level().Player
	player.Position = *l.entry.Spawn
	return l.document.Apply(document.Edit{Player: &player})
}

// Export writes a new file, named after what is open.
func (s Files) Export(suffix string, content store.Content, write func(io.Writer) error) error {
	path := s.config.Store.FreePath(s.level.stem(), suffix)
	err := s.config.Store.Write(path, content, write)
	if err == nil {
		s.announce(path)
	}
	return err
}

// SaveReplay writes the present branch, as it plays on the level as that is now.
func (s Files) SaveReplay() error {
	s.Player.playNow(s.timeline.Work())
	return s.Export(".jsonl", store.ReplayText, s.timeline.Recording().Write)
}

// SaveScript writes the keys of the present branch as an input script, and returns that.
func (s Files) SaveScript() (replay.Script, error) {
	script, ok := s.timeline.Recording().Script()
	if !ok {
		return nil, text.Msg("A script holds only the keys of one body. Save the replay instead.")
	}
	return script, s.Export(".keys", store.ScriptText, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, script)
		return err
	})
}

// announce notes the files that were written.
func (s *Session) announce(paths ...string) {
	for i, path := range paths {
		path = s.config.Store.Abs(path)
		paths[i] = path
		s.written = append(slices.DeleteFunc(s.written, func(old string) bool { return old == path }), path)
	}
	s.notify(Notice{Kind: Saved, Paths: paths})
}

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
func (s Files) OfferDrafts() {
	if s.drafts == nil {
		return
	}
	for _, draft := range slices.Backward(s.drafts.Orphans()) {
		takeUp := func() error { return s.leave(func() error { return s.recoverDraft(draft) }) }
		s.ask("Recover unsaved edits?", text.Msg("The program ended with unsaved edits to {1}.", levelName(cmp.Or(draft.Key, draft.Name))),
			choice("Discard them", draft.Discard), Choice{Label: "Ask next time"}, choice("Recover them", takeUp))
	}
}

// recoverDraft opens a draft. It holds a whole level, so it opens even if what it came from has gone.
func (s Files) recoverDraft(draft *store.Draft) error {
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
