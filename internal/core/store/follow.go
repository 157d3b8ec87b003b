package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// ErrRestarted is within the error that ends the reading of a followed file in which another game has
// begun: what was read is no longer there, or a new header has come after it.
var ErrRestarted error = text.Msg("another game has begun in the file")

// Tail is how a followed file ends for now.
type Tail struct {
	HalfLine bool // a line has been begun, and waits for its end
	Missing  bool // the file cannot be opened
}

// FollowRecording is [Store.OpenRecording] for a file that is still being written. Where that would meet
// the end of the file, a read waits, until ctx ends or the recording is closed, and then fails with the
// context's error. So does this call, for the first line, also of a file that its folder does not hold yet.
// Only a pipe and the built-in match end with io.EOF.
//
// Unless it is nil, idle is called before such a wait, on the goroutine that reads, if anything has changed
// since its last call. Every whole line has been returned by then. A last line that is a whole object counts
// without its line end.
//
// Of several games in a file, the last is read. After [ErrRestarted], call this again.
func (s *Store) FollowRecording(ctx context.Context, path string, level *levels.Level, o Overrides, idle func(Tail)) (*Recording, error) {
	if _, ok := s.builtin(path); ok || s.IsBuiltinMatch(path) {
		return s.OpenRecording(path, level, o)
	}
	for {
		f, err := s.follow(ctx, path, idle)
		if err != nil {
			return nil, err
		}
		recording, err := startRecording(path, f, level, o)
		if f.refusal != nil {
			return nil, f.refusal
		}
		if !errors.Is(err, ErrRestarted) {
			return recording, err
		}
	}
}

// WatchRestart returns a function that waits until another game begins in a file, and then returns [ErrRestarted],
// or until ctx ends. It returns nil for a pipe, and for a file that cannot be read.
func (s *Store) WatchRestart(ctx context.Context, path string) (await func() error) {
	if s.Exists(path) && !s.IsFile(path) || s.IsPipe(path) {
		return nil
	}
	f, err := s.follow(ctx, path, nil)
	if err != nil {
		return nil
	}
	return func() error {
		defer f.Close()
		_, err := io.Copy(io.Discard, f)
		return err
	}
}

func (s *Store) follow(ctx context.Context, path string, idle func(Tail)) (*follower, error) {
	info, err := s.files.Stat(path)
	if err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		_, err = s.readUpTo(path, 0)
	}
	if awaited := errors.Is(err, fs.ErrNotExist) && s.IsFolder(filepath.Dir(path)); err != nil && !awaited {
		return nil, s.cannotRead(path, err)
	}
	f := &follower{path: path, lines: newWholeLines(), idle: idle}
	f.ctx, f.stop = context.WithCancel(ctx)
	if err == nil && !info.Mode().IsRegular() {
		f.source = newPipe(f.ctx, s.files, path)
		return f, nil
	}
	f.file = &growingFile{files: s.files, path: path}
	f.source, f.oldGames = f.file, countRestarts(f.ctx, s.files, path)
	return f, nil
}

// countRestarts returns how many headers a file holds below its first line.
func countRestarts(ctx context.Context, files FileSystem, path string) int {
	const endless = 1 << 30
	f := &follower{path: path, lines: newWholeLines(), oldGames: endless, file: &growingFile{files: files, path: path}}
	f.source = f.file
	for more := true; more && f.err == nil && ctx.Err() == nil; {
		more = f.advance()
		f.ready.Reset()
	}
	return endless - f.oldGames
}
