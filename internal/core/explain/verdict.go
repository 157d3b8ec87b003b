package explain

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
)

// shownDoubts is how many places in doubt a verdict names.
const shownDoubts = 3

// Verdict says what a check proved and what it broke, as in "proved safe up to 4.5; breaks from 4.95".
// If it did neither at the hero's own speed, it says why first.
func Verdict(lang text.Lang, result *check.Result) (verdict string) {
	add := func(part string) {
		if verdict != "" {
			part = lang.Say("{1}; {2}", verdict, part)
		}
		verdict = part
	}
	switch result.Verdict {
	case check.NoVerdict:
		return lang.Say("only searched, not proved")
	case check.Unknown:
		add(unproved(lang, result))
	}
	if result.SafeSpeed > 0 {
		add(lang.Say("proved safe up to {1}", result.SafeSpeed))
	}
	if result.BreakingInput != nil && result.Bracketed {
		add(lang.Say("breaks from {1}", result.BreakingSpeed))
	} else if result.BreakingInput != nil { // no lower speed was tried
		add(lang.Say("breaks at {1}", result.BreakingSpeed))
	}
	return verdict
}

func unproved(lang text.Lang, result *check.Result) string {
	var places string
	for i, p := range result.Doubts[:min(len(result.Doubts), shownDoubts)] {
		if i == 0 {
			places = p.String()
		} else {
			places = lang.Say("{1}, {2}", places, p)
		}
	}
	switch more := len(result.Doubts) - shownDoubts; {
	case result.Overlaps:
		return lang.Say("not proved: the body starts in a collider")
	case result.Cancelled:
		return lang.Say("not proved: the check was stopped")
	case result.OutOfBudget:
		return lang.Say("not proved: the budget ran out")
	case more > 0:
		return lang.Say("not proved: in doubt at {1} and {2} more places", places, more)
	case places != "":
		return lang.Say("not proved: in doubt at {1}", places)
	}
	return lang.Say("not proved")
}
