// Package trouble judges what goes wrong for a unit on a tick, for verify, the window and check. It goes by the
// level's geometry and the logged positions, so it serves any solver.
package trouble

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Kind is a way in which things go wrong.
type Kind uint8

// The kinds.
const (
	Breach    Kind = iota // a move takes the centre into or across a collider
	InWall                // a skill or a switch leaves the centre in a collider
	OverWall              // a skill takes the centre across a collider
	Escape                // the unit began on walled floor, and is now outside the walls
	Throw                 // the C# library would throw
	LostSkill             // the next move undid a skill
)

var kinds = [...]struct {
	name  string
	title text.Phrase
}{
	Breach:    {"breach", "Breach"},
	InWall:    {"in-wall", "In a wall"},
	OverWall:  {"over-wall", "Over a wall"},
	Escape:    {"escape", "Escape"},
	Throw:     {"throw", "C# throws"},
	LostSkill: {"lost-skill", "Lost skill"},
}

// String returns the kind's name in JSON.
func (k Kind) String() string { return kinds[k].name }

// Title returns the kind in a word or three.
func (k Kind) Title() text.Phrase { return kinds[k].title }

// IsNote reports whether games often mean it to happen.
func (k Kind) IsNote() bool { return k == OverWall }

// Cause is the kind of line that trouble began with.
type Cause uint8

// The causes.
const (
	ByMove Cause = iota
	BySkill
	BySwitch
)

// Trouble is one thing that went wrong for a unit.
type Trouble struct {
	Kind           Kind
	Tick           int64
	Unit           string
	Numbered, Walk bool // as in the unit's lines
	Own            bool // the game has its own solver, so ours is no cure

	Cause    Cause
	Why      string // the name of the skill, if it has one
	Collider int    // of a breach, or the wall that the unit is in or over; otherwise −1
	// From and To are the ends of the move or the skill. Those of a lost skill are the collider's position and the shown one.
	From, To fixmath.Vec
}

// Sentence says what happened, in a player's words.
func (t *Trouble) Sentence(level *levels.Level) *text.Message {
	var wall text.Arg = text.Msg("collider {1}", t.Collider)
	if t.Collider >= 0 && t.Collider < len(level.Colliders) && level.Colliders[t.Collider].Name != "" {
		wall = quoted(level.Colliders[t.Collider].Name)
	}
	unit := quoted(t.Unit)
	switch {
	case t.Kind == Breach:
		return text.Msg("A move takes {1} into {2}.", unit, wall)
	case t.Kind == InWall && t.Cause == BySwitch:
		return text.Msg("{1} is inside {2} when that is switched on.", unit, wall)
	case t.Kind == InWall:
		return text.Msg("{1} is left inside {2} by {3}.", unit, wall, t.Skill())
	case t.Kind == OverWall:
		return text.Msg("{1} is taken over {2} by {3}.", unit, wall, t.Skill())
	case t.Kind == Escape && t.Cause == BySkill:
		return text.Msg("{1} is outside the walls, at {2}, after {3}.", unit, t.To, t.Skill())
	case t.Kind == Escape:
		return text.Msg("{1} is outside the walls, at {2}.", unit, t.To)
	case t.Kind == Throw:
		return text.Msg("The C# library would throw on a move of {1}.", unit)
	}
	return text.Msg("The next move of {1} undoes {2}, since it begins at the collider.", unit, t.Skill())
}

// Skill names the skill that caused the trouble.
func (t *Trouble) Skill() text.Arg {
	if t.Why == "" {
		return text.Phrase("a skill")
	}
	return text.Msg("the skill {1}", quoted(t.Why))
}

func quoted(name string) text.Arg { return text.Msg(text.Quoted, text.Escape(name)) }

// Cure says what to change in the game.
func (t *Trouble) Cure() *text.Message {
	const (
		land  = "collider.mPos = LogicPos = lens.Land(unitName, collider, colliders, LogicPos);"
		swept = "lens.SweptMove"
	)
	switch {
	case t.Own && t.Kind == OverWall:
		return text.Msg("Games often mean a skill to cross a wall. If this one should not, test its whole path against the walls.")
	case t.Own && t.Cause == BySkill:
		return text.Msg("Have the game check where the skill ends, and put the unit on the nearest floor that it could walk to.")
	case t.Own && t.Cause == BySwitch:
		return text.Msg("Switch a collider on only when no unit is in it.")
	case t.Own:
		return text.Msg("Have the game's solver test the whole path of a move, and not only its end. If this was a respawn, log it as a \"start\".")
	case t.Kind == OverWall:
		return text.Msg("Games often mean a skill to cross a wall. For one that walls should stop, use {1}.", "lens.Dash")
	case t.Cause == BySkill:
		return text.Msg("Move with {1}, which lands skills, or make this the first line of the move: {2}", swept, land)
	case t.Cause == BySwitch:
		return text.Msg("Switch a collider on only when no unit is in it, or move with {1}, which lifts a unit out.", swept)
	}
	return text.Msg("Move with {1}. If no other unit had a part in it, mending the level helps too: run `contactlens check`.", swept)
}
