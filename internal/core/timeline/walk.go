package timeline

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// walk is a branch that the user makes, tick by tick. If it took over from a log, the units that the user
// has walked do only that, and all others repeat the inputs, skills and state that were recorded.
type walk struct {
	lines    *match.Builder
	from     *branch        // the log that it took over from, or nil
	recorded *Recording     // that log as it was then
	taken    map[string]int // the tick on which each unit was first walked
	others   bool           // the log has units that were never walked
}

// walkSpawn begins a walk. It names no place and no values, and so has those of the level's player.
var walkSpawn = replay.Event{Kind: replay.KindSpawn, Unit: replay.WalkUnit, Walk: true}

func (l *Timeline) newWalk() *branch {
	b := l.newBranch("", l.stage)
	b.walk = &walk{lines: new(match.Builder), recorded: b.played, taken: map[string]int{}}
	return b
}

// next returns the place of the first recorded tick after some lines.
func (w *walk) next(log match.Log) int {
	if log.Len() == 0 {
		return 0
	}
	return w.recorded.source.log.Search(log.At(log.Len()-1).Number + 1)
}

// WouldBranch reports whether the next tick that is walked starts a new branch.
func (v *View) WouldBranch() bool {
	return v.present.walk == nil || v.Cursor() < v.present.source.log.Len()
}

// TakesOver reports whether the user walks on from a log, whose other units repeat their inputs.
func (v *View) TakesOver() bool { return v.present.walk != nil && v.present.walk.others }

// InLog reports whether the opened log is on show, or a branch in which its other units go on.
func (v *View) InLog() bool { return v.ShowsLog() || v.TakesOver() }

// CanRunOn reports whether the units that the user does not walk have more to do.
func (v *View) CanRunOn() bool {
	w := v.present.walk
	return v.TakesOver() && w.next(v.present.source.log) < w.recorded.ticks
}

// Reset starts an empty walk at the spawn point, with a body that differs from the level's by tuning.
func (l *Timeline) Reset(tuning replay.Change) {
	l.Dismiss(Earlier)
	l.switchTo(l.newWalk())
	l.pending = tuning
}

// Tune changes the selected unit's radius, speed, dt or solver, from the next tick that is walked.
func (l *Timeline) Tune(change replay.Change) error {
	want := change.Apply(l.Body())
	if err := limits.CheckBody(want); err != nil {
		return err
	}
	l.pending = Tuning(l.snapshot.Body, want)
	return nil
}

// Tuning returns the change that gives from all of to but its position.
func Tuning(from, to physics.Body) replay.Change {
	return replay.Change{
		Radius: ifChanged(from.Radius, to.Radius), Speed: ifChanged(from.Speed, to.Speed),
		DT: ifChanged(from.DT, to.DT), Solver: ifChanged(from.Solver, to.Solver),
	}
}

func ifChanged[T comparable](from, to T) *T {
	if from == to {
		return nil
	}
	return new(to)
}

// then returns the one change that does first and then next.
func then(first, next replay.Change) replay.Change {
	return replay.Change{
		Start: cmp.Or(next.Start, first.Start), Speed: cmp.Or(next.Speed, first.Speed), Radius: cmp.Or(next.Radius, first.Radius),
		DT: cmp.Or(next.DT, first.DT), Solver: cmp.Or(next.Solver, first.Solver),
	}
}

// Walk walks the selected unit on from the cursor, and shows the last tick. In the past or in a log, that
// starts a new branch. The ticks before an error are kept.
func (l *Timeline) Walk(script replay.Script) error {
	change, unit := l.pending, l.unit
	b, err := l.takeUnit()
	if err != nil {
		return err
	}
	for _, hold := range script {
		change = then(change, hold.Change)
		for range min(hold.Ticks, MaxTicks+1-b.source.log.Len()) {
			move := replay.Event{Unit: unit}
			move.Change, move.Input, change = change, hold.Input, replay.Change{}
			b.addTick(move)
		}
	}
	err = l.playOwn()
	l.pending = change
	return err
}

// Blink asks for the selected unit to be at a target, as a skill of some name does, and lands that by [physics.Stage.Land].
// It is a tick of its own. Its line holds the way and not the target, so that after an edit it goes, as an input does, from
// wherever the unit then is.
func (l *Timeline) Blink(name string, target fixmath.Vec) error {
	move, skill := replay.Event{Unit: l.unit}, replay.Event{Kind: replay.KindSkill, Unit: l.unit, Name: name}
	skill.Position = target.Sub(l.Body().Position)
	lines := []replay.Event{skill, {Kind: replay.KindSkill, Unit: l.unit, Name: replay.Landing}, move}
	if move.Change = l.pending; !move.Change.IsZero() { // first, since the landing depends on the radius
		lines = slices.Insert(lines, 0, move)
	}
	b, err := l.takeUnit()
	if err != nil {
		return err
	}
	b.addTick(lines...)
	l.pending = replay.Change{}
	return l.playOwn()
}

// takeUnit returns the branch on which the user walks the selected unit on from the cursor.
func (l *Timeline) takeUnit() (*branch, error) {
	if u := l.snapshot.Selected; u == nil || u.Gone {
		return nil, text.Msg("The selected unit is not there at this tick. Click one that is, to walk it.")
	}
	unit := l.unit
	b := l.ownBranch()
	if w := b.walk; w.taken[unit] == 0 {
		w.taken[unit] = b.cursor + 1
		w.findOthers()
	}
	return b, nil
}

// Switch turns colliders off or on, as a tick of its own.
func (l *Timeline) Switch(colliders []int, active bool) error {
	pending := l.pending
	b := l.ownBranch()
	if !slices.Contains(b.source.revisions, l.stage) {
		b.source = &source{b.source.name, b.source.log, append(slices.Clip(b.source.revisions), l.stage)}
	}
	var lines []replay.Event
	for _, collider := range colliders {
		lines = append(lines, replay.Event{Kind: replay.KindSwitch, Line: -slices.Index(b.source.revisions, l.stage), Collider: collider, Active: active})
	}
	b.addTick(lines...)
	err := l.playOwn()
	l.pending = pending
	return err
}

// RunOn adds a tick in which the user walks no unit.
func (l *Timeline) RunOn() error {
	if !l.CanRunOn() || l.WouldBranch() {
		return nil
	}
	l.present.addTick()
	return l.playOwn()
}

// ownBranch returns the present branch, after starting a new one at the cursor if that is needed.
func (l *Timeline) ownBranch() *branch {
	l.Dismiss(Earlier)
	old, cursor := l.present, l.Cursor()
	if !l.WouldBranch() {
		return old
	}
	w := &walk{lines: match.Continue(old.played.source.log, cursor), from: old, recorded: old.played, taken: map[string]int{}}
	if old.walk != nil {
		w.from, w.recorded, w.taken = old.walk.from, old.walk.recorded, maps.Clone(old.walk.taken)
		maps.DeleteFunc(w.taken, func(_ string, tick int) bool { return tick > cursor })
	}
	w.findOthers()
	b := &branch{source: old.source.with(w.lines.Log()), stated: min(old.stated, cursor), played: old.played, walk: w, cursor: cursor}
	b.play()
	l.switchTo(b)
	return b
}

func (w *walk) findOthers() {
	w.others = false
	for spawn := range w.recorded.Spawns {
		if w.others = w.taken[spawn.Unit] == 0; w.others {
			return
		}
	}
}

// addTick adds the next recorded tick, and then the user's own lines.
func (b *branch) addTick(own ...replay.Event) {
	w, log := b.walk, b.source.log
	number := int64(1)
	if log.Len() > 0 {
		number = log.At(log.Len()-1).Number + 1
	}
	switch next := w.next(log); {
	case next < w.recorded.ticks:
		tick := w.recorded.source.log.At(next)
		number = tick.Number
		for line := range tick.Lines(new(replay.Event)) {
			if w.taken[line.Unit] == 0 || line.Kind == replay.KindTest || line.Kind == replay.KindSpawn && next == 0 {
				w.lines.Add(line)
			}
		}
	case log.Len() == 0:
		own = append([]replay.Event{walkSpawn}, own...)
	}
	if len(own) == 0 { // a tick whose lines were all left out must still count
		own = []replay.Event{{Kind: replay.KindState}}
	}
	for i := range own {
		own[i].Number = number
		w.lines.Add(&own[i])
	}
	b.source = b.source.with(w.lines.Log())
}

// play plays a walk's new lines at once. If the level was edited, that is still on the level as it was.
func (b *branch) play() {
	rules := b.played.rules
	rules.asLogged = min(rules.asLogged, b.stated)
	b.played = request{source: b.source, rules: rules}.play(context.Background(), nil, b.played)
}

// playOwn plays the ticks that were added, and shows the last. Those from an error on are taken back.
func (l *Timeline) playOwn() error {
	b := l.present
	b.play()
	err := b.played.err
	if err != nil {
		b.walk.lines = match.Continue(b.source.log, b.played.ticks)
		b.source = b.source.with(b.walk.lines.Log())
		b.play()
	}
	l.Seek(l.Len())
	return err
}

// Script returns the inputs as an input script, unless there are lines that a script cannot hold.
func (r *Recording) Script() (script replay.Script, ok bool) {
	var line replay.Event
	change, spawned := replay.Change{}, false
	for t := range r.ticks {
		for line := range r.source.log.At(t).Lines(&line) {
			switch last := len(script) - 1; {
			case len(line.State) > 0 || line.Scale != 0:
				return nil, false
			case line.Kind == replay.KindGap:
			case line.Kind == replay.KindSpawn && line.Unit == replay.WalkUnit && !spawned:
				change, spawned = line.Change, true
			case line.Kind != replay.KindMove:
				return nil, false
			case last >= 0 && line.Change.IsZero() && script[last].Input == line.Input:
				script[last].Ticks++
			default:
				script, change = append(script, replay.Hold{Change: then(change, line.Change), Input: line.Input, Ticks: 1}), replay.Change{}
			}
		}
	}
	return script, true
}

// Write writes the recording with its level, in the oldest version of the format that holds it.
func (r *Recording) Write(out io.Writer) error {
	_, version1 := r.Script()
	first := r.source.first()
	if first.Scale != 0 && r.asLogged < r.ticks {
		return text.Msg("A log cannot hold moves of the game's own solver and of ours together.")
	}
	header := replay.Header{Level: r.stage.Level, Scale: first.Scale}
	if first.Restated {
		header.Excerpt = &first.Number
	}
	var writer *replay.Writer
	var err error
	if version1 {
		writer, err = replay.NewWriter(out, header.Level)
	} else {
		writer, err = replay.NewLogWriter(out, header)
	}
	if err != nil {
		return err
	}
	r.results(version1, func(line *replay.Event) { err = cmp.Or(err, writer.WriteEvent(line)) })
	return cmp.Or(err, writer.Flush())
}

// results calls each for every line, as a version of the format has it. A line has the results that its
// file states if the unit went by those, and else the solver's.
func (r *Recording) results(version1 bool, each func(*replay.Event)) {
	p := r.playerAt(nil)
	for t := 1; t <= r.ticks; t++ {
		for line := range r.source.log.At(t - 1).Lines(&p.line) {
			if line.Walk != version1 { // the two versions hash other ticks
				line.Walk, line.Has = version1, line.Has&^replay.FieldHash
			}
			_ = p.play(t, line, func(s *step) { // its errors lie past the last tick
				switch {
				case line.Kind == replay.KindGap:
				case line.Scale != 0, line.Kind == replay.KindSpawn && version1, line.Kind != replay.KindSpawn && s.asLogged:
					each(line)
				default:
					each(s.Solved)
				}
			})
		}
	}
}
