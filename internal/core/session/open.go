package session

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// firstLevel is what a window shows when it is given nothing that it can open.
const firstLevel = "tour"

// Open opens a level, a scene, a replay, a game log or a built-in level, and asks first if that
// would lose edits. A recording is walked on Level if that is given, and a log else on the level
// that is open. If it fails, what is open stays.
type Open struct{ Name, Level string }

func (c Open) run(s *Session) error {
	s.questions, s.listing = nil, nil
	c.Name = cmp.Or(c.Name, firstLevel)
	err := c.open(s)
	if err == nil || !s.config.Interactive {
		return err
	}
	if s.level.placeholder {
		if err := (Open{Name: firstLevel}).open(s); err != nil {
			return err // the overrides are at fault
		}
	}
	if hasExtension(c.Name, levelExtensions) && !s.config.Store.Exists(c.Name) {
		s.offerToCreate(c.Name)
		return nil
	}
	if s.logs.unwritten(c.Name) {
		s.logs.awaitGame(c)
		return nil
	}
	s.await(c)
	return err
}

func (c Open) open(s *Session) error {
	src, err := s.config.Store.Open(c.Name, s.config.Options)
	if err != nil {
		return err
	}
	defer src.Close()
	var level *store.Source
	if c.Level != "" {
		if src.Recording == nil {
			return text.Msg("{1} is a level already: --level is for a game log or a replay", c.Name)
		}
		if level, err = s.config.Store.OpenLevel(c.Level, s.config.Options); err != nil {
			return err
		}
	}
	return s.show(src, level, nil)
}

// OpenLevel opens a level that has no file.
type OpenLevel struct{ Level *levels.Level }

func (c OpenLevel) run(s *Session) error { return s.show(&store.Source{Plain: c.Level}, nil, nil) }

// Drop opens one file, or a level with a recording of it, or compares two recordings.
type Drop struct{ Paths []string }

func (c Drop) run(s *Session) error {
	s.questions, s.listing = nil, nil
	if len(c.Paths) == 1 {
		return Open{Name: c.Paths[0]}.run(s)
	}
	if len(c.Paths) != 2 {
		return text.Msg("Drop one file, or a level with a game log, or two recordings.")
	}
	var pair [2]*store.Source
	for i, path := range c.Paths {
		src, err := s.config.Store.Open(path, s.config.Options)
		if err != nil {
			return err
		}
		defer src.Close()
		pair[i] = src
	}
	first, second := pair[0], pair[1]
	if second.Recording == nil || first.Kind == store.Log && second.Kind != store.Log {
		first, second = second, first
	}
	switch {
	case second.Recording == nil:
		return text.Msg("Drop one file, or a level with a game log, or two recordings.")
	case first.Recording == nil:
		return s.show(second, first, nil)
	}
	return s.show(first, nil, second.Recording)
}

// show reads src, and puts it on show once no edits stand in the way. Level, if not nil, is where its
// ticks are walked, and against a second recording to compare it with.
func (s *Session) show(src, level *store.Source, against *store.Recording) (err error) {
	ownLevel := level == nil && src.Kind != store.Log
	if ownLevel {
		level = src
	}
	next, stage := s.level, s.timeline.Stage()
	if level != nil {
		next = s.newLevel(level.Path, level)
		stage = next.restage()
	} else if next.placeholder {
		return text.Msg("{1} is a game log, which holds no level: name one with --level", src.Path)
	}
	var own, other *Log
	if src.Recording != nil {
		own, err = s.logs.read(src.Recording, stage)
	}
	if against != nil && err == nil {
		other, err = s.logs.readSecond(against, own)
	}
	if err != nil {
		return err
	}
	showLogs := func() error {
		if own != nil {
			own.ownLevel = ownLevel
			s.logs.show(own)
		}
		if other != nil {
			s.logs.compareWith(other)
		}
		return nil
	}
	if level == nil { // a log on the level that is open loses nothing
		s.notify(Notice{Kind: Opened})
		return showLogs()
	}
	return s.showLevel(level, next, stage, showLogs)
}

// showLevel puts a level on show once no edits stand in the way, and then calls then.
func (s *Session) showLevel(src *store.Source, next *openLevel, stage *timeline.Stage, then func() error) error {
	saves := s.level.saves
	return s.leave(func() error {
		if src.Scene != nil {
			s.notify(Notice{Kind: Imported, Source: src})
		}
		savedSince := s.level.saves != saves
		s.replaceLevel(next, stage)
		if savedSince && len(next.watched) > 0 { // perhaps to the very file that was read before the question
			s.reloadLevel()
		}
		return then()
	})
}

func (s *Session) offerToCreate(path string) {
	s.ask("Start a new level?", text.Msg("{1} does not exist. It is written when you save.", s.fullPath(path)),
		Choice{Label: "Cancel"}, choice("Start it", func() error { return NewLevel{path}.run(s) }))
}

// NewLevel starts an empty level, and asks first if that would lose edits. With a Path it is saved there.
type NewLevel struct{ Path string }

func (c NewLevel) run(s *Session) error {
	return s.leave(func() error {
		level := levels.New()
		if c.Path != "" {
			level.Name = strings.TrimSuffix(filepath.Base(c.Path), filepath.Ext(c.Path))
		}
		next := s.newLevel(c.Path, &store.Source{Kind: store.LevelFile, Path: c.Path, Plain: level})
		s.replaceLevel(next, next.restage())
		s.notify(Notice{Kind: Created})
		return nil
	})
}

// Quit ends the session, and asks first if that would lose edits.
type Quit struct{}

func (Quit) run(s *Session) error {
	s.questions, s.listing = nil, nil
	return s.leave(func() error {
		s.discardDraft()
		s.ended = true
		return nil
	})
}

// leave calls then, after asking about unsaved edits.
func (s *Session) leave(then func() error) error {
	if !s.Unsaved() {
		return then()
	}
	s.ask("Unsaved edits", text.Msg("“{1}” has edits that are not saved.", levelName(s.Level().Name)),
		choice("Discard them", then), Choice{Label: "Cancel"}, choice("Save", func() error { return s.save(then) }))
	return nil
}

// levelName returns a level's name, or what stands in for an empty one.
func levelName(name string) text.Arg {
	if name == "" {
		return text.Phrase("Untitled level")
	}
	return text.Verbatim(name)
}

func (s *Session) fullPath(path string) text.Arg { return text.Verbatim(s.config.Store.Abs(path)) }
