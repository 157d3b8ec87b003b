package session

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Scene is the Unity scene that is open, or that the open level was taken from, as it is on disk. A
// new one takes its place whenever the scene or the level's origin changes.
type Scene struct {
	*unity.Result
	// Outlines are those that Unity draws, where the game's differ. That of an edited collider is
	// known only once it is imported again.
	Outlines []*physics.Collider

	level   *openLevel
	origins perLevel[[]int]
	pending perLevel[*apply.Plan]
}

// perLevel keeps a value for as long as the level stays the same.
type perLevel[T any] struct {
	of    *levels.Level
	value T
}

func (p *perLevel[T]) get(l *openLevel, compute func(*levels.Level, *unity.Origin) T) T {
	if now := l.document.Level(); p.of != now {
		p.of, p.value = now, compute(now, l.document.Origin())
	}
	return p.value
}

// Origins returns for each collider its index in the scene, or -1.
func (c *Scene) Origins() []int { return c.origins.get(c.level, c.Match) }

// Pending returns what [ApplyToScene] would do to the scene, and what work it would undo there.
func (c *Scene) Pending() *apply.Plan {
	return c.pending.get(c.level, func(level *levels.Level, o *unity.Origin) *apply.Plan { return apply.NewPlan(c.Result, level, o) })
}

// Changes returns the pending changes.
func (c *Scene) Changes() []apply.Change { return c.Pending().Changes }

func (c *Scene) findOutlines() {
	c.Outlines = nil
	if !slices.ContainsFunc(c.Warnings, func(w unity.Warning) bool { return w.Drawn != nil }) {
		return
	}
	original, edited := c.Level.Colliders, c.level.document.Level().Colliders
	kept := make([]bool, len(original))
	for now, was := range c.Origins() {
		if was >= 0 {
			kept[was] = edited[now].Collider == original[was].Collider
		}
	}
	for _, w := range c.Warnings {
		if w.Drawn != nil && (w.Collider < 0 || kept[w.Collider]) {
			c.Outlines = append(c.Outlines, w.Drawn)
		}
	}
}

func (l *openLevel) outlines() []*physics.Collider {
	if l.scene == nil {
		return nil
	}
	return l.scene.Outlines
}

// setScene makes an import, or nil, the level's scene. It reports whether that changed the outlines.
func (l *openLevel) setScene(imported *unity.Result, err error) bool {
	old := l.outlines()
	l.scene, l.sceneError = nil, err
	if imported != nil {
		l.scene = &Scene{Result: imported, level: l}
		l.scene.findOutlines()
	}
	return !slices.EqualFunc(old, l.outlines(), func(a, b *physics.Collider) bool { return *a == *b })
}

// showScene is setScene for the level that is on show.
func (s *Session) showScene(imported *unity.Result, err error) {
	if s.level.setScene(imported, err) {
		s.level.staged = nil // outlines are drawn from the stage
	}
}
