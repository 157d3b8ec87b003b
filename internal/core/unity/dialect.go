package unity

import "strings"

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
