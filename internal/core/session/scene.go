package session

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Scene ties a level to the Unity scene that it came from, also once it is saved as a level file.
type Scene struct {
	*unity.Result
	// Outlines are those that Unity draws, where the game's differ. That of an edited collider is
	// known only once it is imported again.
	Outlines []*physics.Collider

	level *openLevel
	// opened gives each collider of the document as opened its index in the scene, or -1. It is nil
	// while the document is the scene's own level.
	opened []int

	changes   []unity.Change
	changesOf *levels.Level
	listPath  string // where the changes were saved
}

// Origins returns for each collider its index in the scene, or -1.
func (c *Scene) Origins() []int { return compose(c.level.document.Origins(), c.opened) }

// Changes returns what to type into Unity to get the edited level.
func (c *Scene) Changes() []unity.Change {
	if now := c.level.document.Level(); c.changesOf != now {
		c.changes, c.changesOf = c.Result.Changes(now, c.Origins()), now
	}
	return c.changes
}

// compose looks each index of first up in second, unless that is nil.
func compose(first, second []int) []int {
	composed := slices.Clone(first)
	for i, index := range first {
		if index >= 0 && second != nil {
			composed[i] = second[index]
		}
	}
	return composed
}

func (c *Scene) findOutlines() {
	c.Outlines = nil
	if len(c.Warnings) == 0 {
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

// SaveChanges writes the list of changes for Unity, to the same file each time.
type SaveChanges struct{}

func (SaveChanges) run(s *Session) error {
	if s.level.scene == nil {
		return nil
	}
	err := s.writeChanges()
	if err == nil {
		s.announce(s.level.scene.listPath)
	}
	return err
}

func (s *Session) writeChanges() error {
	scene := s.level.scene
	path := cmp.Or(scene.listPath, s.config.Store.FreePath(s.level.stem(), ".changes.txt"))
	if err := s.config.Store.WriteBytes(path, store.ChangeList, []byte(unity.FormatChanges(s.config.Lang, scene.Changes()))); err != nil {
		return err
	}
	scene.listPath = path
	return nil
}
