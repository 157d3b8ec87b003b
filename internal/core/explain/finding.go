package explain

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/levels"
)

var kindNames = map[check.Kind]text.Phrase{
	check.Import: "Doubts about the import",
	check.Spawn:  "Spawn overlaps", check.Breach: "Breach", check.Escape: "Escape", check.Trap: "Trap",
	check.Throw: "C# throws", check.CutOff: "Cut off", check.Sink: "Sink", check.Jitter: "Jitter", check.Snag: "Snag",
}

// Kind returns the name of a kind of finding, as a heading.
func Kind(lang text.Lang, kind check.Kind) string { return lang.Say(kindNames[kind]) }

// Finding says what happens in a finding of level.
func Finding(lang text.Lang, level *levels.Level, f check.Finding) string {
	switch f.Cause {
	case check.Open:
		return lang.Say("The body walks out of the level: nothing closes it in.")
	case check.TooSlow:
		return lang.Say("No key moves the body.")
	case check.WalledOff:
		return lang.Say("The body cannot get to {1}: it is walled off from the spawn point.", lang.Say(text.Quoted, f.Place))
	case check.Narrow:
		width, body := roughly(f.Size), roughly(2*f.Radius)
		if width == body {
			width, body = f.Size.String(), (2 * f.Radius).String()
		}
		return lang.Say("The body cannot get to {1}: the narrowest passage on the way, between {2}, is {3} wide, and the body {4}.",
			lang.Say(text.Quoted, f.Place), blamed(lang, level, f.Colliders...), width, body)
	}
	all, size := blamed(lang, level, f.Colliders...), roughly(f.Size)
	chief, others := all, ""
	if len(f.Colliders) > 1 {
		chief, others = blamed(lang, level, f.Colliders[0]), blamed(lang, level, f.Colliders[1:]...)
	}
	switch {
	case f.Kind == check.Spawn:
		return lang.Say("The body starts {1} deep in {2}.", size, chief)
	case f.Kind == check.Breach && others == "":
		return lang.Say("The body's centre gets into {1}.", chief)
	case f.Kind == check.Breach:
		return lang.Say("The body's centre gets into {1} beside {2}.", chief, others)
	case f.Kind == check.Sink && others == "":
		return lang.Say("The body sinks {1} into {2}.", size, chief)
	case f.Kind == check.Sink:
		return lang.Say("The body sinks {1} into {2} beside {3}.", size, chief, others)
	case f.Kind == check.Escape:
		return lang.Say("The body leaves the level through a gap of about {1} between {2}.", size, all)
	case f.Kind == check.Trap:
		return lang.Say("No key moves the body once it is against {1}.", all)
	case f.Kind == check.Throw && f.Landed:
		return lang.Say("The C# library throws a null reference against {1}, once a skill has landed the body right there: no normal opposes the input.", all)
	case f.Kind == check.Throw:
		return lang.Say("The C# library throws a null reference against {1}: no normal opposes the input.", all)
	case f.Kind == check.Jitter:
		return lang.Say("The body shakes by {1} against {2} under a held key.", size, all)
	}
	return lang.Say("The body stops dead against {1}, where it has room to slide on.", all)
}

// Advice says what would mend a finding of level. For an escape it does not say how to declare the
// level open, which differs between the window and the command.
func Advice(lang text.Lang, level *levels.Level, f check.Finding) string {
	switch f.Cause {
	case check.Overlap:
		return lang.Say("Move the spawn point or the collider at least that far.")
	case check.Gap:
		return lang.Say("Lay a box across the gap, with an end in each side.")
	case check.Open:
		return lang.Say("Add walls.")
	case check.Narrow:
		return lang.Say("Widen the passage to more than {1}, or accept this if the hero is meant to stay out.", roughly(2*f.Radius+f.Step))
	case check.WalledOff:
		return lang.Say("Open a way or move the place, or accept this if the hero is meant to stay out.")
	case check.Pocket:
		return lang.Say("Lay a box across the pocket's mouth, or widen it to more than {1}.", roughly(2*(f.Radius+f.Step)))
	case check.Height:
		return lang.Say("The centre of {1} is {2} off the body's height, and a cylinder acts as a sphere: put every cylinder's centre at the spawn point's height.", blamed(lang, level, f.Misplaced), roughly(f.Offset))
	case check.Tilt:
		return lang.Say("The axes of {1} are tilted, so the solver does not find its sides: turn it about the vertical only.", blamed(lang, level, f.Misplaced))
	case check.Ledge:
		return lang.Say("Their axes are rounded, which leaves a step at the seam: make them one box, or cut them into boxes at most 2 long. In a tight corridor, widen it as well.")
	case check.TooFast:
		if f.SafeSpeed == 0 {
			return lang.Say("A tick moves it {1}, too far for a radius of {2}, so other colliders give way too: lower the speed, or shorten dt.", roughly(f.Step), roughly(f.Radius))
		}
		return lang.Say("A tick moves it {1}, too far for a radius of {2}, so other colliders give way too: keep the speed to {3}, which is proved safe, or shorten dt.", roughly(f.Step), roughly(f.Radius), f.SafeSpeed)
	case check.TooSlow:
		return lang.Say("Raise the speed or dt.")
	case check.TooSmall:
		return lang.Say("A radius of {1} is too small for the classic solver, which finds no normal within 0.044 of a box: enlarge it.", roughly(f.Radius))
	case check.Stack:
		return lang.Say("Those face one way and each pushes it out in full, which throws it across: keep one of them at that face, and remove the others or set them back by {1}.", roughly(f.Step))
	}
	phrase, size := jointAdvice(f.Kind, f.Cause), 2*f.Radius+f.Step // a width that the body cannot touch on both sides
	switch phrase {
	case "Each pushes it out in full, so it is pushed twice: set one back from the other's face by {1}, or make boxes in a straight row one box.":
		size = f.Step
	case "Put a cylinder of radius {1} on their joint, or make boxes in a straight row one box, or check for null after CalcMaxNormalAngle's search.":
		size = f.Radius / 2
	case "The cone of their normals blocks it: put a cylinder of radius {1} on their joint, or make boxes in a straight row one box.":
		size = f.Radius * 3 / 2
	}
	return lang.Say(phrase, roughly(size))
}

// jointAdvice covers the causes whose mend depends on the kind. A phrase may take a size.
func jointAdvice(kind check.Kind, cause check.Cause) text.Phrase {
	switch {
	case kind == check.Throw && cause == check.Seam:
		return "Put a cylinder of radius {1} on their joint, or make boxes in a straight row one box, or check for null after CalcMaxNormalAngle's search."
	case kind == check.Throw:
		return "It has sunk between them: lay a box across the corner where that is {1} wide, or check for null after CalcMaxNormalAngle's search."
	case kind == check.Snag && cause == check.Rounding:
		return "Turn the collider a little, or round it off."
	case kind == check.Snag && cause == check.Wedge:
		return "Their normals cancel: widen the gap to more than {1}, or lay a box across it where it is that wide."
	case kind == check.Snag:
		return "The cone of their normals blocks it: put a cylinder of radius {1} on their joint, or make boxes in a straight row one box."
	case cause == check.Seam:
		return "Each pushes it out in full, so it is pushed twice: set one back from the other's face by {1}, or make boxes in a straight row one box."
	case kind == check.Jitter && cause == check.Rounding:
		return "A short normal comes out too long and pushes it back too far, as it may at any collider met from this side: change the speed a little, or shorten dt."
	case kind == check.Jitter:
		return "They push it back and forth: make the corner square, or lay a box across it where it is {1} wide."
	case cause == check.Rounding:
		return "The solver's rounding misjudges this collider: build it from smaller ones with axes of length 1, or lower the speed."
	case cause == check.Corner:
		return "At this speed the corner between them pushes it too deep: cut the corner off with a box whose face is {1} long."
	}
	return "Each pushes it into the other: lay a box across the wedge where that is {1} wide, with an end in each side, or move them more than {1} apart."
}

// blamed lists colliders in a sentence.
func blamed(lang text.Lang, level *levels.Level, indices ...int) (list string) {
	for n, i := range indices {
		switch name := distinctName(lang, level, i); n {
		case 0:
			list = name
		case len(indices) - 1:
			list = lang.Say("{1} and {2}", list, name)
		default:
			list = lang.Say("{1}, {2}", list, name)
		}
	}
	return list
}

// distinctName quotes a collider's name, and gives its index too where the name stands for several.
func distinctName(lang text.Lang, level *levels.Level, index int) string {
	name := Collider(lang, level, index)
	if index >= len(level.Colliders) || level.Colliders[index].Name == "" {
		if lang == text.Chinese { // or the number would run into the next word
			return lang.Say(text.Quoted, name)
		}
		return name
	}
	for i := range level.Colliders {
		if i != index && level.Colliders[i].Name == level.Colliders[index].Name {
			return fmt.Sprintf("%s #%d", lang.Say(text.Quoted, name), index)
		}
	}
	return lang.Say(text.Quoted, name)
}

// roughly rounds a length for a sentence, to two decimals or to three if it is small.
func roughly(n fixmath.Num) string {
	thousandths := (n*1000 + fixmath.One/2) / fixmath.One
	if thousandths >= 100 {
		thousandths = (n*100 + fixmath.One/2) / fixmath.One * 10
	}
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%03d", thousandths/1000, thousandths%1000), "0"), ".")
}

// Seconds writes a time to a hundredth.
func Seconds(n fixmath.Num) string { return fmt.Sprintf("%.2f", n.Float64()) }
