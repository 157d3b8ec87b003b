package viewer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

const firstLevel = "tour"

// start opens what the configuration names. In a window a bad file is shown as an error instead.
func (a *app) start() error {
	c := &a.config
	name := cmp.Or(c.File, firstLevel)
	var err error
	if c.Loaded != nil {
		s := a.newSubject("", &store.Source{Plain: c.Loaded})
		a.adopt(s, history.NewWalk(s.walkedMap()), nil)
	} else {
		err = a.open(name, c.Level)
	}
	if err == nil {
		err = a.arrange()
	}
	if !c.Interactive {
		return err
	}
	if err != nil {
		fmt.Fprintln(c.Log, plain.Lines(err.Error()))
		if a.subject == nil {
			if err := a.open(firstLevel, ""); err != nil {
				return err // the overrides are at fault
			}
		}
		a.failedToOpen(name, err)
	}
	if c.Drafts != "" {
		a.offerDrafts(store.Disk().Drafts(c.Drafts).Orphans())
	}
	return nil
}

// arrange brings about the moment and the camera that the configuration asks for.
func (a *app) arrange() error {
	c, walk := &a.config, a.history.Walk()
	if c.Against != "" {
		if err := a.compareWith(c.Against); err != nil {
			return err
		}
	}
	if c.Both {
		a.ghost = history.SolverGhost()
	}
	pending, err := walk.Play(replay.Change{}, c.Script)
	if err != nil {
		return err
	}
	if len(c.Script) > 0 {
		a.history.Seek(walk.Len())
	}
	if err := a.history.Tune(pending.Apply(a.history.Body())); err != nil {
		return err
	}
	if c.Tick != nil {
		t, found := walk.Count(*c.Tick)
		if !found {
			return fmt.Errorf("there is no tick %d: the walk runs from %s (its start) to %s", *c.Tick, a.tickNumber(0), a.tickNumber(walk.Len()))
		}
		a.history.Seek(t)
	}
	if c.Check != nil {
		a.showResult(c.Check, c.Finding)
	}
	a.frameLevel()
	if c.Zoom > 0 {
		a.eye.Zoom = min(max(c.Zoom, camera.MinZoom), camera.MaxZoom)
		a.lookAtBody()
	}
	if c.Center != nil {
		a.eye.Center, a.eye.fitted, a.eye.following = plan.Point(*c.Center), false, false
	}
	return nil
}

// open replaces what is open, or changes nothing and returns why. A game log is walked on the level
// named, or else on the one that is open.
func (a *app) open(name, levelName string) error {
	src, err := store.Disk().Open(name, a.config.Source)
	if err != nil {
		return err
	}
	defer src.Close()
	recorded := src.Kind == store.Replay || src.Kind == store.Log
	s := a.subject
	switch {
	case levelName != "" && !recorded:
		return fmt.Errorf("%s is a level already: --level is for a game log or a replay", name)
	case levelName != "":
		level, err := store.Disk().OpenLevel(levelName, a.config.Source)
		if err != nil {
			return err
		}
		s, src.Watch = a.newSubject(levelName, level), level.Watch
	case src.Kind != store.Log:
		s = a.newSubject(name, src)
	case s == nil:
		return fmt.Errorf("%s is a game log, which holds no level: name one with --level", name)
	}

	walk := history.NewWalk(s.walkedMap())
	var recording *history.Recording
	if recorded {
		if recording, _, err = a.readRecording(src.Recording, walk); err != nil {
			return err
		}
	}
	if s != a.subject && (levelName != "" || !recorded) {
		a.watch(s, src.Watch)
	}
	a.adopt(s, walk, recording)
	if src.Kind == store.Log {
		a.compared = history.RecordedGhost(recording)
	}
	return nil
}

// adopt shows a walk: at its first divergence from its recording, or else at its end.
func (a *app) adopt(s *subject, walk *history.Walk, recording *history.Recording) {
	a.halt()
	a.clock.paused = false
	a.messages.clearErrors()
	if s == a.subject {
		a.history.Switch(walk)
	} else {
		a.subject.close()
		a.checker.stop()
		a.subject, a.history, a.checker, a.tool.Selected = s, history.New(walk), checker{}, nil
	}
	a.ghost, a.compared, a.opened = nil, nil, opened{recording, walk}
	if recording != nil {
		a.showGhost(history.RecordedGhost(recording))
		a.compared = a.partingGhost()
	}
	a.frameLevel()
}

// opened is the recording that was opened last, and the walk that its inputs gave.
type opened struct {
	recording *history.Recording
	walk      *history.Walk
}

func (a *app) showGhost(ghost *history.Ghost) {
	a.ghost, a.compared = nil, ghost
	ghost.Follow(a.history.Walk())
	if t, parts := ghost.First(); parts {
		a.seek(t)
	}
}

// readRecording reads a replay or a log, and walks its inputs if walk is not nil. It also returns
// the level in its header, if it has one.
func (a *app) readRecording(file *store.Recording, walk *history.Walk) (*history.Recording, *levels.Level, error) {
	recording, err := history.Read(file.Path, file, walk)
	a.warn(file.Reader.Warning())
	return recording, file.Level, err
}

// compareWith shows a second recording as a ghost.
func (a *app) compareWith(path string) error {
	file, err := store.Disk().OpenRecording(path, nil, store.Overrides{})
	if err != nil {
		return err
	}
	defer file.Close()
	other, level, err := a.readRecording(file, nil)
	if err != nil {
		return err
	}
	sameShape := func(x, y levels.Collider) bool { return x.Collider == y.Collider }
	if level != nil && !slices.EqualFunc(level.Colliders, a.plan().Level.Colliders, sameShape) {
		a.warn(a.say(text.OtherLevel))
	}
	a.showGhost(history.OtherGhost(other, a.opened.recording, a.opened.walk))
	if a.eye.fitted { // again, clear of the ghost's notice
		a.frameLevel()
	}
	return nil
}
