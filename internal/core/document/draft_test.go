package document_test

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
)

var draftEdits = []action{moveX(1, 7*one), remove(0), addPost}

// abandon leaves a draft of d, as a process that has ended would.
func abandon(t *testing.T, dir string, d *document.Document) {
	t.Helper()
	draft := store.Disk().Drafts(dir).New("key")
	must(t, draft.Keep(d))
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
	must(t, err)
	return d
}

func TestRecoveryAfterAKill(t *testing.T) {
	const variable = "CONTACTLENS_TEST_VICTIM"
	if path := os.Getenv(variable); path != "" {
		d := load(t, path)
		apply(t, d, draftEdits...)
		must(t, store.Disk().Drafts(path+".drafts").New("key").Keep(d))
		fmt.Println("stashed")
		_, _ = io.ReadAll(os.Stdin) // until the kill
		return
	}
	want := open(t, yard)
	dir := want.Path() + ".drafts"
	apply(t, want, draftEdits...)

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
	must(t, store.Disk().Drafts(dir).New("key").Discard()) // it must spare the draft of a running process
	if drafts := store.Disk().Drafts(dir).Orphans(); len(drafts) != 0 {
		t.Errorf("offered the draft of a running process: %v", drafts)
	}
	must(t, victim.Process.Kill())
	_ = victim.Wait()

	draft := onlyOrphan(t, dir)
	d, err := draft.Restore()
	must(t, err)
	if !sameLevel(d.Level(), want.Level()) || !slices.Equal(d.Origins(), want.Origins()) || !d.Dirty() {
		t.Errorf("restored %v", d.Level())
	}
	must(t, save(d))
	recovered := read(t, d.Path())
	must(t, store.Disk().Save(want, want.Path(), store.Replace))
	wantText(t, d.Path(), recovered)
	if !d.Undo() || !sameLevel(d.Level(), want.Original()) {
		t.Error("undo should lead back to the level as opened")
	}

	must(t, draft.Keep(d))
	if drafts := store.Disk().Drafts(dir).Orphans(); len(drafts) != 0 {
		t.Errorf("a draft that was taken over is still offered: %v", drafts)
	}
	must(t, draft.Discard())
	if files, _ := os.ReadDir(dir); len(files) != 0 {
		t.Errorf("left behind: %v", files)
	}
}

func TestADraftKnowsWhatWasOnDisk(t *testing.T) {
	d, dir := openMoved(t), t.TempDir()
	must(t, save(d))
	d.Undo() // the same as the original, and yet unsaved
	abandon(t, dir, d)
	if d = restoreOnly(t, dir); !d.Dirty() || !d.IsOwn([]byte(movedYard)) {
		t.Error("the draft forgot the save")
	}
	write(t, d.Path(), yard+"# since\n")
	if err := save(restoreOnly(t, dir)); !errors.Is(err, store.ErrConflict) {
		t.Errorf("got %v, want a conflict", err)
	}
}

func TestADraftOfALevelWithoutAFile(t *testing.T) {
	d, dir := document.New(open(t, yard).Level(), "", nil), t.TempDir()
	apply(t, d, draftEdits...)
	abandon(t, dir, d)
	write(t, filepath.Join(dir, "damaged.draft"), "not a draft")
	must(t, store.Disk().Drafts(dir).New("another key").Discard())
	if got := restoreOnly(t, dir); !sameLevel(got.Level(), d.Level()) || got.Path() != "" {
		t.Errorf("restored %v", got.Level())
	}
}
