package unity

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// objectWriter adds objects under the root.
type objectWriter struct {
	*writer
	dialect
	used    map[fileID]bool // by documents, and by references that have lost theirs
	sibling *collider       // the one whose settings new colliders get; nil if there is none
	father  fileID
	blocks  []block
}

// block is the new documents of one object.
type block struct {
	id   fileID
	text string
}

func newObjectWriter(w *writer) *objectWriter {
	o := &objectWriter{writer: w, dialect: w.records.dialect(), used: map[fileID]bool{}, sibling: w.usualSibling()}
	for ref := range localReferences(w.source) {
		o.used[ref.id] = true
	}
	for id := range w.byID {
		o.used[id] = true
	}
	return o
}

// usualSibling returns a collider with the commonest trigger and layer among the root's children, or
// else among all that were imported.
func (p *planner) usualSibling() (usual *collider) {
	type settings struct {
		trigger bool
		layer   uint8
	}
	s := p.scene
	siblings := slices.DeleteFunc(slices.Clone(p.sources), func(c index) bool { return s.objects[s.colliders[c].object].parent != p.root })
	if len(siblings) == 0 {
		siblings = p.sources
	}
	counts, most := map[settings]int{}, 0
	for _, source := range siblings {
		c := &s.colliders[source]
		key := settings{c.trigger, s.objects[c.object].layer}
		counts[key]++
		if counts[key] > most {
			usual, most = c, counts[key]
		}
	}
	return usual
}

// freeIDs returns the first of three unused ids. They come from a hash, so that additions on two
// branches of a project do not collide, and fit 32 bits, as older versions need.
func (w *objectWriter) freeIDs(seed string) fileID {
	id := 100_000_000 + fileID(hash([]byte(seed))%1_900_000_000)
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
		o := &w.work.objects[c.object]
		id := w.freeIDs(fmt.Sprint(c.Path, c.New, c.Collider))
		class := classOf(w.edited.Colliders[c.Collider].Shape)
		w.blocks = append(w.blocks, block{id, w.gameObject(id, o.name, class) + w.transform(id, o, order+n) + w.collider(id, class)})
		if list != nil {
			list.add(spellItem(id + 1))
		}
	}
	// Unity keeps a scene's objects in the order of their ids, and SceneRoots has the highest.
	slices.SortFunc(w.blocks, func(a, b block) int { return cmp.Compare(a.id, b.id) })
	for _, r := range w.all {
		leads := r.class == classGameObject || r.class == classInstance || r.class == classSceneRoots
		for leads && len(w.blocks) > 0 && w.blocks[0].id < r.id {
			w.insert(w.lineStart(r.place), w.blocks[0].text)
			w.blocks = w.blocks[1:]
		}
	}
	for _, b := range w.blocks {
		w.insert(len(w.source), b.text)
	}
}

// childList sets father, and returns the list that names the root's children, if the file has one.
func (w *objectWriter) childList() (list *listEdit, spellItem func(fileID) string) {
	if w.root == none && w.dialect.sceneRoots == nil {
		return nil, nil
	} else if w.root == none {
		return w.list(w.dialect.sceneRoots.body, "m_Roots"), spellReference
	}
	at := w.scene.objects[w.root].transformAt
	if at.instance == 0 {
		w.father = at.id
		return w.list(w.byID[at.id].body, "m_Children"), spellReference
	}
	part, _ := w.inPrefab(at)
	w.father = w.standIn(at, part)
	if _, listed := part.modification.find("m_AddedGameObjects"); !listed && !w.listsOrder {
		return nil, nil
	}
	return w.list(part.modification, "m_AddedGameObjects"), func(id fileID) string {
		return fmt.Sprintf("targetCorrespondingSourceObject: %s\ninsertIndex: -1\naddedObject: %s", part.reference, spellReference(id))
	}
}

// standIn returns the id by which the file can refer to a Transform inside an instance.
func (w *objectWriter) standIn(at address, part prefabPart) fileID {
	if r := w.standIns[at]; r != nil {
		return r.id
	}
	id := at.flat() // what Unity takes in a prefab
	if w.used[id] || !strings.EqualFold(filepath.Ext(w.scene.path), ".prefab") {
		id = w.freeIDs(part.reference)
	}
	w.used[id] = true
	class, name := classTransform, "Transform"
	if w.scene.objects[w.root].rect != nil {
		class, name = classRectTransform, "RectTransform"
	}
	lines := strings.Join(w.linkLines(part.reference, at.instance), "\n  ")
	w.insert(w.sceneEditor.end(part.instance.body), fmt.Sprintf("--- !u!%d &%d stripped\n%s:\n  %s\n", class, id, name, lines))
	return id
}

func (w *objectWriter) nextRootOrder() (order int) {
	count := 0
	for _, i := range w.scene.order {
		if o := &w.scene.objects[i]; o.parent == w.root {
			count, order = count+1, max(order, int(o.rootOrder)+1)
		}
	}
	return max(order, count)
}
