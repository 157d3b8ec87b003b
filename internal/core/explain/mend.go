package explain

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Change says what a change does, and why. level is the one that was given to [mend.Run].
func Change(lang text.Lang, level *levels.Level, c mend.Change) string {
	if c.Kind == "" {
		return lang.Say(text.MendForDoubt, action(lang, level, c), place(c.At))
	}
	kind := string(c.Kind) // as the check command lists it
	if lang != text.English {
		kind = Kind(lang, c.Kind)
	}
	return lang.Say(text.MendFor, action(lang, level, c), kind, place(c.At))
}

func action(lang text.Lang, level *levels.Level, c mend.Change) string {
	all, first, others := blamed(lang, level, c.Colliders...), blamed(lang, level, c.Colliders[0]), blamed(lang, level, c.Colliders[1:]...)
	now := c.Collider
	name, at, width, depth := quoted(lang, now.Name), place(now.Center), roughly(2*now.HalfX), roughly(2*now.HalfZ)
	switch {
	case c.Action == mend.Merge:
		return lang.Say(text.MendMerge, others, first, width, depth)
	case c.Action == mend.Drop:
		return lang.Say(text.MendDrop, first, others)
	case c.Action == mend.Grow:
		return lang.Say(text.MendGrow, first, others, width, depth)
	case c.Action == mend.Shrink:
		return lang.Say(text.MendShrink, first, others, roughly(c.Width))
	case c.Action == mend.Move:
		way := now.Center.Sub(level.Colliders[c.Colliders[0]].Center)
		return lang.Say(text.MendMove, first, others, roughly(c.Width), roughly(fixmath.Num(geom.Root(int64(way.X*way.X+way.Z*way.Z)))))
	case now.Shape == physics.Cylinder:
		return lang.Say(text.MendPost, name, roughly(now.Radius), at, all)
	case c.Closes:
		return lang.Say(text.MendClose, name, width, depth, at, all)
	case c.Action == mend.Cover:
		return lang.Say(text.MendPlate, name, width, depth, at, all)
	}
	return lang.Say(text.MendFill, name, width, depth, at, all)
}

// Mended sums a result up: the changes, the floor lost, and what is proved.
func Mended(lang text.Lang, r *mend.Result) string {
	var said []string
	switch len(r.Changes) {
	case 0:
		said = append(said, lang.Say(text.MendNoChange))
	case 1:
		said = append(said, lang.Say(text.MendOneChange))
	default:
		said = append(said, lang.Say(text.MendChanges, strconv.Itoa(len(r.Changes))))
	}
	if len(r.Changes) > 0 && !r.Cancelled {
		said = append(said, floorLost(lang, r))
	}
	switch {
	case r.Cancelled:
		return sentences(lang, append(said, lang.Say(text.MendStopped))...)
	case r.Proved:
		said = append(said, lang.Say(text.MendProved))
	case r.Outcomes != nil:
		said = append(said, lang.Say(text.MendNotProved))
	case len(r.Changes) > 0:
		said = append(said, lang.Say(text.MendOnlyNear))
	}
	for _, o := range r.Outcomes {
		if before, after := o.Warnings(); after > before {
			said = append(said, lang.Say(text.MendMoreWarned, quoted(lang, o.Hero.Name), strconv.Itoa(before), strconv.Itoa(after)))
		}
	}
	return sentences(lang, said...)
}

// floorLost says how much floor a result takes, in square units and as a share.
func floorLost(lang text.Lang, r *mend.Result) string {
	if r.FloorLost == 0 || r.Floor == 0 {
		return lang.Say(text.MendNoFloorLost)
	}
	return lang.Say(text.MendFloorLost, roughly(r.FloorLost), roughly(r.Floor), roughly((100 * r.FloorLost).Div(r.Floor)))
}

// Remaining says what is left, and why. mended is [mend.Result.Level].
func Remaining(lang text.Lang, mended *levels.Level, r mend.Remaining) string {
	switch {
	case r.Reason == mend.FlatWall:
		return flatWall(lang, r)
	case r.Finding == nil && r.Reason == mend.Unfinished:
		return lang.Say(text.MendUnfinished, quoted(lang, r.Hero.Name))
	case r.Finding == nil && r.Reason == mend.ByHand:
		return lang.Say(text.MendSpawn)
	}
	what := lang.Say(text.MendDoubt, place(r.At))
	if r.Finding != nil {
		what = lang.Say(text.MendLeft, Kind(lang, r.Kind), place(r.At), Finding(lang, mended, *r.Finding))
	}
	switch r.Reason {
	case mend.Undecided:
		return sentences(lang, what, lang.Say(text.MendUndecided))
	case mend.OtherSide:
		return sentences(lang, what, lang.Say(text.MendOtherSide))
	case mend.Postponed:
		return sentences(lang, what, lang.Say(text.MendPostponed))
	case mend.ByHand:
		return sentences(lang, what, Advice(lang, mended, *r.Finding))
	case mend.NoSmallChange:
		return sentences(lang, what, lang.Say(text.MendNoSmallChange))
	}
	return what
}

func flatWall(lang text.Lang, r mend.Remaining) string {
	fault, advice := text.MendFlatWall, lang.Say(text.MendNoWallHolds)
	if r.Kind == "" {
		fault = text.MendFlatDoubt
	}
	if r.Limit > 0 {
		advice = lang.Say(text.MendFlatLimit, r.Limit.String())
	}
	return sentences(lang, lang.Say(fault, r.Hero.Speed.String(), r.Hero.Radius.String()), advice)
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
			steps = append(steps, lang.Say(text.MendSideCosts, roughly(s.FloorLost)))
		}
		return lang.Say(how, sentences(lang, steps...))
	}
	return []string{
		lang.Say(text.MendChoice, place(c.At)),
		side(c.Close, text.MendToClose, text.MendCannotClose),
		side(c.Widen, text.MendToWiden, text.MendCannotWiden),
	}
}

func sentences(lang text.Lang, list ...string) string {
	return strings.Join(list, lang.Say(text.MendThen, "", ""))
}

func quoted(lang text.Lang, name string) string { return lang.Say(text.Quoted, plain.Line(name)) }

// place spells a position as seen from above.
func place(p fixmath.Vec) string { return fixmath.Vec{X: p.X, Z: p.Z}.String() }
