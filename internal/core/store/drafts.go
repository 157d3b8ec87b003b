package store

import (
	"crypto/rand"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
)

// Drafts is a folder of unsaved edits, kept where a crash cannot take them.
type Drafts struct {
	files  FileSystem
	folder string
}

// Drafts returns the drafts in a folder, which is made when the first is kept.
func (s *Store) Drafts(folder string) *Drafts { return &Drafts{s.files, folder} }

// Draft is a handle on one file of unsaved edits. It never touches another, not even one of the same key.
// One goroutine at a time may use it.
type Draft struct {
	Key  string    // the thing that was opened
	Path string    // the document's file, or ""
	Name string    // the level's
	Time time.Time // when it was last kept

	files  FileSystem
	file   string
	unlock func() // nil unless this handle holds the draft's lock
}

// A draft's file holds the exported fields of its Draft, and then a [document.Snapshot]. Both are in gob,
// which lets later releases add fields.
const draftSuffix = ".draft"

// New returns a draft of this process's own. Nothing is written until Keep.
func (d *Drafts) New(key string) *Draft {
	return &Draft{Key: key, files: d.files, file: filepath.Join(d.folder, rand.Text()+draftSuffix)}
}

// Orphans returns the drafts that were left by processes that have ended, the newest first.
func (d *Drafts) Orphans() (orphans []*Draft) {
	entries, _ := d.files.ReadDir(d.folder) // no folder, no drafts
	for _, entry := range entries {
		draft := &Draft{files: d.files, file: filepath.Join(d.folder, entry.Name())}
		if strings.HasSuffix(draft.file, draftSuffix) && !draft.isTaken() && draft.read(nil) == nil {
			orphans = append(orphans, draft)
		}
	}
	slices.SortStableFunc(orphans, func(a, b *Draft) int { return b.Time.Compare(a.Time) })
	return orphans
}

// Keep makes the document's edits the content of the draft.
func (d *Draft) Keep(doc *document.Document) error {
	if err := d.files.MakeFolder(filepath.Dir(d.file), 0o700); err != nil {
		return err
	}
	if errors.Is(d.claim(), ErrLocked) { // on a file system without locks, a draft that is offered too early beats none
		return text.Msg("another window has taken it up")
	}
	d.Path, d.Name, d.Time = doc.Path(), doc.Level().Name, time.Now()
	return d.files.Write(d.file, func(w io.Writer) error {
		out := gob.NewEncoder(w)
		return errors.Join(out.Encode(d), out.Encode(doc.Snapshot()))
	})
}

// Restore returns the document with its edits, as one step of undo, and makes the draft this process's.
// If the document's file has changed since, saving reports the conflict.
func (d *Draft) Restore() (*document.Document, error) {
	doc, err := d.restore()
	if err != nil {
		return nil, text.Msg("cannot restore the draft {1}: {2}", d.file, err)
	}
	return doc, nil
}

func (d *Draft) restore() (*document.Document, error) {
	var snapshot document.Snapshot
	if err := d.read(&snapshot); err != nil {
		return nil, withoutPath(err)
	}
	doc, err := snapshot.Restore(d.Path, d.Name)
	if err != nil {
		return nil, err
	}
	if errors.Is(d.claim(), ErrLocked) { // after any other error, as in a read-only folder, the work is still returned
		return nil, text.Msg("another window has taken it up")
	}
	return doc, nil
}

// Discard removes the draft's file, unless another window has taken it up. Keep may follow.
func (d *Draft) Discard() error {
	if errors.Is(d.claim(), ErrLocked) {
		return nil
	}
	if err := d.files.Remove(d.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	d.release()
	return nil
}

// claim takes the draft's lock. The system frees it however the process ends, whereas a process number in the
// file could pass to another program.
func (d *Draft) claim() (err error) {
	if d.unlock == nil {
		d.unlock, err = d.files.Lock(d.file + ".lock")
	}
	return err
}

func (d *Draft) release() {
	if d.unlock != nil {
		d.unlock()
		d.unlock = nil
	}
}

// isTaken reports whether another handle, in this process or another, holds the lock.
func (d *Draft) isTaken() bool {
	defer d.release()
	return errors.Is(d.claim(), ErrLocked)
}

// read fills the draft's exported fields, and the snapshot unless that is nil.
func (d *Draft) read(snapshot *document.Snapshot) error {
	file, err := d.files.Open(d.file)
	if err != nil {
		return err
	}
	defer file.Close()
	in := gob.NewDecoder(file)
	if err := in.Decode(d); err != nil || snapshot == nil {
		return err
	}
	return in.Decode(snapshot)
}
