package cli

type verifyCommand struct {
	Replay string `arg:"" help:"A replay, a game log or the log of a match; - for standard input."`
	compareFlags
}

func (*verifyCommand) Help() string {
	return `Only the fields that the file holds are compared. In a match, each move and each hit test is checked. A mismatch
gives exit status 1.

Examples:

	contactlens verify walk.jsonl
	contactlens verify client.jsonl --level map.unity --speed 6.5
	contactlens verify match.jsonl --follow --json`
}

func (c *verifyCommand) Run(e *env) error {
	path := displayName(c.Replay)
	result, played, err := c.compare(e, path)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return e.printResult(result)
	case result.Mismatch == nil:
		e.printAgreement(result, 1)
		return nil
	}
	e.printf("%s parts from the solver at tick %d%s.", path, result.Mismatch.Tick, inSubject(result))
	e.printMismatch(result.Mismatch, played[0], "recorded", "solver")
	c.printCommand(e, result.Mismatch, path)
	return errMismatch
}
