package store_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var outputs = map[string]store.Content{
	"level": store.LevelText, "replay": store.ReplayText, "script": store.ScriptText,
	"picture": store.Picture, "project": store.ProjectText,
}

func TestWhatMayBeReplacedGoesByContent(t *testing.T) {
	const all = "level replay script picture changes project"
	comments := strings.Repeat("# a long preface\n", 2000)
	for _, c := range []struct{ old, replacedBy string }{
		{"", all},
		{"\ufeff\r\n", all},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", all},
		{level, "level"},
		{utf16(level), "level"},
		{`{"name":"input","colliders":[]}`, "level"},
		{"coliders:\n  - {type: box\n", "level"},
		{comments + level, "level"},
		{strings.Repeat("\n", 20000) + level, "level"},
		{"my notes\n", "level"},
		{"\xb1\xca\xbc\xc7", "level"}, // the same in GBK
		{`{"dependencies":{},"contactlens":"1.0"}`, ""},
		{header + tick, "replay"},
		{utf16(header + tick), "replay"},
		{header + tick[:9], "replay"},
		{header[:7], "replay"},
		{tick, ""},
		{"\x1f\x8b\x08\x08M\xcc5k\x02\x03game.jsonl", ""},
		{scene, ""},
		{utf16(scene), ""},
		{"fileFormatVersion: 2\nguid: 0123\n", ""},
		{"\x00\x00\x12\x34\x00\x00\x00\x002019.4.1f1", ""},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "picture"},
		{"GIF89a\x01\x00\x01\x00\x00\x00", "picture"},
		{"W*30 WD*12\n", "script"},
		{strings.Repeat("0.6,-0.8*10 ", 2000), "script"},
		{"# Ours.\nheroes:\n  - {name: Arthur, speed: 6.5}\n", "project"},
		{"accept: []\n", "project"},
		{"# Nothing yet.\n", "level script project"},
	} {
		for _, name := range []string{"a.yaml", "a.jsonl", "a.png", "a"} {
			for output, content := range outputs {
				s, memory := storetest.New(map[string]string{name: c.old})
				err := s.WriteBytes(name, content, []byte("new"))
				want := c.old
				if strings.Contains(c.replacedBy, output) {
					want = "new"
				}
				if got, _ := memory.Get(name); got != want || (err == nil) != (want == "new") {
					t.Errorf("%s over %.40q in %s: got %.40q and %v", output, c.old, name, got, err)
				}
			}
		}
	}
}

func TestUnitysFilesAreSparedEvenWhenEmpty(t *testing.T) {
	t.Chdir(t.TempDir())
	paths := []string{put(t, "map.unity", "")}
	if os.Symlink("map.unity", "link") == nil {
		paths = append(paths, "link")
	}
	for _, path := range paths {
		for output, content := range outputs {
			if store.Disk().WriteBytes(path, content, []byte("new")) == nil {
				t.Fatalf("%s was written to %s", output, path)
			}
		}
	}
}

func TestAFileThatComesDuringAWriteIsSpared(t *testing.T) {
	s, memory := storetest.New(nil)
	err := s.Write("a", store.ReplayText, func(io.Writer) error {
		memory.Put("a", level)
		return nil
	})
	if got, _ := memory.Get("a"); err == nil || got != level {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestAConfirmedSaveStillSparesOtherSorts(t *testing.T) {
	for _, old := range []string{scene, header, tick, "\x89PNG"} {
		s, memory := storetest.New(map[string]string{"yard.yaml": yard, "other.yaml": old})
		d := loadFrom(t, s, "yard.yaml")
		err := s.Save(d, "other.yaml", store.Replace)
		if got, _ := memory.Get("other.yaml"); err == nil || got != old || d.Path() != "yard.yaml" {
			t.Errorf("over %.20q: got %v", old, err)
		}
	}
}

func TestARefusalIsSaidInEitherLanguage(t *testing.T) {
	s, _ := storetest.New(map[string]string{"a": level})
	err := s.MayWrite("a", store.Picture)
	for lang, want := range map[text.Lang]string{
		text.English: "cannot write a: a picture would replace that file, which holds a level",
		text.Chinese: "无法写入 a：该文件的内容是关卡，不能用图片覆盖",
	} {
		if got := lang.Error(err); !strings.HasPrefix(got, want) {
			t.Errorf("got %q", got)
		}
	}
}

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
