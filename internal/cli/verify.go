package cli

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/levels"
)

type verifyCommand struct {
	Replay string `arg:"" help:"A replay, a game log or the log of a match; - for standard input."`
	compareFlags
}

func (*verifyCommand) Help() string {
	return `Each move and each hit test is checked, in the fields that the file holds. A mismatch gives exit status 1, and so
does a file with nothing to check. Trouble, such as a unit that left the map, is listed with its cure, and does not
change the exit status. A game with its own solver is only judged, and then trouble gives exit status 1.

Examples:

	contactlens verify walk.jsonl
	contactlens verify client.jsonl --level map.unity --speed 6.5
	contactlens verify match.jsonl --follow --json`
}

func (c *verifyCommand) Run(e *env) error {
	path := displayName(c.Replay)
	result, played, err := c.compare(e, desync.Ignore{}, path)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return e.printResult(result, []string{path})
	case result.Mismatch == nil:
		e.printAgreement(result, 1)
	case result.Mismatch.Repeat:
		e.printRepeat(result, path, played[0])
	default:
		e.printf("%s parts from the solver at tick %d%s.", path, result.Mismatch.Tick, inSubject(result.Mismatch))
		e.printMismatch(result, played[0], [2]string{"recorded", "solver"})
		c.printCommand(e, result.Mismatch.Divergence, path)
		e.printPlaces(result.Mismatch, [2]string{path})
	}
	if first := e.printTrouble(result.Trouble, played[0]); first != nil && result.Mismatch == nil {
		c.printCommand(e, desync.Divergence{Tick: first.Tick, Subject: desync.Subject{Unit: first.Unit}, Walk: first.Walk}, path)
	}
	return status(result)
}

// printTrouble lists trouble above its cure, and then the notes by skill. It returns the first that is no note.
func (e *env) printTrouble(all []desync.TroubleCount, level *levels.Level) (first *desync.TroubleCount) {
	list := func(title string, troubles []desync.TroubleCount) {
		if len(troubles) > 0 {
			e.printf("")
			e.printf("%s:", title)
		}
		cure := func(t desync.TroubleCount) string { return t.Cure().In(text.English) }
		for _, group := range groupBy(troubles, cure) {
			for _, t := range group[:min(len(group), mostListed)] {
				e.printf("  %-10v  tick %d  %s%s", t.Kind, t.Tick, t.Sentence(level), times(t.Count))
			}
			printRest(e.stdout, len(group))
			e.printf("    %s", cure(group[0]))
		}
	}
	isNote := func(t desync.TroubleCount) bool { return t.Kind.IsNote() }
	faults := slices.DeleteFunc(slices.Clone(all), isNote)
	notes := slices.DeleteFunc(slices.Clone(all), func(t desync.TroubleCount) bool { return !isNote(t) })
	list("Trouble", faults)
	list("Notes", countBy(notes, func(t desync.TroubleCount) string { return t.Why }))
	if len(faults) == 0 {
		return nil
	}
	return &faults[0]
}

func times(count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprintf(" (first of %d)", count)
}

// groupBy returns the troubles that share a key, in the order in which the keys first come.
func groupBy(troubles []desync.TroubleCount, key func(desync.TroubleCount) string) (groups [][]desync.TroubleCount) {
	places := map[string]int{}
	for _, t := range troubles {
		at, seen := places[key(t)]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			places[key(t)] = at
		}
		groups[at] = append(groups[at], t)
	}
	return groups
}

// countBy returns the first of the troubles that share a key, with the count of all.
func countBy(troubles []desync.TroubleCount, key func(desync.TroubleCount) string) (counted []desync.TroubleCount) {
	for _, group := range groupBy(troubles, key) {
		first := group[0]
		for _, t := range group[1:] {
			first.Count += t.Count
		}
		counted = append(counted, first)
	}
	return counted
}
