package session

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// Log is a recording that is open. In a window, one in a file is followed as it grows.
type Log struct {
	Path       string
	Progress   Progress
	HalfLine   bool               // its last line has been begun, and waits for its end
	RecordedOn *timeline.Stage    // the level that it states, or else the one that was open, with the edits that were saved before its game began
	Err        error              // why it is not read to its end, or nil
	Repeat     *desync.Divergence // the first difference between two runs of a tick that it repeats, or nil

	followed  bool          // it is read in the background, for as long as it is open
	header    *levels.Level // the level that it states, or nil
	saved     *levels.Level // the open level as it was on disk when its game began
	ownLevel  bool          // that is the level on show
	levelName string        // the level to open for it, while it waits
	lines     match.Log     // of one that was read at once
}

func (l *Log) side() desync.Side {
	return desync.Side{Name: l.Path, Level: l.RecordedOn.Level, Header: l.header}
}

// Progress says how far a log has been read. It goes through the states in their order, but a log that
// exists skips the first, and one that is not followed is only ever Loaded.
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
	restarting    *Log    // whose old game must not be compared with the other's new one, or nil
	peers         *peers  // that are being compared, or nil
	target        *target // what to show once they are read, or nil
}

// Log returns the recording that was opened, or nil.
func (v *View) Log() *Log { return v.logs.first }

// SecondLog returns the recording that it is compared with, or nil.
func (v *View) SecondLog() *Log { return v.logs.second }

// Loading reports that a log is still being read.
func (v *View) Loading() bool { return v.logs.loading() }

func (l *logs) loading() bool {
	return l.peers != nil || l.first != nil && l.first.Progress == Loading || l.second != nil && l.second.Progress == Loading
}

// follows reports whether a file is followed as it grows.
func (l *logs) follows(path string) bool {
	return l.session.config.Interactive && l.session.config.Store.IsFile(path) && !store.IsDescriptor(path)
}

// read takes in all of a file, unless that is followed, and so read in the background.
func (l *logs) read(file *store.Recording) (*Log, error) {
	log := &Log{Path: file.Path, Progress: Loading, header: file.Reader.Level()}
	if log.followed = l.follows(log.Path); log.followed {
		return log, nil
	}
	r := logReader{file: file, lines: desync.NewCollector(file), brought: func(c chunk) {
		log.Progress, log.lines, log.Repeat = Loaded, c.lines, c.repeat
		l.warn(c.warnings)
	}}
	if err := r.read(); err != io.EOF {
		return nil, err
	}
	r.send(chunk{caughtUp: true})
	return log, nil
}

func (l *logs) warn(warnings []*text.Message) {
	for _, warning := range warnings {
		l.session.notify(Notice{Kind: Warning, Text: warning})
	}
}

// show puts a log on show.
func (l *logs) show(log *Log) {
	l.close()
	l.first, l.target = log, new(target)
	l.startAfresh(log)
	l.session.timeline.Hold()
}

// startAfresh empties the timeline of all that a log had brought, and gives it the lines that were read at once.
func (l *logs) startAfresh(log *Log) {
	line, saved := l.session.timeline, l.session.level.document.SavedLevel()
	l.comparison = comparison{}
	rebuilt := log.RecordedOn != nil && cmp.Or(l.first, log).header == nil && saved != nil && saved != log.saved // a game has only the edits that were saved
	log.saved = saved
	switch {
	case log.header != nil && timeline.PlaysLike(log.header, line.Stage().Level):
		log.RecordedOn = line.Stage()
	case log.header != nil:
		log.RecordedOn = timeline.NewStage(log.header)
	case rebuilt && !l.session.Unsaved():
		log.RecordedOn = line.Stage()
	case rebuilt:
		log.RecordedOn = timeline.NewStage(&levels.Level{Name: saved.Name, Player: line.Stage().Level.Player, Colliders: saved.Colliders})
	case l.first != nil && l.first.RecordedOn != nil:
		log.RecordedOn = l.first.RecordedOn
	default:
		log.RecordedOn = line.Stage()
	}
	if log == l.first {
		line.ShowLog(log.Path, log.RecordedOn)
	} else {
		line.DropSecond()
	}
	l.feed(log, log.lines)
}

func (l *logs) feed(log *Log, lines match.Log) {
	if log == l.first {
		l.session.timeline.Feed(lines)
	} else {
		l.session.timeline.FeedSecond(log.Path, log.RecordedOn, lines)
	}
}

func (l *logs) close() {
	l.closeSecond()
	l.first, l.target, l.peers = nil, nil, nil
	l.session.timeline.CloseLog()
}

// Compare shows a second recording as a ghost.
func (s Player) Compare(path string) error {
	s.listing = nil
	if s.logs.first != nil && (s.logs.first.Progress == Waiting || s.logs.unwritten(path)) {
		s.logs.closeSecond()
		s.logs.second = &Log{Path: path, followed: s.logs.first.Progress != Waiting}
		return nil
	}
	file, err := s.config.Store.OpenRecording(path, nil, store.Overrides{})
	if err != nil {
		return err
	}
	defer file.Close()
	other, err := s.logs.read(file)
	if err == nil {
		s.logs.compareWith(other)
	}
	return err
}

func (l *logs) compareWith(other *Log) {
	sameShape := func(a, b levels.Collider) bool { return a.Collider == b.Collider }
	compared := l.first != nil && l.first.header != nil // two headers are compared with the lines
	if !compared && other.header != nil && !slices.EqualFunc(other.header.Colliders, l.session.Level().Colliders, sameShape) {
		l.session.notify(Notice{Kind: Warning, Text: text.Phrase("The two recordings have different colliders; diff names the first.")})
	}
	l.second, l.target = other, cmp.Or(l.target, new(target))
	l.session.timeline.BackToLog()
	l.startAfresh(other)
	l.session.notify(Notice{Kind: Compared})
}

func (l *logs) closeSecond() {
	l.second, l.comparison, l.restarting = nil, comparison{}, nil
	l.session.timeline.DropSecond()
}

// comparison is the search for the first divergence of two logs.
type comparison struct {
	search *desync.Comparison // the key of its job, which alone may use it
	lines  timeline.Logs      // with which it last began
	whole  bool               // it has ended once since both logs were loaded
	Agreement
}

// Agreement is what is known of the two logs.
type Agreement struct {
	desync.Standing
	First *desync.Divergence // the first thing on which they disagree, or nil
	Err   error              // why they cannot be compared to their ends, or nil
}

// Agreement returns how far the two logs agree. Known is false until they have been compared.
func (v *View) Agreement() (_ Agreement, known bool) {
	return v.logs.comparison.Agreement, v.logs.comparison.First != nil || v.logs.comparison.whole
}

// wantComparison goes on with the search for the lines that have come. Those that come while it runs wait for the next job.
func (l *logs) wantComparison() {
	c, jobs := &l.comparison, &l.session.jobs
	lines, both := l.session.timeline.Logs()
	if !both || l.restarting != nil {
		return
	}
	first := cmp.Or(l.first, &Log{RecordedOn: l.session.timeline.Stage()})
	if c.search == nil {
		c.search = desync.NewComparison(first.side(), l.second.side())
	} else if !jobs.has(c.search) && lines == c.lines {
		return
	}
	j := jobs.want(c.search)
	if j == nil {
		return
	}
	search, loaded, compare := c.search, !l.loading(), c.search.Finish
	if first.followed || l.second.followed || l.first == nil && l.session.config.Interactive {
		compare = search.Update
	}
	c.lines = lines
	j.run(func(context.Context) func() {
		divergence := compare(lines.Lines())
		found := Agreement{search.Standing(), divergence, search.Err()}
		return func() { c.Agreement, c.whole = found, loaded }
	})
}

// peers are the logs of more than two players of one match.
type peers struct {
	paths []string
	level string // to play them on, or ""
}

// Peers returns how many logs are being compared, to find the two to show, or 0.
func (v *View) Peers() int {
	if v.logs.peers == nil {
		return 0
	}
	return len(v.logs.peers.paths)
}

// wantPeers compares all the peers as diff does, and then opens the odd one against one of the majority.
func (l *logs) wantPeers() {
	s, peers := l.session, l.peers
	if peers == nil {
		return
	}
	j := s.jobs.want(peers)
	if j == nil {
		return
	}
	files := s.config.Store
	j.run(func(ctx context.Context) func() {
		result, err := diffPeers(ctx, files, peers.paths)
		return func() {
			if l.peers = nil; err == nil {
				err = l.showPeers(peers, result)
			}
			s.fail(err)
		}
	})
}

func diffPeers(ctx context.Context, files *store.Store, paths []string) (*desync.Result, error) {
	var recordings []*store.Recording
	for _, path := range paths {
		recording, err := files.OpenRecording(path, nil, store.Overrides{})
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { recording.Close() }) // the job's end cancels it too
		recordings = append(recordings, recording)
	}
	return desync.Diff(desync.Ignore{}, recordings...)
}

// showPeers opens two of the peers. A log that differs from itself comes first, and its standing notice says so.
func (l *logs) showPeers(peers *peers, result *desync.Result) error {
	majority, odd := result.Pair[0], result.Pair[1]
	if majority == odd {
		majority = (odd + 1) % len(peers.paths)
	}
	shown := []string{peers.paths[odd], peers.paths[majority]}
	if err := l.session.Files.Drop(shown, peers.level); err != nil {
		return err
	}
	switch {
	case result.Groups != nil:
		l.session.notify(Notice{Kind: Info, Text: text.Msg("{1} of {2} logs agree, and {3} differs. It is shown against {4}.", len(result.Groups[0]), len(peers.paths), filepath.Base(shown[0]), filepath.Base(shown[1]))})
	case result.Differs():
	case result.Checked():
		l.session.notify(Notice{Kind: Info, Text: text.Msg("No difference was found among {1} logs. Two of them are shown.", len(peers.paths))})
	default:
		return text.Msg("The {1} logs cannot be called the same: {2}", len(peers.paths), cmp.Or(result.Doubt, text.Msg("they share nothing that can be compared")))
	}
	return nil
}
