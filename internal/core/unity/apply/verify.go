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
)

// Verify holds the new text of the plan's scene to the listed changes, and returns its import. It does not
// rely on how the text was made:
//
//   - The text must be a sound Unity file, by rules that do not use this project's reader.
//   - Field by field, it may differ from the old text only where a change says so.
//   - With its prefabs expanded, each object and component, active or not, must be as before or as listed.
func (p *Plan) Verify(files scenegraph.Files, before, after string) (*unity.Result, error) {
	trim := func(s string) string { return strings.TrimSuffix(strings.TrimPrefix(s, "\uFEFF"), "\x1a") }
	before, after = trim(before), trim(after)
	if err := p.refuse(newFaults(before, after, p.Scene.IsPrefab())...); err != nil {
		return nil, err
	}
	options := p.Options
	options.MayBeEmpty = true
	imported, err := unity.Import(files, scenegraph.TextInput(p.Scene.Path, after, p.Scene.NoFolder), options)
	oldFile, oldErr := unityfile.Parse(p.Scene.Path, before)
	newFile, newErr := unityfile.Parse(p.Scene.Path, after)
	if err := cmp.Or(err, oldErr, newErr); err != nil {
		return nil, p.refuse(text.Msg("the changed scene would not import: {1}", text.Opaque(err)))
	}
	unlisted := p.compareObjects(imported.Scene, oldFile)
	if len(unlisted) == 0 {
		unlisted = p.compareFields(oldFile, newFile)
	}
	return imported, p.refuse(unlisted...)
}

// same is ==, except that what is not a number equals itself.
func same[T comparable](a, b T) bool { return a == b || fmt.Sprint(a) == fmt.Sprint(b) }

// compareObjects names the objects of the changed scene that are neither as they were nor as listed.
func (p *Plan) compareObjects(after *scenegraph.Scene, oldFile *unityfile.File) (lines []text.Arg) {
	before := p.Scene
	var old, added []scenegraph.Index
	for _, j := range after.Order {
		if at := after.Objects[j].TransformAt; at.Instance == 0 && at.ID != 0 && oldFile.ByID[at.ID] == nil {
			added = append(added, j)
		} else {
			old = append(old, j)
		}
	}
	edits, removed := map[scenegraph.Index][]*Change{}, map[scenegraph.Index]bool{}
	var additions []*Change
	for n := range p.Changes {
		switch c := &p.Changes[n]; c.Action {
		case Edit:
			edits[c.object] = append(edits[c.object], c)
		case Remove:
			removed[c.component] = true
		case Add:
			additions = append(additions, c)
		}
	}
	if len(old) != len(before.Order) || len(added) != len(additions) || len(after.Components) != len(before.Components) {
		return []text.Arg{text.Phrase("objects or components would be added or lost that the list of changes does not name")}
	}
	successor := map[scenegraph.Index]scenegraph.Index{scenegraph.None: scenegraph.None}
	for k, i := range before.Order {
		successor[i] = old[k]
	}
	differs := map[scenegraph.Index]bool{}
	for n, c := range before.Components {
		if before.Exists(c.Object) && after.Components[n] != (scenegraph.Component{Class: c.Class, Object: successor[c.Object], Removed: c.Removed}) {
			differs[c.Object] = true
		}
	}
	for _, i := range before.Order {
		want, colliders := before.Objects[i], before.Colliders
		for _, c := range edits[i] {
			want.Name, want.Transform, colliders = cmp.Or(c.NewName, want.Name), p.work.Objects[i].Transform, p.work.Colliders
		}
		want.Parent = successor[want.Parent]
		staying := slices.DeleteFunc(slices.Clone(before.CollidersOn(i)), func(c scenegraph.Index) bool { return removed[c] })
		j := successor[i]
		if differs[i] || want.TransformAt != after.Objects[j].TransformAt || !sameObject(&want, &after.Objects[j]) ||
			!slices.EqualFunc(staying, after.CollidersOn(j), func(was, now scenegraph.Index) bool {
				c := colliders[was]
				c.Object = j
				return same(c, after.Colliders[now])
			}) {
			lines = append(lines, notAsListed(before.PathOf(i)))
		}
	}
	for n, j := range added {
		want, got := p.work.Objects[additions[n].object], &after.Objects[j]
		want.Parent, want.Layer = successor[want.Parent], got.Layer
		if !sameObject(&want, got) || len(after.CollidersOn(j)) != 1 {
			lines = append(lines, notAsListed(additions[n].Path))
		}
	}
	return lines
}

func sameObject(a, b *scenegraph.Object) bool {
	return a.Name == b.Name && a.Tag == b.Tag && a.Layer == b.Layer && a.Inactive == b.Inactive && a.Parent == b.Parent &&
		same(a.Position, b.Position) && same(a.Rotation, b.Rotation) && same(a.Scale, b.Scale)
}

func notAsListed(path string) text.Arg {
	return text.Msg("{1} would not be as the list of changes says", text.Escape(path))
}

// property is a field of a part of the scene. An item of a list of references is the property of the part that
// it points to, under the list's key.
type property struct {
	at  scenegraph.Address
	key string
}

// listedProperties returns those that the changes may touch, and the documents that they remove.
func (p *Plan) listedProperties(file *unityfile.File) (listed map[property]bool, removed map[scenegraph.Address]bool, additions int) {
	listed, removed = map[property]bool{}, map[scenegraph.Address]bool{}
	allow := func(at scenegraph.Address, keys ...string) {
		for _, key := range keys {
			listed[property{at, key}], listed[property{sourceOf(file, at), key}] = true, true
		}
	}
	for _, c := range p.Changes {
		if c.NewName != "" {
			allow(p.Scene.Objects[c.object].GameObjectAt, "m_Name")
		}
		if c.moves {
			allow(p.Scene.Objects[c.object].TransformAt, "m_LocalPosition", "m_LocalRotation", "m_LocalScale", "m_LocalEulerAnglesHint")
		}
		for _, f := range c.colliderFields {
			allow(f.at, "m_"+f.name)
		}
		switch c.Action {
		case Remove:
			at := p.Scene.Colliders[c.component].At
			allow(at, "m_Component", "m_AddedComponents", "m_RemovedComponents")
			removed[at] = true
		case Add:
			additions++
		}
	}
	return listed, removed, additions
}

// compareFields names the documents and fields that differ without a change that says so. It sees
// what the scene graph does not hold, such as a script's values and a material.
func (p *Plan) compareFields(before, after *unityfile.File) (lines []text.Arg) {
	listed, removed, additions := p.listedProperties(before)
	missing := 3 * additions // a GameObject, a Transform and a collider
	for _, r := range after.Records {
		if before.ByID[r.ID] == nil && !(r.Stripped && r.IsTransform()) {
			missing--
		}
	}
	if missing != 0 {
		return []text.Arg{text.Phrase("objects or components would be added or lost that the list of changes does not name")}
	}
	for _, old := range before.Records {
		now := after.ByID[old.ID]
		switch {
		case now == nil && (removed[scenegraph.Address{ID: old.ID}] || old.Stripped && removed[scenegraph.Address{Instance: old.Instance, ID: old.Source}]):
		case now == nil || now.Class != old.Class || now.Stripped != old.Stripped || now.Body.Key != old.Body.Key:
			lines = append(lines, unlistedAt(old.Place, old.Body.Key))
		case now.Body.Text != old.Body.Text:
			mayDiffer := func(v value) bool {
				isNewChild := v.at.Instance == 0 && before.ByID[v.at.ID] == nil && slices.Contains([]string{"m_Children", "m_Roots", "m_AddedGameObjects"}, v.key)
				return listed[v.property] || isNewChild
			}
			was, is := slices.DeleteFunc(valuesOf(old.ID, old.Body), mayDiffer), slices.DeleteFunc(valuesOf(old.ID, now.Body), mayDiffer)
			if !slices.Equal(was, is) {
				lines = append(lines, unlistedAt(old.Place, old.Body.Key))
			}
		}
	}
	return lines
}

func unlistedAt(at unityfile.Place, class string) text.Arg {
	return text.Msg("the {1} on line {2} would not be as the list of changes says", text.Escape(string(text.Clip(class, 40))), at.Line)
}

// value is what a file says of a property.
type value struct {
	property
	text string
}

// valuesOf returns a document's fields in order, with a value for each override and each item of a list that apply edits.
func valuesOf(id unityfile.FileID, mapping unityfile.Field) (values []value) {
	for f := range mapping.Entries() {
		switch f.Key {
		case "m_Modification":
			values = append(values, valuesOf(id, f)...)
		case "m_Modifications", "m_RemovedComponents", "m_Component", "m_Children", "m_Roots", "m_AddedGameObjects", "m_AddedComponents":
			for item := range f.Entries() {
				values = append(values, value{propertyOf(id, f.Key, item), strings.TrimSpace(item.Text)})
			}
		default:
			values = append(values, value{property{scenegraph.Address{ID: id}, f.Key}, strings.TrimSpace(f.Text)})
		}
	}
	return values
}

// propertyOf says what an item of a list in a document is about.
func propertyOf(document unityfile.FileID, list string, item unityfile.Field) property {
	switch list {
	case "m_Modifications":
		target, _ := item.Find("target")
		path, _ := item.Find("propertyPath")
		ref, _ := target.AsReference()
		key, _, _ := strings.Cut(strings.Trim(path.Text, " \r\n'\""), ".")
		return property{scenegraph.Address{Instance: document, ID: ref.ID}, key}
	case "m_RemovedComponents":
		ref, _ := item.AsReference()
		return property{scenegraph.Address{Instance: document, ID: ref.ID}, list}
	}
	about := property{key: list}
	for ref := range item.LocalReferences() {
		about.at.ID = ref.ID
	}
	if about.at.ID == 0 {
		about.key = "" // it points to nothing, so no change is about it
	}
	return about
}
