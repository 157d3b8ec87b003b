package unity

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
)

// SceneChange is something that was done to a scene after a level was taken from it.
type SceneChange struct {
	Action Action
	Path   string // of the collider's object, or the player's
}

// In returns the change as one line.
func (c SceneChange) In(l text.Lang) string {
	path := text.Verbatim(text.Escape(c.Path))
	switch c.Action {
	case Add:
		return text.Msg("{1} was added", path).In(l)
	case Remove:
		return text.Msg("{1} was removed", path).In(l)
	}
	return text.Msg("{1} was changed", path).In(l)
}

// undone returns what was done to the scene since an origin, and is not in the edited level.
func (p *planner) undone(o *Origin) (found []SceneChange) {
	followed, present := p.Follow(o), make([]bool, len(o.Fingerprints))
	for n, was := range followed {
		c, source := &p.Level.Colliders[n], p.sources[n]
		if was >= 0 {
			present[was] = true
		}
		switch {
		case p.now[source] >= 0 && !p.isEdited(source):
		case was < 0:
			found = append(found, SceneChange{Add, c.Path})
		case o.Fingerprints[was].value != hashValue(c):
			found = append(found, SceneChange{Edit, c.Path})
		}
	}
	// Of a collider that has gone there is only a hash of the path, which the level can put a name to.
	gone := map[pathHash]int{}
	for i, f := range o.Fingerprints {
		if !present[i] && !f.isPlayer() {
			gone[f.path]++
		}
	}
	// One that seems an edit of a twin may be the one that has gone, so it is named too.
	suspects := slices.Clone(p.added)
	for _, source := range p.sources {
		if p.now[source] >= 0 && p.isEdited(source) {
			suspects = append(suspects, p.now[source])
		}
	}
	for _, n := range suspects {
		path := p.placed(p.edited.Colliders[n]).Path
		if gone[hashPath(path)] > 0 {
			gone[hashPath(path)]--
			found = append(found, SceneChange{Remove, path})
		}
	}
	if p.player != none && p.edited.Player.Position != p.spawn && !slices.Contains(o.Fingerprints, playerFingerprint(p.spawn)) {
		found = append(found, SceneChange{Edit, p.scene.pathOf(p.player)})
	}
	return found
}
