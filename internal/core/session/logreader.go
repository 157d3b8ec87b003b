package session

import (
	"context"
	"errors"
	"io"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// logReader follows a log on a goroutine of its own, and reports what comes.
type logReader struct {
	files   *store.Store
	path    string
	known   int // ticks of a walk that were read before, and are not reported again
	began   func(game)
	brought func(chunk)

	file   *store.Recording // nil between games, and after an error
	lines  *match.Builder
	ticks  []replay.Tick
	unsent int // lines
}

// game is the start of a log.
type game struct {
	header    *levels.Level
	isMatch   bool
	restarted bool
}

// chunk is what a log has brought since the last.
type chunk struct {
	lines    match.Log     // all those of a match
	ticks    []replay.Tick // the new ones of a walk
	grown    bool
	caughtUp bool // the file holds no more for now
	halfLine bool
	err      error // why no more is read of this game
}

// run returns when ctx ends, or with the error of a file that cannot be followed.
func (r *logReader) run(ctx context.Context) error {
	for restarted := false; ; restarted, r.known = true, 0 {
		r.file = nil
		file, err := r.files.FollowRecording(ctx, r.path, nil, store.Overrides{}, r.idle)
		if err != nil {
			return err
		}
		r.began(game{file.Reader.Level(), file.Reader.IsMatch(), restarted})
		r.file, r.lines, r.ticks, r.unsent = file, new(match.Builder), nil, 0
		if err = r.read(); ctx.Err() == nil && err != io.EOF && !errors.Is(err, store.ErrRestarted) {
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
		switch {
		case r.file.Reader.IsMatch():
			if err := r.file.Reader.NextEvent(&line); err != nil {
				return err
			}
			r.lines.Add(&line)
		case r.known > 0:
			if err := r.file.Next(&line.Tick); err != nil {
				return err
			}
			r.known--
			continue
		default:
			var tick replay.Tick
			if err := r.file.Next(&tick); err != nil {
				return err
			}
			r.ticks = append(r.ticks, tick)
		}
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

func (r *logReader) send(n chunk) {
	n.lines, n.ticks, n.grown = r.lines.Log(), r.ticks, r.unsent > 0
	r.ticks, r.unsent = nil, 0
	r.brought(n)
}
