// Package document holds a level while it is edited: gestures, undo, and text to save in which only
// what was edited has changed. It takes bytes and gives bytes, and leaves files to the store.
package document

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Document is a level with its history of edits and its file. One goroutine at a time may use it;
// the levels that it returns never change, and may go anywhere.
type Document struct {
	original *levels.Level
	source   *source // the text that was opened, which every save patches; nil if there was none

	settled state // without the open gesture
	shown   state // with it
	gesture *step
	done    []*step
	undone  []*step

	path   string
	onDisk digest        // of the bytes last loaded or saved; zero if there were none
	saved  *levels.Level // what those bytes hold; nil if that is not known

	origin *unity.Origin // with absolute paths; nil unless the level was taken from a scene

	compared *levels.Level // the level for which dirty was worked out
	dirty    bool
}

// state is a level, and where each of its colliders came from.
type state struct {
	level   *levels.Level
	entries []entry
}

type entry struct {
	original int32 // the index in the original level, or -1
	edited   bool
}

// New starts to edit a level. Source is the content of the level file at path. A built-in level
// or a scene has neither, and a file that is still to be made has a path and no source.
//
// Where the level's player differs from that of the source, as after an override, the source's
// values are saved until they are edited.
func New(level *levels.Level, path string, source []byte) *Document {
	start := state{level, make([]entry, len(level.Colliders))}
	for i := range start.entries {
		start.entries[i].original = int32(i)
	}
	d := &Document{original: level, settled: start, shown: start, path: path, saved: level}
	if source != nil {
		d.onDisk = digestOf(source)
	}
	if len(source) > 0 {
		d.source = newSource(source)
	}
	return d
}

// Level returns the level with every edit, that of an open gesture too. Each change gives a new
// pointer.
func (d *Document) Level() *levels.Level { return d.shown.level }

// Original returns the level as it was opened.
func (d *Document) Original() *levels.Level { return d.original }

// SavedLevel returns the level as it was last opened or saved, or nil if that is not known.
func (d *Document) SavedLevel() *levels.Level { return d.saved }

// OriginalIndices returns, for each collider of Level, its index in Original, or -1 if it was added.
func (d *Document) OriginalIndices() []int {
	indices := make([]int, len(d.shown.entries))
	for i, e := range d.shown.entries {
		indices[i] = int(e.original)
	}
	return indices
}

// Origin returns the scene that the level was taken from, as it then was, or nil.
func (d *Document) Origin() *unity.Origin { return d.origin }

// SetOrigin sets what saves record as the origin. Its paths are absolute. It is not an edit.
func (d *Document) SetOrigin(o *unity.Origin) { d.origin = o }

// Path returns the file that the level was opened from or last saved to, or "".
func (d *Document) Path() string { return d.path }

// Dirty reports whether the level differs from what was last opened or saved.
func (d *Document) Dirty() bool {
	if now := d.shown.level; d.compared != now {
		d.compared = now
		d.dirty = now != d.saved && (d.saved == nil || now.Name != d.saved.Name || now.Player != d.saved.Player ||
			!slices.Equal(now.Colliders, d.saved.Colliders))
	}
	return d.dirty
}

// Preview shows e in place of the open gesture's edit, or opens a gesture. The edit applies to the
// level as it was before the gesture. A refused edit leaves the last accepted one on show.
func (d *Document) Preview(e Edit) error {
	s, err := newStep(d.settled, e)
	if err != nil {
		return err
	}
	if s == nil {
		d.Cancel()
		return nil
	}
	next := s.forward(d.settled)
	if d.source != nil {
		if err := d.source.checkSharing(d.original, d.settled, next, s); err != nil {
			return err
		}
	}
	d.gesture, d.shown = s, next
	return nil
}

// Commit ends the open gesture, and makes it one step of undo if it changed anything.
func (d *Document) Commit() {
	if d.gesture != nil {
		d.done, d.undone = append(d.done, d.gesture), nil
		d.settle(d.shown)
	}
}

// Cancel drops the open gesture.
func (d *Document) Cancel() { d.settle(d.settled) }

// Apply is Preview and Commit.
func (d *Document) Apply(e Edit) error {
	if err := d.Preview(e); err != nil {
		return err
	}
	d.Commit()
	return nil
}

// Remember makes a change outside the level one step of undo.
func (d *Document) Remember(undo, redo func()) {
	d.Commit()
	d.done, d.undone = append(d.done, &step{undo: undo, redo: redo}), nil
}

// CanUndo reports whether Undo would do anything.
func (d *Document) CanUndo() bool { return d.gesture != nil || len(d.done) > 0 }

// CanRedo reports whether Redo would do anything.
func (d *Document) CanRedo() bool { return d.gesture == nil && len(d.undone) > 0 }

// Undo takes back the open gesture, or else the last step.
func (d *Document) Undo() bool {
	d.Commit()
	if !d.CanUndo() {
		return false
	}
	if s := moveLast(&d.done, &d.undone); s.undo != nil {
		s.undo()
	} else {
		d.settle(s.backward(d.settled))
	}
	return true
}

// Redo repeats the step that was last undone.
func (d *Document) Redo() bool {
	if !d.CanRedo() {
		return false
	}
	if s := moveLast(&d.undone, &d.done); s.redo != nil {
		s.redo()
	} else {
		d.settle(s.forward(d.settled))
	}
	return true
}

func (d *Document) settle(s state) { d.settled, d.shown, d.gesture = s, s, nil }

func moveLast(from, to *[]*step) *step {
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, last)
	return last
}

// Snapshot is a document's level as it was opened, with the edits since. Drafts store it in gob, so its
// fields keep their names and types.
type Snapshot struct {
	Original levels.Level
	Source   []byte
	OnDisk   digest
	AsOpened bool // the file has not been saved since it was opened

	Set    map[int]levels.Collider
	Remove []int
	Add    []levels.Collider
	Player physics.Body

	Origin string // as a level file spells it, since gob would lose a height of 0
}

// Snapshot returns what it takes, with the path and the level's name, to make the document again.
func (d *Document) Snapshot() *Snapshot {
	snap := &Snapshot{
		Original: *d.original, OnDisk: d.onDisk, AsOpened: d.saved == d.original,
		Set: map[int]levels.Collider{}, Player: d.Level().Player,
	}
	if d.origin != nil {
		snap.Origin = "origin: " + spellOrigin(d.origin, false)
	}
	if d.source != nil {
		snap.Source = d.source.data
	}
	present := make([]bool, len(d.original.Colliders))
	for i, e := range d.shown.entries {
		c := d.Level().Colliders[i]
		if e.original < 0 {
			snap.Add = append(snap.Add, c)
			continue
		}
		present[e.original] = true
		if e.edited {
			snap.Set[int(e.original)] = c
		}
	}
	for i := range present {
		if !present[i] {
			snap.Remove = append(snap.Remove, i)
		}
	}
	return snap
}

// Restore returns the document with its edits, as one step of undo.
func (snap *Snapshot) Restore(path, name string) (*Document, error) {
	d := New(&snap.Original, path, snap.Source)
	d.onDisk = snap.OnDisk
	d.origin, _ = ReadOrigin(path, []byte(snap.Origin), "") // the edits matter more than a damaged origin
	if !snap.AsOpened {
		d.saved = nil
	}
	s, err := newStep(d.settled, Edit{Set: snap.Set, Remove: snap.Remove, Add: snap.Add, Player: &snap.Player, Name: &name})
	if err != nil {
		return nil, err
	}
	if s != nil {
		d.gesture, d.shown = s, s.forward(d.settled)
		d.Commit()
	}
	for i, e := range d.settled.entries { // edited back to what it was, an entry is still written in full
		if _, edited := snap.Set[int(e.original)]; edited {
			d.settled.entries[i].edited = true
		}
	}
	return d, nil
}
