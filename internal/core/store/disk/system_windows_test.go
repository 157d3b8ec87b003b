package disk_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// newFile makes a file in a folder of its own. Wine cannot clean up after t.TempDir.
func newFile(t *testing.T, content string) string {
	folder, err := os.MkdirTemp("", "地图 test")
	must(t, err)
	path := filepath.Join(folder, "对局 1.jsonl")
	t.Cleanup(func() {
		os.Remove(path)
		must(t, os.Remove(folder)) // it fails if a temporary file was left
	})
	write(t, path, content)
	return path
}

// hold opens a file for writing as another program would. FILE_SHARE_READ is the default of .NET.
func hold(t *testing.T, path string, share uint32) *os.File {
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_WRITE, share, nil, windows.OPEN_ALWAYS, 0, 0)
	must(t, err)
	file := os.NewFile(uintptr(handle), path)
	t.Cleanup(func() { file.Close() })
	return file
}

func TestWindowsSavingWaitsForAnotherProgram(t *testing.T) {
	for _, share := range []uint32{0, windows.FILE_SHARE_READ} {
		path := newFile(t, "colliders: []\n")
		holder := hold(t, path, share)
		time.AfterFunc(300*time.Millisecond, func() { holder.Close() })
		must(t, store.Disk().WriteBytes(path, store.LevelText, []byte("new")))
		if got := string(testkit.Read(t, path)); got != "new" {
			t.Errorf("got %q", got)
		}
	}
}

func TestWindowsSavingGivesUpAndSaysWhy(t *testing.T) {
	path := newFile(t, "old")
	hold(t, path, windows.FILE_SHARE_READ)
	err := writeBytes(path, []byte("new"))
	if got := string(testkit.Read(t, path)); got != "old" || err == nil || !strings.Contains(err.Error(), path+": another program has it open") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWindowsALogThatIsBeingWrittenIsRead(t *testing.T) {
	path := newFile(t, "")
	game := hold(t, path, windows.FILE_SHARE_READ)
	reader, err := disk.Files{}.Open(path)
	must(t, err)
	defer reader.Close()
	for _, line := range []string{"one\n", "two\n"} {
		_, err := game.WriteString(line)
		must(t, err)
		if got, err := io.ReadAll(reader); string(got) != line {
			t.Errorf("read %q, %v", got, err)
		}
	}
}

func TestWindowsAReaderLetsTheGameStartAgain(t *testing.T) {
	path := newFile(t, "first")
	reader, err := disk.Files{}.Open(path)
	must(t, err)
	defer reader.Close()
	must(t, hold(t, path, windows.FILE_SHARE_READ).Close())
	must(t, os.Rename(path, path+".old"))
	must(t, os.Remove(path+".old"))
	write(t, path, "second")
	write(t, path+".new", "third")
	must(t, os.Rename(path+".new", path))
	testkit.WantText(t, path, "third")
}

func TestWindowsPaths(t *testing.T) {
	path, files := newFile(t, ""), disk.Files{}
	real, err := files.RealPath(strings.ToUpper(path))
	if err != nil || !files.SameFile(real, path) || !slices.Contains(files.Drives(), filepath.VolumeName(real)) {
		t.Errorf("got %q, %v, on the drives %v", real, err, files.Drives())
	}
	for _, folder := range []string{filepath.Dir(path), `\\?\` + filepath.Dir(path)} {
		if got := store.Disk().Expand(folder + `\*.JSONL`); !slices.Equal(got, []string{folder + `\对局 1.jsonl`}) {
			t.Errorf("the pattern gives %q", got)
		}
	}
	must(t, writeBytes("NUL", []byte("nothing")))
}

func TestWindowsALockKeepsOthersOutAndLeavesNoFile(t *testing.T) {
	path := newFile(t, "") + ".lock"
	unlock, err := disk.Files{}.Lock(path)
	must(t, err)
	defer unlock()
	if _, err := (disk.Files{}).Lock(path); err != disk.ErrLocked {
		t.Errorf("a second lock gives %v", err)
	}
}
