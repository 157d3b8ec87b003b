package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
)

func TestTheNearestProjectFileIsFound(t *testing.T) {
	s, root := store.Disk(), t.TempDir()
	level := filepath.Join(root, "game", "maps", "a.yaml")
	if err := os.MkdirAll(filepath.Dir(level), 0o777); err != nil {
		t.Fatal(err)
	}
	if path, found := s.FindProject(level); found || path != filepath.Join(root, "game", "maps", roster.FileName) {
		t.Errorf("without one: %s, %v", path, found)
	}
	for _, step := range [][2]string{{"", "game/maps/a.yaml"}, {"game", "maps/a.yaml"}} {
		want := filepath.Join(root, step[0], roster.FileName)
		if err := os.WriteFile(want, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		if path, found := s.FindProject(level); !found || path != want || s.NameInProject(path, level) != step[1] {
			t.Errorf("got %s, %v, which calls the level %s", path, found, s.NameInProject(path, level))
		}
	}
}
