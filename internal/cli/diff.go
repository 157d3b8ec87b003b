package cli

import "github.com/contactlens/contactlens/internal/core/desync"

type diffCommand struct {
	First  string `arg:"" help:"A replay, a game log or the log of a match; - for standard input."`
	Second string `arg:"" help:"Another."`
	compareFlags
}

func (*diffCommand) Help() string {
	return `The two are lined up by tick number. The report tells different levels from different inputs from
different results, and any of them gives exit status 1. With a level, it also says which side the solver agrees with.
For a match it names the first unit and field that differ, and the units that the difference reached later.

Examples:

	contactlens diff before.jsonl after.jsonl
	contactlens diff client.jsonl server.jsonl --level map.yaml
	contactlens diff client1.jsonl client2.jsonl --follow --json`
}

var causeTitles = [...]string{
	desync.Results: "Different results",
	desync.Inputs:  "Different inputs",
	desync.Length:  "Different lengths",
	desync.Missing: "A missing line",
	desync.State:   "Different state",
}

func (c *diffCommand) Run(e *env) error {
	first, second := displayName(c.First), displayName(c.Second)
	result, played, err := c.compare(e, first, second)
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printResult(result)
	}
	recordings := "walks"
	if result.Match {
		recordings = "logs"
	}
	if result.Levels != nil {
		e.printf("Different levels: %s.", result.Levels)
	}
	m := result.Mismatch
	switch {
	case m == nil && result.Levels == nil:
		e.printAgreement(result, 2)
		return nil
	case m == nil:
		e.printf("The %s do not show it, up to tick %d.", recordings, result.Last)
		return errMismatch
	case result.Levels != nil:
		e.printf("The %s part at tick %d%s.", recordings, m.Tick, inSubject(result))
	default:
		e.printf("%s at tick %d%s.", causeTitles[m.Cause], m.Tick, inSubject(result))
	}
	e.printMismatch(m, played[0], first, second)
	switch {
	case played[0] != nil:
		c.printCommand(e, m, first, "--against", second)
	case played[1] != nil:
		c.printCommand(e, m, second, "--against", first)
	default:
		e.printf("")
		e.printf("Name the level with --level to see the contacts, and the command that opens the window there.")
	}
	return errMismatch
}
