package document

import (
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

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
