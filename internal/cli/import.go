package cli

import (
	"cmp"
	"fmt"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
)

type importCommand struct {
	Scene       string `arg:"" help:"A Unity scene or prefab, saved as text."`
	Output      string `short:"o" placeholder:"LEVEL" help:"The level file to write. Without it, the level goes to standard output."`
	Force       bool   `help:"Replace the level file if there is one."`
	AllWarnings bool   `help:"List every warning, and not only the first ten of each cause."`
	levelFlags
}

func (*importCommand) Help() string {
	return `The root, the rule, the counts and the warnings go to standard error. Every other command reads a
scene directly, so import is only needed for a level to edit or keep, or to read the warnings.
Keep a level with -o and not with >, which garbles names in Windows PowerShell 5.1.

Examples:

	contactlens import Assets/Scenes/map.unity -o map.yaml
	contactlens import dungeon.unity --root Walls --shapes collider --height 1`
}

func (c *importCommand) Run(e *env) error {
	opts, err := c.options(e)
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
	if s.Project.Err != nil {
		return s.Project.Err
	}
	if s.Scene == nil {
		return fmt.Errorf("%s is not a Unity scene or prefab: import reads .unity, .scene and .prefab files", text.Escape(c.Scene))
	}
	summary := s.Scene.Summary
	if s.Options.Overrides.Start != nil {
		giver := "--spawn"
		if c.Spawn == nil {
			giver = text.Escape(e.store.FromHere(s.Project.Path))
		}
		summary.Spawn = unity.SpawnPoint{Position: s.Level.Player.Position, Origin: text.Msg("given by {1}", giver)}
	}
	e.sayDoubts(s)
	fmt.Fprintln(e.stderr, summary)
	for _, group := range s.Scene.Groups {
		c.printGroup(e, group)
	}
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

// printGroup prints the warnings of one cause under its name and count.
func (c *importCommand) printGroup(e *env, group unity.Group) {
	const most = 10
	shown := group.Warnings
	if len(shown) == 1 {
		e.warn(shown[0].String())
		return
	}
	if !c.AllWarnings {
		shown = shown[:min(len(shown), most)]
	}
	e.warn(group.Title().In(text.English) + ":")
	for _, warning := range shown {
		fmt.Fprintln(e.stderr, " ", warning)
	}
	if rest := len(group.Warnings) - len(shown); rest > 0 {
		fmt.Fprintf(e.stderr, "  and %d more, which --all-warnings lists\n", rest)
	}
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
	fmt.Fprintln(e.stderr, "wrote", text.Escape(path))
	return nil
}

// mayWriteLevel refuses a path before the work that is to fill it, which can take seconds.
func (e *env) mayWriteLevel(path string, force bool, inputs ...string) error {
	name := text.Escape(path)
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
