package session

import (
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Log is a recording that is open: a replay, a game log or the log of a match. In a window, one in a
// file is followed as it grows.
type Log struct {
	Path     string
	Progress Progress
	HalfLine bool          // its last line has been begun, and waits for its end
	Counted  *levels.Level // the revision of the level whose colliders the lines of both logs count
	Err      error         // why it is not read to its end, or nil

	followed  bool // it is read in the background, for as long as it is open
	isMatch   bool
	header    *levels.Level       // the level that it states, or nil
	ownLevel  bool                // that is the level on show
	levelName string              // the level to open for it, while it waits
	walk      *timeline.Recording // its ticks, unless it is a match
	lines     match.Log           // those of a match that was read at once
}

// Progress says how far a log has been read.
type Progress uint8

// The states of a log.
const (
	Waiting Progress = iota // for a game to begin the file
	Loading                 // what the file held when it was opened
	Loaded
	Live // it has grown since
)

// logs owns the recordings that are open. It reads and follows them, compares them, and feeds its session's timeline.
type logs struct {
	session       *Session
	first, second *Log // the one that was opened and the one to compare it with, or nil
	comparison    comparison
	target        *target          // what to show once they are read, or nil
	errand        *timeline.Errand // the last that was started
}

// Log returns the recording that was opened, or nil.
func (v *View) Log() *Log { return v.logs.first }

// SecondLog returns the recording that it is compared with, or nil.
func (v *View) SecondLog() *Log { return v.logs.second }

// Loading reports that a log is still being read.
func (v *View) Loading() bool { return v.logs.loading() }

func (l *logs) loading() bool {
	return l.first != nil && l.first.Progress == Loading || l.second != nil && l.second.Progress == Loading
}

// follows reports whether a file is followed as it grows.
func (l *logs) follows(path string) bool {
	return l.session.config.Interactive && l.session.config.Store.IsFile(path) && !store.IsDescriptor(path)
}

// read takes in all of a file, unless it is a match that is followed, and so read in the background.
// Unless stage is nil, it also walks the inputs of a walk.
func (l *logs) read(file *store.Recording, stage *timeline.Stage) (*Log, error) {
	log := &Log{Path: file.Path, Progress: Loaded, isMatch: file.Reader.IsMatch(), header: file.Reader.Level()}
	var err error
	switch {
	case !log.isMatch:
		log.walk, err = readWalk(file, stage)
	case l.follows(log.Path):
		log.Progress = Loading
	default:
		log.lines, err = readMatch(file)
	}
	if warning := file.Warning(); warning != nil {
		l.session.notify(Notice{Kind: Warning, Text: warning})
	}
	return log, err
}

func readWalk(file *store.Recording, stage *timeline.Stage) (*timeline.Recording, error) {
	recording := timeline.NewRecording(stage)
	var tick replay.Tick
	for {
		if err := file.Next(&tick); err == io.EOF {
			return recording, nil
		} else if err != nil {
			return nil, err
		}
		if err := recording.Add(&tick); err != nil {
			return nil, text.Named(file.Path, err)
		}
	}
}

func readMatch(file *store.Recording) (match.Log, error) {
	var (
		lines match.Builder
		line  replay.Event
	)
	for {
		if err := file.Reader.NextEvent(&line); err == io.EOF {
			return lines.Log(), nil
		} else if err != nil {
			return match.Log{}, err
		}
		lines.Add(&line)
	}
}

// show puts a log on show, and follows it.
func (l *logs) show(log *Log) {
	l.close()
	l.first, log.Counted = log, l.session.Level()
	if log.isMatch {
		l.session.timeline.ShowLog(log.Path, log.Counted)
		l.session.timeline.Feed(log.lines)
		l.session.timeline.Hold()
		l.target = new(target)
	} else {
		l.showWalk(log)
	}
	log.followed = l.follows(log.Path)
}

// showWalk shows the walk of a file's inputs, at the first tick that the file states otherwise
// or else at its end. A game's log stays the ghost even if it agrees, since the user wants to know that.
func (l *logs) showWalk(log *Log) {
	l.session.timeline.Show(log.walk)
	if isGameLog := log.header == nil; isGameLog || !log.walk.Agrees() {
		l.session.timeline.CompareWith(log.walk)
		if !l.seekParting() && !isGameLog {
			l.session.timeline.EndComparison()
		}
	}
}

// seekParting works the ghost out at once, and goes to the first tick at which it parts, if any.
func (l *logs) seekParting() bool {
	l.session.fail(l.session.timeline.CatchUp())
	t, parts := l.session.timeline.Ghost().First()
	if parts {
		l.session.timeline.Seek(t)
	}
	return parts
}

func (l *logs) close() {
	l.closeSecond()
	l.first, l.target = nil, nil
	l.session.timeline.CloseLog()
}
