package store

import (
	"io/fs"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
)

// SaveMode says which file a save may replace.
type SaveMode uint8

// The modes.
const (
	// Update replaces only what the document last read or wrote, or else fails with [ErrConflict]. A file
	// that has gone is written again.
	Update SaveMode = iota
	// Create replaces nothing. If there is a file, the error is [fs.ErrExist].
	Create
	// Replace is for when the user has confirmed. It still spares a file that is plainly no level.
	Replace
)

// ErrConflict says that another program changed the file since it was opened or saved.
var ErrConflict error = text.Msg("the file has changed on disk")

// Save writes a document to path, which becomes its file. It ends an open gesture. On an error, both the
// edits and the old file stay as they were.
func (s *Store) Save(d *document.Document, path string, mode SaveMode) error {
	switch {
	case path == "":
		return text.Msg("the level has no file yet: save it under a name")
	case HasUnityName(path):
		return text.Msg("{1} is the name of a Unity file, and a level is not one: use a name that ends in .yaml", path)
	}
	rendered, err := s.render(d, path)
	if err != nil {
		return text.Msg("cannot save {1}: {2}", path, err)
	}
	// This is asked after the slow part, to leave another program the least time to come between.
	if err := s.maySave(d, path, mode); err != nil {
		return err
	}
	if err := s.files.Write(path, fillWith(rendered.Data)); err != nil {
		return err
	}
	d.Saved(rendered)
	return nil
}

func (s *Store) maySave(d *document.Document, path string, mode SaveMode) error {
	refuse := func(why error) error { return text.Named(path, why) }
	switch {
	case mode == Replace:
		return s.MayWrite(path, LevelText)
	case mode == Create && s.Exists(path):
		return refuse(fs.ErrExist)
	case mode == Update && s.IsFile(path):
		now, err := s.readUpTo(path, limits.LevelBytes)
		if err != nil {
			return s.cannotRead(path, err)
		}
		if !d.IsOwn(now) {
			return refuse(ErrConflict)
		}
	}
	return nil
}
