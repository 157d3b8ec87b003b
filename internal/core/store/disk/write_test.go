package disk_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func writeBytes(path string, data []byte) error {
	return disk.Files{}.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func TestAFailureLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "level.yaml"), errors.New("half way")
	if err := writeBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := disk.Files{}.Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return cmp.Or(err, failure)
	})
	entries, _ := os.ReadDir(dir)
	if got := string(testkit.Read(t, path)); err != failure || got != "old" || len(entries) != 1 {
		t.Errorf("got %v, %.20q and %d files", err, got, len(entries))
	}
}

func TestALinkAndItsTargetsPermissionsStay(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	before, _ := os.Stat(target)
	if err := writeBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.Stat(target); string(testkit.Read(t, target)) != "new" || after.Mode() != before.Mode() {
		t.Errorf("the target is %q, with mode %v", testkit.Read(t, target), after.Mode())
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	locked := filepath.Join(dir, "locked")
	if err := os.WriteFile(locked, nil, 0o444); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, locked, filepath.Join(dir, "no", "folder")} {
		err := writeBytes(path, []byte("new"))
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestTheFileBehindStandardOutputIsNotReplaced(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	stdout := os.Stdout
	os.Stdout = log
	_, before := log.WriteString("before ")
	written := writeBytes(log.Name(), []byte("new"))
	_, after := log.WriteString(" after")
	os.Stdout = stdout
	if got, err := string(testkit.Read(t, log.Name())), errors.Join(before, written, after); err != nil || got != "before new after" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestADanglingLinkIsFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/down", 0o777))
	links := map[string]string{
		"plain": "a", "absolute": disk.Files{}.Abs("b"),
		"chain": "deep/link", "deep/link": "down/c",
		"shortcut": "deep/down", "deep/down/up": "../d",
		"nowhere": "no/folder", "loop": "loop",
	}
	for link, target := range links {
		if err := os.Symlink(filepath.FromSlash(target), link); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	for path, target := range map[string]string{"plain": "a", "absolute": "b", "chain": "deep/down/c", "shortcut/up": "deep/d"} {
		must(t, writeBytes(path, []byte(path)))
		if got := string(testkit.Read(t, target)); got != path {
			t.Errorf("%s holds %q", target, got)
		}
	}
	for _, path := range []string{"nowhere", "loop"} {
		if err := writeBytes(path, nil); err == nil {
			t.Errorf("%s was written", path)
		}
	}
	for link := range links {
		if _, err := os.Readlink(link); err != nil {
			t.Errorf("%s is no longer a link: %v", link, err)
		}
	}
}

func TestAnOpenFileWithoutANameIsWrittenInPlace(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has links to such files")
	}
	path := filepath.Join(t.TempDir(), "gone")
	write(t, path, "old and long")
	file, err := os.Open(path)
	must(t, errors.Join(err, os.Remove(path)))
	defer file.Close()
	must(t, writeBytes(fmt.Sprint("/dev/fd/", file.Fd()), []byte("new")))
	got, _ := io.ReadAll(file)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != "new" || len(entries) > 0 {
		t.Errorf("got %q and the files %v", got, entries)
	}
}

func TestANewFileHasTheUsualPermissions(t *testing.T) {
	ours, usual := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	must(t, errors.Join(writeBytes(ours, nil), os.WriteFile(usual, nil, 0o666)))
	got, _ := os.Stat(ours)
	if want, _ := os.Stat(usual); got.Mode() != want.Mode() {
		t.Errorf("got %v, want %v", got.Mode(), want.Mode())
	}
}

func TestALockHasOneHolderAndLeavesNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	var holders, turns atomic.Int32
	var rivals sync.WaitGroup
	for range 4 {
		rivals.Go(func() {
			for range 500 {
				if unlock, err := (disk.Files{}).Lock(path); err == nil {
					if turns.Add(1); holders.Add(1) > 1 {
						t.Error("two hold the lock")
					}
					runtime.Gosched()
					holders.Add(-1)
					unlock()
				}
			}
		})
	}
	rivals.Wait()
	unlock, err := disk.Files{}.Lock(path)
	must(t, err)
	if _, err := (disk.Files{}).Lock(path); err != disk.ErrLocked || turns.Load() == 0 {
		t.Errorf("a second lock gives %v, after %d turns", err, turns.Load())
	}
	unlock()
	if _, err := os.Stat(path); err == nil {
		t.Error("the file is left")
	}
}
