package unity

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
)

// Summary says how a scene was read. Each part is a line that is safe to print.
type Summary struct {
	Root    string
	Rule    string
	Counts  string
	LeftOut string // empty if nothing was
	Spawn   SpawnPoint
}

// SpawnPoint is where the player starts, and what put it there.
type SpawnPoint struct {
	Position fixmath.Vec
	Origin   string
}

// String returns the lines, without a final line end.
func (s Summary) String() string {
	lines := []string{s.Root, s.Rule, s.Counts}
	if s.LeftOut != "" {
		lines = append(lines, s.LeftOut)
	}
	lines = append(lines, fmt.Sprintf("spawn: %v (%s)", s.Spawn.Position, s.Spawn.Origin))
	return strings.Join(lines, "\n")
}
