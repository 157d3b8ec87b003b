package store_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

const one, yard = fixmath.One, testkit.Yard

func read(t *testing.T, path string) string {
	t.Helper()
	return string(testkit.Read(t, path))
}

func loadFrom(t *testing.T, s *store.Store, path string) *document.Document {
	t.Helper()
	src, err := s.OpenLevel(path, store.Options{})
	testkit.Must(t, err)
	return document.New(src.Plain, path, src.Text)
}

func load(t *testing.T, path string) *document.Document { return loadFrom(t, store.Disk(), path) }

// open writes text to a new file and opens that.
func open(t *testing.T, text string) *document.Document {
	return load(t, put(t, filepath.Join(t.TempDir(), "level.yaml"), text))
}

func save(d *document.Document) error { return store.Disk().Save(d, d.Path(), store.Update) }

func sameLevel(a, b *levels.Level) bool { return cmp.Equal(a, b) }

func wantSaved(t *testing.T, d *document.Document) {
	t.Helper()
	if diff := cmp.Diff(d.Level(), load(t, d.Path()).Level()); diff != "" {
		t.Fatalf("the file is not the edited level:\n%s", diff)
	}
}

func moveX(t *testing.T, d *document.Document, index int, x fixmath.Num) {
	c := d.Level().Colliders[index]
	c.Center.X = x
	testkit.Must(t, d.Apply(document.Edit{Set: map[int]levels.Collider{index: c}}))
}

func addPost(t *testing.T, d *document.Document) {
	post := levels.Collider{Collider: physics.Collider{Shape: physics.Cylinder, Radius: 2 * one}}
	testkit.Must(t, d.Apply(document.Edit{Add: []levels.Collider{post}}))
}

// editYard moves, removes and adds a collider.
func editYard(t *testing.T, d *document.Document) {
	moveX(t, d, 1, 7*one)
	testkit.Must(t, d.Apply(document.Edit{Remove: []int{0}}))
	addPost(t, d)
}
