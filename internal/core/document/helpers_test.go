package document_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

const one, yard = fixmath.One, testkit.Yard

func write(t testing.TB, path, text string) {
	t.Helper()
	testkit.Must(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t testing.TB, path string) string {
	t.Helper()
	return string(testkit.Read(t, path))
}

func load(t testing.TB, path string) *document.Document {
	t.Helper()
	level, err := levels.Load(path)
	testkit.Must(t, err)
	return document.New(level, path, testkit.Read(t, path))
}

// open writes text to a new file and opens that.
func open(t testing.TB, text string) *document.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.yaml")
	write(t, path, text)
	return load(t, path)
}

func sameLevel(a, b *levels.Level) bool {
	return a.Name == b.Name && a.Player == b.Player && slices.Equal(a.Colliders, b.Colliders)
}

// An action makes an edit for the level as it then is.
type action func(*levels.Level) document.Edit

func change(index int, how func(*levels.Collider)) action {
	return func(l *levels.Level) document.Edit {
		c := l.Colliders[index]
		how(&c)
		return document.Edit{Set: map[int]levels.Collider{index: c}}
	}
}

func moveX(index int, x fixmath.Num) action {
	return change(index, func(c *levels.Collider) { c.Center.X = x })
}

func rename(index int, name string) action {
	return change(index, func(c *levels.Collider) { c.Name = name })
}

func turn(index int, yaw fixmath.Num) action {
	return change(index, func(c *levels.Collider) { setYaw(c, yaw) })
}

func setYaw(c *levels.Collider, yaw fixmath.Num) {
	c.Yaw = yaw
	c.Right, c.Forward = physics.YawAxes(yaw)
}

func remove(indices ...int) action {
	return func(*levels.Level) document.Edit { return document.Edit{Remove: indices} }
}

func addPost(*levels.Level) document.Edit {
	return document.Edit{Add: []levels.Collider{{Collider: physics.Collider{Shape: physics.Cylinder, Radius: 2 * one}}}}
}

func changePlayer(how func(*physics.Body)) action {
	return func(l *levels.Level) document.Edit {
		body := l.Player
		how(&body)
		return document.Edit{Player: &body}
	}
}

func apply(t testing.TB, d *document.Document, actions ...action) {
	t.Helper()
	for _, act := range actions {
		testkit.Must(t, d.Apply(act(d.Level())))
	}
}

func wantSaved(t *testing.T, d *document.Document) {
	t.Helper()
	if !sameLevel(load(t, d.Path()).Level(), d.Level()) {
		t.Fatalf("the file is not the edited level:\n%s", read(t, d.Path()))
	}
}

func save(d *document.Document) error { return store.Disk().Save(d, d.Path(), store.Update) }
