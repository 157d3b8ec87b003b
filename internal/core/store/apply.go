package store

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/levels"
)

// Target is a scene that is open to have a level written into it. It holds the text that it was
// imported from, so that all that follows is about one state of the file.
type Target struct {
	*unity.Result
	store   *Store
	path    string
	content string
	spawn   *fixmath.Vec // what the project file gives the scene
	guess   *fixmath.Vec // that of the level's origin
}

// OpenTarget imports a scene, whose root may be empty. An option that o leaves out is that of the
// level's origin, or if that is nil of the project file.
func (s *Store) OpenTarget(path string, origin *unity.Origin, o Options) (*Target, error) {
	data, err := s.Read(path, limits.SceneBytes)
	if err != nil {
		return nil, err
	}
	if kind, _ := kindOf(path, data[:min(len(data), headBytes)]); kind != Scene {
		return nil, text.Msg("{1} is not a Unity scene or prefab", path)
	}
	project := s.ProjectOf(path, o.Project)
	if origin == nil && project.Err != nil {
		return nil, project.Err
	}
	given, recorded := o.forImport(), cmp.Or(origin, &unity.Origin{Options: s.withEntry(o, project).forImport()}).Options
	t := &Target{store: s, path: path, content: string(data), spawn: project.Entry().Spawn, guess: cmp.Or(origin, new(unity.Origin)).Guess}
	t.Result, err = unity.Import(s.files, scenegraph.TextInput(path, t.content, IsDescriptor(path)), unity.Options{
		Root: cmp.Or(given.Root, recorded.Root), Shapes: cmp.Or(given.Shapes, recorded.Shapes), Assets: cmp.Or(given.Assets, recorded.Assets),
		Height: cmp.Or(given.Height, recorded.Height), Spawn: cmp.Or(given.Spawn, recorded.Spawn), MayBeEmpty: true,
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// ChangedScene is the text of a scene with a level written into it, which has been imported again and
// gave that level. It is not on disk yet.
type ChangedScene struct {
	Text     string
	Imported *unity.Result
	Origin   *unity.Origin // of the level from now on
	Warnings []*text.Message

	target *Target
}

// Change carries out, in memory, a plan that the target made for a level.
func (t *Target) Change(plan *apply.Plan, level *levels.Level) (*ChangedScene, error) {
	content, imported, err := plan.Write(t.store.files, t.content)
	if err != nil {
		return nil, err
	}
	c := &ChangedScene{Text: content, Imported: imported, Origin: t.store.originOf(imported), target: t}
	if spawn := level.Player.Position; t.guess != nil && *t.guess == spawn { // it stays a guess, though the scene's may now be another
		c.Origin.Guess = t.guess
	} else if !imported.HasPlayer() && imported.Level.Player.Position != spawn && (t.spawn == nil || *t.spawn != spawn) {
		c.Warnings = append(c.Warnings, text.Msg("the scene has no player object to hold the spawn point, so give it spawn: [{1}, {2}] in the project file", spawn.X, spawn.Z))
	}
	return c, nil
}

// Write is the only way in which a scene is written. It writes all at once or not at all, one writer at a time, and
// first copies the file that it replaces to a name that Unity does not import. It returns that name,
// or "" if it replaced nothing. A file that holds the text already is left alone.
func (c *ChangedScene) Write(path string) (copyPath string, err error) {
	s := c.target.store
	if s.files.Replaces(path) || !s.Exists(path) { // and not a device or a pipe
		unlock, err := s.lockScene(path)
		if err != nil {
			return "", err
		}
		defer unlock()
	}
	if !s.files.Replaces(path) {
		return "", s.files.Write(path, fillWith([]byte(c.Text)))
	}
	old, err := c.target.replaceable(path)
	if err != nil || string(old) == c.Text {
		return "", err
	}
	copyPath = s.copyName(path)
	if err := s.files.Write(copyPath, fillWith(old)); err != nil {
		return "", text.Msg("the scene stays as it is, since no copy of it could be kept: {1}", err)
	}
	err = s.files.Write(path, func(w io.Writer) error {
		if _, err := io.WriteString(w, c.Text); err != nil {
			return err
		}
		// This is asked last, to leave Unity the least time to come between.
		if !s.Holds(path, string(old)) {
			return cannotWrite(path, text.Phrase("it changed after it was read, so apply again"))
		}
		return nil
	})
	if err != nil {
		return "", errors.Join(err, s.files.Remove(copyPath))
	}
	return copyPath, nil
}

// copySuffix ends the name of a copy that Write has kept.
var copySuffix = regexp.MustCompile(`\.~\d+~$`)

// lockScene makes the caller the only writer of a scene and of its next copy, under whatever name it is reached.
func (s *Store) lockScene(path string) (unlock func(), err error) {
	real, err := s.files.RealPath(path)
	if err != nil {
		real = s.Abs(path) // it is still to be made
	}
	if copySuffix.MatchString(real) {
		return nil, cannotWrite(path, text.Phrase("such a name is for the copies that apply keeps, which are never replaced"))
	}
	folder, name := filepath.Split(real)
	unlock, err = s.files.Lock(folder + "." + name + ".lock") // Unity skips a name that begins with a dot
	switch {
	case errors.Is(err, ErrLocked):
		return nil, cannotWrite(path, text.Phrase("another apply is writing it, so apply again"))
	case err != nil:
		return nil, cannotWrite(path, text.Cause(cmp.Or(errors.Unwrap(err), err)))
	}
	return unlock, nil
}

// Holds reports whether a scene's file has just this content.
func (s *Store) Holds(path, content string) bool {
	now, err := s.readUpTo(path, limits.SceneBytes)
	return err == nil && string(now) == content
}

// replaceable returns the content of the file at path, if the target's new text may take its place.
func (t *Target) replaceable(path string) ([]byte, error) {
	old, err := t.store.Read(path, limits.SceneBytes)
	if err != nil {
		return nil, err
	}
	held := contentOf(old[:min(len(old), headBytes+1)])
	switch {
	case !t.store.SameFile(path, t.path):
		if held != nothing && !isScene(narrow(old[:min(len(old), headBytes)])) {
			return nil, cannotWrite(path, text.Msg("{1} would replace that file, which holds {2}: choose another name, or delete the file first", text.Phrase("a scene"), contentNames[held]))
		}
		return old, t.store.KeepInputs(path, t.Files...)
	case string(old) != t.content:
		return nil, cannotWrite(path, text.Phrase("it changed after it was read, so apply again"))
	}
	return old, nil
}

// copyName returns the first free name like map.unity.~1~. Unity skips a name that ends in a tilde.
func (p Paths) copyName(path string) string {
	for n := 1; ; n++ {
		if name := path + ".~" + strconv.Itoa(n) + "~"; !p.Exists(name) {
			return name
		}
	}
}
