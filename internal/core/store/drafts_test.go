package store_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// abandon leaves a draft of d, as a process that has ended would.
func abandon(t *testing.T, dir string, d *document.Document) {
	t.Helper()
	draft := store.Disk().Drafts(dir).New("key")
	testkit.Must(t, draft.Keep(d))
	draft.Abandon()
}

func onlyOrphan(t *testing.T, dir string) *store.Draft {
	t.Helper()
	drafts := store.Disk().Drafts(dir).Orphans()
	if len(drafts) != 1 || drafts[0].Key != "key" || drafts[0].Name != "yard" {
		t.Fatalf("drafts: %v", drafts)
	}
	return drafts[0]
}

// restoreOnly restores the one draft in dir, and leaves it to be restored again.
func restoreOnly(t *testing.T, dir string) *document.Document {
	t.Helper()
	draft := onlyOrphan(t, dir)
	defer draft.Abandon()
	d, err := draft.Restore()
	testkit.Must(t, err)
	return d
}

func TestRecoveryAfterAKill(t *testing.T) {
	const variable = "CONTACTLENS_TEST_VICTIM"
	if path := os.Getenv(variable); path != "" {
		d := load(t, path)
		editYard(t, d)
		testkit.Must(t, store.Disk().Drafts(path+".drafts").New("key").Keep(d))
		fmt.Println("stashed")
		_, _ = io.ReadAll(os.Stdin) // until the kill
		return
	}
	want := open(t, yard)
	dir := want.Path() + ".drafts"
	editYard(t, want)

	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), variable+"="+want.Path())
	_, inErr := victim.StdinPipe()
	out, outErr := victim.StdoutPipe()
	if err := errors.Join(inErr, outErr, victim.Start()); err != nil {
		t.Skip("no other process can be started here:", err)
	}
	defer victim.Process.Kill()
	if line, err := bufio.NewReader(out).ReadString('\n'); line != "stashed\n" {
		t.Fatalf("the other process said %q, %v", line, err)
	}
	testkit.Must(t, store.Disk().Drafts(dir).New("key").Discard()) // it must spare the draft of a running process
	if drafts := store.Disk().Drafts(dir).Orphans(); len(drafts) != 0 {
		t.Errorf("offered the draft of a running process: %v", drafts)
	}
	testkit.Must(t, victim.Process.Kill())
	_ = victim.Wait()

	draft := onlyOrphan(t, dir)
	d, err := draft.Restore()
	testkit.Must(t, err)
	if !sameLevel(d.Level(), want.Level()) || !slices.Equal(d.OriginalIndices(), want.OriginalIndices()) || !d.Dirty() {
		t.Errorf("restored %v", d.Level())
	}
	testkit.Must(t, save(d))
	recovered := read(t, d.Path())
	testkit.Must(t, store.Disk().Save(want, want.Path(), store.Replace))
	testkit.WantText(t, d.Path(), recovered)
	if !d.Undo() || !sameLevel(d.Level(), want.Original()) {
		t.Error("undo should lead back to the level as opened")
	}

	testkit.Must(t, draft.Keep(d))
	if drafts := store.Disk().Drafts(dir).Orphans(); len(drafts) != 0 {
		t.Errorf("a draft that was taken over is still offered: %v", drafts)
	}
	testkit.Must(t, draft.Discard())
	if files, _ := os.ReadDir(dir); len(files) != 0 {
		t.Errorf("left behind: %v", files)
	}
}

func TestADraftKnowsWhatWasOnDisk(t *testing.T) {
	d, dir := openMoved(t), t.TempDir()
	testkit.Must(t, save(d))
	d.Undo() // the same as the original, and yet unsaved
	abandon(t, dir, d)
	if d = restoreOnly(t, dir); !d.Dirty() || !d.IsOwn([]byte(movedYard)) {
		t.Error("the draft forgot the save")
	}
	put(t, d.Path(), yard+"# since\n")
	if err := save(restoreOnly(t, dir)); !errors.Is(err, store.ErrConflict) {
		t.Errorf("got %v, want a conflict", err)
	}
}

func TestADraftOfALevelWithoutAFile(t *testing.T) {
	d, dir := document.New(open(t, yard).Level(), "", nil), t.TempDir()
	editYard(t, d)
	abandon(t, dir, d)
	put(t, filepath.Join(dir, "damaged.draft"), "not a draft")
	testkit.Must(t, store.Disk().Drafts(dir).New("another key").Discard())
	if got := restoreOnly(t, dir); !sameLevel(got.Level(), d.Level()) || got.Path() != "" {
		t.Errorf("restored %v", got.Level())
	}
}

// The file was written by the first release, after the edits of editYard.
func TestADraftOfTheFirstReleaseIsRestored(t *testing.T) {
	s, _ := storetest.New(map[string]string{"yard.yaml": yard, "drafts/old.draft": read(t, "testdata/first-release.draft")})
	want := loadFrom(t, s, "yard.yaml")
	editYard(t, want)
	orphans := s.Drafts("drafts").Orphans()
	if len(orphans) != 1 || orphans[0].Key != "key" || orphans[0].Path != "yard.yaml" {
		t.Fatalf("drafts: %v", orphans)
	}
	got, err := orphans[0].Restore()
	testkit.Must(t, err)
	if !sameLevel(got.Level(), want.Level()) || !got.IsOwn([]byte(yard)) {
		t.Errorf("restored %v", got.Level())
	}
}

// Edit, crash, put the question off, edit again, and then undo or save.
func TestADraftThatWasPutOffOutlivesLaterOnesOfItsKey(t *testing.T) {
	s, memory := storetest.New(map[string]string{"yard.yaml": yard})
	drafts, first := s.Drafts("drafts"), loadFrom(t, s, "yard.yaml")
	editYard(t, first)
	testkit.Must(t, drafts.New("yard.yaml").Keep(first))
	memory.Crash()

	second, draft := loadFrom(t, s, "yard.yaml"), drafts.New("yard.yaml")
	for range 2 { // a draft may be kept again after it was discarded
		addPost(t, second)
		testkit.Must(t, draft.Keep(second))
		testkit.Must(t, s.Save(second, "yard.yaml", store.Update))
		testkit.Must(t, draft.Discard())
	}
	memory.Crash()

	orphans := drafts.Orphans()
	if len(orphans) != 1 {
		t.Fatalf("drafts: %v", orphans)
	}
	if got, err := orphans[0].Restore(); err != nil || !sameLevel(got.Level(), first.Level()) {
		t.Errorf("the first edits did not come back: %v", err)
	}
}

func TestDiscardingAnOrphanSparesTheOthersOfItsKey(t *testing.T) {
	d, dir := openMoved(t), t.TempDir()
	abandon(t, dir, d)
	abandon(t, dir, d)
	testkit.Must(t, store.Disk().Drafts(dir).Orphans()[0].Discard())
	onlyOrphan(t, dir)
}

func TestOnlyOneWindowTakesUpADraft(t *testing.T) {
	dir := t.TempDir()
	abandon(t, dir, openMoved(t))
	first, second := onlyOrphan(t, dir), onlyOrphan(t, dir)
	_, err := first.Restore()
	testkit.Must(t, err)
	if _, err := second.Restore(); err == nil {
		t.Error("both took it up")
	}
	testkit.Must(t, second.Discard())
	first.Abandon()
	onlyOrphan(t, dir)
}
