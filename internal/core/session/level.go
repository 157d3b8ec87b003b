package session

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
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
	isScene     bool            // path is a Unity scene
	scene       *Scene          // nil unless it came from a scene that can be read
	sceneError  error           // why that cannot be read
	staged      *levels.Level   // the document's level when the stage was last built
	watched     []string
	saves       int // how often it has been saved

	draft   *store.Draft  // nil until there are unsaved edits
	drafted *levels.Level // what the draft holds
}

func (s *Session) newLevel(name string, src *store.Source) *openLevel {
	l := &openLevel{name: name, path: src.Path, overrides: s.config.Options.Overrides}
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
	l.setScene(imported, src.OriginError)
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

// player returns the document's player with the overrides, unless together they pass a limit.
func (l *openLevel) player() physics.Body {
	if player, err := l.overrides.Apply(l.document.Level().Player); err == nil {
		return player
	}
	return l.document.Level().Player
}

// withoutOverrides readies an edit of the player as it is walked for the document. An override that
// the edit leaves alone is not saved, and one that it changes ends.
func (l *openLevel) withoutOverrides(e document.Edit) document.Edit {
	if e.Player != nil {
		player, saved, o := *e.Player, l.document.Level().Player, &l.overrides
		resolveOverride(&player.Position, saved.Position, &o.Start)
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
	s.inbox.close()
	s.level, s.timeline, s.selection, s.awaited = l, timeline.New(stage), nil, ""
	s.checks, s.fix = Checks{}, nil
	s.logs.close()
	if l.overrides.Speed != nil || l.overrides.Radius != nil {
		s.checks.tuning = &replay.Change{}
	}
	s.openProject()
	s.checks.pickBody(stage.Level.Player)
	s.watchLevel(l.watched)
	s.visit(l.path)
	s.openOrigin()
	s.notify(Notice{Kind: Opened})
}
