package session

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// openLevel is the document that is open, and where it came from.
type openLevel struct {
	name, path  string // as given, and the file if there is one
	placeholder bool   // nothing has been opened yet
	document    *document.Document
	gesture     bool            // an edit is on show that is not final yet
	overrides   store.Overrides // from the command line; never saved
	entry       roster.Level    // what the project file says of it
	movedSpawn  *fixmath.Vec    // a spawn point on show that is still to be written there
	recorded    bool            // it is a recording's, which starts where it says
	isScene     bool            // path is a Unity scene
	scene       *Scene          // nil unless it came from a scene that can be read
	sceneError  error           // why that cannot be read
	staged      *levels.Level   // the document's level when the stage was last built
	saves       int             // how often it has been saved

	watched      []string // the files that it is read from
	changes      int      // how often they have changed since they were read
	sceneFiles   []string // those of its scene, when that could last be read
	sceneChanges int      // the same count for them, unless the level is that scene

	draft   *store.Draft  // nil until there are unsaved edits
	drafted *levels.Level // what the draft holds
}

func (s *Session) newLevel(name string, src *store.Source) *openLevel {
	l := &openLevel{name: name, path: src.Path, overrides: s.config.Options.Overrides, recorded: src.Recording != nil}
	l.follow(src.Project.Entry())
	if src.Kind == store.Builtin {
		l.path = ""
	}
	l.take(src)
	if src.Kind != store.Replay {
		l.watched = src.Watch
	}
	return l
}

// take makes src the content.
func (l *openLevel) take(src *store.Source) {
	path := ""
	if src.Kind == store.LevelFile {
		path = src.Path
	}
	l.document, l.isScene = document.New(src.Plain, path, src.Text), src.Scene != nil
	l.document.SetOrigin(src.Origin)
	imported := src.Scene
	if l.scene != nil && l.originScene() != "" { // it stands in until that scene is read again
		imported = l.scene.Result
	}
	l.sceneFiles = nil
	l.setScene(imported, src.OriginError)
}

// follow takes over the level's entry in the project file. Other flags for the import read a scene again.
func (l *openLevel) follow(entry roster.Level) {
	if l.recorded {
		entry.Spawn = nil
	}
	old := l.entry
	if l.isScene && (entry.Root != old.Root || entry.Shapes != old.Shapes || entry.Assets != old.Assets || !reflect.DeepEqual(entry.Height, old.Height)) {
		l.changes++
	}
	l.entry = entry
}

// spawnIsProjects reports whether the project file is where the spawn point is kept: it is there already, or
// the level is a scene that has none.
func (l *openLevel) spawnIsProjects() bool {
	return l.entry.Spawn != nil || l.isScene && l.path != "" && l.scene != nil && !l.scene.HasPlayer()
}

// keepSpawn writes a spawn point that was moved into the project file. If that fails, it holds until the
// level is closed.
func (s Editor) keepSpawn() error {
	l, spawn := s.level, s.level.movedSpawn
	if spawn == nil {
		return nil
	}
	l.overrides.Start, l.movedSpawn = spawn, nil
	return s.Checker.changeEntry(func(entry *roster.Level) { entry.Spawn = spawn }, func() { l.overrides.Start = nil })
}

// outdated reports whether a stage lacks any of the document's edits.
func (l *openLevel) outdated(stage *timeline.Stage) bool {
	return l.document.Level() != l.staged || l.player() != stage.Level.Player
}

// restage builds the stage of the document's level, with the overrides.
func (l *openLevel) restage() *timeline.Stage {
	l.staged = l.document.Level()
	if l.scene != nil {
		l.scene.findOutlines()
	}
	level := *l.staged
	level.Player = l.player()
	return timeline.NewStage(&level)
}

// source describes the document as the commands would read it.
func (l *openLevel) source() *store.Source {
	src := &store.Source{Level: l.document.Level(), Origin: l.document.Origin(), OriginError: l.sceneError, Options: store.Options{Overrides: l.overrides}}
	src.Options.Overrides.Start = cmp.Or(l.movedSpawn, l.overrides.Start, l.entry.Spawn)
	return src
}

// Coverage says how far the level is its scene's, if it has one.
func (v *View) Coverage() unity.Coverage { return v.level.document.Origin().Coverage() }

// player returns the document's player with the overrides, unless together they pass a limit.
func (l *openLevel) player() physics.Body {
	if player, err := l.source().Options.Overrides.Apply(l.document.Level().Player); err == nil {
		return player
	}
	return l.document.Level().Player
}

// withoutOverrides readies an edit of the player as it is walked for the document. An override that
// the edit leaves alone is not saved, and one that it changes ends. A spawn point that is the project file's
// stays out of the document.
func (l *openLevel) withoutOverrides(e document.Edit) document.Edit {
	if e.Player != nil {
		player, saved, o := *e.Player, l.document.Level().Player, &l.overrides
		if l.movedSpawn = nil; !l.spawnIsProjects() {
			resolveOverride(&player.Position, saved.Position, &o.Start)
		} else if player.Position = saved.Position; e.Player.Position != l.player().Position && limits.Within(e.Player.Position, limits.Coordinate) {
			l.movedSpawn = new(e.Player.Position)
		}
		resolveOverride(&player.Speed, saved.Speed, &o.Speed)
		resolveOverride(&player.Radius, saved.Radius, &o.Radius)
		resolveOverride(&player.DT, saved.DT, &o.DT)
		e.Player = &player
	}
	return e
}

func resolveOverride[T fixmath.Num | fixmath.Vec](edited *T, saved T, override **T) {
	if *override != nil && **override == *edited {
		*edited = saved
	} else {
		*override = nil
	}
}

// stem returns what the files that are made from the level are named after.
func (l *openLevel) stem() string {
	base := filepath.Base(cmp.Or(l.path, l.name, "level"))
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// replaceLevel closes what is open for good, unsaved edits included, and shows another level.
func (s *Session) replaceLevel(l *openLevel, stage *timeline.Stage) {
	s.discardDraft()
	s.level, s.timeline, s.selection, s.awaited = l, timeline.New(stage), nil, nil
	s.checks, s.fix = Checks{solver: stage.Level.Player.Solver}, nil
	s.logs.close()
	if l.overrides.Speed != nil || l.overrides.Radius != nil {
		s.checks.tuning = &replay.Change{}
	}
	s.Checker.openProject()
	s.checks.pickBody(stage.Level.Player)
	s.visit(l.path)
	s.Files.openOrigin()
	s.notify(Notice{Kind: Opened})
}

// Scene is the Unity scene that is open, or that the open level was taken from, as it is on disk. A
// new one takes its place whenever the scene or the level's origin changes.
type Scene struct {
	*unity.Result
	// Outlines are those that Unity draws, where the game's differ. That of an edited collider is
	// known only once it is imported again.
	Outlines []*physics.Collider

	level   *openLevel
	origins perLevel[[]int]
	pending perLevel[*apply.Plan]
}

// perLevel keeps a value for as long as the level stays the same.
type perLevel[T any] struct {
	of    *levels.Level
	value T
}

func (p *perLevel[T]) get(l *openLevel, compute func(*levels.Level, *unity.Origin) T) T {
	if now := l.document.Level(); p.of != now {
		p.of, p.value = now, compute(now, l.document.Origin())
	}
	return p.value
}

// Origins returns for each collider its index in the scene, or -1.
func (c *Scene) Origins() []int { return c.origins.get(c.level, c.Match) }

// Pending returns what [Editor.ApplyToScene] would do to the scene, and what work it would undo there.
func (c *Scene) Pending() *apply.Plan {
	return c.pending.get(c.level, func(level *levels.Level, o *unity.Origin) *apply.Plan { return apply.NewPlan(c.Result, level, o) })
}

// Changes returns the pending changes.
func (c *Scene) Changes() []apply.Change { return c.Pending().Changes }

func (c *Scene) findOutlines() {
	c.Outlines = nil
	if !slices.ContainsFunc(c.Warnings, func(w unity.Warning) bool { return w.Drawn != nil }) {
		return
	}
	original, edited := c.Level.Colliders, c.level.document.Level().Colliders
	kept := make([]bool, len(original))
	for now, was := range c.Origins() {
		if was >= 0 {
			kept[was] = edited[now].Collider == original[was].Collider
		}
	}
	for _, w := range c.Warnings {
		if w.Drawn != nil && (w.Collider < 0 || kept[w.Collider]) {
			c.Outlines = append(c.Outlines, w.Drawn)
		}
	}
}

func (l *openLevel) outlines() []*physics.Collider {
	if l.scene == nil {
		return nil
	}
	return l.scene.Outlines
}

// setScene makes an import, or nil, the level's scene. It reports whether that changed the outlines.
func (l *openLevel) setScene(imported *unity.Result, err error) bool {
	old := l.outlines()
	l.scene, l.sceneError = nil, err
	if imported != nil {
		l.scene, l.sceneFiles = &Scene{Result: imported, level: l}, imported.Files
		l.scene.findOutlines()
	}
	return !slices.EqualFunc(old, l.outlines(), func(a, b *physics.Collider) bool { return *a == *b })
}

// showScene is setScene for the level that is on show.
func (s *Session) showScene(imported *unity.Result, err error) {
	if s.level.setScene(imported, err) {
		s.level.staged = nil // outlines are drawn from the stage
	}
}

// Select selects colliders, by their indices.
func (s Editor) Select(colliders []int) {
	missing := func(i int) bool { return i < 0 || i >= len(s.Level().Colliders) }
	s.selection = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(colliders))), missing)
}

// Apply makes an edit, as one step of undo. It selects the colliders that the edit adds.
func (s Editor) Apply(edit document.Edit) error {
	s.EndGesture(true)
	if err := s.level.document.Apply(s.level.withoutOverrides(edit)); err != nil {
		s.level.movedSpawn = nil
		return err
	}
	err := s.keepSpawn()
	s.followEdits()
	s.selectAdded(edit)
	return err
}

func (s Editor) selectAdded(e document.Edit) {
	if len(e.Add) == 0 {
		return
	}
	s.selection = nil
	for i := len(s.Level().Colliders) - len(e.Add); i < len(s.Level().Colliders); i++ {
		s.selection = append(s.selection, i)
	}
}

// Preview shows an edit in place of the last one that was previewed, until [Editor.EndGesture]. The edit
// applies to the level as it was before the first of them.
func (s Editor) Preview(edit document.Edit) error {
	s.level.gesture = true
	if err := s.level.document.Preview(s.level.withoutOverrides(edit)); err != nil {
		return err
	}
	s.followEdits()
	s.selectAdded(edit)
	return nil
}

// EndGesture makes the previewed edit one step of undo, or drops it.
func (s Editor) EndGesture(keep bool) {
	if keep {
		s.level.document.Commit()
		s.fail(s.keepSpawn())
	} else {
		s.level.movedSpawn = nil
		s.level.document.Cancel()
	}
	s.followEdits()
	s.level.gesture = false
}

// Undo takes back the last edit.
func (s Editor) Undo() {
	s.level.gesture, s.level.movedSpawn = false, nil
	if !s.level.document.Undo() {
		s.notify(Notice{Kind: Info, Text: text.Phrase("There is no edit to undo.")})
	}
}

// Redo repeats the edit that was last undone.
func (s Editor) Redo() { s.level.document.Redo() }
