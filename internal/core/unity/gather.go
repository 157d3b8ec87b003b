package unity

import (
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// gather returns the boxes, spheres and capsules under the root, depth first, and warns of what
// else is there. The root itself counts even if it is inactive, as it does in the games.
func (b *builder) gather() (found []index) {
	s, inactive, steps := b.scene, 0, 0
	b.checkAncestors()
	unplacedUntil := index(0) // objects before this in the order hang from a prefab that was not read
	for at, end := s.span(b.root); at < end && b.err == nil; at++ {
		i := s.order[at]
		if s.objects[i].inactive && i != b.root {
			inactive, at = inactive+s.count(i), s.end[i]-1
			continue
		}
		if t := s.objects[i].trouble; t != nil {
			if b.err = t.err; t.message != nil {
				b.warn(t.kind, i, -1, t.message)
			}
			unplacedUntil = max(unplacedUntil, s.end[i])
		}
		for _, c := range s.collidersIn(at, at+1) {
			switch class := s.colliders[c].class; {
			case class == classMesh:
				b.warn(MeshCollider, i, -1, text.UnityNotImported.With(text.Verbatim("MeshCollider")))
			case !s.colliders[c].hasShape():
				b.warn(Unsupported, i, -1, text.UnityNotImported.With(text.Verbatim(colliderNames[class])))
			case at < unplacedUntil:
				b.warn(Unplaced, i, -1, text.UnityUnplaced.With(text.Verbatim(colliderNames[class])))
			case b.isReachable(i):
				found, steps = append(found, c), steps+int(s.depth[i])
			}
		}
	}
	if len(found) > limits.Colliders && b.err == nil {
		b.err = s.fault(text.UnityManyColliders.With(text.Int(len(found)), text.Int(limits.Colliders)))
	}
	if steps > limits.SceneSteps && b.err == nil {
		b.err = s.fault(text.UnityManyParents.With(text.Int(steps), text.Int(limits.SceneSteps)))
	}
	b.leaveOut(inactive, text.UnityOutInactive)
	return found
}

// checkAncestors looks above the root for a prefab that was not read, and so may misplace it.
func (b *builder) checkAncestors() {
	if b.root == none {
		return
	}
	warned := false
	for i := b.scene.objects[b.root].parent; i != none && b.err == nil; i = b.scene.objects[i].parent {
		switch t := b.scene.objects[i].trouble; {
		case t != nil && t.err != nil:
			b.err = t.err
		case t != nil && !warned:
			warned = true
			b.warn(Unplaced, b.root, -1, text.UnityRootUnplaced)
		}
	}
}
