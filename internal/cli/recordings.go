package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
)

// recordingFlags is embedded by the commands that read replays and game logs.
type recordingFlags struct {
	Level string `placeholder:"LEVEL" help:"The level of a game log, or one to use in place of a replay's own."`
	levelFlags
}

// compareFlags is embedded by verify and diff.
type compareFlags struct {
	JSON   bool `help:"Print the result as one JSON object."`
	Follow bool `help:"Wait for more lines, until a difference or Ctrl-C."`
	recordingFlags
}

func (f *compareFlags) finishesOnInterrupt() bool { return f.Follow }

// stdinName is what messages call the file "-".
const stdinName = "<stdin>"

func displayName(path string) string {
	if path == "-" {
		return stdinName
	}
	return path
}

// compare verifies one recording or compares several, and prints the warnings. It also returns the level of each.
func (f *compareFlags) compare(e *env, ignore desync.Ignore, paths ...string) (result *desync.Result, played []*levels.Level, err error) {
	opts, err := f.options(e)
	if err != nil {
		return nil, nil, err
	}
	if first := slices.Index(paths, stdinName); first >= 0 && slices.Contains(paths[first+1:], stdinName) {
		return nil, nil, errors.New("only one of the files can be standard input")
	}
	var level *levels.Level
	if f.Level != "" {
		s, err := f.openLevel(e, f.Level)
		if err != nil {
			return nil, nil, err
		}
		level = s.Level
	}
	files := e.store.WithStream(stdinName, os.Stdin)
	if f.Follow {
		ctx, stop := untilInterrupt()
		defer stop()
		tell := func(news *text.Message) { fmt.Fprintln(e.stderr, text.Escape(news.In(text.English))) }
		result, played, err = desync.Follower{Store: files, Level: level, Overrides: opts.Overrides, Ignore: ignore, Tell: tell}.Run(ctx, paths...)
	} else {
		result, played, err = compareFinished(files, level, opts.Overrides, ignore, paths)
	}
	if err == nil {
		e.warnOf(result.Warnings)
	}
	return result, played, err
}

func compareFinished(files *store.Store, level *levels.Level, o store.Overrides, ignore desync.Ignore, paths []string) (result *desync.Result, played []*levels.Level, err error) {
	var opened []*store.Recording
	for _, path := range paths {
		recording, err := files.OpenRecording(path, level, o)
		if err != nil {
			return nil, nil, err
		}
		defer recording.Close()
		opened, played = append(opened, recording), append(played, recording.Level)
	}
	if len(opened) == 1 {
		result, err = desync.Verify(opened[0])
	} else {
		result, err = desync.Diff(ignore, opened...)
	}
	return result, played, err
}

// printCommand prints the command that opens a recording in the window, at a tick and a unit, and in the same level.
func (f *recordingFlags) printCommand(e *env, m desync.Divergence, path string, more ...string) {
	args := []string{asFileArgument(path)}
	if e.store.IsBuiltinMatch(path) {
		args[0] = path
	}
	if f.Level != "" {
		args = append(args, "--level", f.Level)
	}
	args = slices.Concat(args, more, f.args(), []string{"--tick", strconv.FormatInt(m.Tick, 10)})
	switch {
	case m.Unit == "" || m.Walk:
	case m.Unit[0] == '-':
		args = append(args, "--unit="+m.Unit)
	default:
		args = append(args, "--unit", m.Unit)
	}
	e.printf("")
	if path == stdinName || slices.Contains(more, stdinName) {
		e.printf("Save standard input to a file to get the command that opens the window there.")
		return
	}
	e.printf("To see it in the window:")
	e.printf("  contactlens %s", text.Command(args))
}
