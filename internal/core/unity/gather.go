package unity

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// gather returns the boxes, spheres and capsules under the root, depth first, and warns of what
// else is there. The root itself counts even if it is inactive, as it does in the games.
func (b *builder) gather() (found []index) {
	s, inactive, steps := b.scene, 0, 0
	told := map[*trouble]bool{}
	b.checkAncestors(told)
	unplacedUntil, why := index(0), text.Phrase("its {1} is attached to a part of a prefab that could not be read, so its place and size are unknown and it is left out") // objects before this in the order have no known place
	for at, end := s.span(b.root); at < end && b.err == nil; at++ {
		i := s.order[at]
		o := &s.objects[i]
		if o.inactive && i != b.root {
			inactive, at = inactive+s.countIn(i), s.end[i]-1
			continue
		}
		b.tellTroubles(i, told)
		if o.unplaced && at >= unplacedUntil {
			unplacedUntil, why = s.end[i], "its {1} is attached to a part of a prefab that could not be read, so its place and size are unknown and it is left out"
			if o.name == unknownName && o.parent != none && s.objects[o.parent].isModel {
				why = "its {1} is attached to a part inside a model, whose place only the model's file has, so it is left out: put it on the model's top object, or unpack the instance"
			}
		}
		attached := s.collidersIn(at, at+1)
		// A script that looks like a collider often only copies the real one beside it.
		hasSolid := slices.ContainsFunc(attached, func(c index) bool { return s.colliders[c].hasShape() && s.colliders[c].blocks() })
		for _, source := range attached {
			switch c := &s.colliders[source]; {
			case c.class == classScriptCollider && hasSolid:
			case !c.hasShape():
				b.warnOfClass(c)
			case at < unplacedUntil:
				b.countLoss(c)
				b.warn(Unplaced, i, -1, text.Msg(why, colliderNames[c.class]))
			case b.isReachable(i):
				found, steps = append(found, source), steps+int(s.depth[i])
			}
		}
	}
	if len(found) > limits.Colliders && b.err == nil {
		b.err = s.fault(text.Msg("there are {1} colliders under the root, over the limit of {2}: choose a part with --root", len(found), limits.Colliders))
	}
	if steps > limits.SceneSteps && b.err == nil {
		b.err = s.fault(text.Msg("the colliders have {1} parents above them in all, over the limit of {2}: choose a part with --root", steps, limits.SceneSteps))
	}
	if b.err == nil {
		b.warnOfAssumed(found)
	}
	b.leaveOut(inactive, "{1} inactive")
	return found
}

// tellTroubles warns of what is wrong at an object. Files with one GUID are named at their first instance alone.
func (b *builder) tellTroubles(i index, told map[*trouble]bool) {
	for t := b.scene.objects[i].trouble; t != nil && b.err == nil; t = t.next {
		switch {
		case t.err != nil:
			b.err = t.err
		case t.kind != SameGUID:
			b.Coverage.Unread++
			b.warn(t.kind, i, -1, t.message)
		case !told[t]:
			told[t] = true
			b.warn(t.kind, i, -1, t.message)
		}
	}
}

// checkAncestors looks above the root for a prefab that was not read, or is in doubt, and so may misplace it.
func (b *builder) checkAncestors(told map[*trouble]bool) {
	if b.root == none {
		return
	}
	unplaced := false
	for i := b.scene.objects[b.root].parent; i != none && b.err == nil; i = b.scene.objects[i].parent {
		unplaced = unplaced || b.scene.objects[i].unplaced
		for t := b.scene.objects[i].trouble; t != nil && b.err == nil; t = t.next {
			b.err = t.err
			if t.kind == SameGUID && !told[t] {
				told[t] = true
				b.warn(t.kind, i, -1, t.message)
			}
		}
	}
	if unplaced {
		b.warn(Unplaced, b.root, -1, text.Phrase("the root is attached to a prefab that could not be read, so the level may lie elsewhere"))
	}
}

// warnOfClass tells of a collider that no rule takes.
func (b *builder) warnOfClass(c *collider) {
	if b.countLoss(c) {
		b.unread[c.class]++
	}
	switch name := text.Verbatim(colliderNames[c.class]); c.class {
	case classMesh:
		b.warn(MeshCollider, c.object, -1, text.Msg("a {1} is not imported", name))
	case classScriptCollider:
		b.warn(ScriptCollider, c.object, -1, text.Phrase("a script that looks like a collider, such as Photon Quantum's, is not imported"))
	default:
		b.warn(Unsupported, c.object, -1, text.Msg("a {1} is not imported", name))
	}
}

// countLoss counts a collider that cannot be imported, unless it would not have been a wall anyway.
func (b *builder) countLoss(c *collider) (counted bool) {
	if c.class == classCharacter || c.class == classWheel || b.isPlayers(c) || b.rule == ShapesCollider && !c.blocks() {
		return false
	}
	b.Coverage.Lost++
	return true
}

// isPlayers reports whether a collider is the player's own. If the root lies under the player's
// object, the level's colliders do too, and are not its own.
func (b *builder) isPlayers(c *collider) bool {
	return b.player != none && b.scene.contains(b.player, c.object) && (b.root == none || !b.scene.contains(b.player, b.root))
}

// warnOfAssumed gives one warning for all the models whose assumed numbers place a collider.
func (b *builder) warnOfAssumed(found []index) {
	s, first := b.scene, none
	models := map[index]bool{}
	var fields transformFields
	for _, source := range found {
		for i := s.assumedAbove(s.colliders[source].object); i != none && !models[i]; i = s.assumedAbove(s.objects[i].parent) {
			models[i], fields = true, fields|s.objects[i].assumed
			if first == none {
				first = i
			}
		}
	}
	if len(models) == 1 {
		b.warn(ModelDefault, first, -1, text.Msg("the scene does not give all of this model's {1}, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, its colliders differ", fields.names()))
	} else if len(models) > 1 {
		b.warn(ModelDefault, first, -1, text.Msg("the scene does not give all of the {1} of {2} models, of which this is the first, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, their colliders differ", fields.names(), len(models)))
	}
}
