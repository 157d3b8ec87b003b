package desync

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// verifyWalk takes a tick that is missing from the recording for one that did not happen.
func verifyWalk(recording *input) (*Result, error) {
	var (
		result   Result
		solved   Solved
		throws   tally
		log      = stream{input: recording, needsInput: true}
		player   = replay.NewPlayer(recording.Level.World(), recording.Level.Player)
		recorded = &log.tick
	)
	for result.Mismatch == nil {
		if err := log.next(); err != nil {
			return nil, err
		}
		if log.ended {
			break
		}
		solved.Before = recorded.Change.Apply(player.Body())
		player.Resume(recorded.Number-1, player.Hash())
		if err := player.Step(recorded.Change, recorded.Input, &solved.Tick); err != nil {
			return nil, text.Named(recording.Path, err)
		}
		// The hash of a log that begins in mid-match may cover ticks that the log does not hold.
		if firstHash := recorded.Has&^result.Compared&replay.FieldHash != 0; firstHash && log.midMatch() && recorded.Hash != solved.Hash {
			solved.Hash = recorded.Hash
			player.Resume(recorded.Number, recorded.Hash)
			result.Warnings = append(result.Warnings, text.Msg("{1} begins in mid-match, so its first hash is taken as given", log.name()))
		}
		if solved.Throws {
			throws.add(recorded)
		}
		if m := newMismatch(compareResults(recorded, &solved.Event), recorded, &solved.Event); m != nil {
			result.Mismatch, m.Hints, m.Solved = m, hints(&log, &solved), &solved
		} else {
			result.agree(recorded.Number, recorded.Has)
		}
	}
	result.Warnings = append(append(result.Warnings, throwWarnings(recording.Path, throws)...), log.warnings()...)
	result.stopped = log.stopped
	return &result, nil
}

// hints names the faults of a log that would explain a mismatch on its present tick.
func hints(log *stream, solved *Solved) (hints []*text.Message) {
	elsewhere := log.tick.Has&replay.FieldPos != 0 && log.tick.Position != solved.Position
	if elsewhere && log.count == 1 && log.tick.Change.Start == nil {
		hints = append(hints, text.Msg(`This is the first line and it has no "start", so the body began at the level's spawn point, {1}.`, log.Level.Player.Position))
	}
	if log.missing > 0 {
		hints = append(hints, text.Msg(`Some earlier ticks are missing from the file. If the body moved on them, the line after the gap needs a "start".`))
	}
	return hints
}
