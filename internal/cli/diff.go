package cli

import "github.com/contactlens/contactlens/internal/core/desync"

type diffCommand struct {
	First  string `arg:"" help:"A replay, or a game log."`
	Second string `arg:"" help:"Another."`
	recordingFlags
}

func (*diffCommand) Help() string {
	return `The two are lined up by tick number. The report tells different levels from different inputs from
different results, and any of them gives exit status 1. With a level, it also says which side the solver agrees with.

Examples:

	contactlens diff before.jsonl after.jsonl
	contactlens diff client.jsonl server.jsonl --level map.yaml`
}

var causeTitles = [...]string{
	desync.Results: "Different results",
	desync.Inputs:  "Different inputs",
	desync.Length:  "Different lengths",
}

func (c *diffCommand) Run(e *env) error {
	recordings, err := c.openRecordings(e, c.First, c.Second)
	if err != nil {
		return err
	}
	defer recordings.close()
	a, b := recordings[0], recordings[1]
	result, err := desync.Diff(a, b)
	if err != nil {
		return err
	}
	e.warnOf(result.Warnings)
	if result.Levels != nil {
		e.printf("Different levels: %s.", result.Levels)
	}
	m := result.Mismatch
	switch {
	case m == nil && result.Levels == nil:
		e.printAgreement(result, "the two files share")
		return nil
	case m == nil:
		e.printf("The walks do not show it, up to tick %d.", result.Last)
		return errMismatch
	case result.Levels != nil:
		e.printf("The walks part at tick %d.", m.Tick)
	default:
		e.printf("%s at tick %d.", causeTitles[m.Cause], m.Tick)
	}
	e.printMismatch(m, a.Level, c.First, c.Second)
	switch {
	case a.Level != nil:
		e.printCommand(c.windowArgs(m.Tick, c.First, "--against", c.Second))
	case b.Level != nil:
		e.printCommand(c.windowArgs(m.Tick, c.Second, "--against", c.First))
	default:
		e.printf("")
		e.printf("Name the level with --level to see the contacts, and the command that opens the window there.")
	}
	return errMismatch
}
