package store_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// A limit on file size fails a write half way, as a full disk does, and binds root too. It binds the whole
// process, and so the log that go test has it write, so the test runs in a process of its own.
func TestAWriteThatFailsHalfWay(t *testing.T) {
	const alone = "CONTACTLENS_TEST_ALONE"
	if os.Getenv(alone) == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
		child.Env = append(os.Environ(), alone+"=1")
		if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS: "+t.Name())) {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	d := openMoved(t)
	var limit syscall.Rlimit
	testkit.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 40, Max: limit.Max}))
	err := save(d)
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) || !d.Dirty() {
		t.Errorf("got %v, want the cause, and the edits kept", err)
	}
	testkit.WantText(t, d.Path(), yard)
	if files, _ := os.ReadDir(filepath.Dir(d.Path())); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
	testkit.Must(t, save(d))
	testkit.WantText(t, d.Path(), movedYard)
}
