package model

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
)

// JumpKind is a kind of tick that [Jump] can look for.
type JumpKind struct {
	Name  text.Phrase
	marks timeline.Mark
}

var (
	walkJumps = []JumpKind{
		{"contact", timeline.Contact},
		{"cone", timeline.Cone},
		{"stall", timeline.Stalled},
		{"flagged", timeline.Trouble},
	}
	matchJumps = append(slices.Clip(walkJumps),
		JumpKind{"hit", timeline.Hit},
		JumpKind{"miss", timeline.Missed},
		JumpKind{"skill", timeline.Jumped},
		JumpKind{"spawn", timeline.Spawned},
		JumpKind{"death", timeline.Died},
	)
)

// Jumps returns the kinds that there are for what is open.
func (s *State) Jumps() []JumpKind {
	if s.Timeline().HasLog() {
		return matchJumps
	}
	return walkJumps
}

// SetJump picks one of [State.Jumps].
func SetJump(index int) Command { return func(m *Model) { m.state.Jump = index } }

// Jump goes to the start of the previous (-1) or next (1) run of the chosen kind of tick. In a match
// it goes on to another unit when the selected one has no more.
func Jump(step int) Command {
	return func(m *Model) {
		s, line := &m.state, m.state.Timeline()
		kind := s.Jumps()[s.Jump]
		t, found := timeline.FindRun(line.Course(), line.Cursor(), step, kind.marks)
		if !found && line.Match() != nil {
			t, found = timeline.FindRun(line.Match().Course(""), line.Cursor(), step, kind.marks)
		}
		if !found {
			m.inform(s.Say("No further “{1}” that way.", s.Say(kind.Name)))
			return
		}
		Seek(t)(m)
		if now := line.Scene(); now != nil && line.Course().Marks(t, t)&kind.marks == 0 {
			if at := slices.IndexFunc(now.Units, func(u timeline.Unit) bool { return u.Mark&kind.marks != 0 }); at >= 0 {
				m.Session.Player.SelectUnit(now.Units[at].Name)
			}
		}
	}
}
