package unity

import (
	"cmp"
	"fmt"
	"strings"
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

// dialect is how the Unity version that saved a file writes a new object.
type dialect struct {
	links       []string // the keys that tie a document to a prefab: its source, its instance, and perhaps its asset
	ownPrefab   fileID   // in a prefab from before 2018.3, the document that all others point to
	version     string   // a GameObject's serializedVersion
	proportions bool     // a Transform has m_ConstrainProportionsScale
	// listsOrder says that lists alone give the order of siblings, as since 2022.2, and not m_RootOrder.
	listsOrder bool
	sceneRoots *record
}

func (rs *records) dialect() dialect {
	d := dialect{links: []string{"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset"}, version: "6"}
	has := func(r *record, keys ...string) bool {
		_, found := r.body.find(keys...)
		return found
	}
	seen := map[class]bool{}
	for _, r := range rs.all {
		if r.stripped || seen[r.class] {
			continue
		}
		seen[r.class] = true
		switch {
		case has(r, "m_PrefabParentObject", "m_ParentPrefab"):
			d.links = []string{"m_PrefabParentObject", "m_PrefabInternal"}
		case has(r, "m_PrefabInternal", "m_IsPrefabAsset"):
			d.links = []string{"m_CorrespondingSourceObject", "m_PrefabInternal"}
		}
		switch r.class {
		case classGameObject:
			if f, ok := r.body.find("serializedVersion"); ok {
				d.version = strings.TrimSpace(f.text)
			}
		case classTransform:
			d.proportions, d.listsOrder = has(r, "m_ConstrainProportionsScale"), d.listsOrder || has(r, "serializedVersion")
		case classInstance:
			if f, _ := r.body.find("m_IsPrefabParent", "m_IsPrefabAsset"); strings.TrimSpace(f.text) == "1" {
				d.ownPrefab = r.id
			}
		case classSceneRoots:
			d.sceneRoots, d.listsOrder = r, true
		}
	}
	if !seen[classGameObject] && d.links[0] == "m_PrefabParentObject" {
		d.version = "4"
	}
	return d
}

// linkLines returns the lines that tie a document to its source and its instance.
func (d *dialect) linkLines(source string, instance fileID) (lines []string) {
	for i, key := range d.links {
		lines = append(lines, key+": "+[]string{source, spellReference(instance), spellReference(0)}[i])
	}
	return lines
}
