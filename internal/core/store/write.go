package store

import (
	"io"
	"io/fs"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store/disk"
)

// Write makes what fill writes the content of the file at path, all at once or not at all. It refuses to
// replace a file whose content is of another sort than c. An error of fill's own is returned unchanged.
func (s *Store) Write(path string, c Content, fill func(io.Writer) error) error {
	if err := s.MayWrite(path, c); err != nil {
		return err
	}
	return s.files.Write(path, func(w io.Writer) error {
		if err := fill(w); err != nil {
			return err
		}
		return s.MayWrite(path, c) // a file may have come while fill ran
	})
}

// WriteBytes is [Store.Write] for content that is at hand.
func (s *Store) WriteBytes(path string, c Content, data []byte) error {
	return s.Write(path, c, fillWith(data))
}

func fillWith(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// MayWrite returns the error with which Write would refuse to replace the file at path, so that a
// command can ask before it spends time.
func (s *Store) MayWrite(path string, c Content) error {
	if !s.files.Replaces(path) {
		return nil
	}
	head, err := s.readUpTo(path, headBytes)
	if err != nil {
		return cannotWrite(path, text.Msg("the file that is there cannot be read, to see what would be lost: {1}", withoutPath(err)))
	}
	old := contentOf(head)
	target, _ := s.files.RealPath(path)
	if old != c && (HasUnityName(path) || HasUnityName(target)) {
		old = unityData // such as a scene that is cut off, or still in Git LFS
	}
	if !c.mayReplace(old) {
		return cannotWrite(path, text.Msg("{1} would replace that file, which holds {2}: choose another name, or delete the file first", contentNames[c], contentNames[old]))
	}
	return nil
}

// KeepInputs refuses an output that is one of the files being read, under whatever name.
func (s *Store) KeepInputs(output string, inputs ...string) error {
	for _, input := range inputs {
		if s.IsFile(output) && s.files.SameFile(input, output) {
			return cannotWrite(output, text.Phrase("this command reads that file, so choose another name"))
		}
	}
	return nil
}

func cannotWrite(path string, why text.Arg) error {
	return text.Msg("cannot write {1}: {2}", path, why)
}

// CleanUpOnSignal keeps Ctrl-C, SIGTERM and SIGHUP from leaving a temporary file on the disk, until stop
// is called. They still end the process, except, with spareFirst, the first Ctrl-C.
func CleanUpOnSignal(spareFirst bool) (stop func()) { return disk.CleanUpOnSignal(spareFirst) }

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

// render returns the bytes to save at path, with the document's origin.
func (s *Store) render(d *document.Document, path string) (*document.Rendered, error) {
	rendered, err := d.Render(path)
	if err != nil {
		return nil, err
	}
	rendered.Data, err = document.WithOrigin(rendered.Data, d.Origin(), s.folderOf(path))
	return rendered, err
}

// LevelText returns src after an edit, as the bytes of a level file that is to be written at path,
// which is "" or "-" for standard output. A level file keeps its comments, its layout, its origin and,
// but for the edit, its own player. A scene is written with the overrides, and becomes the origin.
func (s *Store) LevelText(src *Source, e document.Edit, path string) ([]byte, error) {
	own := ""
	if src.Kind == LevelFile {
		own = src.Path
	}
	d := document.New(src.Level, own, src.Text)
	d.SetOrigin(src.Origin)
	if err := d.Apply(e); err != nil {
		return nil, err
	}
	if path == "" {
		path = "-" // to a document, "" is the path of one that has no file
	}
	rendered, err := s.render(d, path)
	if err != nil {
		return nil, err
	}
	return rendered.Data, nil
}
