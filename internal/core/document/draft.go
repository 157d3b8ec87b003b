package document

import (
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/core/atomicfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Draft is unsaved work that a process left behind.
type Draft struct {
	Key  string    // the thing that was opened, as given to Stash
	Path string    // the document's file, or ""
	Name string    // the level's
	Time time.Time // of the last stash

	file string
}

// draftBody follows the Draft in its file. Both are in gob, which lets later releases add fields.
type draftBody struct {
	Original levels.Level
	Source   []byte
	OnDisk   digest
	AsOpened bool // the file has not been saved since it was opened

	Set    map[int]levels.Collider
	Remove []int
	Add    []levels.Collider
	Player physics.Body
}

const draftSuffix = ".draft"

// process sets this process's drafts apart, so that it never writes over those of another.
var process = rand.Text()

func draftPrefix(key string) string { return fmt.Sprintf("%.12x-", digestOf([]byte(key))) }

// Stash keeps the document's edits in dir until Discard. It replaces this process's earlier draft
// of the key, and the draft that d was restored from.
func Stash(dir, key string, d *Document) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file := filepath.Join(dir, draftPrefix(key)+process+draftSuffix)
	if err := claim(file); err != nil {
		return err
	}
	err := atomicfile.Write(file, func(w io.Writer) error {
		out := gob.NewEncoder(w)
		return errors.Join(out.Encode(Draft{Key: key, Path: d.path, Name: d.Level().Name, Time: time.Now()}), out.Encode(d.draftBody()))
	})
	if err == nil && d.draft != "" && d.draft != file {
		_ = remove(d.draft) // at worst it is offered once more
		d.draft = ""
	}
	return err
}

func (d *Document) draftBody() *draftBody {
	body := &draftBody{
		Original: *d.original, OnDisk: d.onDisk, AsOpened: d.saved == d.original,
		Set: map[int]levels.Collider{}, Player: d.Level().Player,
	}
	if d.source != nil {
		body.Source = d.source.data
	}
	present := make([]bool, len(d.original.Colliders))
	for i, e := range d.shown.entries {
		if c := d.Level().Colliders[i]; e.origin < 0 {
			body.Add = append(body.Add, c)
		} else if present[e.origin] = true; e.edited {
			body.Set[int(e.origin)] = c
		}
	}
	for i := range present {
		if !present[i] {
			body.Remove = append(body.Remove, i)
		}
	}
	return body
}

// Stashed returns the drafts in dir whose processes have ended, the newest first.
func Stashed(dir string) (drafts []Draft) {
	for _, file := range draftFiles(dir, "") {
		draft := Draft{file: file}
		if !claimed(file) && draft.read(nil) == nil {
			drafts = append(drafts, draft)
		}
	}
	slices.SortStableFunc(drafts, func(a, b Draft) int { return b.Time.Compare(a.Time) })
	return drafts
}

// Restore returns the document with its edits, as one step of undo. If its file has changed since,
// Save reports the conflict. The draft stays until the document is stashed or its key discarded.
func (draft Draft) Restore() (*Document, error) {
	var body draftBody
	if err := draft.read(&body); err != nil {
		return nil, fmt.Errorf("cannot read the draft %s: %w", draft.file, err)
	}
	d := New(&body.Original, draft.Path, body.Source)
	d.onDisk, d.draft = body.OnDisk, draft.file
	if !body.AsOpened {
		d.saved = nil
	}
	s, err := newStep(d.settled, Edit{Set: body.Set, Remove: body.Remove, Add: body.Add, Player: &body.Player, Name: &draft.Name})
	if err != nil {
		return nil, fmt.Errorf("cannot restore the draft %s: %w", draft.file, err)
	}
	if s != nil {
		d.gesture, d.shown = s, s.forward(d.settled)
		d.Commit()
	}
	for i, e := range d.settled.entries { // edited back to what it was, an entry is still written in full
		if _, edited := body.Set[int(e.origin)]; edited {
			d.settled.entries[i].edited = true
		}
	}
	return d, nil
}

// read fills the draft, and the body unless that is nil.
func (draft *Draft) read(body *draftBody) error {
	file, err := os.Open(draft.file)
	if err != nil {
		return err
	}
	defer file.Close()
	in := gob.NewDecoder(file)
	if err := in.Decode(draft); err != nil || body == nil {
		return err
	}
	return in.Decode(body)
}

// Discard removes the drafts of a key: this process's, and those of processes that have ended.
func Discard(dir, key string) error {
	var failures []error
	for _, file := range draftFiles(dir, draftPrefix(key)) {
		if release(file); !claimed(file) {
			failures = append(failures, remove(file))
		}
	}
	return errors.Join(failures...)
}

// Abandon leaves this process's drafts in dir for the next start, as its end would.
func Abandon(dir string) {
	for _, file := range draftFiles(dir, "") {
		release(file)
	}
}

func draftFiles(dir, prefix string) (files []string) {
	entries, _ := os.ReadDir(dir) // no folder, no drafts
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) && strings.HasSuffix(e.Name(), draftSuffix) {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	return files
}

func remove(file string) error {
	_ = os.Remove(file + lockSuffix)
	if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
