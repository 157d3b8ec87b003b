package unity

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// writer makes a plan's changes in the text of its scene.
type writer struct {
	*Plan
	*sceneEditor
	*records
	standIns  map[address]*record
	overrides map[fileID]overrideIndex // by instance
	removed   map[fileID]*Change       // the documents that go, each with the change that takes it
	unlisted  map[int32]bool           // the lines of the list items that go with them
}

// rewrite returns the text of the scene after the changes.
func (p *Plan) rewrite(content string) (string, error) {
	source, hasMark := strings.CutPrefix(content, "\uFEFF")
	if !strings.Contains(source, "\n") || strings.Contains(source, "\x00") {
		return "", p.refuse(text.Phrase("it is not UTF-8 with the line ends that Unity writes: save it in Unity first"))
	}
	source, hasStop := strings.CutSuffix(source, "\x1a")
	e := newSceneEditor(source)
	padded := !strings.HasSuffix(source, "\n")
	if padded {
		e = newSceneEditor(source + e.newline)
	}
	rs, err := readRecords(p.scene.path, e.source)
	if err != nil {
		return "", err
	}
	w := &writer{Plan: p, sceneEditor: e, records: rs,
		overrides: map[fileID]overrideIndex{}, standIns: map[address]*record{}, removed: map[fileID]*Change{}, unlisted: map[int32]bool{}}
	if err := w.writeChanges(); err != nil {
		return "", err
	}
	out := e.String()
	if padded {
		out = strings.TrimSuffix(out, e.newline)
	}
	if hasMark {
		out = "\uFEFF" + out
	}
	if hasStop {
		out += "\x1a"
	}
	return out, nil
}

func (w *writer) writeChanges() error {
	for _, r := range w.all {
		if r.stripped {
			w.standIns[address{r.instance, r.source}] = r
		}
	}
	var additions []*Change
	for n := range w.Changes {
		switch c := &w.Changes[n]; c.Action {
		case Edit:
			w.edit(c)
		case Remove:
			w.removeComponent(c)
		case Add:
			additions = append(additions, c)
		}
	}
	if len(additions) > 0 {
		newObjectWriter(w).add(additions)
	}
	return w.findDangling()
}

func (w *writer) edit(c *Change) {
	old, now := &w.scene.objects[c.object], &w.work.objects[c.object]
	if c.NewName != "" {
		if f, ok := w.ownField(old.gameObjectAt, "m_Name"); ok {
			w.set(f, spellName(c.NewName))
		}
		w.override(old.gameObjectAt, "m_Name", spellName(c.NewName))
	}
	if now.rotation != old.rotation {
		// All of it, since the import may have normalized what the file says.
		w.setVector(old.transformAt, "m_LocalRotation", nil, now.rotation[:])
		w.setVector(old.transformAt, "m_LocalEulerAnglesHint", old.eulerHint[:], c.New.Rotation[:])
	}
	w.setVector(old.transformAt, "m_LocalPosition", old.position[:], now.position[:])
	w.setVector(old.transformAt, "m_LocalScale", old.scale[:], now.scale[:])
}

// setVector writes the components that differ from old, or all if that is nil.
func (w *writer) setVector(at address, key string, old, now []float32) {
	if slices.Equal(old, now) {
		return
	}
	if f, ok := w.ownField(at, key); ok {
		f.text = f.text[:strings.IndexByte(f.text, '}')+1]
		w.set(f, spellVector(now, f.text))
	}
	for axis, value := range now {
		if old == nil || old[axis] != value {
			w.override(at, key+"."+axisNames[axis:axis+1], spellFloat(value))
		}
	}
}

// ownField returns a field of a part that has a document in this file.
func (w *writer) ownField(at address, key string) (field, bool) {
	if at.instance != 0 {
		return field{}, false
	}
	return w.byID[at.id].body.find(key)
}

// removeComponent leaves the object, which may be there to be seen.
func (w *writer) removeComponent(c *Change) {
	at := w.scene.colliders[c.component].at
	if part, ok := w.inPrefab(at); ok {
		w.list(part.modification, "m_RemovedComponents").add(part.reference)
	}
	doc := w.standIns[at]
	if at.instance == 0 {
		doc = w.byID[at.id]
		if owner := w.byID[doc.owner]; owner.stripped {
			modification, _ := w.byID[owner.instance].body.find("m_Modification")
			w.unlist(w.list(modification, "m_AddedComponents"), doc.id)
		} else {
			w.unlist(w.list(owner.body, "m_Component"), doc.id)
		}
	}
	if doc != nil {
		w.cut(doc.place, doc.body)
		w.removed[doc.id] = c
	}
}

// unlist drops the items of a list that refer to a document.
func (w *writer) unlist(list *listEdit, id fileID) {
	for _, item := range list.items() {
		for ref := range localReferences(item.text) {
			if ref.id == id {
				list.dropped, w.unlisted[item.line+ref.line] = append(list.dropped, item), true
			}
		}
	}
}

// findDangling refuses to remove a component that something else, such as a script, refers to.
func (w *writer) findDangling() error {
	if len(w.removed) == 0 {
		return nil
	}
	var lines []text.Arg
	for ref := range localReferences(w.source) {
		if c := w.removed[ref.id]; c != nil && !w.unlisted[ref.line+1] {
			lines = append(lines, c.refused(text.Msg("line {1} refers to the collider, so remove it in Unity", ref.line+1)))
		}
	}
	return w.refuse(lines...)
}

// localReferences yields each "{fileID: N}" in a text, with its line counted from 0.
func localReferences(source string) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		var at place
		for {
			before, after, found := strings.Cut(source, "{fileID:")
			end := strings.IndexAny(after, ",}\n")
			if !found || end < 0 {
				return
			}
			at.line, source = at.line+int32(strings.Count(before, "\n")), after[end:]
			id, err := strconv.ParseInt(strings.TrimSpace(after[:end]), 10, 64)
			if err == nil && after[end] == '}' && !yield(reference{place: at, id: fileID(id)}) {
				return
			}
		}
	}
}
