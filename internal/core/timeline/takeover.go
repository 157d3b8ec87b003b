package timeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/replay"
)

// takeover is a branch of a match that the user makes, tick by tick. The units that the user has
// walked do only that. All others repeat the inputs, skills and state that were recorded.
type takeover struct {
	lines    *match.Builder
	from     *reel          // the log that it began in, or nil
	recorded match.Log      // that log's lines then
	taken    map[string]int // the tick on which each unit was first walked
}

// walker is the name of a walk's body, once a switch has made a match of it.
const walker = "player"

// WouldBranch reports whether the next tick that is walked starts a new branch.
func (v *View) WouldBranch() bool {
	return !v.AtEnd() || v.present.reel != nil && v.present.reel.takeover == nil
}

// CanRunOn reports whether the present branch is the user's, and the recorded units have more to do.
func (v *View) CanRunOn() bool {
	r := v.present.reel
	return r != nil && r.takeover != nil && r.takeover.next(r.source.log) < r.takeover.recorded.Len()
}

// next returns the place of the first recorded frame after a branch's lines.
func (t *takeover) next(log match.Log) int {
	if log.Len() == 0 {
		return 0
	}
	return t.recorded.Search(log.At(log.Len()-1).Number + 1)
}

// RunOn adds a tick in which the user walks no unit.
func (l *Timeline) RunOn() error {
	if !l.CanRunOn() || !l.AtEnd() {
		return nil
	}
	l.present.reel.addTick()
	return l.playOwn()
}

// takeOver walks the selected unit of a match.
func (l *Timeline) takeOver(script replay.Script) error {
	if _, there := l.Match().Course(l.unit).Position(l.Cursor()); !there || l.unit == "" {
		return text.Msg("The selected unit is not there at this tick. Click one that is, to walk it.")
	}
	change := l.pending
	r := l.ownReel()
	if r.takeover.taken[l.unit] == 0 {
		r.takeover.taken[l.unit] = l.Len() + 1
	}
	for _, hold := range script {
		change = then(change, hold.Change)
		for range min(hold.Ticks, MaxTicks+1-r.source.log.Len()) {
			move := replay.Event{Unit: l.unit}
			move.Change, move.Input, change = change, hold.Input, replay.Change{}
			r.addTick(move)
		}
	}
	err := l.playOwn()
	l.pending = change
	return err
}

// then returns the one change that does first and then next.
func then(first, next replay.Change) replay.Change {
	return replay.Change{
		Start: cmp.Or(next.Start, first.Start), Speed: cmp.Or(next.Speed, first.Speed), Radius: cmp.Or(next.Radius, first.Radius),
		DT: cmp.Or(next.DT, first.DT), Solver: cmp.Or(next.Solver, first.Solver),
	}
}

// Switch turns colliders off or on, as a tick of its own. A walk goes on as a match of one unit.
func (l *Timeline) Switch(colliders []int, active bool) error {
	l.leaveUnbegunMatch()
	pending := l.pending
	var lines []replay.Event
	if l.Match() == nil {
		lines = l.makeMatch()
	}
	r := l.ownReel()
	if !slices.Contains(r.source.revisions, l.stage.Level) {
		r.source.revisions = append(slices.Clip(r.source.revisions), l.stage.Level)
	}
	for _, collider := range colliders {
		lines = append(lines, replay.Event{Kind: replay.KindSwitch, Line: -slices.Index(r.source.revisions, l.stage.Level), Collider: collider, Active: active})
	}
	r.addTick(lines...)
	err := l.playOwn()
	l.pending = pending
	return err
}

// makeMatch leaves the walk for a match of its ticks up to the cursor. If there are none, it returns
// the spawn, for the next tick to hold.
func (l *Timeline) makeMatch() (spawn []replay.Event) {
	track, r := l.Track(), newReel("", l.stage.Level, l.stage)
	r.takeover = &takeover{lines: new(match.Builder), taken: map[string]int{walker: 1}}
	spawn = []replay.Event{{Kind: replay.KindSpawn, Unit: walker}}
	spawn[0].Change.Start = new(l.stage.Level.Player.Position)
	for t := 1; t <= l.Cursor(); t++ {
		move := replay.Event{Unit: walker}
		move.Change, move.Input = track.Move(t)
		for _, line := range append(spawn, move) {
			line.Number = track.Number(t)
			r.takeover.lines.Add(&line)
		}
		spawn = nil
	}
	r.feed(r.takeover.lines.Log())
	r.match, l.unit = r.match.extended(context.Background(), r.source, l.stage), walker
	l.switchTo(Branch{Track: &Track{stage: l.stage}, reel: r})
	return spawn
}

// leaveUnbegunMatch goes back to a walk at the start of a match that was made of one, where it has no unit yet.
func (l *Timeline) leaveUnbegunMatch() {
	if r := l.present.reel; r != nil && r.takeover != nil && r.takeover.from == nil && l.Cursor() == 0 {
		l.Reset(l.pending)
	}
}

// ownReel returns the present reel, after starting a new branch at the cursor if one is needed.
func (l *Timeline) ownReel() *reel {
	old, cursor := l.present.reel, l.Cursor()
	if !l.WouldBranch() {
		return old
	}
	t := &takeover{lines: match.Continue(old.match.source.log, cursor), from: old, recorded: old.match.source.log, taken: map[string]int{}}
	if old.match.err != nil { // the bad line must not stop the user too
		t.recorded = match.Continue(old.match.source.log, old.match.ticks).Log()
	}
	if old.takeover != nil {
		t.from, t.recorded = old.takeover.from, old.takeover.recorded
		maps.Copy(t.taken, old.takeover.taken)
		maps.DeleteFunc(t.taken, func(unit string, tick int) bool { return tick > cursor && t.from != nil })
	}
	r := &reel{source: old.source, takeover: t}
	r.source.log = t.lines.Log()
	r.match = old.match.extended(context.Background(), r.source, l.stage)
	l.switchTo(Branch{Track: &Track{stage: l.stage}, reel: r})
	return r
}

// addTick adds the next recorded tick, without its results, and then the user's own lines.
func (r *reel) addTick(own ...replay.Event) {
	t, log := r.takeover, r.source.log
	number := int64(1)
	if log.Len() > 0 {
		number = log.At(log.Len()-1).Number + 1
	}
	if next := t.next(log); next < t.recorded.Len() {
		number = t.recorded.At(next).Number
		for line := range t.recorded.At(next).Lines(new(replay.Event)) {
			if t.taken[line.Unit] == 0 || line.Kind == replay.KindTest {
				line.Line, line.Has = 0, 0
				t.lines.Add(line)
			}
		}
	}
	if len(own) == 0 { // a tick whose lines were all left out must still count
		own = []replay.Event{{Kind: replay.KindState}}
	}
	for i := range own {
		own[i].Number = number
		t.lines.Add(&own[i])
	}
	r.feed(t.lines.Log())
}

// playOwn plays the ticks that were added, and shows the last. Those from an error on are taken back.
func (l *Timeline) playOwn() error {
	r := l.present.reel
	r.match = r.match.extended(context.Background(), r.source, l.stage)
	err := r.match.err
	if err != nil {
		r.takeover.lines = match.Continue(r.source.log, r.match.ticks)
		r.feed(r.takeover.lines.Log())
		r.match = r.match.extended(context.Background(), r.source, l.stage)
	}
	r.worked = r.version
	l.Seek(l.Len())
	return err
}
