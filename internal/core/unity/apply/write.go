package apply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
)

// Write makes the changes in content, which is the text that the plan's scene was imported from.
// It returns the new text only if that passes [Plan.Verify] and imports as the level, order aside. Whether
// the plan [Plan.NeedsForce] is for the caller to ask.
func (p *Plan) Write(files scenegraph.Files, content string) (changed string, imported *unity.Result, err error) {
	if len(p.Changes) == 0 {
		return content, p.Result, nil
	}
	if err := p.Refusal(); err != nil {
		return "", nil, err
	}
	if changed, err = p.rewrite(content); err != nil {
		return "", nil, err
	}
	if imported, err = p.Verify(files, content, changed); err != nil {
		return "", nil, err
	}
	if err := p.refuse(p.differences(imported)...); err != nil {
		return "", nil, err
	}
	return changed, imported, nil
}

// differences names all that a new import does not give as the level has it.
func (p *Plan) differences(imported *unity.Result) (lines []text.Arg) {
	key := func(c levels.Collider) levels.Collider { return levels.Collider{Collider: c.Collider, Name: c.Name} }
	surplus := map[levels.Collider]int{}
	for _, c := range imported.Level.Colliders {
		surplus[key(c)]++
	}
	for _, c := range p.edited.Colliders {
		surplus[key(c)]--
	}
	name := func(path string) text.Arg { return text.Verbatim(text.Escape(path)) }
	for _, c := range p.edited.Colliders {
		if surplus[key(c)] < 0 {
			surplus[key(c)]++
			lines = append(lines, text.Msg("{1} would not import as the level has it", name(p.WithDefaults(c).Path)))
		}
	}
	for _, c := range imported.Level.Colliders {
		if surplus[key(c)] > 0 {
			surplus[key(c)]--
			lines = append(lines, text.Msg("{1} would import as a collider that the level lacks", name(c.Path)))
		}
	}
	if imported.Player != scenegraph.None && imported.SpawnPosition != p.edited.Player.Position {
		lines = append(lines, text.Msg("{1} would put the spawn point at {2}", name(imported.Scene.PathOf(imported.Player)), imported.SpawnPosition))
	}
	if len(lines) > 0 && imported.CutHeight != p.CutHeight {
		lines = append([]text.Arg{text.Msg("the changes move the default cut from y = {1} to y = {2}: pass --height {1}, now and from now on", p.CutHeight, imported.CutHeight)}, lines...)
	}
	return lines
}

// writer makes a plan's changes in the text of its scene.
type writer struct {
	*Plan
	*sceneEditor
	*unityfile.File
	strippedDocs map[scenegraph.Address]*unityfile.Record
	overrides    map[unityfile.FileID]overrideIndex // by instance
}

// rewrite returns the text of the scene after the changes.
func (p *Plan) rewrite(content string) (string, error) {
	source, hasMark := strings.CutPrefix(content, "\uFEFF")
	if !strings.Contains(source, "\n") || strings.Contains(source, "\x00") {
		return "", p.refuse(text.Phrase("it is not UTF-8 with the line ends that Unity writes: save it in Unity first"))
	}
	source, hasStop := strings.CutSuffix(source, "\x1a")
	e := newSceneEditor(source)
	rs, err := unityfile.Parse(p.Scene.Path, e.Text)
	if err != nil {
		return "", err
	}
	w := &writer{Plan: p, sceneEditor: e, File: rs,
		overrides: map[unityfile.FileID]overrideIndex{}, strippedDocs: map[scenegraph.Address]*unityfile.Record{}}
	w.writeChanges()
	out := e.finish()
	if hasMark {
		out = "\uFEFF" + out
	}
	if hasStop {
		out += "\x1a"
	}
	return out, nil
}

func (w *writer) writeChanges() {
	for _, r := range w.Records {
		if r.Stripped {
			w.strippedDocs[scenegraph.Address{Instance: r.Instance, ID: r.Source}] = r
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
}

func (w *writer) edit(c *Change) {
	old, now := &w.Scene.Objects[c.object], &w.work.Objects[c.object]
	if c.NewName != "" {
		w.setScalar(old.GameObjectAt, "m_Name", formatName(c.NewName))
	}
	if now.Rotation != old.Rotation {
		// All of it, since the import may have normalized what the file says.
		w.setVector(old.TransformAt, "m_LocalRotation", nil, now.Rotation[:])
		w.setVector(old.TransformAt, "m_LocalEulerAnglesHint", old.EulerHint[:], c.New.Rotation[:])
	}
	w.setVector(old.TransformAt, "m_LocalPosition", old.Position[:], now.Position[:])
	w.setVector(old.TransformAt, "m_LocalScale", old.Scale[:], now.Scale[:])
	for _, f := range c.colliderFields {
		if len(f.new) > 1 {
			w.setVector(f.at, "m_"+f.name, f.old, f.new)
		} else {
			w.setScalar(f.at, "m_"+f.name, formatFloat(f.new[0]))
		}
	}
}

func (w *writer) setScalar(at scenegraph.Address, key, value string) {
	if f, ok := w.ownField(at, key); ok {
		w.set(f, value)
	}
	w.override(at, key, value)
}

// setVector writes the components that differ from old, or all if that is nil.
func (w *writer) setVector(at scenegraph.Address, key string, old, now []float32) {
	if slices.Equal(old, now) {
		return
	}
	if f, ok := w.ownField(at, key); ok {
		f.Text = f.Text[:strings.IndexByte(f.Text, '}')+1]
		w.set(f, formatVector(now, f.Text))
	}
	for axis, value := range now {
		if old == nil || old[axis] != value {
			w.override(at, key+"."+unityfile.AxisNames[axis:axis+1], formatFloat(value))
		}
	}
}

// ownField returns a field of a part that has a document in this file.
func (w *writer) ownField(at scenegraph.Address, key string) (unityfile.Field, bool) {
	if at.Instance != 0 {
		return unityfile.Field{}, false
	}
	return w.ByID[at.ID].Body.Find(key)
}

// removeComponent leaves the object, which may be there to be seen.
func (w *writer) removeComponent(c *Change) {
	at := w.Scene.Colliders[c.component].At
	if part, ok := w.inPrefab(at); ok {
		w.list(part.modification, "m_RemovedComponents").add(part.reference)
	}
	doc := w.strippedDocs[at]
	if at.Instance == 0 {
		doc = w.ByID[at.ID]
		if owner := w.ByID[doc.Owner]; owner.Stripped {
			modification, _ := w.ByID[owner.Instance].Body.Find("m_Modification")
			w.unlist(w.list(modification, "m_AddedComponents"), doc.ID)
		} else {
			w.unlist(w.list(owner.Body, "m_Component"), doc.ID)
		}
	}
	if doc != nil {
		w.removeDocument(doc)
	}
}

// unlist drops the items of a list that refer to a document.
func (w *writer) unlist(list *listEdit, id unityfile.FileID) {
	for _, item := range list.items() {
		for ref := range item.LocalReferences() {
			if ref.ID == id {
				list.dropped = append(list.dropped, item)
			}
		}
	}
}

// prefabPart is a part of a prefab, as one of the file's instances has it.
type prefabPart struct {
	instance     *unityfile.Record
	modification unityfile.Field
	id           unityfile.FileID
	reference    string // to the part in its prefab
}

// inPrefab reports whether a part comes from a prefab. Before 2018.3 a scene may hold such a part in
// full, and Unity still rebuilds it from the prefab and the overrides, so there both are written.
func (w *writer) inPrefab(at scenegraph.Address) (part prefabPart, ok bool) {
	at = sourceOf(w.File, at)
	part = prefabPart{instance: w.ByID[at.Instance], id: at.ID}
	if part.instance == nil || at.ID == 0 {
		return part, false
	}
	prefab, _ := part.instance.Body.Find("m_SourcePrefab", "m_ParentPrefab")
	values := map[string]string{}
	for key, value := range unityfile.Pairs(prefab.Text) {
		values[key] = value
	}
	part.reference = fmt.Sprintf("{fileID: %d, guid: %s, type: %s}", at.ID, values["guid"], cmp.Or(values["type"], "3"))
	part.modification, ok = part.instance.Body.Find("m_Modification")
	return part, ok
}

// sourceOf returns the instance that a part belongs to and its id in the prefab, also if the file holds it in full.
func sourceOf(file *unityfile.File, at scenegraph.Address) scenegraph.Address {
	doc := file.ByID[at.ID]
	if at.Instance != 0 || doc == nil {
		return at
	}
	f, _ := doc.Body.Find("m_PrefabParentObject", "m_CorrespondingSourceObject")
	source, _ := f.AsReference()
	return scenegraph.Address{Instance: doc.Instance, ID: source.ID}
}

// override sets a property in the m_Modifications of a part's instance, if it has one.
func (w *writer) override(at scenegraph.Address, property, value string) {
	part, ok := w.inPrefab(at)
	if !ok {
		return
	}
	list, found := w.list(part.modification, "m_Modifications"), false
	for _, old := range w.overridesOf(part.instance)[overrideKey{part.id, property}] {
		w.set(old, value)
		found = true
	}
	if !found {
		list.add(fmt.Sprintf("target: %s\npropertyPath: %s\nvalue: %s\nobjectReference: {fileID: 0}", part.reference, property, value))
	}
}

type overrideKey struct {
	target   unityfile.FileID
	property string
}

// overrideIndex holds the values of an instance's overrides.
type overrideIndex map[overrideKey][]unityfile.Field

func (w *writer) overridesOf(r *unityfile.Record) overrideIndex {
	id := r.ID
	if w.overrides[id] == nil {
		in, _ := w.ReadInstance(r)
		in = cmp.Or(in, new(unityfile.PrefabInstance)) // one that is stored in full was not read by the import, and may be damaged
		w.overrides[id] = overrideIndex{}
		for _, o := range in.Overrides {
			key := overrideKey{o.Target, o.Value.Key}
			w.overrides[id][key] = append(w.overrides[id][key], o.Value)
		}
	}
	return w.overrides[id]
}
