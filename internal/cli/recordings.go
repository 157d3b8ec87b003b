package cli

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
)

// recordingFlags is embedded by the commands that read replays and game logs.
type recordingFlags struct {
	Level string `placeholder:"LEVEL" help:"The level of a game log, or one to use in place of a replay's own."`
	levelFlags
}

type recordings []*store.Recording

func (f *recordingFlags) openRecordings(e *env, paths ...string) (opened recordings, err error) {
	opts, err := f.options()
	if err != nil {
		return nil, err
	}
	var level *levels.Level
	if f.Level != "" {
		s, err := f.openLevel(e, f.Level)
		if err != nil {
			return nil, err
		}
		level = s.Level
	}
	for _, path := range paths {
		recording, err := e.store.OpenRecording(path, level, opts.Overrides)
		if err != nil {
			opened.close()
			return nil, err
		}
		opened = append(opened, recording)
	}
	return opened, nil
}

func (r recordings) close() {
	for _, recording := range r {
		recording.Close()
	}
}

// windowArgs returns the arguments that open a recording in the window, at a tick and in the same level.
func (f *recordingFlags) windowArgs(tick int64, path string, more ...string) []string {
	args := []string{asFileArgument(path)}
	if f.Level != "" {
		args = append(args, "--level", f.Level)
	}
	args = append(append(args, more...), f.args()...)
	return append(args, "--tick", strconv.FormatInt(tick, 10))
}
