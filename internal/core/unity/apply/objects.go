package apply

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// objectWriter adds objects under the root.
type objectWriter struct {
	*writer
	fileFormat
	used    map[unityfile.FileID]bool // by documents, and by references that have lost theirs
	sibling *scenegraph.Collider      // the one whose settings new colliders get; nil if there is none
	father  unityfile.FileID
	blocks  []block
}

// block is the new documents of one object.
type block struct {
	id   unityfile.FileID
	text string
}

func newObjectWriter(w *writer) *objectWriter {
	o := &objectWriter{writer: w, fileFormat: formatOf(w.File), used: map[unityfile.FileID]bool{}, sibling: w.usualSibling()}
	for ref := range (unityfile.Field{Text: w.Text}).LocalReferences() {
		o.used[ref.ID] = true
	}
	for id := range w.ByID {
		o.used[id] = true
	}
	return o
}

// usualSibling returns a collider with the commonest trigger and layer among the root's children, or
// else among all that were imported.
func (p *planner) usualSibling() (usual *scenegraph.Collider) {
	type settings struct {
		trigger bool
		layer   uint8
	}
	s := p.Scene
	siblings := slices.DeleteFunc(slices.Clone(p.Sources), func(c scenegraph.Index) bool { return s.Objects[s.Colliders[c].Object].Parent != p.parent })
	if len(siblings) == 0 {
		siblings = p.Sources
	}
	counts, most := map[settings]int{}, 0
	for _, source := range siblings {
		c := &s.Colliders[source]
		key := settings{c.Trigger, s.Objects[c.Object].Layer}
		counts[key]++
		if counts[key] > most {
			usual, most = c, counts[key]
		}
	}
	return usual
}

// freeIDs returns the first of three unused ids. They come from a hash, so that additions on two
// branches of a project do not collide, and fit 32 bits, as older versions need.
func (w *objectWriter) freeIDs(seed string) unityfile.FileID {
	id := 100_000_000 + unityfile.FileID(crc32.ChecksumIEEE([]byte(seed))%1_900_000_000)
	for w.used[id] || w.used[id+1] || w.used[id+2] {
		id++
	}
	w.used[id], w.used[id+1], w.used[id+2] = true, true, true
	return id
}

func (w *objectWriter) add(additions []*Change) {
	list, spellItem := w.childList()
	order := w.nextRootOrder()
	for n, c := range additions {
		o := &w.work.Objects[c.object]
		id := w.freeIDs(fmt.Sprint(c.Path, c.New, c.Collider))
		class := classOf(w.edited.Colliders[c.Collider].Shape)
		w.blocks = append(w.blocks, block{id, w.gameObject(id, o.Name, class) + w.transform(id, o, order+n) + w.collider(id, class)})
		if list != nil {
			list.add(spellItem(id + 1))
		}
	}
	// Unity keeps a scene's objects in the order of their ids, and SceneRoots has the highest.
	slices.SortFunc(w.blocks, func(a, b block) int { return cmp.Compare(a.id, b.id) })
	for _, r := range w.Records {
		leads := r.Class == unityfile.ClassGameObject || r.Class == unityfile.ClassInstance || r.Class == unityfile.ClassSceneRoots
		for leads && len(w.blocks) > 0 && w.blocks[0].id < r.ID {
			w.addDocument(w.lineStart(r.Place), w.blocks[0].text)
			w.blocks = w.blocks[1:]
		}
	}
	for _, b := range w.blocks {
		w.addDocument(len(w.Text), b.text)
	}
}

// childList sets father, and returns the list that names the root's children, if the file has one.
func (w *objectWriter) childList() (list *listEdit, spellItem func(unityfile.FileID) string) {
	if w.parent == scenegraph.None && w.fileFormat.sceneRoots == nil {
		return nil, nil
	} else if w.parent == scenegraph.None {
		return w.list(w.fileFormat.sceneRoots.Body, "m_Roots"), formatReference
	}
	at := w.Scene.Objects[w.parent].TransformAt
	if at.Instance == 0 {
		w.father = at.ID
		return w.list(w.ByID[at.ID].Body, "m_Children"), formatReference
	}
	part, _ := w.inPrefab(at)
	w.father = w.strippedTransform(at, part)
	if _, listed := part.modification.Find("m_AddedGameObjects"); !listed && !w.listsOrder {
		return nil, nil
	}
	return w.list(part.modification, "m_AddedGameObjects"), func(id unityfile.FileID) string {
		return fmt.Sprintf("targetCorrespondingSourceObject: %s\ninsertIndex: -1\naddedObject: %s", part.reference, formatReference(id))
	}
}

// strippedTransform returns the id by which the file can refer to a Transform inside an instance.
func (w *objectWriter) strippedTransform(at scenegraph.Address, part prefabPart) unityfile.FileID {
	if r := w.strippedDocs[at]; r != nil {
		return r.ID
	}
	id := at.FlatID() // what Unity takes in a prefab
	if w.used[id] || !w.Scene.IsPrefab() {
		id = w.freeIDs(part.reference)
	}
	w.used[id] = true
	class, name := unityfile.ClassTransform, "Transform"
	if w.Scene.Objects[w.parent].Rect != nil {
		class, name = unityfile.ClassRectTransform, "RectTransform"
	}
	lines := strings.Join(w.linkLines(part.reference, at.Instance), "\n  ")
	w.addDocument(w.sceneEditor.end(part.instance.Body), fmt.Sprintf("--- !u!%d &%d stripped\n%s:\n  %s\n", class, id, name, lines))
	return id
}

func (w *objectWriter) nextRootOrder() (order int) {
	count := 0
	for _, i := range w.Scene.Order {
		if o := &w.Scene.Objects[i]; o.Parent == w.parent {
			count, order = count+1, max(order, int(o.RootOrder)+1)
		}
	}
	return max(order, count)
}

// The three documents of a new object, with Unity's fields in Unity's order. The GameObject has the
// id, the Transform the next, and the collider the one after.

// document leaves out the lines that are empty.
func (w *objectWriter) document(class unityfile.Class, name string, id unityfile.FileID, lines ...string) string {
	lines = slices.Concat([]string{"m_ObjectHideFlags: 0"}, w.linkLines(formatReference(0), w.ownPrefab), lines)
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return fmt.Sprintf("--- !u!%d &%d\n%s:\n  %s\n", class, id, name, strings.Join(lines, "\n  "))
}

func lineIf(wanted bool, line string) string {
	if wanted {
		return line
	}
	return ""
}

func (w *objectWriter) gameObject(id unityfile.FileID, name string, colliderClass unityfile.Class) string {
	component := func(class unityfile.Class, id unityfile.FileID) string {
		if w.version <= "4" {
			return fmt.Sprintf("- %d: %s", class, formatReference(id))
		}
		return "- component: " + formatReference(id)
	}
	var layer uint8
	if w.sibling != nil {
		layer = w.Scene.Objects[w.sibling.Object].Layer
	} else if w.parent != scenegraph.None {
		layer = w.Scene.Objects[w.parent].Layer
	}
	return w.document(unityfile.ClassGameObject, "GameObject", id,
		"serializedVersion: "+w.version,
		"m_Component:", component(unityfile.ClassTransform, id+1), component(colliderClass, id+2),
		fmt.Sprint("m_Layer: ", layer),
		"m_Name: "+formatName(name),
		"m_TagString: Untagged", "m_Icon: {fileID: 0}", "m_NavMeshLayer: 0", "m_StaticEditorFlags: 0", "m_IsActive: 1")
}

func (w *objectWriter) transform(id unityfile.FileID, o *scenegraph.Object, order int) string {
	return w.document(unityfile.ClassTransform, "Transform", id+1,
		"m_GameObject: "+formatReference(id),
		lineIf(w.listsOrder, "serializedVersion: 2"),
		"m_LocalRotation: "+formatVector(o.Rotation[:], ""),
		"m_LocalPosition: "+formatVector(o.Position[:], ""),
		"m_LocalScale: "+formatVector(o.Scale[:], ""),
		lineIf(w.proportions, "m_ConstrainProportionsScale: 0"),
		"m_Children: []",
		"m_Father: "+formatReference(w.father),
		lineIf(!w.listsOrder, fmt.Sprint("m_RootOrder: ", order)),
		"m_LocalEulerAnglesHint: "+formatVector(o.EulerHint[:], ""))
}

func (w *objectWriter) collider(id unityfile.FileID, class unityfile.Class) string {
	// copied returns a setting of the sibling's, if this file has its document.
	copied := func(key, otherwise string) string {
		if w.sibling != nil {
			if f, ok := w.ownField(w.sibling.At, key); ok {
				return key + ":" + strings.TrimRight(strings.ReplaceAll(f.Text, "\r", ""), " \n")
			}
		}
		return otherwise
	}
	trigger, layers := "m_IsTrigger: 0", copied("m_IncludeLayers", "")
	if w.sibling != nil && w.sibling.Trigger {
		trigger = "m_IsTrigger: 1"
	}
	lines := []string{
		"m_GameObject: " + formatReference(id), copied("m_Material", "m_Material: {fileID: 0}"),
		layers, copied("m_ExcludeLayers", ""), copied("m_LayerOverridePriority", ""),
		trigger, copied("m_ProvidesContacts", ""), "m_Enabled: 1",
	}
	// The layer overrides raised each class's version.
	if class == unityfile.ClassBox {
		lines = append(lines, lineIf(layers == "", "serializedVersion: 2"), lineIf(layers != "", "serializedVersion: 3"), "m_Size: {x: 1, y: 1, z: 1}")
	} else {
		lines = append(lines, lineIf(layers != "", "serializedVersion: 2"), "m_Radius: 0.5", "m_Height: 2", "m_Direction: 1")
	}
	return w.document(class, unityfile.ColliderNames[class], id+2, append(lines, "m_Center: {x: 0, y: 0, z: 0}")...)
}

// fileFormat is how the Unity version that saved a file writes a new object.
type fileFormat struct {
	links       []string         // the keys that tie a document to a prefab: its source, its instance, and perhaps its asset
	ownPrefab   unityfile.FileID // in a prefab from before 2018.3, the document that all others point to
	version     string           // a GameObject's serializedVersion
	proportions bool             // a Transform has m_ConstrainProportionsScale
	// listsOrder says that lists alone give the order of siblings, as since 2022.2, and not m_RootOrder.
	listsOrder bool
	sceneRoots *unityfile.Record
}

func formatOf(rs *unityfile.File) fileFormat {
	d := fileFormat{links: []string{"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset"}, version: "6"}
	has := func(r *unityfile.Record, keys ...string) bool {
		_, found := r.Body.Find(keys...)
		return found
	}
	seen := map[unityfile.Class]bool{}
	for _, r := range rs.Records {
		if r.Stripped || seen[r.Class] {
			continue
		}
		seen[r.Class] = true
		switch {
		case has(r, "m_PrefabParentObject", "m_ParentPrefab"):
			d.links = []string{"m_PrefabParentObject", "m_PrefabInternal"}
		case has(r, "m_PrefabInternal", "m_IsPrefabAsset"):
			d.links = []string{"m_CorrespondingSourceObject", "m_PrefabInternal"}
		}
		switch r.Class {
		case unityfile.ClassGameObject:
			if f, ok := r.Body.Find("serializedVersion"); ok {
				d.version = strings.TrimSpace(f.Text)
			}
		case unityfile.ClassTransform:
			d.proportions, d.listsOrder = has(r, "m_ConstrainProportionsScale"), d.listsOrder || has(r, "serializedVersion")
		case unityfile.ClassInstance:
			if f, _ := r.Body.Find("m_IsPrefabParent", "m_IsPrefabAsset"); strings.TrimSpace(f.Text) == "1" {
				d.ownPrefab = r.ID
			}
		case unityfile.ClassSceneRoots:
			d.sceneRoots, d.listsOrder = r, true
		}
	}
	if !seen[unityfile.ClassGameObject] && d.links[0] == "m_PrefabParentObject" {
		d.version = "4"
	}
	return d
}

// linkLines returns the lines that tie a document to its source and its instance.
func (d *fileFormat) linkLines(source string, instance unityfile.FileID) (lines []string) {
	for i, key := range d.links {
		lines = append(lines, key+": "+[]string{source, formatReference(instance), formatReference(0)}[i])
	}
	return lines
}
