package unity

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// instance is a PrefabInstance document.
type instance struct {
	*record
	guid      string
	parent    reference
	overrides []override
	removed   []reference // components and objects, by their ids in the prefab
	added     []addition

	prefab *prefab
	// Where its copy begins in each of the hierarchy's lists.
	offset part
	root   index
}

// addition is a child that an instance has and its prefab has not.
type addition struct {
	id fileID
	at int32 // its place among its siblings, or -1 for the end
}

// override is a new value for one field of one of a prefab's objects.
type override struct {
	target fileID
	value  field // its key is the property's path
	object reference
}

// readInstance returns nil for the document with which an old prefab file describes itself.
func (rs *records) readInstance(r *record) (*instance, error) {
	var d decoder
	in, complete := &instance{record: r}, false
	for f := range r.body.entries() {
		switch f.key {
		case "m_SourcePrefab", "m_ParentPrefab":
			in.guid, complete = strings.ToLower(d.reference(f).guid), true
		case "m_IsPrefabParent", "m_IsPrefabAsset":
			if d.integer(f) != 0 {
				return nil, d.err
			}
		case "m_Modification":
			in.readModification(&d, f)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	if !complete {
		return nil, r.fault(text.Phrase("this prefab instance has no m_SourcePrefab: the file is cut off or damaged"))
	}
	return in, rs.checkParent(in.parent)
}

func (in *instance) readModification(d *decoder, modification field) {
	for f := range modification.entries() {
		switch f.key {
		case "m_TransformParent":
			in.parent = d.reference(f)
		case "m_RemovedComponents", "m_RemovedGameObjects":
			in.removed = append(in.removed, d.references(f)...)
		case "m_Modifications":
			for item := range f.entries() {
				in.readOverride(d, item)
			}
		case "m_AddedGameObjects":
			for item := range f.entries() {
				id, at := fileID(0), int32(-1)
				for f := range item.entries() {
					switch f.key {
					case "insertIndex":
						at = d.integer(f)
					case "addedObject":
						id = d.reference(f).id
					}
				}
				in.added = append(in.added, addition{id, at})
			}
		}
	}
}

func (in *instance) readOverride(d *decoder, item field) {
	var o override
	var property string
	for f := range item.entries() {
		switch f.key {
		case "target":
			o.target = d.reference(f).id
		case "propertyPath":
			property = strings.Trim(f.text, " \r\n'\"")
		case "value":
			o.value = f
		case "objectReference":
			o.object = d.reference(f)
		}
	}
	o.value.key = property
	if o.value.file != nil && (strings.HasPrefix(property, "m_") || isScriptField(property)) {
		in.overrides = append(in.overrides, o)
	}
}
