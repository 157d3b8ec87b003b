package timeline

import (
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Stage is one revision of a level, with its world. It never changes.
type Stage struct {
	Level *levels.Level
	World *physics.World
}

// NewStage builds the world of a level.
func NewStage(level *levels.Level) *Stage { return &Stage{level, level.World()} }
