package viewer

import (
	"path/filepath"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// subject is what is open: the document, where it came from, and the watch on its files.
type subject struct {
	name, path string // as given, and the file if there is one
	document   *document.Document
	overrides  store.Overrides // from the command line; never saved
	scene      *sceneLink      // nil unless it came from Unity
	drawn      []plan.Shape    // the outlines that Unity draws, where the game's differ

	level   *levels.Level // the document's level when the walk was last run
	watcher *watcher
	watched []string
	loading chan loaded   // a reload in progress
	draft   *store.Draft  // where unsaved edits are stashed, if they are
	stashed *levels.Level // what the stash holds
}

func (a *app) newSubject(name string, src *store.Source) *subject {
	if src.Scene != nil && a.config.Imported != nil {
		a.config.Imported(src)
	}
	s := &subject{name: name, path: src.Path, overrides: a.config.Source.Overrides}
	if s.take(src); src.Kind == store.Builtin {
		s.path = ""
	}
	return s
}

// take makes src the subject's content.
func (s *subject) take(src *store.Source) {
	path := ""
	if src.Kind == store.LevelFile {
		path = src.Path
	}
	if src.Scene != nil {
		s.scene = &sceneLink{Result: src.Scene}
	} else if s.scene != nil {
		s.scene.origins = compose(document.Match(s.document.Level(), src.Plain), s.origins())
	}
	s.document = document.New(src.Plain, path, src.Text)
}

// findDrawn lists Unity's outlines. That of an edited collider is known only once it is imported again.
func (s *subject) findDrawn() {
	if s.drawn = nil; len(s.warnings()) == 0 {
		return
	}
	original := s.scene.Level.Colliders
	kept := make([]bool, len(original))
	for now, was := range s.origins() {
		if was >= 0 {
			kept[was] = s.level.Colliders[now].Collider == original[was].Collider
		}
	}
	for _, w := range s.warnings() {
		if w.Drawn != nil && (w.Collider < 0 || kept[w.Collider]) {
			s.drawn = append(s.drawn, plan.Of(w.Drawn))
		}
	}
}

// walkedMap builds the map of the document's level, with the overrides.
func (s *subject) walkedMap() *plan.Map {
	s.level = s.document.Level()
	s.findDrawn()
	level := *s.level
	level.Player = s.player()
	return plan.NewMap(&level)
}

// player returns the document's player with the overrides, unless together they pass a limit.
func (s *subject) player() physics.Body {
	if player, err := s.overrides.Apply(s.document.Level().Player); err == nil {
		return player
	}
	return s.document.Level().Player
}

// withoutOverrides readies an edit of the player as it is walked for the document. An override that
// the edit leaves alone is not saved, and one that it changes ends.
func (s *subject) withoutOverrides(e document.Edit) document.Edit {
	if e.Player != nil {
		player, saved, o := *e.Player, s.document.Level().Player, &s.overrides
		settle(&player.Position, saved.Position, &o.Start)
		settle(&player.Speed, saved.Speed, &o.Speed)
		settle(&player.Radius, saved.Radius, &o.Radius)
		settle(&player.DT, saved.DT, &o.DT)
		e.Player = &player
	}
	return e
}

func settle[T fixmath.Num | fixmath.Vec](edited *T, saved T, override **T) {
	if *override != nil && **override == *edited {
		*edited = saved
	} else {
		*override = nil
	}
}

func (s *subject) warnings() []unity.Warning {
	if s.scene == nil {
		return nil
	}
	return s.scene.Warnings
}

// key names the subject from one run of the program to the next.
func (s *subject) key() string {
	if s.path == "" {
		return s.name
	}
	return absolute(s.path)
}

func (s *subject) close() {
	if s != nil && s.watcher != nil {
		s.watcher.Close()
		s.watcher = nil
	}
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
