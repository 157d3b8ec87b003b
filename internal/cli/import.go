package cli

import (
	"cmp"
	"fmt"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
)

type importCommand struct {
	Scene  string `arg:"" help:"A Unity scene or prefab, saved as text."`
	Output string `short:"o" placeholder:"LEVEL" help:"The level file to write. Without it, the level goes to standard output."`
	Force  bool   `help:"Replace the level file if there is one."`
	levelFlags
}

func (*importCommand) Help() string {
	return `The root, the rule, the counts and each warning go to standard error. Every other command reads a
scene directly, so import is only needed for a level to edit or keep, or to read the warnings.

Examples:

	contactlens import Assets/Scenes/map.unity -o map.yaml
	contactlens import dungeon.unity --root Walls --shapes collider --height 1`
}

func (c *importCommand) Run(e *env) error {
	opts, err := c.options()
	if err != nil {
		return err
	}
	toFile := c.Output != "" && c.Output != "-"
	if toFile {
		if err := e.mayWriteLevel(c.Output, c.Force, c.Scene); err != nil {
			return err
		}
	}
	s, err := e.store.Open(c.Scene, opts)
	if err != nil {
		return err
	}
	defer s.Close()
	if s.Scene == nil {
		return fmt.Errorf("%s is not a Unity scene or prefab: import reads .unity and .prefab files", plain.Line(c.Scene))
	}
	summary := s.Scene.Summary
	if c.Spawn != nil {
		summary.Spawn = unity.SpawnPoint{Position: s.Level.Player.Position, Origin: text.UnityGivenBy.With(text.Verbatim("--spawn"))}
	}
	fmt.Fprintln(e.stderr, summary)
	e.warn(c.sceneWarnings(s.Scene)...)
	data, err := e.store.LevelText(s, document.Edit{}, c.Output)
	if err != nil {
		return err
	}
	if toFile {
		if err := e.store.KeepInputs(c.Output, s.Watch...); err != nil {
			return err
		}
	}
	return e.writeLevel(cmp.Or(c.Output, "-"), data)
}

// writeLevel writes the text of a level to a file, or to standard output if path is "-".
func (e *env) writeLevel(path string, data []byte) error {
	if path == "-" {
		_, err := e.stdout.Write(data)
		return err
	}
	if err := e.store.WriteBytes(path, store.LevelText, data); err != nil {
		return err
	}
	fmt.Fprintln(e.stderr, "wrote", plain.Line(path))
	return nil
}

// mayWriteLevel refuses a path before the work that is to fill it, which can take seconds.
func (e *env) mayWriteLevel(path string, force bool, inputs ...string) error {
	name := plain.Line(path)
	if store.HasUnityName(path) {
		return fmt.Errorf("cannot write %s: a level is not a Unity file, so give it a name that ends in .yaml", name)
	}
	if err := cmp.Or(e.store.KeepInputs(path, inputs...), e.store.MayWrite(path, store.LevelText)); err != nil {
		return err
	}
	if e.store.IsFile(path) && !force {
		return fmt.Errorf("%s already exists: add --force to replace it", name)
	}
	return nil
}
