package unity

import "github.com/contactlens/contactlens/internal/base/text"

// Coverage says how much of what may block under the root is in the level. What a rule leaves out on
// purpose, such as floors, triggers and inactive objects, does not count.
type Coverage struct {
	Imported int // colliders
	Lost     int // colliders that are known to be there, and could not be imported
	Unread   int // instances of prefabs and models that may hold more
}

// Whole reports whether nothing was left out.
func (c Coverage) Whole() bool { return c.Lost+c.Unread == 0 }

// MuchLeftOut reports whether more than a fifth was left out, or at least twenty. An unread instance
// counts as one collider.
func (c Coverage) MuchLeftOut() bool {
	out := c.Lost + c.Unread
	return 5*out > c.Imported+out || out >= 20
}

// Alarm returns the sentence to say before all else if much was left out, or else nil.
func (c Coverage) Alarm() text.Arg {
	if !c.MuchLeftOut() {
		return nil
	}
	return text.Msg("Much of the scene was left out: {1}. Walls may be missing.", c.losses(text.Msg("{1} of {2}{#count}", c.Lost, countColliders(c.Lost+c.Imported))))
}

// Scope returns the sentence that goes with a verdict.
func (c Coverage) Scope() text.Arg {
	if c.Whole() {
		return text.Msg("The verdict is about what was imported from the scene: {1}.", countColliders(c.Imported))
	}
	return text.Msg("The verdict is about what was imported from the scene: {1}. Left out: {2}.", countColliders(c.Imported), c.losses(countColliders(c.Lost)))
}

// EscapeAdvice returns what to say of a way out of the level, given the usual advice to close it.
func (c Coverage) EscapeAdvice(l text.Lang, usual string) string {
	switch {
	case c.Whole():
		return usual
	case c.MuchLeftOut():
		return l.Say("The wall may be in the scene and have been left out: see the warnings of the import first.")
	}
	return l.Say("The wall may be in the scene and have been left out: see the warnings of the import first.") + " " + usual
}

func (c Coverage) losses(lost text.Arg) text.Arg {
	var parts []text.Arg
	if c.Lost > 0 {
		parts = append(parts, lost)
	}
	if c.Unread > 0 {
		parts = append(parts, text.Counted(c.Unread, "any colliders in {1} prefab instance", "any colliders in {1} prefab instances"))
	}
	return text.Join(text.Phrase(", and "), parts)
}

func countColliders(n int) text.Arg { return text.Counted(n, "{1} collider", "{1} colliders") }
