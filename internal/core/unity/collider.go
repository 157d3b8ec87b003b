package unity

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// collider is a collider component of any class.
type collider struct {
	at             address
	class          class
	object         index
	center, size   vec
	radius, height float32
	direction      int32 // a capsule's axis: 0, 1 or 2

	disabled, trigger, removed bool
}

// set applies a field of a collider, from its document or from an override.
func (c *collider) set(d *decoder, f field) {
	switch key, _, _ := strings.Cut(f.key, "."); {
	case key == "m_Enabled":
		c.disabled = d.integer(f) == 0
	case c.class == classScriptCollider: // its other fields may hold anything
	case key == "m_IsTrigger":
		c.trigger = d.integer(f) != 0
	case !c.hasShape():
	case key == "m_Center":
		d.vector(f, c.center[:])
	case key == "m_Size":
		d.vector(f, c.size[:])
	case key == "m_Radius":
		c.radius = d.number(f)
	case key == "m_Height":
		c.height = d.number(f)
	case key == "m_Direction":
		if c.direction = d.integer(f); c.direction < 0 || c.direction > 2 {
			d.fail(f, text.Phrase("0, 1 or 2"))
		}
	}
}

// newCollider returns a component as Unity adds it to a cube or a capsule.
func newCollider(class class, object index) collider {
	return collider{class: class, object: object, size: vec{1, 1, 1}, radius: 0.5, height: 2, direction: 1}
}

func (c *collider) hasShape() bool {
	return c.class == classBox || c.class == classSphere || c.class == classCapsule
}

// blocks reports whether Unity stops anything at the collider.
func (c *collider) blocks() bool { return !c.disabled && !c.trigger }
