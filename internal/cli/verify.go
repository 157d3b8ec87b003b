package cli

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/core/desync"
)

type verifyCommand struct {
	Replay string `arg:"" help:"A replay, or a game log."`
	recordingFlags
}

func (*verifyCommand) Help() string {
	return `Only the fields that the file holds are compared. A mismatch gives exit status 1.

Examples:

	contactlens verify walk.jsonl
	contactlens verify client.jsonl --level map.unity --speed 6.5`
}

func (c *verifyCommand) Run(e *env) error {
	recordings, err := c.openRecordings(e, c.Replay)
	if err != nil {
		return err
	}
	defer recordings.close()
	if recordings[0].Level == nil {
		return fmt.Errorf("%s is a game log, which holds no level: name one with --level", c.Replay)
	}
	result, err := desync.Verify(recordings[0])
	if err != nil {
		return err
	}
	e.warnOf(result.Warnings)
	if result.Mismatch == nil {
		e.printAgreement(result, "the file holds")
		return nil
	}
	e.printf("%s parts from the solver at tick %d.", c.Replay, result.Mismatch.Tick)
	e.printMismatch(result.Mismatch, recordings[0].Level, "recorded", "solver")
	e.printCommand(c.windowArgs(result.Mismatch.Tick, c.Replay))
	return errMismatch
}
