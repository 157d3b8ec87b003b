package unityfile

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// PrefabInstance is a PrefabInstance document.
type PrefabInstance struct {
	*Record
	GUID      string
	Parent    Reference
	Overrides []Override
	Removed   []Reference // components and objects, by their ids in the prefab
	Added     []addition
}

// addition is a child that an instance has and its prefab has not.
type addition struct {
	ID FileID
	At int32 // its place among its siblings, or -1 for the end
}

// Override is a new value for one field of one of a prefab's objects.
type Override struct {
	Target FileID
	Value  Field // its key is the property's path
	Object Reference
}

// ReadInstance reads a PrefabInstance. It returns nil for the document with which an old prefab file describes itself.
func (file *File) ReadInstance(r *Record) (*PrefabInstance, error) {
	var d Decoder
	in, complete := &PrefabInstance{Record: r}, false
	for f := range r.Body.Entries() {
		switch f.Key {
		case "m_SourcePrefab", "m_ParentPrefab":
			in.GUID, complete = strings.ToLower(d.reference(f).GUID), true
		case "m_IsPrefabParent", "m_IsPrefabAsset":
			if d.Integer(f) != 0 {
				return nil, d.Err
			}
		case "m_Modification":
			in.readModification(&d, f)
		}
	}
	if d.Err != nil {
		return nil, d.Err
	}
	if !complete {
		return nil, r.ErrorAt(text.Phrase("this prefab instance has no m_SourcePrefab: the file is cut off or damaged"))
	}
	return in, file.checkParent(in.Parent)
}

func (in *PrefabInstance) readModification(d *Decoder, modification Field) {
	for f := range modification.Entries() {
		switch f.Key {
		case "m_TransformParent":
			in.Parent = d.reference(f)
		case "m_RemovedComponents", "m_RemovedGameObjects":
			in.Removed = append(in.Removed, d.references(f)...)
		case "m_Modifications":
			for item := range f.Entries() {
				in.readOverride(d, item)
			}
		case "m_AddedGameObjects":
			for item := range f.Entries() {
				id, at := FileID(0), int32(-1)
				for f := range item.Entries() {
					switch f.Key {
					case "insertIndex":
						at = d.Integer(f)
					case "addedObject":
						id = d.reference(f).ID
					}
				}
				in.Added = append(in.Added, addition{id, at})
			}
		}
	}
}

func (in *PrefabInstance) readOverride(d *Decoder, item Field) {
	var o Override
	var property string
	for f := range item.Entries() {
		switch f.Key {
		case "target":
			o.Target = d.reference(f).ID
		case "propertyPath":
			property = strings.Trim(f.Text, " \r\n'\"")
		case "value":
			o.Value = f
		case "objectReference":
			o.Object = d.reference(f)
		}
	}
	o.Value.Key = property
	if o.Value.file != nil {
		in.Overrides = append(in.Overrides, o)
	}
}
