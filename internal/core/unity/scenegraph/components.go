package scenegraph

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// Component is a component that places nothing, such as a renderer or a script.
type Component struct {
	Class   unityfile.Class
	Object  Index
	Removed bool // by an instance
}

// Reference is a field, such as a script's, that points to an object or to one of its components.
type Reference struct {
	unityfile.Place
	field    string // the top key, or the path of an override
	from, to part   // from has no object if the field is in a scene's settings
}

// Object returns the object that is pointed to, or that has the component.
func (r Reference) Object() Index { return r.to.object }

// Collider returns the collider that is pointed to, or None.
func (r Reference) Collider() Index { return r.to.collider }

// addReferences finds those of the file's own components. The links that make the hierarchy do not count.
func (e *expansion) addReferences() {
	for _, r := range e.Records {
		if r.Stripped || r.IsTransform() || r.Class == unityfile.ClassGameObject || r.Class == unityfile.ClassInstance || r.Class == unityfile.ClassSceneRoots {
			continue
		}
		from, placed := e.parts[r.ID]
		if !placed {
			from = componentPart(None)
		}
		var fields []unityfile.Field // read only for the few documents that have a reference
		for ref := range r.Body.LocalReferences() {
			if ref.ID == r.Owner || ref.ID == r.Instance {
				continue
			}
			if fields == nil {
				fields = append([]unityfile.Field{r.Body}, slices.Collect(r.Body.Entries())...)
			}
			for len(fields) > 1 && fields[1].Line <= ref.Line {
				fields = fields[1:]
			}
			e.addReference(from, fields[0].Key, ref)
		}
	}
}

func (e *expansion) addReference(from part, field string, ref unityfile.Reference) {
	if to, ok := e.parts[ref.ID]; ok && ref.GUID == "" {
		e.References = append(e.References, Reference{ref.Place, strings.Clone(field), from, to})
	}
}

// copyReferences adds those of an instance's prefab that the instance does not override, and those that
// its overrides make.
func (e *expansion) copyReferences(in *instance) {
	type property struct {
		collider, other Index
		field           string
	}
	overridden := map[property]bool{}
	for _, o := range in.Overrides {
		from, found := in.find(o.Target)
		if !found {
			from = componentPart(in.root)
		} else if len(in.prefab.References) > 0 {
			overridden[property{from.collider, from.other, o.Value.Key}] = true
		}
		e.addReference(from, o.Value.Key, o.Object)
	}
	for _, r := range in.prefab.References {
		r.from, r.to = r.from.shifted(in.offset), r.to.shifted(in.offset)
		if !overridden[property{r.from.collider, r.from.other, r.field}] {
			e.References = append(e.References, r)
		}
	}
}

// Contents says what an object has besides its Transform and its colliders.
type Contents struct{ Mesh, Script, Other bool }

// findContents fills in Contents, and drops the references of components that were removed.
func (s *Scene) findContents() {
	s.Contents = make([]Contents, len(s.Objects))
	for i := range s.Objects {
		s.Contents[i].Mesh = s.Objects[i].IsModel
	}
	for _, c := range s.Components {
		switch has := &s.Contents[c.Object]; {
		case c.Removed:
		case c.Class.IsMesh():
			has.Mesh = true
		case c.Class == unityfile.ClassScript:
			has.Script = true
		default:
			has.Other = true
		}
	}
	for _, c := range s.AllColliders {
		if s.Colliders[c].Class == unityfile.ClassScriptCollider {
			s.Contents[s.Colliders[c].Object].Script = true
		}
	}
	s.References = slices.DeleteFunc(s.References, func(r Reference) bool {
		return r.from.object != None && !s.Exists(r.from.object) ||
			r.from.other != None && s.Components[r.from.other].Removed || r.from.collider != None && s.Colliders[r.from.collider].removed
	})
}
