package cli

import "github.com/contactlens/contactlens/internal/core/desync"

type diffCommand struct {
	First  string   `arg:"" help:"A replay, a game log or the log of a match; - for standard input."`
	Second string   `arg:"" help:"Another."`
	Ignore []string `placeholder:"KEY" sep:"none" help:"Leave a state key out; * stands for any text, and \"order\" for the order of lines. May be repeated."`
	compareFlags
}

func (*diffCommand) Help() string {
	return `The two are lined up by tick number. The report tells different levels from different inputs from
different results, and any of them gives exit status 1. So do two files with nothing to compare. It names the first
unit and field that differ, and the units that the difference reached later. With a level, it also says which side the
solver agrees with.

Examples:

	contactlens diff before.jsonl after.jsonl
	contactlens diff client.jsonl server.jsonl --level map.yaml --ignore "anim*"
	contactlens diff client1.jsonl client2.jsonl --follow --json`
}

var causeTitles = [...]string{
	desync.Results: "Different results",
	desync.Inputs:  "Different inputs",
	desync.Length:  "Different lengths",
	desync.Missing: "A missing line",
	desync.Order:   "A different order",
	desync.State:   "Different state",
}

func (c *diffCommand) Run(e *env) error {
	first, second := displayName(c.First), displayName(c.Second)
	result, played, err := c.compare(e, desync.NewIgnore(c.Ignore), first, second)
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printResult(result)
	}
	if result.Levels != nil {
		e.printf("Different levels: %s.", result.Levels)
	}
	m := result.Mismatch
	switch {
	case m == nil && result.Levels == nil:
		e.printAgreement(result, 2)
		return status(result)
	case m == nil:
		e.printf("The logs do not show it, up to tick %d.", result.Last)
		return errMismatch
	case result.Levels != nil:
		e.printf("The logs part at tick %d%s.", m.Tick, inSubject(m))
	default:
		e.printf("%s at tick %d%s.", causeTitles[m.Cause], m.Tick, inSubject(m))
	}
	e.printMismatch(m, played[0], first, second)
	switch {
	case played[0] != nil:
		c.printCommand(e, m.Divergence, first, "--against", second)
	case played[1] != nil:
		c.printCommand(e, m.Divergence, second, "--against", first)
	default:
		e.printf("")
		e.printf("Name the level with --level to see the contacts, and the command that opens the window there.")
	}
	return errMismatch
}
