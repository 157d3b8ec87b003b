package session

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// unwritten reports whether a name could be that of a log which a game is still to begin.
func (l *logs) unwritten(path string) bool {
	files := l.session.config.Store
	return l.session.config.Interactive && hasExtension(path, []string{".jsonl", ".log"}) &&
		(files.IsEmpty(path) || !files.Exists(path) && files.IsFolder(filepath.Dir(path)))
}

// awaitGame opens a log as soon as a game has begun it.
func (l *logs) awaitGame(path, level string) {
	l.close()
	l.first = &Log{Path: path, followed: true, levelName: level, ownLevel: level == ""}
}

// wantReaders reads each followed log in the background, through every restart of its game.
func (l *logs) wantReaders() {
	for _, log := range [...]*Log{l.first, l.second} {
		if log == nil || !log.followed {
			continue
		}
		if j := l.session.jobs.want(log); j != nil {
			l.startReader(j, log)
		}
	}
}

func (l *logs) startReader(j *job, log *Log) {
	r := logReader{files: l.session.config.Store, path: log.Path}
	if log.walk != nil {
		r.known = log.walk.Len()
	}
	r.began = func(game game) { j.send(func() { l.session.fail(l.gameBegan(log, game)) }) }
	r.brought = func(chunk chunk) { j.send(func() { l.takeChunk(log, chunk) }) }
	go func() { // not j.run, since nobody should wait for a game to end
		err := r.run(j.ctx)
		j.send(func() {
			log.followed, log.Progress, log.Err = false, Loaded, cmp.Or(err, log.Err)
			l.session.fail(err)
		})
	}()
}

// gameBegan starts afresh, unless it is the game that was opened.
func (l *logs) gameBegan(log *Log, g game) error {
	if !g.restarted && log.Progress != Waiting && g.isMatch == log.isMatch && sameLevel(g.header, log.header) {
		return nil
	}
	waited := log.Progress == Waiting
	if log == l.first && (waited || log.ownLevel && g.header != nil && !sameLevel(g.header, log.header)) {
		return l.openGame(log, g)
	}
	if g.restarted {
		l.session.notify(Notice{Kind: Readable}) // the errors were the last game's
		l.session.notify(Notice{Kind: Info, Text: text.Msg("A new game has begun in {1}.", filepath.Base(log.Path))})
	}
	log.isMatch, log.header, log.Progress, log.Err = g.isMatch, g.header, Live, nil
	if l.second != nil && l.second.Progress != Waiting && l.second.isMatch != (l.first != nil && l.first.isMatch) {
		err := text.Msg("{1} cannot be compared with what is open: one is a match, and the other the walk of one body", l.second.Path)
		l.closeSecond()
		if log != l.first {
			return err
		}
		l.session.fail(err)
	}
	l.startAfresh(log)
	return nil
}

// startAfresh empties the timeline of all that a log had brought.
func (l *logs) startAfresh(log *Log) {
	l.comparison, log.walk = comparison{}, nil
	switch {
	case log.isMatch && log == l.first:
		l.session.timeline.ShowLog(log.Path, log.Counted)
	case log.isMatch:
		l.session.timeline.DropSecond()
	case log == l.first:
		log.walk = timeline.NewRecording(l.session.timeline.Stage())
		l.session.timeline.Show(log.walk)
		l.session.timeline.CompareWith(log.walk)
	default:
		log.walk = timeline.NewRecording(nil)
	}
	if l.second != nil && l.second.walk != nil {
		l.session.timeline.CompareWith(l.second.walk)
	}
}

// openGame opens the level of a game that has begun, and follows its log and the second one from their starts.
func (l *logs) openGame(log *Log, g game) (err error) {
	second, target := l.second, l.target
	l.close()
	src := &store.Source{Kind: store.Replay, Path: log.Path, Plain: g.header}
	if log.levelName != "" {
		src, err = l.session.config.Store.OpenLevel(log.levelName, l.session.config.Options)
	} else if g.header == nil {
		err = text.Msg("{1} is a game log, which holds no level: name one with --level", log.Path)
	}
	if err != nil {
		return err
	}
	next := l.session.newLevel(src.Path, src)
	return l.session.Files.showLevel(src, next, next.restage(), func() error {
		l.first, l.target = &Log{Path: log.Path, Progress: Live, followed: true, isMatch: g.isMatch, header: g.header, ownLevel: log.ownLevel, Counted: l.session.Level()}, target
		l.startAfresh(l.first)
		if second != nil {
			l.second = &Log{Path: second.Path, followed: true}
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

func (l *logs) takeChunk(log *Log, n chunk) {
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
	l.comparison.stale = true
	switch {
	case log.walk != nil:
		err := l.session.timeline.Grow(log.walk, n.ticks)
		log.Err = cmp.Or(err, log.Err)
	case !log.isMatch:
	case log == l.first:
		l.session.timeline.Feed(n.lines)
	default:
		l.session.timeline.FeedSecond(log.Path, n.lines)
	}
	l.session.fail(log.Err)
}
