package timeline

import (
	"cmp"
	"io"

	"github.com/contactlens/contactlens/replay"
)

// Script returns the input script of the track.
func (k *Track) Script() (script replay.Script) {
	for t := 1; t <= k.ticks; t++ {
		change, input := k.Move(t)
		if last := len(script) - 1; last >= 0 && change.IsZero() && script[last].Input == input {
			script[last].Ticks++
		} else {
			script = append(script, replay.Hold{Change: change, Input: input, Ticks: 1})
		}
	}
	return script
}

// WriteReplay writes the track, with its level.
func (k *Track) WriteReplay(out io.Writer) error {
	writer, err := replay.NewWriter(out, k.stage.Level)
	if err != nil {
		return err
	}
	t := 0
	err = k.playerAfter(0).Play(k.Script(), func(tick *replay.Tick) error {
		t++
		tick.Number = k.Number(t)
		return writer.Write(tick)
	})
	return cmp.Or(err, writer.Flush())
}
