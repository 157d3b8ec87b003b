package unity

import (
	"cmp"
	"fmt"
)

// prefabPart is a part of a prefab, as one of the file's instances has it.
type prefabPart struct {
	instance     *record
	modification field
	id           fileID
	reference    string // to the part in its prefab
}

// inPrefab reports whether a part comes from a prefab. Before 2018.3 a scene may hold such a part in
// full, and Unity still rebuilds it from the prefab and the overrides, so there both are written.
func (w *writer) inPrefab(at address) (part prefabPart, ok bool) {
	if at.instance == 0 {
		doc := w.byID[at.id]
		f, _ := doc.body.find("m_PrefabParentObject", "m_CorrespondingSourceObject")
		source, _ := f.asReference()
		at = address{doc.instance, source.id}
	}
	part = prefabPart{instance: w.byID[at.instance], id: at.id}
	if part.instance == nil || at.id == 0 {
		return part, false
	}
	prefab, _ := part.instance.body.find("m_SourcePrefab", "m_ParentPrefab")
	values := map[string]string{}
	for key, value := range pairs(prefab.text) {
		values[key] = value
	}
	part.reference = fmt.Sprintf("{fileID: %d, guid: %s, type: %s}", at.id, values["guid"], cmp.Or(values["type"], "3"))
	part.modification, ok = part.instance.body.find("m_Modification")
	return part, ok
}

// override sets a property in the m_Modifications of a part's instance, if it has one.
func (w *writer) override(at address, property, value string) {
	part, ok := w.inPrefab(at)
	if !ok {
		return
	}
	list, found := w.list(part.modification, "m_Modifications"), false
	for _, old := range w.overridesOf(part.instance.id, list)[overrideKey{part.id, property}] {
		w.set(old, value)
		found = true
	}
	if !found {
		list.add(fmt.Sprintf("target: %s\npropertyPath: %s\nvalue: %s\nobjectReference: {fileID: 0}", part.reference, property, value))
	}
}

type overrideKey struct {
	target   fileID
	property string
}

// overrideIndex holds the values of an instance's overrides.
type overrideIndex map[overrideKey][]field

func (w *writer) overridesOf(id fileID, list *listEdit) overrideIndex {
	if w.overrides[id] == nil {
		var in instance
		for _, item := range list.items() {
			in.readOverride(new(decoder), item)
		}
		w.overrides[id] = overrideIndex{}
		for _, o := range in.overrides {
			key := overrideKey{o.target, o.value.key}
			w.overrides[id][key] = append(w.overrides[id][key], o.value)
		}
	}
	return w.overrides[id]
}
