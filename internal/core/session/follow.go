package session

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// unwritten reports whether a name could be that of a log which a game is still to begin.
func (s *Session) unwritten(path string) bool {
	files := s.config.Store
	return s.config.Interactive && hasExtension(path, []string{".jsonl", ".log"}) &&
		(files.IsEmpty(path) || !files.Exists(path) && files.IsFolder(filepath.Dir(path)))
}

// awaitGame opens a log as soon as a game has begun it.
func (s *Session) awaitGame(open Open) {
	s.closeLogs()
	s.log = &Log{Path: open.Name, levelName: open.Level, ownLevel: open.Level == ""}
	s.follow(following, s.log)
}

// follow reads a log in the background for as long as it is open, through every restart of its game.
func (s *Session) follow(j job, log *Log) {
	r := logReader{files: s.config.Store, path: log.Path}
	if log.walk != nil {
		r.known = log.walk.Len()
	}
	s.inbox.start(j, func(ctx context.Context, send func(delivery)) delivery {
		r.began = func(game game) { send(func() { s.fail(s.gameBegan(log, game)) }) }
		r.brought = func(news news) { send(func() { s.takeNews(log, news) }) }
		err := r.run(ctx)
		return func() {
			log.Progress, log.Err = Loaded, cmp.Or(err, log.Err)
			s.fail(err)
		}
	})
}

// gameBegan starts afresh, unless it is the game that was opened.
func (s *Session) gameBegan(log *Log, g game) error {
	if !g.restarted && log.Progress != Waiting && g.isMatch == log.isMatch && sameLevel(g.header, log.header) {
		return nil
	}
	waited := log.Progress == Waiting
	if log == s.log && (waited || log.ownLevel && g.header != nil && !sameLevel(g.header, log.header)) {
		return s.openGame(log, g)
	}
	if g.restarted {
		s.notify(Notice{Kind: Readable}) // the errors were the last game's
		s.notify(Notice{Kind: News, Text: text.GameRestarted.With(text.Verbatim(filepath.Base(log.Path)))})
	}
	log.isMatch, log.header, log.Progress, log.Err = g.isMatch, g.header, Live, nil
	if s.second != nil && s.second.Progress != Waiting && s.second.isMatch != (s.log != nil && s.log.isMatch) {
		err := text.MatchAgainstWalk.With(text.Verbatim(s.second.Path))
		s.closeSecond()
		if log != s.log {
			return err
		}
		s.fail(err)
	}
	s.startAfresh(log)
	return nil
}

// startAfresh empties the timeline of all that a log had brought.
func (s *Session) startAfresh(log *Log) {
	s.inbox.cancel(comparing)
	s.comparison, log.walk = comparison{}, nil
	switch {
	case log.isMatch && log == s.log:
		s.timeline.ShowLog(log.Path, log.Counted)
	case log.isMatch:
		s.timeline.DropSecond()
	case log == s.log:
		log.walk = timeline.NewRecording(s.timeline.Stage())
		s.timeline.Show(log.walk)
		s.timeline.CompareWith(log.walk)
	default:
		log.walk = timeline.NewRecording(nil)
	}
	if s.second != nil && s.second.walk != nil {
		s.timeline.CompareWith(s.second.walk)
	}
}

// openGame opens the level of a game that has begun, and follows its log and the second one from their starts.
func (s *Session) openGame(log *Log, g game) (err error) {
	second, aim := s.second, s.aim
	s.closeLogs()
	src := &store.Source{Kind: store.Replay, Path: log.Path, Plain: g.header}
	if log.levelName != "" {
		src, err = s.config.Store.OpenLevel(log.levelName, s.config.Options)
	} else if g.header == nil {
		err = text.LogNeedsLevel.With(text.Verbatim(log.Path))
	}
	if err != nil {
		return err
	}
	next := s.newLevel(src.Path, src)
	return s.showLevel(src, next, next.restage(), func() error {
		s.log, s.aim = &Log{Path: log.Path, Progress: Live, isMatch: g.isMatch, header: g.header, ownLevel: log.ownLevel, Counted: s.Level()}, aim
		s.startAfresh(s.log)
		s.follow(following, s.log)
		if second != nil {
			s.second = &Log{Path: second.Path}
			s.follow(followingSecond, s.second)
		}
		return nil
	})
}

func sameLevel(a, b *levels.Level) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Player == b.Player && slices.Equal(a.Colliders, b.Colliders)
}

func (s *Session) takeNews(log *Log, n news) {
	if log.Err != nil { // a tick that could not be walked has ended this game
		return
	}
	log.HalfLine, log.Err = n.halfLine, n.err
	switch {
	case log.Progress == Loading && n.caughtUp:
		log.Progress = Loaded
	case log.Progress == Loaded && n.grown:
		log.Progress = Live
	}
	s.comparison.stale = true
	switch {
	case log.walk != nil:
		err := s.timeline.Grow(log.walk, n.ticks)
		log.Err = cmp.Or(err, log.Err)
	case !log.isMatch:
	case log == s.log:
		s.timeline.Feed(n.lines)
	default:
		s.timeline.FeedSecond(log.Path, n.lines)
	}
	s.fail(log.Err)
}
