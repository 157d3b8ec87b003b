package store_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// troubledDisk calls trouble when half of its nth write has reached the disk. Of an apply, the first
// write is the copy and the second is the scene.
type troubledDisk struct {
	disk.Files
	nth     int
	trouble func() error
}

func (d *troubledDisk) Write(path string, fill func(io.Writer) error) error {
	d.nth--
	if d.nth != 0 {
		return d.Files.Write(path, fill)
	}
	return d.Files.Write(path, func(w io.Writer) error { return fill(halfWriter{w, d.trouble}) })
}

type halfWriter struct {
	out     io.Writer
	trouble func() error
}

func (h halfWriter) Write(data []byte) (int, error) {
	n, err := h.out.Write(data[:len(data)/2])
	if err := errors.Join(err, h.trouble()); err != nil {
		return n, err
	}
	rest, err := h.out.Write(data[n:])
	return n + rest, err
}

// sceneOnDisk writes a scene whose half is larger than any write buffer.
func sceneOnDisk(t *testing.T) (path, content string) {
	path = filepath.Join(t.TempDir(), "room.unity")
	content = string(testkit.Read(t, testkit.Testdata("scenes", "room.unity"))) + "--- !u!43 &5\nMesh:\n  data: " + strings.Repeat("0", 1<<19) + "\n"
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path, content
}

// withoutFirst returns the scene at path without its first collider.
func withoutFirst(t *testing.T, s *store.Store, path string) *store.ChangedScene {
	t.Helper()
	target, err := s.OpenTarget(path, nil, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level := *target.Level
	level.Colliders = level.Colliders[1:]
	changed, err := target.Change(apply.NewPlan(target.Result, &level, nil), &level)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// wantBeside checks the content of each file that Unity or a user would see in a scene's folder.
func wantBeside(t *testing.T, scene string, contents ...string) {
	t.Helper()
	entries, _ := store.Disk().List(filepath.Dir(scene))
	var got []string
	for _, e := range entries {
		got = append(got, string(testkit.Read(t, filepath.Join(filepath.Dir(scene), e.Name))))
	}
	if !slices.Equal(got, contents) {
		t.Errorf("the folder has %v, and not the %d files that it should", entries, len(contents))
	}
}

func TestEachApplyKeepsACopyOfItsOwn(t *testing.T) {
	path, original := sceneOnDisk(t)
	s := store.Disk()
	versions := []string{original}
	for n := range 2 {
		changed := withoutFirst(t, s, path)
		copyPath, err := changed.Write(path)
		if err != nil || copyPath != path+".~"+strconv.Itoa(n+1)+"~" {
			t.Fatalf("the copy is %q, with %v", copyPath, err)
		}
		versions = append(versions, changed.Text)
	}
	wantBeside(t, path, versions[2], versions[0], versions[1])
}

func TestAnApplyThatFailsLeavesTheSceneAlone(t *testing.T) {
	full := errors.New("the disk is full")
	for nth := 1; nth <= 2; nth++ {
		path, original := sceneOnDisk(t)
		s := store.New(&troubledDisk{nth: nth, trouble: func() error { return full }})
		if _, err := withoutFirst(t, s, path).Write(path); !errors.Is(err, full) {
			t.Errorf("write %d: got %v", nth, err)
		}
		wantBeside(t, path, original)
	}
}

func TestASceneThatIsSavedDuringAnApplyIsKept(t *testing.T) {
	for nth := range 3 { // before the first write, and in each
		path, original := sceneOnDisk(t)
		theirs := original + "  more: 1\n"
		save := func() error { return os.WriteFile(path, []byte(theirs), 0o666) }
		s := store.New(&troubledDisk{nth: nth, trouble: save})
		changed := withoutFirst(t, s, path)
		if nth == 0 && save() != nil {
			t.Fatal("cannot save")
		}
		_, err := changed.Write(path)
		if err == nil || !strings.Contains(err.Error(), "changed after it was read") {
			t.Fatalf("write %d: got %v", nth, err)
		}
		testkit.Translated(t, err)
		wantBeside(t, path, theirs)
	}
}

func TestAKillInMidWriteLeavesTheSceneWhole(t *testing.T) {
	if path := os.Getenv("APPLY_SCENE"); path != "" { // this is the process that is killed
		nth, _ := strconv.Atoi(os.Getenv("APPLY_WRITE"))
		s := store.New(&troubledDisk{nth: nth, trouble: func() error {
			os.Stdout.WriteString("half")
			_, err := io.ReadAll(os.Stdin)
			return err
		}})
		_, err := withoutFirst(t, s, path).Write(path)
		t.Fatalf("the write ended, with %v", err)
	}
	for nth := 1; nth <= 2; nth++ {
		path, original := sceneOnDisk(t)
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "APPLY_SCENE="+path, "APPLY_WRITE="+strconv.Itoa(nth))
		_, errIn := child.StdinPipe()
		out, errOut := child.StdoutPipe()
		if err := errors.Join(errIn, errOut, child.Start()); err != nil {
			t.Fatal(err)
		}
		said := make([]byte, len("half"))
		_, err := io.ReadFull(out, said)
		if err := errors.Join(err, child.Process.Kill()); child.Wait() == nil || err != nil || string(said) != "half" {
			t.Fatalf("it said %q, with %v", said, err)
		}
		wantBeside(t, path, slices.Repeat([]string{original}, nth)...) // by the second write, the copy is whole
	}
}

func TestOneOfTwoAppliesAtOnceRefuses(t *testing.T) {
	for nth := 1; nth <= 2; nth++ { // while the copy is written, and the scene
		path, original := sceneOnDisk(t)
		second := withoutFirst(t, store.Disk(), path)
		second.Text += "  more: 1\n"
		var refusal error
		first := withoutFirst(t, store.New(&troubledDisk{nth: nth, trouble: func() error {
			_, refusal = second.Write(path)
			return nil
		}}), path)
		if _, err := first.Write(path); err != nil || refusal == nil || !strings.Contains(refusal.Error(), "another apply is writing it") {
			t.Fatalf("write %d: the first gave %v, and the second %v", nth, err, refusal)
		}
		testkit.Translated(t, refusal)
		if _, err := second.Write(path); err == nil {
			t.Error("the second undid the first")
		}
		wantBeside(t, path, first.Text, original)
	}
}

func TestACopyIsNeverReplaced(t *testing.T) {
	path, original := sceneOnDisk(t)
	first := withoutFirst(t, store.Disk(), path)
	copyPath, err := first.Write(path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = withoutFirst(t, store.Disk(), path).Write(copyPath)
	testkit.Translated(t, err)
	wantBeside(t, path, first.Text, original)
}
