package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
)

type applyCommand struct {
	Level  string `arg:"" help:"The level that the scene is to import as."`
	Scene  string `arg:"" help:"A Unity scene or prefab, saved as text."`
	Output string `short:"o" placeholder:"OUT" help:"Write the changed scene here, or with - to standard output, and leave SCENE alone."`
	DryRun bool   `help:"Print the changes, and write nothing."`
	Force  bool   `help:"Go on even if that undoes changes made in the scene, if a change may not work in the game, if the level has no origin, or if OUT exists."`
	levelFlags
}

func (*applyCommand) Help() string {
	return `Every change is printed, with the meshes and children that move along. Nothing is written unless the
changed scene is a sound Unity file, differs only by those changes, and imports as the level. A file
that is replaced is first copied to NAME.~1~, which Unity does not import. A flag for reading the scene
that is left out has the value with which the level was imported.

Examples:

	contactlens apply map.yaml Assets/Scenes/map.unity --dry-run
	contactlens apply map.yaml Assets/Scenes/map.unity
	contactlens apply new.yaml empty.unity --root Walls -o filled.unity --force`
}

func (c *applyCommand) Run(e *env) error {
	opts, err := c.options(e)
	if err != nil {
		return err
	}
	src, err := e.store.OpenLevel(c.Level, opts)
	if err != nil {
		return err
	}
	if src.Project.Err != nil {
		return src.Project.Err
	}
	if src.OriginError != nil {
		e.warn(src.OriginError.Error())
	}
	target, err := e.store.OpenTarget(c.Scene, src.Origin, src.Options)
	if err != nil {
		return err
	}
	e.describeScene(&store.Source{Path: c.Scene, Scene: target.Result})
	plan := apply.NewPlan(target.Result, src.Level, src.Origin)
	if c.DryRun {
		printChanges(e.stdout, plan.Changes)
	}
	changed, err := target.Change(plan, src.Level)
	switch {
	case err != nil:
		return err
	case !plan.NeedsForce():
	case c.DryRun || c.Force:
		fmt.Fprintln(e.stderr, "warning:", plan.Risk())
	default:
		return fmt.Errorf("%s: %w\nnothing was written: add --force to go on, or --dry-run to see the changes", text.Escape(c.Scene), plan.Risk())
	}
	if !c.DryRun {
		printChanges(e.stderr, plan.Changes)
	}
	e.warnOf(changed.Warnings)
	if len(plan.Changes) == 0 {
		fmt.Fprintf(e.stderr, "%s already imports as %s\n", text.Escape(c.Scene), text.Escape(c.Level))
	}
	if c.DryRun || len(plan.Changes) == 0 && c.Output == "" {
		return nil
	}
	return c.write(e, changed, len(plan.Changes))
}

func printChanges(w io.Writer, changes []apply.Change) {
	for i, change := range changes {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, change)
	}
}

func (c *applyCommand) write(e *env, changed *store.ChangedScene, changes int) error {
	path := cmp.Or(c.Output, c.Scene)
	switch {
	case c.Output == "-":
		_, err := io.WriteString(e.stdout, changed.Text)
		return err
	case c.Output == "" && (!e.store.IsFile(path) || store.IsDescriptor(path)):
		return fmt.Errorf("%s is not a file that can be replaced: name one with -o", text.Escape(path))
	case !c.Force && e.store.IsFile(path) && !store.IsDescriptor(path) && !e.store.SameFile(path, c.Scene) && !e.store.Holds(path, changed.Text):
		return fmt.Errorf("%s already exists: add --force to replace it", text.Escape(path))
	}
	if err := e.store.KeepInputs(path, c.Level); err != nil {
		return err
	}
	copyPath, err := changed.Write(path)
	if err != nil {
		return err
	}
	if copyPath != "" {
		fmt.Fprintln(e.stderr, "kept a copy in", text.Escape(copyPath))
	}
	fmt.Fprintf(e.stderr, "wrote %s: %s\n", text.Escape(path), text.Counted(changes, "{1} change", "{1} changes"))
	return nil
}
