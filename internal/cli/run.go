package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

type runCommand struct {
	Level  string `arg:"" help:"A level file, a Unity scene, or a built-in level: ${levels}."`
	Input  string `required:"" placeholder:"SCRIPT" help:"The walk, or \"@FILE\" to read it from a file."`
	Record string `placeholder:"FILE" help:"Write a replay. With -, write it and nothing else to standard output."`
	levelFlags
}

func (*runCommand) Help() string {
	return `A script holds keys (W, A, S, D, or . for none) or a direction X,Z for *N ticks. Between holds,
at:X,Z, speed:V, radius:V, dt:V and solver:NAME change the body.

Examples:

	contactlens run tour --input "W*30 WD*12 .*5 0.6,-0.8*10"
	contactlens run map.yaml --input "@walk.keys" --speed 8 --record walk.jsonl`
}

func (c *runCommand) Run(e *env) error {
	script, err := e.store.Script(c.Input)
	if err != nil {
		return err
	}
	s, err := c.openLevel(e, c.Level)
	if err != nil {
		return err
	}
	if c.Record != "" && len(script) > 0 && script[len(script)-1].Ticks == 0 {
		e.warn("no tick follows the script's last change, so the replay does not hold it: add . to keep it")
	}
	player := replay.NewPlayer(s.Level.World(), s.Level.Player)
	fill := func(w io.Writer) error { return record(w, s.Level, player, script) }
	switch c.Record {
	case "-":
		return fill(e.stdout)
	case "":
		err = player.Play(script, nil)
	default:
		err = e.store.KeepInputs(c.Record, append(s.Watch, scriptFile(c.Input))...)
		if err == nil {
			err = e.store.Write(c.Record, store.ReplayText, fill)
		}
	}
	if err != nil {
		return err
	}
	if player.Ticks() == 0 {
		e.warn("the script has no ticks")
	}
	end := player.Body().Position
	e.printf("ticks     %d", player.Ticks())
	e.printf("position  %v  raw %s", end, desync.Raw(end))
	e.printf("hash      %016x", player.Hash())
	return nil
}

// record plays a script into a replay. If the walk fails, the replay still ends with a whole line.
func record(w io.Writer, level *levels.Level, player *replay.Player, script replay.Script) error {
	writer, err := replay.NewWriter(w, level)
	if err != nil {
		return err
	}
	return cmp.Or(player.Play(script, writer.Write), writer.Flush())
}

// scriptFile returns the file that a value of --input names, or "".
func scriptFile(input string) string {
	if path, isFile := strings.CutPrefix(input, "@"); isFile {
		return path
	}
	return ""
}
