package unity

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
)

// Summary says how a scene was read. Each part is a line that is safe to print.
type Summary struct {
	Root    *text.Message
	Rule    *text.Message
	Counts  *text.Message
	LeftOut *text.Message // nil if nothing was
	Spawn   SpawnPoint
}

// SpawnPoint is where the player starts, and what put it there.
type SpawnPoint struct {
	Position fixmath.Vec
	Origin   text.Arg
}

// Lines returns the parts that are there, in order.
func (s Summary) Lines() []*text.Message {
	lines := []*text.Message{s.Root, s.Rule, s.Counts}
	if s.LeftOut != nil {
		lines = append(lines, s.LeftOut)
	}
	return append(lines, text.Msg("spawn: {1} ({2})", s.Spawn.Position, s.Spawn.Origin))
}

// In returns the lines in a language, without a final line end.
func (s Summary) In(l text.Lang) string { return text.Join(text.Verbatim("\n"), s.Lines()).In(l) }

func (s Summary) String() string { return s.In(text.English) }
