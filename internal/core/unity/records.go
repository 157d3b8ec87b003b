package unity

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// records is what one file says, before its references are followed.
type records struct {
	end        place // the last line
	byID       map[fileID]*record
	all        []*record // in the file's order
	sceneRoots []reference
}

// record is the little that is kept of a document: its references, and its body for later.
type record struct {
	document
	owner    fileID // a component's GameObject
	instance fileID // the prefab instance that it belongs to
	source   fileID // what it is in that prefab
	father   reference
	list     []reference // a GameObject's components, or a Transform's children
	links    []field     // a script's fields for the root and the player
}

// mostLinks bounds the fields that are kept of one script.
const mostLinks = 16

func (r *record) isTransform() bool {
	return r.class == classTransform || r.class == classRectTransform
}

// required lists fields that Unity always writes. A document without one has lost its end.
var required = map[class][]string{
	classGameObject:    {"m_Name", "m_IsActive"},
	classTransform:     {"m_GameObject", "m_LocalRotation", "m_LocalPosition", "m_LocalScale", "m_Father"},
	classRectTransform: {"m_GameObject", "m_Father"},
	classBox:           {"m_GameObject", "m_Size", "m_Center"},
	classSphere:        {"m_GameObject", "m_Radius", "m_Center"},
	classCapsule:       {"m_GameObject", "m_Radius", "m_Center"},
}

func readRecords(path, text string) (*records, error) {
	rs := &records{byID: map[fileID]*record{}}
	var err error
	if rs.end, err = splitDocuments(&path, text, rs.add); err != nil {
		return nil, err
	}
	return rs, rs.checkReferences()
}

func (rs *records) add(doc document) error {
	if first := rs.byID[doc.id]; first != nil {
		return doc.fault(text.Msg("the id {1} is already used on line {2}: the file is damaged, perhaps by a merge", doc.id, first.line))
	}
	if len(rs.all) == limits.SceneDocuments {
		return doc.fault(text.Msg("the file is over the limit of {1} objects and components", limits.SceneDocuments))
	}
	r := &record{document: doc}
	rs.byID[doc.id], rs.all = r, append(rs.all, r)

	var d decoder
	var signs colliderSigns
	wanted, seen := required[doc.class], 0
	for f := range doc.body.entries() {
		if i := slices.Index(wanted, f.key); i >= 0 {
			seen |= 1 << i
		}
		switch {
		case f.key == "m_GameObject" && r.owner == 0:
			r.owner = d.reference(f).id
		case f.key == "m_PrefabInstance" || f.key == "m_PrefabInternal":
			r.instance = d.reference(f).id
		case doc.stripped && (f.key == "m_CorrespondingSourceObject" || f.key == "m_PrefabParentObject"):
			r.source = d.reference(f).id
		case doc.stripped && doc.class != classScript: // the prefab has its parent, children and components
		case r.isTransform() && f.key == "m_Father":
			r.father = d.reference(f)
		case r.isTransform() && f.key == "m_Children", doc.class == classGameObject && f.key == "m_Component":
			r.list = d.references(f)
		case doc.class == classSceneRoots && f.key == "m_Roots":
			rs.sceneRoots = d.references(f)
		case doc.class == classScript && isScriptField(f.key) && len(r.links) < mostLinks:
			r.links = append(r.links, f)
		case doc.class == classScript:
			signs.note(f.key)
		}
	}
	if signs.enough() && r.owner != 0 {
		r.class = classScriptCollider
	}
	if d.err != nil || doc.stripped {
		return d.err
	}
	for i, key := range wanted {
		if seen&(1<<i) == 0 {
			return doc.fault(text.Msg("this {1} has no {2}: the file is cut off or damaged", text.Clip(doc.body.key, 40), key))
		}
	}
	return nil
}

// checkReferences finds a file that was cut between two documents, or lost some in a merge.
func (rs *records) checkReferences() error {
	for _, r := range rs.all {
		if r.stripped {
			if owner := rs.byID[r.instance]; owner == nil || owner.class != classInstance {
				return rs.lacks(reference{place: r.place, id: r.instance}, "prefab instance")
			}
			continue
		}
		if _, isCollider := colliderNames[r.class]; isCollider || r.isTransform() {
			if owner := rs.byID[r.owner]; owner == nil || owner.class != classGameObject {
				return rs.lacks(reference{place: r.place, id: r.owner}, "GameObject")
			}
		}
		if err := rs.checkParent(r.father); err != nil {
			return err
		}
		for _, ref := range r.list {
			if rs.byID[ref.id] == nil && r.isTransform() {
				return rs.lacks(ref, "child")
			} else if rs.byID[ref.id] == nil {
				return rs.lacks(ref, "component")
			}
		}
	}
	for _, ref := range rs.sceneRoots {
		if rs.byID[ref.id] == nil {
			return rs.lacks(ref, "object")
		}
	}
	return nil
}

func (rs *records) checkParent(ref reference) error {
	if parent := rs.byID[ref.id]; ref.id != 0 && (parent == nil || !parent.isTransform()) {
		return rs.lacks(ref, "parent")
	}
	return nil
}

func (rs *records) lacks(ref reference, what text.Phrase) error {
	return ref.fault(text.Msg("the {1} with id {2} is not in the file, which ends at line {3}: it is cut off, or damaged by a merge", what, ref.id, rs.end.line))
}
