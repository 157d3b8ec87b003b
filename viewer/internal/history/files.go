package history

import (
	"cmp"
	"io"

	"github.com/contactlens/contactlens/replay"
)

// Play appends the ticks of a script. It returns the change that follows the last tick, if any.
func (w *Walk) Play(pending replay.Change, script replay.Script) (replay.Change, error) {
	for _, hold := range script {
		pending = Merge(pending, hold.Change)
		for range hold.Ticks {
			if err := w.Append(pending, hold.Input); err != nil {
				return pending, err
			}
			pending = replay.Change{}
		}
	}
	return pending, nil
}

// Merge returns the change that does first and then second.
func Merge(first, second replay.Change) replay.Change {
	return replay.Change{
		Start:  cmp.Or(second.Start, first.Start),
		Speed:  cmp.Or(second.Speed, first.Speed),
		Radius: cmp.Or(second.Radius, first.Radius),
		DT:     cmp.Or(second.DT, first.DT),
		Solver: cmp.Or(second.Solver, first.Solver),
	}
}

// Script returns the input script of the walk.
func (w *Walk) Script() (script replay.Script) {
	for t := 1; t <= w.ticks; t++ {
		change, input := w.Move(t)
		if last := len(script) - 1; last >= 0 && change.IsZero() && script[last].Input == input {
			script[last].Ticks++
		} else {
			script = append(script, replay.Hold{Change: change, Input: input, Ticks: 1})
		}
	}
	return script
}

// WriteReplay writes the walk, with its level.
func (w *Walk) WriteReplay(out io.Writer) error {
	writer, err := replay.NewWriter(out, w.Map.Level)
	if err != nil {
		return err
	}
	player := replay.NewPlayer(w.Map.World, w.Map.Level.Player)
	var tick replay.Tick
	for t := 1; t <= w.ticks; t++ {
		change, input := w.Move(t)
		if err := player.Step(change, input, &tick); err != nil {
			return err
		}
		tick.Number = w.Number(t)
		if err := writer.Write(&tick); err != nil {
			return err
		}
	}
	return writer.Flush()
}
