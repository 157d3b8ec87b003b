package explain

import (
	"strconv"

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
			part = lang.Say(text.VerdictBoth, verdict, part)
		}
		verdict = part
	}
	switch result.Verdict {
	case check.NoVerdict:
		return lang.Say(text.VerdictNone)
	case check.Unknown:
		add(unproved(lang, result))
	}
	if result.SafeSpeed > 0 {
		add(lang.Say(text.VerdictSafe, result.SafeSpeed.String()))
	}
	if result.BreakingInput != nil && result.Bracketed {
		add(lang.Say(text.VerdictBreaks, result.BreakingSpeed.String()))
	} else if result.BreakingInput != nil { // no lower speed was tried
		add(lang.Say(text.VerdictBreaksAt, result.BreakingSpeed.String()))
	}
	return verdict
}

func unproved(lang text.Lang, result *check.Result) string {
	var places string
	for i, p := range result.Doubts[:min(len(result.Doubts), shownDoubts)] {
		if i == 0 {
			places = p.String()
		} else {
			places = lang.Say(text.FindingList, places, p.String())
		}
	}
	switch more := len(result.Doubts) - shownDoubts; {
	case result.Overlaps:
		return lang.Say(text.VerdictSpawn)
	case result.Cancelled:
		return lang.Say(text.VerdictCancelled)
	case result.OutOfBudget:
		return lang.Say(text.VerdictOutOfBudget)
	case more > 0:
		return lang.Say(text.VerdictMoreDoubts, places, strconv.Itoa(more))
	case places != "":
		return lang.Say(text.VerdictDoubts, places)
	}
	return lang.Say(text.VerdictUnknown)
}
