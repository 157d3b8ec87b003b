package unity

import (
	"slices"
	"strings"
)

// topIDs are the ids of the top object of a prefab or a model.
type topIDs struct{ gameObject, transform fileID }

// modelTops are the ids that Unity gives to the top object of any model: today's, and those of early 2019.
var modelTops = []topIDs{{919132149155446097, -8679921383154817045}, {-927199367670048503, -4216859302048453862}}

// oldSpacing is how far above its GameObject a Transform is numbered in a model from before 2019.
const oldSpacing fileID = 300000

// placeholder makes a prefab of one object in place of a model, or of a prefab that cannot be read. An
// instance overrides the position and rotation of its top object, and usually its name, so it can still
// be named in a warning, be switched off, or be the player. A model's top object is also placed by them.
func placeholder(in *instance) *prefab {
	top, isModel, certain := findTop(in)
	o := object{transform: identity, parent: none, name: in.prefab.name, trouble: in.prefab.trouble, isModel: isModel, unplaced: !isModel || !certain,
		gameObjectAt: address{id: top.gameObject}, transformAt: address{id: top.transform}}
	if !o.unplaced {
		o.assumed = wholeTransform
	}
	h := &hierarchy{objects: []object{o}, roots: []index{0}, parts: map[fileID]part{}}
	for _, ids := range append(slices.Clone(modelTops), top) {
		h.parts[ids.gameObject], h.parts[ids.transform] = objectPart(0), objectPart(0)
	}
	delete(h.parts, 0)
	return &prefab{hierarchy: h}
}

// findTop also tells a model by its ids, where its file was not found.
func findTop(in *instance) (top topIDs, isModel, certain bool) {
	for _, ids := range modelTops {
		if slices.ContainsFunc(in.overrides, func(o override) bool { return o.target == ids.gameObject || o.target == ids.transform }) {
			return ids, true, true
		}
	}
	model := in.prefab.model
	if model != nil && model.top.gameObject != 0 && model.top.transform != 0 {
		return model.top, true, true
	}
	top, certain = guessTop(in.overrides)
	if model != nil && top == (topIDs{}) {
		top = modelTops[0]
	}
	return top, model != nil, certain
}

// guessTop takes the Transform with the most overrides of its place, since a child's has only what was
// changed. It is not certain if two have as many.
func guessTop(overrides []override) (top topIDs, certain bool) {
	votes, certain := map[fileID]int{}, true
	vote := func(id fileID) {
		votes[id]++
		if id == top.transform || votes[id] > votes[top.transform] {
			top.transform, certain = id, true
		} else if votes[id] == votes[top.transform] {
			certain = false
		}
	}
	isOld := func(transform fileID) bool { return transform/100000 == fileID(classTransform) }
	var named []fileID
	for _, o := range overrides {
		switch key, _, _ := strings.Cut(o.value.key, "."); key {
		case "m_RootOrder", "m_LocalPosition", "m_LocalRotation":
			vote(o.target)
		case "m_Name":
			named = append(named, o.target)
			if isOld(o.target + oldSpacing) {
				vote(o.target + oldSpacing)
			}
		}
	}
	if isOld(top.transform) {
		top.gameObject = top.transform - oldSpacing
	} else if len(named) == 1 {
		top.gameObject = named[0]
	}
	return top, certain
}
