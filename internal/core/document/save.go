package document

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/atomicfile"
	"github.com/contactlens/contactlens/levels"
)

// ErrConflict says that another program changed the file since it was opened or saved.
var ErrConflict = errors.New("the file has changed on disk")

type digest [sha256.Size]byte

func digestOf(data []byte) digest { return sha256.Sum256(data) }

// IsOwn reports whether source is what was last loaded or saved, so that a change on disk is no news.
func (d *Document) IsOwn(source []byte) bool { return digestOf(source) == d.onDisk }

// Save writes the level to its file, unless that has changed on disk: see [ErrConflict]. A file that
// has gone is written again. Every way of saving ends an open gesture, and on an error leaves both
// the edits and the old file as they were.
func (d *Document) Save() error {
	return d.write(d.path, func() error {
		switch now, err := textfile.Read(d.path, limits.LevelBytes); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !d.IsOwn(now):
			return fmt.Errorf("%s: %w", d.path, ErrConflict)
		}
		return nil
	})
}

// Overwrite is Save, whatever is on disk.
func (d *Document) Overwrite() error { return d.Replace(d.path) }

// SaveAs writes the level to a new file, which becomes the document's. If there is a file at path,
// the error is [fs.ErrExist].
func (d *Document) SaveAs(path string) error {
	return d.write(path, func() error {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
		return nil
	})
}

// Replace is SaveAs, even over a file.
func (d *Document) Replace(path string) error { return d.write(path, func() error { return nil }) }

// write asks mayWrite last of all, to leave another program the least time to come between.
func (d *Document) write(path string, mayWrite func() error) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".unity", ".prefab":
		return fmt.Errorf("%s is the name of a Unity file, which is never written: use a name that ends in .yaml", path)
	}
	if path == "" {
		return errors.New("the level has no file yet: save it under a name")
	}
	d.Commit()
	data, patched, err := d.render(path)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	if err := mayWrite(); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path, data); err != nil {
		return err
	}
	d.path, d.onDisk, d.saved, d.compared = path, digestOf(data), d.shown.level, nil
	d.source = patched
	return nil
}

// render returns the bytes to save, once it has read them back as the edited level. The source is
// nil if they were written afresh.
func (d *Document) render(path string) ([]byte, *source, error) {
	level := d.shown.level
	if d.source != nil {
		data, err := d.source.render(d.original, d.shown)
		if err == nil {
			return data, d.source, nil
		}
		level = d.source.toSave(d.original, level)
		if path == d.path {
			return nil, nil, fmt.Errorf("%w; save it under another name, which writes it afresh", err)
		}
	}
	data, err := level.Marshal()
	if err != nil {
		return nil, nil, err
	}
	return data, nil, readBack(data, level)
}

// mismatch names the first part of a level that does not read back as it should.
type mismatch struct{ part string }

func (m mismatch) Error() string { return m.part + " would not read back as edited" }

func readBack(data []byte, want *levels.Level) error {
	got, err := levels.Parse("the new text", data)
	switch {
	case err != nil:
		return err
	case got.Name != want.Name:
		return mismatch{"the level's name"}
	case got.Player != want.Player:
		return mismatch{"the player"}
	case len(got.Colliders) != len(want.Colliders):
		return mismatch{"the list of colliders"}
	}
	for i, c := range want.Colliders {
		if got.Colliders[i] != c && got.Colliders[i] != canonical(c) {
			return mismatch{strings.TrimSuffix(fmt.Sprintf(`%v #%d %.40q`, c.Shape, i, c.Name), ` ""`)}
		}
	}
	return nil
}
