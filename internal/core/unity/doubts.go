package unity

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
)

// Coverage says how far a level is what the game collides with. What a rule leaves out as the game does, such
// as floors, triggers and inactive objects, is no doubt.
type Coverage struct {
	Imported int     // colliders
	Doubts   []Doubt // one for each cause that applies, in the order of [Causes]
}

// Doubt is one way in which the level may differ from the game's.
type Doubt struct {
	Cause Cause
	Count int
	First string // the path of the first object that it is about
}

// Cause names a kind of doubt. Saved levels hold these words, so they never change.
type Cause string

// The causes.
const (
	Scripted    Cause = "scripted"     // every wall has a collider script
	NotImported Cause = "not-imported" // colliders that the game has, and the level lacks
	Unread      Cause = "unread"       // instances of prefabs and models that may hold more
	BadScale    Cause = "scale"        // colliders with a negative or zero scale
	Assumed     Cause = "assumed"      // objects whose place, size or prefab had to be assumed
)

// Causes lists them, the gravest first.
var Causes = []Cause{Scripted, NotImported, Unread, BadScale, Assumed}

// doubt counts an object under a cause.
func (b *builder) doubt(cause Cause, object scenegraph.Index) {
	all := &b.Coverage.Doubts
	i, found := slices.BinarySearchFunc(*all, cause, func(d Doubt, cause Cause) int {
		return slices.Index(Causes, d.Cause) - slices.Index(Causes, cause)
	})
	if !found {
		*all = slices.Insert(*all, i, Doubt{Cause: cause, First: strings.ToValidUTF8(string(text.Clip(b.path(object), 200)), "\uFFFD")})
	}
	(*all)[i].Count++
}

// Count returns how many objects or colliders are in doubt for a cause.
func (c Coverage) Count(cause Cause) int {
	if i := slices.IndexFunc(c.Doubts, func(d Doubt) bool { return d.Cause == cause }); i >= 0 {
		return c.Doubts[i].Count
	}
	return 0
}

// Brief says what is in doubt, as in "2 of 16 colliders could not be imported".
func (c Coverage) Brief(d Doubt) text.Arg {
	switch d.Cause {
	case Scripted:
		return text.Phrase("Every wall has a collider script, so the game does not run PEPhysx on these shapes")
	case NotImported:
		return text.Msg("{1} of {2} colliders could not be imported", d.Count, d.Count+c.Imported)
	case Unread:
		return text.Counted(d.Count, "{1} prefab instance could not be read", "{1} prefab instances could not be read")
	case BadScale:
		return text.Counted(d.Count, "{1} collider has a negative or zero scale, which the game treats differently", "{1} colliders have a negative or zero scale, which the game treats differently")
	}
	return text.Counted(d.Count, "The place or size of {1} object had to be assumed", "The place or size of {1} objects had to be assumed")
}

var remedies = map[Cause]text.Phrase{
	Scripted:    "Check a recorded match instead",
	NotImported: "Use boxes and capsules there",
	Unread:      "Name the Assets folder with --assets, unpack the instance",
	BadScale:    "Correct the scale",
	Assumed:     "Unpack the instance",
}

// Full also says where that is, and what would settle it.
func (c Coverage) Full(d Doubt) text.Arg {
	return text.Msg("{1} (see {2}). {3}, or use --allow import.", c.Brief(d), text.Escape(d.First), remedies[d.Cause])
}

// EscapeAdvice returns what to say of a way out of the level, given the usual advice to close it.
func (c Coverage) EscapeAdvice(l text.Lang, usual string) string {
	if c.Count(NotImported)+c.Count(Unread) == 0 {
		return usual
	}
	return l.Say("The wall may be in the scene and have been left out: see the warnings of the import first.")
}
