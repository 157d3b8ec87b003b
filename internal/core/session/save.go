package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// Save writes the level to its file. It asks for a name if there is none, or if As is set.
type Save struct{ As bool }

func (c Save) run(s *Session) error {
	nothingMore := func() error { return nil }
	if c.As {
		s.saveAs(nothingMore)
		return nil
	}
	return s.save(nothingMore)
}

// save saves the document, and calls then once it has.
func (s *Session) save(then func() error) error {
	path := s.level.document.Path()
	if path == "" {
		s.saveAs(then)
		return nil
	}
	return s.write(path, store.Update, then)
}

func (s *Session) saveAs(then func() error) {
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
	s.Question().Path = s.config.Store.FreePath(s.level.stem(), ".yaml")
}

// write saves the document at path, and asks first if that would replace what someone else wrote.
func (s *Session) write(path string, mode store.SaveMode, then func() error) error {
	l := s.level
	l.gesture = false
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
	l.path = path
	l.saves++
	s.visit(path)
	s.openProject()
	s.watchLevel([]string{path})
	if l.isScene {
		l.isScene = false
		s.watchOrigin()
	}
	s.followEdits()
	s.announce(path)
	return then()
}

// Export writes a new file, named after what is open.
type Export struct {
	Suffix  string
	Content store.Content
	Write   func(io.Writer) error
}

func (c Export) run(s *Session) error {
	path := s.config.Store.FreePath(s.level.stem(), c.Suffix)
	err := s.config.Store.Write(path, c.Content, c.Write)
	if err == nil {
		s.announce(path)
	}
	return err
}

// SaveReplay writes the walk as a replay, or the match as a log.
type SaveReplay struct{}

func (SaveReplay) run(s *Session) error {
	if s.timeline.Match() != nil {
		s.indexNow(s.timeline.Work())
		return Export{".jsonl", store.ReplayText, s.timeline.Match().WriteLog}.run(s)
	}
	s.fail(s.timeline.CatchUp()) // its header must hold the level as it is now
	return Export{".jsonl", store.ReplayText, s.timeline.Track().WriteReplay}.run(s)
}

// SaveScript writes the walk's keys as an input script.
type SaveScript struct{}

func (SaveScript) run(s *Session) error {
	if s.timeline.Match() != nil {
		return text.Msg("A script holds the keys of one body, and no match. Save the replay instead.")
	}
	return Export{".keys", store.ScriptText, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, s.timeline.Track().Script())
		return err
	}}.run(s)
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
