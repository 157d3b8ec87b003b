package store_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

func TestTheBuiltinMatchOpensWhereverARecordingDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, os.Mkdir("match", 0o777)) // a folder does not hide it
	s := store.Disk()
	src, err := s.Open("match", store.Options{})
	testkit.Must(t, err)
	if src.Kind != store.Replay || src.Level.Name != "arena" || len(src.Watch) > 0 || s.IsFile("match") {
		t.Errorf("got %+v", src)
	}
	opened, err := s.OpenRecording("Match", nil, store.Overrides{})
	testkit.Must(t, err)
	followed, err := s.FollowRecording(t.Context(), "match", nil, store.Overrides{}, nil)
	testkit.Must(t, err)
	for _, recording := range []*store.Recording{src.Recording, opened, followed} {
		var line replay.Event
		var last int64
		for err = recording.Reader.NextEvent(&line); err == nil; err = recording.Reader.NextEvent(&line) {
			last = line.Number
		}
		if err != io.EOF || last != 909 || !recording.Reader.IsMatch() || recording.Level == nil {
			t.Errorf("it ended at tick %d with %v", last, err)
		}
		testkit.Must(t, recording.Close())
	}
}

func TestAFileHidesTheBuiltinMatch(t *testing.T) {
	t.Chdir(t.TempDir())
	src, err := store.Disk().Open(put(t, "match", yard), store.Options{})
	if err != nil || src.Kind != store.LevelFile {
		t.Errorf("got %+v, %v", src, err)
	}
}

func TestAMisspeltNameIsToldOfTheBuiltinMatch(t *testing.T) {
	t.Chdir(t.TempDir())
	_, asSource := store.Disk().Open("mtach", store.Options{})
	_, asRecording := store.Disk().OpenRecording("mtach", nil, store.Overrides{})
	for _, err := range []error{asSource, asRecording} {
		if err == nil || !strings.HasSuffix(err.Error(), "the built-in match is named match") {
			t.Errorf("got %v", err)
		}
	}
}
