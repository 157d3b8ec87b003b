package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on file size fails a write half way, as a full disk does, and binds root too.
func TestAWriteThatFailsHalfWay(t *testing.T) {
	d := openMoved(t)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 40, Max: limit.Max}))
	err := save(d)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) || !d.Dirty() {
		t.Errorf("got %v, want the cause, and the edits kept", err)
	}
	wantText(t, d.Path(), yard)
	if files, _ := os.ReadDir(filepath.Dir(d.Path())); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
	must(t, save(d))
	wantText(t, d.Path(), movedYard)
}
