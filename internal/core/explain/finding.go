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
	check.Spawn: text.BadSpawn, check.Breach: text.Breach, check.Escape: text.Escape, check.Trap: text.Trap,
	check.Throw: text.Throws, check.Sink: text.Sink, check.Jitter: text.Jitter, check.Snag: text.Snag,
}

// Kind returns the name of a kind of finding, as a heading.
func Kind(lang text.Lang, kind check.Kind) string { return lang.Say(kindNames[kind]) }

// Finding says what happens in a finding of level.
func Finding(lang text.Lang, level *levels.Level, f check.Finding) string {
	switch f.Cause {
	case check.Open:
		return lang.Say(text.FindingOpen)
	case check.TooSlow:
		return lang.Say(text.FindingStill)
	}
	all, size := blamed(lang, level, f.Colliders...), roughly(f.Size)
	chief, others := all, ""
	if len(f.Colliders) > 1 {
		chief, others = blamed(lang, level, f.Colliders[0]), blamed(lang, level, f.Colliders[1:]...)
	}
	switch {
	case f.Kind == check.Spawn:
		return lang.Say(text.FindingSpawn, size, chief)
	case f.Kind == check.Breach && others == "":
		return lang.Say(text.FindingBreach, chief)
	case f.Kind == check.Breach:
		return lang.Say(text.FindingBreachBeside, chief, others)
	case f.Kind == check.Sink && others == "":
		return lang.Say(text.FindingSink, size, chief)
	case f.Kind == check.Sink:
		return lang.Say(text.FindingSinkBeside, size, chief, others)
	case f.Kind == check.Escape:
		return lang.Say(text.FindingGap, size, all)
	case f.Kind == check.Trap:
		return lang.Say(text.FindingTrap, all)
	case f.Kind == check.Throw:
		return lang.Say(text.FindingThrow, all)
	case f.Kind == check.Jitter:
		return lang.Say(text.FindingJitter, size, all)
	}
	return lang.Say(text.FindingSnag, all)
}

// Advice says what would mend a finding of level. For an escape it does not say how to declare the
// level open, which differs between the window and the command.
func Advice(lang text.Lang, level *levels.Level, f check.Finding) string {
	switch f.Cause {
	case check.Overlap:
		return lang.Say(text.AdviceOverlap)
	case check.Gap:
		return lang.Say(text.AdviceGap)
	case check.Open:
		return lang.Say(text.AdviceOpen)
	case check.Pocket:
		return lang.Say(text.AdvicePocket, roughly(2*(f.Radius+f.Step)))
	case check.Height:
		return lang.Say(text.AdviceHeight, blamed(lang, level, f.Misplaced), roughly(f.Offset))
	case check.Tilt:
		return lang.Say(text.AdviceTilt, blamed(lang, level, f.Misplaced))
	case check.Ledge:
		return lang.Say(text.AdviceLedge)
	case check.TooFast:
		if f.SafeSpeed == 0 {
			return lang.Say(text.AdviceLowerSpeed, roughly(f.Step), roughly(f.Radius))
		}
		return lang.Say(text.AdviceTooFast, roughly(f.Step), roughly(f.Radius), f.SafeSpeed.String())
	case check.TooSlow:
		return lang.Say(text.AdviceTooSlow)
	case check.TooSmall:
		return lang.Say(text.AdviceTooSmall, roughly(f.Radius))
	case check.Stack:
		return lang.Say(text.AdviceStack, roughly(f.Step))
	}
	phrase, size := jointAdvice(f.Kind, f.Cause), 2*f.Radius+f.Step // a width that the body cannot touch on both sides
	switch phrase {
	case text.AdviceSeam:
		size = f.Step
	case text.AdviceThrowSeam:
		size = f.Radius / 2
	case text.AdviceSnagSeam:
		size = f.Radius * 3 / 2
	}
	return lang.Say(phrase, roughly(size))
}

// jointAdvice covers the causes whose mend depends on the kind. A phrase may take a size.
func jointAdvice(kind check.Kind, cause check.Cause) text.Phrase {
	switch {
	case kind == check.Throw && cause == check.Seam:
		return text.AdviceThrowSeam
	case kind == check.Throw:
		return text.AdviceThrow
	case kind == check.Snag && cause == check.Rounding:
		return text.AdviceSnagRounding
	case kind == check.Snag && cause == check.Wedge:
		return text.AdviceSnagWedge
	case kind == check.Snag:
		return text.AdviceSnagSeam
	case cause == check.Seam:
		return text.AdviceSeam
	case kind == check.Jitter && cause == check.Rounding:
		return text.AdviceShakeRounding
	case kind == check.Jitter:
		return text.AdviceShakeCorner
	case cause == check.Rounding:
		return text.AdviceDepthRounding
	case cause == check.Corner:
		return text.AdviceDepthCorner
	}
	return text.AdviceDepthWedge
}

// blamed lists colliders in a sentence.
func blamed(lang text.Lang, level *levels.Level, indices ...int) (list string) {
	for n, i := range indices {
		switch name := distinctName(lang, level, i); n {
		case 0:
			list = name
		case len(indices) - 1:
			list = lang.Say(text.Pair, list, name)
		default:
			list = lang.Say(text.FindingList, list, name)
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
