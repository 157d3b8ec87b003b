package desync

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// Verify plays a recording's inputs in its level. Of each difference, A is the recorded value and B
// the solver's. A tick that is missing from the recording counts as one that did not happen.
func Verify(recording *store.Recording) (*Result, error) {
	var (
		result   Result
		solved   Solved
		log      = stream{Recording: recording}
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
			result.Warnings = append(result.Warnings, text.DesyncMidMatch.With(log.name()))
		}
		if differences := replay.Compare(recorded, &solved.Tick); differences != nil {
			result.Mismatch = &Mismatch{Tick: recorded.Number, Differences: differences, Hints: hints(&log, &solved), Solved: &solved}
		} else {
			result.agree(recorded.Number, recorded.Has)
		}
	}
	result.Warnings = append(result.Warnings, log.warnings()...)
	return &result, nil
}

// hints names the faults of a log that would explain a mismatch on its present tick.
func hints(log *stream, solved *Solved) (hints []*text.Message) {
	elsewhere := log.tick.Has&replay.FieldPos != 0 && log.tick.Position != solved.Position
	if elsewhere && log.count == 1 && log.tick.Change.Start == nil {
		hints = append(hints, text.DesyncNoStart.With(text.Of(log.Level.Player.Position)))
	}
	if log.missing > 0 {
		hints = append(hints, text.DesyncAfterGap.With())
	}
	return hints
}
