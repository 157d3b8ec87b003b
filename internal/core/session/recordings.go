package session

import (
	"io"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// readRecording takes in all the ticks of a file. Unless stage is nil, it also walks their inputs.
func (s *Session) readRecording(file *store.Recording, stage *timeline.Stage) (*timeline.Recording, error) {
	recording := timeline.NewRecording(stage)
	var tick replay.Tick
	for {
		if err := file.Next(&tick); err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		if err := recording.Add(&tick); err != nil {
			return nil, text.Named(file.Path, err)
		}
	}
	if warning := file.Warning(); warning != nil {
		s.notify(Notice{Kind: Warning, Text: warning})
	}
	return recording, nil
}

// showRecording shows the walk of a file's inputs, at the first tick that the file states otherwise
// or else at its end. A game's log stays the ghost even if it agrees, since that is news.
func (s *Session) showRecording(r *timeline.Recording, isLog bool) {
	s.timeline.Show(r)
	if isLog || !r.Agrees() {
		s.timeline.CompareWith(r)
		if !s.seekParting() && !isLog {
			s.timeline.EndComparison()
		}
	}
}

// seekParting works the ghost out at once, and goes to the first tick at which it parts, if any.
func (s *Session) seekParting() bool {
	s.fail(s.timeline.CatchUp())
	t, parts := s.timeline.Ghost().First()
	if parts {
		s.timeline.Seek(t)
	}
	return parts
}

// Compare shows a second recording as a ghost.
type Compare struct{ Path string }

func (c Compare) run(s *Session) error {
	s.listing = nil
	file, err := s.config.Store.OpenRecording(c.Path, nil, store.Overrides{})
	if err != nil {
		return err
	}
	defer file.Close()
	other, err := s.readRecording(file, nil)
	if err == nil {
		s.compareWith(other, file.Level)
	}
	return err
}

// compareWith takes the level in the recording's header too, or nil.
func (s *Session) compareWith(other *timeline.Recording, level *levels.Level) {
	sameShape := func(x, y levels.Collider) bool { return x.Collider == y.Collider }
	if level != nil && !slices.EqualFunc(level.Colliders, s.Level().Colliders, sameShape) {
		s.notify(Notice{Kind: Warning, Text: text.OtherLevel})
	}
	s.timeline.CompareWith(other)
	s.seekParting()
	s.notify(Notice{Kind: Compared})
}
