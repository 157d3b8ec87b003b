package explain

import (
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Change says what a change does, and why. level is the one that was given to [mend.Run].
func Change(lang text.Lang, level *levels.Level, c mend.Change) string {
	if c.Twin {
		return lang.Say("{1} It mirrors an earlier change.", action(lang, level, c))
	}
	if c.Kind == "" {
		return lang.Say("{1} The proof was in doubt at {2}.", action(lang, level, c), place(c.At))
	}
	kind := string(c.Kind) // as the check command lists it
	if lang != text.English {
		kind = Kind(lang, c.Kind)
	}
	return lang.Say("{1} It is for the {2} at {3}.", action(lang, level, c), kind, place(c.At))
}

func action(lang text.Lang, level *levels.Level, c mend.Change) string {
	all, first, others := blamed(lang, level, c.Colliders...), blamed(lang, level, c.Colliders[0]), blamed(lang, level, c.Colliders[1:]...)
	now := c.Collider
	name, at, width, depth := quoted(lang, now.Name), place(now.Center), roughly(2*now.HalfX), roughly(2*now.HalfZ)
	switch {
	case c.Action == mend.Merge:
		return lang.Say("Merge {1} into {2}, which becomes {3} by {4}.", others, first, width, depth)
	case c.Action == mend.Drop:
		return lang.Say("Remove {1}, which lies wholly within {2}.", first, others)
	case c.Action == mend.Grow:
		return lang.Say("Enlarge {1} to {3} by {4}, which hides its joint with {2}.", first, others, width, depth)
	case c.Action == mend.Shrink:
		return lang.Say("Cut {1} back from {2}, which widens the passage to {3}.", first, others, roughly(c.Width))
	case c.Action == mend.Move:
		way := now.Center.Sub(level.Colliders[c.Colliders[0]].Center)
		return sentences(lang, append([]string{lang.Say("Move {1} by {4} away from {2}, which widens the passage to {3}.", first, others, roughly(c.Width), roughly(fixmath.Num(geom.Root(int64(way.X*way.X+way.Z*way.Z)))))}, movesAlong(lang, c.Object)...)...)
	case now.Shape == physics.Cylinder:
		return lang.Say("Add the cylinder {1}, of radius {2}, at {3}, over the joint of {4}.", name, roughly(now.Radius), at, all)
	case c.Closes:
		return lang.Say("Close the way between {5} with the box {1}, {2} by {3}, at {4}.", name, width, depth, at, all)
	case c.Action == mend.Cover:
		return lang.Say("Add the box {1}, {2} by {3}, at {4}, over the joint of {5}.", name, width, depth, at, all)
	}
	return lang.Say("Add the box {1}, {2} by {3}, at {4}, between {5}.", name, width, depth, at, all)
}

// movesAlong says what else goes with the object of a collider, in one sentence or none.
func movesAlong(lang text.Lang, o *unity.Object) []string {
	if o == nil {
		return nil
	}
	var parts []text.Arg
	add := func(has bool, what text.Arg) {
		if has {
			parts = append(parts, what)
		}
	}
	add(o.Mesh, text.Phrase("its mesh"))
	add(o.Script, text.Phrase("its scripts"))
	add(o.Other, text.Phrase("its other components"))
	add(o.Colliders > 0, text.Counted(o.Colliders, "{1} more collider", "{1} more colliders"))
	add(o.Children > 0, text.Counted(o.Children, "{1} object below it", "{1} objects below it"))
	if len(parts) == 0 {
		return []string{lang.Say("The scene may use its object for more than the collider.")}
	}
	return []string{lang.Say("In the scene, this also moves {1}.", text.Join(text.ListComma, parts))}
}

// Mended sums a result up: the changes, the floor lost, and what is proved.
func Mended(lang text.Lang, r *mend.Result) string {
	var said []string
	switch len(r.Changes) {
	case 0:
		said = append(said, lang.Say("No change was made."))
	case 1:
		said = append(said, lang.Say("1 change."))
	default:
		said = append(said, lang.Say("{1} changes.", len(r.Changes)))
	}
	if len(r.Changes) > 0 && !r.Cancelled {
		said = append(said, floorLost(lang, r))
	}
	switch {
	case r.Cancelled:
		return sentences(lang, append(said, lang.Say("The mend was stopped, and nothing is proved."))...)
	case r.Proved:
		said = append(said, lang.Say("Proved safe for every hero, and no error was found."))
	case r.Safe:
		said = append(said, lang.Say("Proved safe for every hero, but an error is left."))
	case !r.Local:
		said = append(said, lang.Say("The level is not proved safe."))
	case len(r.Changes) > 0:
		said = append(said, lang.Say("Only this place was checked, not the whole level."))
	}
	for _, o := range r.Outcomes {
		if before, after := o.Warnings(); after > before {
			said = append(said, lang.Say("The warnings for {1} rose from {2} to {3}.", quoted(lang, o.Hero.Name), before, after))
		}
		if o.HiddenSnags > 0 {
			said = append(said, lang.Say("Snags that are no longer listed, though {1} still stops there: {2}.", quoted(lang, o.Hero.Name), o.HiddenSnags))
		}
	}
	return sentences(lang, said...)
}

// floorLost says how much floor a result takes, in square units and as a share.
func floorLost(lang text.Lang, r *mend.Result) string {
	if r.FloorLost == 0 || r.Floor == 0 {
		return lang.Say("No floor is lost.")
	}
	return lang.Say("Floor lost: {1} of {2} square units ({3}%).", roughly(r.FloorLost), roughly(r.Floor), roughly((100 * r.FloorLost).Div(r.Floor)))
}

// Remaining says what is left, and why. mended is [mend.Result.Level].
func Remaining(lang text.Lang, mended *levels.Level, r mend.Remaining) string {
	switch {
	case r.Reason == mend.FlatWall:
		return flatWall(lang, r)
	case r.Finding == nil && r.Reason == mend.Unfinished:
		return lang.Say("The check of {1} was not finished.", quoted(lang, r.Hero.Name))
	case r.Reason == mend.InDoubt && r.Doubt.Detail != nil:
		return r.Doubt.Detail.In(lang)
	case r.Reason == mend.InDoubt:
		return lang.Say(reasons[r.Doubt.Reason])
	}
	what := lang.Say("The proof is in doubt at {1}.", place(r.At))
	if r.Finding != nil {
		what = lang.Say("{1} at {2}: {3}", Kind(lang, r.Kind), place(r.At), Finding(lang, mended, *r.Finding))
	}
	switch r.Reason {
	case mend.Undecided:
		return sentences(lang, what, lang.Say("The passage must be closed or widened, and that is your choice."))
	case mend.OtherSide:
		return sentences(lang, what, lang.Say("No change was found for the side that you chose, but the other side mends it."))
	case mend.ByHand:
		return sentences(lang, what, Advice(lang, mended, *r.Finding))
	case mend.NoSmallChange:
		if r.Kind == check.Snag {
			return sentences(lang, what, lang.Say("No small change was found that lets the hero past."))
		}
		return sentences(lang, what, lang.Say("No small change was found that mends it."))
	}
	return what
}

func flatWall(lang text.Lang, r mend.Remaining) string {
	fault, advice := text.Phrase("At speed {1}, a body of radius {2} gets through a flat wall, so no edit helps."), lang.Say("No lower speed was proved either: enlarge the radius.")
	if r.Kind == "" {
		fault = "At speed {1}, not even a flat wall is proved to hold a body of radius {2}, so no edit helps."
	}
	if r.Limit > 0 {
		advice = lang.Say("A short wall is proved to hold it up to {1}, and others may need less: slow down that far, or shorten dt, and mend again.", r.Limit)
	}
	return sentences(lang, lang.Say(fault, r.Hero.Speed, r.Hero.Radius), advice)
}

// Choice describes a passage, how to close it, and how to widen it. level is the one that was given to
// [mend.Run].
func Choice(lang text.Lang, level *levels.Level, c mend.Choice) []string {
	side := func(s mend.Side, how, cannot text.Phrase) string {
		if len(s.Changes) == 0 {
			return lang.Say(cannot)
		}
		var steps []string
		for _, change := range s.Changes {
			steps = append(steps, action(lang, level, change))
		}
		if s.FloorLost > 0 {
			steps = append(steps, lang.Say("That takes {1} square units of floor.", roughly(s.FloorLost)))
		}
		return lang.Say(how, sentences(lang, steps...))
	}
	return []string{
		lang.Say("The passage at {1} must be closed or widened.", place(c.At)),
		side(c.Close, "To close it: {1}", "No small change was found that closes it."),
		side(c.Widen, "To widen it: {1}", "No small change was found that widens it."),
	}
}

func sentences(lang text.Lang, list ...string) string {
	return strings.Join(list, lang.Say("{1} {2}", "", ""))
}

func quoted(lang text.Lang, name string) string { return lang.Say(text.Quoted, text.Escape(name)) }

// place spells a position as seen from above.
func place(p fixmath.Vec) string { return fixmath.Vec{X: p.X, Z: p.Z}.String() }
