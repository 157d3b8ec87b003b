package store_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var movedYard = strings.Replace(yard, "[2, 0]", "[7, 0]", 1)

func openMoved(t *testing.T) *document.Document {
	d := open(t, yard)
	moveX(t, d, 1, 7*one)
	return d
}

func TestSaveKnowsItsOwnBytes(t *testing.T) {
	d := openMoved(t)
	if !d.IsOwn([]byte(yard)) || d.IsOwn([]byte(movedYard)) {
		t.Error("before a save, the opened bytes are the document's own")
	}
	testkit.Must(t, save(d))
	if d.Dirty() || d.IsOwn([]byte(yard)) || !d.IsOwn([]byte(movedYard)) {
		t.Error("after a save, the saved bytes are the document's own")
	}
	if d.Undo(); !d.Dirty() {
		t.Error("an undo past the save is unsaved work")
	}
}

func TestConflict(t *testing.T) {
	for _, theirs := range []string{yard + "# theirs\n", yard[:70], ""} {
		d := openMoved(t)
		put(t, d.Path(), theirs)
		if err := save(d); !errors.Is(err, store.ErrConflict) || !d.Dirty() {
			t.Errorf("got %v, want a conflict that keeps the edits", err)
		}
		testkit.WantText(t, d.Path(), theirs)
		testkit.Must(t, store.Disk().Save(d, d.Path(), store.Replace))
		testkit.WantText(t, d.Path(), movedYard)
		testkit.Must(t, save(d))
	}
}

func TestADeletedFileIsWrittenAgain(t *testing.T) {
	d := openMoved(t)
	testkit.Must(t, os.Remove(d.Path()))
	testkit.Must(t, save(d))
	testkit.WantText(t, d.Path(), movedYard)
}

func TestANewFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.yaml")
	d, rival := document.New(levels.New(), path, nil), document.New(levels.New(), path, nil)
	for range 2 {
		addPost(t, d)
		testkit.Must(t, save(d))
	}
	wantSaved(t, d)
	if err := save(rival); !errors.Is(err, store.ErrConflict) {
		t.Errorf("a new file that another made first: %v", err)
	}
}

func TestSaveAs(t *testing.T) {
	file := openMoved(t)
	first, dir := file.Path(), filepath.Dir(file.Path())
	testkit.Must(t, store.Disk().Save(file, filepath.Join(dir, "copy.yaml"), store.Create))
	testkit.WantText(t, file.Path(), movedYard)
	testkit.WantText(t, first, yard)

	d := document.New(file.Level(), "", nil)
	if save(d) == nil || store.Disk().Save(d, d.Path(), store.Replace) == nil {
		t.Error("a level without a file was saved")
	}
	if err := store.Disk().Save(d, first, store.Create); !errors.Is(err, fs.ErrExist) || d.Path() != "" {
		t.Errorf("saving over a file: %v", err)
	}
	for _, name := range []string{"map.unity", "Wall.PREFAB"} {
		scene := filepath.Join(dir, name)
		put(t, scene, "scene")
		if store.Disk().Save(d, scene, store.Replace) == nil || read(t, scene) != "scene" {
			t.Errorf("%s was written", name)
		}
	}
	testkit.Must(t, store.Disk().Save(d, first, store.Replace))
	if d.Path() != first || !sameLevel(load(t, first).Level(), d.Level()) {
		t.Errorf("saved at %s:\n%s", d.Path(), read(t, first))
	}
}

func TestAPatchThatDoesNotReadBackIsNotWritten(t *testing.T) {
	const text = "<<: {colliders: [{type: cylinder, center: [0, 0], radius: 1}]}\n"
	d := open(t, text)
	moveX(t, d, 0, one)
	if err := save(d); err == nil || !strings.Contains(err.Error(), "under another name") || !d.Dirty() {
		t.Errorf("got %v, want a refusal that shows the way out", err)
	}
	testkit.WantText(t, d.Path(), text)
	testkit.Must(t, store.Disk().Save(d, d.Path()+".yaml", store.Create))
	moveX(t, d, 0, 2*one)
	testkit.Must(t, save(d))
	wantSaved(t, d)
}

func TestAReadOnlyFileKeepsBothTheEditsAndItself(t *testing.T) {
	d := openMoved(t)
	testkit.Must(t, os.Chmod(d.Path(), 0o444))
	if err := save(d); err == nil || !strings.Contains(err.Error(), "read-only") || !d.Dirty() {
		t.Errorf("got %v", err)
	}
	testkit.WantText(t, d.Path(), yard)
	testkit.Must(t, os.Chmod(d.Path(), 0o644))
	testkit.Must(t, save(d))
	testkit.WantText(t, d.Path(), movedYard)
}
