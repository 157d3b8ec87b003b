package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
)

// Object says what a scene has on and under the object of one collider, for a caller that wants to
// change the collider without harm to anything else.
type Object struct {
	// Group is 0 unless the object is bare: a Transform and this collider, with no children, that nothing
	// refers to. Bare objects have the same group if their parent, trigger setting, layer and tag agree.
	Group int
	scenegraph.Contents
	Colliders, Children int // besides this collider, and at any depth
}

// Objects describes the object of each of a level's colliders. Those that the scene does not have yet are
// bare, and have a group of their own. The origin may be nil.
func (r *Result) Objects(level *levels.Level, o *Origin) []Object {
	type settings struct {
		parent            scenegraph.Index
		trigger, disabled bool
		layer             uint8
		tag               string
	}
	const newGroup = 1
	s := r.Scene
	inUse := map[scenegraph.Index]bool{r.Player: true}
	for _, ref := range s.References {
		inUse[ref.Object()] = true
	}
	groups, objects := map[settings]int{}, make([]Object, len(level.Colliders))
	for n, was := range r.Match(level, o) {
		if was < 0 {
			objects[n].Group = newGroup
			continue
		}
		c := &s.Colliders[r.Sources[was]]
		i := c.Object
		objects[n] = Object{Contents: s.Contents[i], Colliders: len(s.CollidersOn(i)) - 1, Children: int(s.End[i]-s.First[i]) - 1}
		if objects[n] == (Object{}) && !inUse[i] {
			key := settings{s.Objects[i].Parent, c.Trigger, c.Disabled, s.Objects[i].Layer, s.Objects[i].Tag}
			groups[key] = cmp.Or(groups[key], newGroup+1+len(groups))
			objects[n].Group = groups[key]
		}
	}
	return objects
}

// ScriptBacked reports whether every wall has a collider script beside it, as under Photon Quantum. The
// game then reads the scripts, and not Unity's colliders.
func (r *Result) ScriptBacked() bool {
	isScript := func(c scenegraph.Index) bool { return r.Scene.Colliders[c].Class == unityfile.ClassScriptCollider }
	walls := 0
	for _, source := range r.Sources {
		if c := &r.Scene.Colliders[source]; !r.IsPlayers(c) {
			if walls++; !slices.ContainsFunc(r.Scene.CollidersOn(c.Object), isScript) {
				return false
			}
		}
	}
	return walls > 0
}
