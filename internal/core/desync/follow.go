package desync

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
)

const (
	// lastLines is the time that a game's last lines get to be compared, once the next game has been seen.
	lastLines = 200 * time.Millisecond
	// RestartGap is how long a log that has started afresh waits for the other to do so. Two clients do not begin at
	// the same instant, and a new game would differ from the old one on its first tick.
	RestartGap = 3 * time.Second
)

// Follower verifies or compares recordings that are still being written.
type Follower struct {
	Store     *store.Store
	Level     *levels.Level // nil for those in the headers
	Overrides store.Overrides
	Ignore    Ignore
	// Tell is called with news for the user: a file is awaited, or a game has started afresh.
	Tell func(*text.Message)
}

// Run verifies one recording, or compares several, until they differ, all are pipes that have ended, or ctx ends. That
// makes the files end where they do by then. It returns the result for the latest game, and the level of each recording.
func (f Follower) Run(ctx context.Context, paths ...string) (*Result, []*levels.Level, error) {
	toEnd, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(nil)
	defer context.AfterFunc(ctx, func() { end(io.EOF) })()
	for {
		g := f.watch(toEnd, paths)
		result, played, err := f.compare(ctx, g.ctx, paths)
		unfinished := err == nil && result.stopped && !result.Differs()
		again := unfinished && ctx.Err() == nil && g.restarted(ctx)
		g.stop()
		if unfinished && result.Checked() {
			result.Doubt = text.Msg("another game has begun in the file")
		}
		if !again {
			return result, played, err
		}
		for _, path := range paths {
			if f.Store.IsPipe(path) {
				return nil, nil, text.Msg("another game has begun, and {1} is a pipe, which cannot be read again", path)
			}
		}
		f.Tell(text.Msg("another game has begun, so the comparison starts afresh"))
	}
}

func (f Follower) compare(interrupt, ctx context.Context, paths []string) (*Result, []*levels.Level, error) {
	var inputs []*input
	played := make([]*levels.Level, len(paths))
	for i, path := range paths {
		in, opened := &input{interrupt: interrupt}, false
		recording, err := f.Store.FollowRecording(ctx, path, f.Level, f.Overrides, func(tail store.Tail) {
			if !opened && tail.Missing {
				f.Tell(text.Msg("waiting for {1}, which is not there yet", path))
			}
			if in.onIdle != nil {
				in.onIdle()
			}
		})
		if isStop(err) {
			return &Result{stopped: true}, played, nil
		} else if err != nil {
			return nil, nil, err
		}
		defer recording.Close()
		in.Recording, opened = recording, true
		inputs, played[i] = append(inputs, in), recording.Level
	}
	result, err := compareFiles(f.Ignore, inputs...)
	return result, played, err
}

// game watches the files for the next game. A reader cannot be relied on for that, since one that is far ahead of the
// other is not read.
type game struct {
	ctx      context.Context // for the readers: it ends soon after a restart
	stop     func()
	restarts chan struct{} // one for each file that has started afresh
	files    int
}

func (f Follower) watch(ctx context.Context, paths []string) *game {
	watching, stopWatching := context.WithCancel(ctx)
	reading, stopReading := context.WithCancel(watching)
	g := &game{ctx: reading, stop: func() { stopReading(); stopWatching() }, restarts: make(chan struct{}, len(paths))}
	for _, path := range paths {
		await := f.Store.WatchRestart(watching, path)
		if await == nil {
			continue
		}
		g.files++
		go func() {
			if errors.Is(await(), store.ErrRestarted) {
				g.restarts <- struct{}{}
				time.AfterFunc(lastLines, stopReading)
			}
		}()
	}
	return g
}

// restarted is called when the readers have stopped with nothing found. It waits for the files to start afresh.
func (g *game) restarted(ctx context.Context) bool {
	gap := time.After(RestartGap)
	for range g.files {
		select {
		case <-g.restarts:
		case <-gap:
			return true
		case <-ctx.Done():
			return false
		}
	}
	return true
}
