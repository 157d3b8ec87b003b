package explain

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
)

// Scope says what every verdict covers.
const Scope text.Phrase = "A verdict is about walking, and covers skills once the game lands them, but not units that block or colliders that switch."

// Verdict says what a check proved and what it broke, as in "the C# library throws; no breach up to 4.5".
func Verdict(lang text.Lang, result *check.Result) string {
	if result.Verdict == check.NoVerdict {
		return lang.Say("only searched, not proved")
	}
	var parts []text.Arg
	add := func(applies bool, part text.Arg) {
		if applies {
			parts = append(parts, part)
		}
	}
	has := func(kind check.Kind) bool {
		return slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Kind == kind })
	}
	safe, breach := result.Verdict == check.Safe, result.BreakingInput != nil
	add(safe && result.Excused == 0, text.Phrase("proved: no breach, throw or escape"))
	add(safe && result.Excused > 0, text.Counted(result.Excused, "proved, but for {1} throw or escape that is allowed or accepted", "proved, but for {1} throws or escapes that are allowed or accepted"))
	add(result.Verdict == check.Unknown, text.Phrase("not proved"))
	add(breach && !result.Bracketed, text.Msg("a breach at speed {1}", result.BreakingSpeed))
	add(has(check.Escape), text.Phrase("the hero can leave the level"))
	add(has(check.Throw), text.Phrase("the C# library throws"))
	add(result.SafeSpeed > 0 && (!safe || result.Bracketed), text.Msg("no breach up to speed {1}", result.SafeSpeed))
	add(breach && result.Bracketed, text.Msg("a breach from {1}", result.BreakingSpeed))
	if len(parts) == 0 {
		return ""
	}
	verdict := parts[0].In(lang)
	for _, part := range parts[1:] {
		verdict = lang.Say("{1}; {2}", verdict, part)
	}
	return verdict
}

// shownPlaces is how many places in doubt are named for each kind.
const shownPlaces = 5

var unproved = []struct {
	kind check.Kind
	says text.Phrase
}{
	{check.Breach, "A breach is not ruled out at {1}. Fill the corner there, or lower the speed a few percent."},
	{check.Escape, "An escape is not ruled out at {1}. Close the gap there."},
	{check.Throw, "A throw is not ruled out at {1}. Cover the joint there with a cylinder, or make it one box."},
}

var reasons = map[check.Reason]text.Phrase{
	check.PastEscape:       "A throw is not ruled out outside the walls. Close them, or allow escapes, so that the floor there is searched too.",
	check.StartsInCollider: "The body starts in a collider. Move the spawn point.",
	check.OverBudget:       "The budget ran out. The check command goes further with a higher --budget.",
	check.TooLarge:         "The level is too large or too crowded to prove. Check it in parts.",
	check.Stopped:          "The check was stopped before it ended.",
}

// Doubts says what leaves a verdict unknown, and what would settle it. Beside any other verdict it gives
// only the doubts about the import, which mending the level would not settle.
func Doubts(lang text.Lang, result *check.Result) (lines []string) {
	places := map[check.Kind][]fixmath.Vec{}
	for _, d := range result.Doubts {
		switch {
		case d.Reason == check.Imported:
			lines = append(lines, d.Detail.In(lang))
		case result.Verdict != check.Unknown:
		case d.Reason == check.Unproved:
			places[d.Kind] = append(places[d.Kind], d.Position)
		default:
			lines = append(lines, lang.Say(reasons[d.Reason]))
		}
	}
	for _, one := range unproved {
		all := places[one.kind]
		if len(all) > 0 {
			lines = append(lines, lang.Say(one.says, listPlaces(all)))
		}
	}
	return lines
}

func listPlaces(places []fixmath.Vec) text.Arg {
	var shown []text.Arg
	for _, place := range places[:min(len(places), shownPlaces)] {
		shown = append(shown, text.Msg("{1}", place))
	}
	if more := len(places) - shownPlaces; more > 0 {
		return text.Msg("{1} and {2} more places", text.Join(text.ListComma, shown), more)
	}
	return text.Join(text.ListComma, shown)
}

// Starts says where a check began if that was not at a spawn point, or is "".
func Starts(lang text.Lang, result *check.Result) string {
	switch {
	case len(result.Starts) == 0:
		return ""
	case len(result.Unvisited) == 0:
		return lang.Say("The scene has no spawn point inside its walls, so the check began at {1}.", listPlaces(result.Starts))
	}
	return lang.Say("The scene has no spawn point inside its walls, so the check began at {1}. Small sealed areas were not checked: {2}.", listPlaces(result.Starts), listPlaces(result.Unvisited))
}
