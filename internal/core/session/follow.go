package session

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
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
	waited, otherLevel := log.Progress == Waiting, !sameLevel(g.header, log.header)
	switch {
	case !g.restarted && !waited && !otherLevel:
		return nil
	case log == l.first && (waited || log.ownLevel && g.header != nil && otherLevel):
		return l.openGame(log, g)
	case g.restarted:
		l.session.notify(Notice{Kind: Readable}) // the errors were the last game's
		l.session.notify(Notice{Kind: Info, Text: text.Msg("A new game has begun in {1}.", filepath.Base(log.Path))})
	}
	log.header, log.Progress, log.Err, log.Repeat = g.header, Live, nil, nil
	if waited {
		log.Progress = Loading
	}
	l.awaitRestart(log, g)
	l.startAfresh(log)
	return nil
}

// awaitRestart holds the comparison back while a log has a new game and the other may be about to.
func (l *logs) awaitRestart(log *Log, g game) {
	other := l.first
	if log == l.first {
		other = l.second
	}
	if l.restarting == log || !g.restarted || other == nil || !other.followed {
		l.restarting = nil
	} else {
		l.restarting = other
	}
}

// wantRestartGap gives up on a log that has not started afresh in time.
func (l *logs) wantRestartGap() {
	type gapKey struct{ log *Log }
	if l.restarting == nil {
		return
	}
	if j := l.session.jobs.want(gapKey{l.restarting}); j != nil {
		time.AfterFunc(desync.RestartGap, func() { j.send(func() { l.restarting = nil }) })
	}
}

// openGame opens the level of a game that has begun, and follows its log and the second one from their starts.
func (l *logs) openGame(log *Log, g game) (err error) {
	second, target := l.second, l.target
	l.close()
	src := &store.Source{Kind: store.Replay, Path: log.Path, Plain: g.header}
	if log.levelName != "" {
		src, err = l.session.config.Store.OpenLevel(log.levelName, l.session.config.Options)
	} else if g.header == nil && g.ownSolver {
		src = &store.Source{Plain: levels.New()}
	} else if g.header == nil {
		err = text.Msg("{1} is a game log, which holds no level: name one with --level", log.Path)
	}
	if err != nil {
		return err
	}
	next := l.session.newLevel(src.Path, src)
	return l.session.Files.showLevel(src, next, next.restage(), func() error {
		l.first, l.target = &Log{Path: log.Path, Progress: Loading, followed: true, header: g.header, ownLevel: log.ownLevel}, target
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

func (l *logs) takeChunk(log *Log, c chunk) {
	log.HalfLine, log.Err, log.Repeat = c.halfLine, c.err, c.repeat
	switch {
	case log.Progress == Loading && c.caughtUp:
		log.Progress = Loaded
	case log.Progress == Loaded && c.grown:
		log.Progress = Live
	}
	l.feed(log, c.lines)
	l.warn(c.warnings)
	l.session.fail(log.Err)
}

// logReader follows a log on a goroutine of its own, and reports what comes.
type logReader struct {
	files   *store.Store
	path    string
	began   func(game)
	brought func(chunk)

	file   *store.Recording // nil between games, and after an error
	lines  *desync.Collector
	warned int // how many warnings were sent
	unsent int // lines
}

// game is the start of a log.
type game struct {
	header    *levels.Level
	ownSolver bool
	restarted bool
}

// chunk is what a log has brought since the last.
type chunk struct {
	lines    match.Log // all that stand
	repeat   *desync.Divergence
	grown    bool
	caughtUp bool // the file holds no more for now
	halfLine bool
	warnings []*text.Message
	err      error // why no more is read of this game
}

// run returns when ctx ends, or with the error of a file that cannot be followed.
func (r *logReader) run(ctx context.Context) error {
	for restarted := false; ; restarted = true {
		r.file = nil
		file, err := r.files.FollowRecording(ctx, r.path, nil, store.Overrides{}, r.idle)
		if err != nil {
			return err
		}
		r.began(game{file.Reader.Level(), file.Reader.Header().Scale != 0, restarted})
		r.file, r.lines, r.unsent, r.warned = file, desync.NewCollector(file), 0, 0
		if err = r.read(); err == io.EOF { // a gzipped log, which does not grow
			r.send(chunk{caughtUp: true})
		} else if ctx.Err() == nil && !errors.Is(err, store.ErrRestarted) {
			r.send(chunk{caughtUp: true, err: err})
			r.file = nil
			err = file.Skip() // the next game may do better
		}
		file.Close()
		if !errors.Is(err, store.ErrRestarted) {
			return nil
		}
	}
}

// read reads until an error. While a long file is loaded, it reports now and then.
func (r *logReader) read() error {
	const batch = 20_000
	var line replay.Event
	for {
		if err := r.file.Reader.NextEvent(&line); err != nil {
			return err
		}
		r.lines.Add(&line)
		if r.unsent++; r.unsent == batch {
			r.send(chunk{})
		}
	}
}

func (r *logReader) idle(tail store.Tail) {
	if r.file != nil {
		r.send(chunk{caughtUp: true, halfLine: tail.HalfLine})
	}
}

func (r *logReader) send(c chunk) {
	c.lines, c.repeat = r.lines.Log(!c.caughtUp || c.halfLine || c.err != nil || r.file.Reader.Warning() != "")
	c.grown, r.unsent = r.unsent > 0, 0
	if all := r.file.Warnings(); c.caughtUp && len(all) > r.warned {
		c.warnings, r.warned = all[r.warned:], len(all)
	}
	r.brought(c)
}
