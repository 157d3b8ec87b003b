package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/physics"
)

// levelFlags is embedded by every command that reads a level. A flag that is not given is nil.
type levelFlags struct {
	Project string         `placeholder:"FILE" help:"The project file. The default is the nearest contactlens.yaml."`
	project *store.Project // once it has been read, since it may be a pipe

	Solver *string `group:"Override the level" placeholder:"classic|swept" help:"The algorithm of a tick."`
	Speed  *string `group:"Override the level" placeholder:"V" help:"The body's speed, in units per second."`
	Radius *string `group:"Override the level" placeholder:"V" help:"The body's radius."`
	DT     *string `group:"Override the level" placeholder:"V" name:"dt" help:"Seconds per tick."`
	Spawn  *string `group:"Override the level" placeholder:"X,Z" help:"Where the body starts."`

	Root   string  `group:"Read a Unity scene" placeholder:"NAME" help:"The object under which the colliders are, or / for the whole scene."`
	Shapes string  `group:"Read a Unity scene" placeholder:"transform|collider" help:"Size each collider by its object's scale, as the games do, or as Unity draws it."`
	Assets string  `group:"Read a Unity scene" placeholder:"DIR" help:"The folder that holds the prefabs."`
	Height *string `group:"Read a Unity scene" placeholder:"Y" help:"The height at which --shapes collider cuts the scene."`
}

func (f *levelFlags) options(e *env) (store.Options, error) {
	if f.Project != "" && f.project == nil {
		f.project = new(e.store.OpenProject(f.Project))
	}
	var errs []error
	if f.project != nil {
		errs = append(errs, f.project.Err)
	}
	opts := store.Options{
		Project: f.project,
		Overrides: store.Overrides{
			Solver: parseFlag(&errs, "solver", f.Solver, parseSolver),
			Speed:  parseFlag(&errs, "speed", f.Speed, fixmath.Parse),
			Radius: parseFlag(&errs, "radius", f.Radius, fixmath.Parse),
			DT:     parseFlag(&errs, "dt", f.DT, fixmath.Parse),
			Start:  parseFlag(&errs, "spawn", f.Spawn, parsePoint),
		},
		Unity: unity.Options{
			Root: f.Root, Assets: f.Assets,
			Shapes: *parseFlag(&errs, "shapes", &f.Shapes, unity.ParseShapes),
			Height: parseFlag(&errs, "height", f.Height, fixmath.Parse),
		},
	}
	return opts, errors.Join(errs...)
}

// openLevel reads a level with the flags and its project file applied, and says how a Unity scene was read.
func (f *levelFlags) openLevel(e *env, nameOrPath string) (*store.Source, error) {
	opts, err := f.options(e)
	if err != nil {
		return nil, err
	}
	s, err := e.store.OpenLevel(nameOrPath, opts)
	if err != nil {
		return nil, err
	}
	if s.Scene != nil && s.Project.Err == nil {
		e.describeScene(s)
	}
	return s, s.Project.Err
}

// describeScene says which root was used, since a wrong one gives a level that looks sound, and gives a
// line to each cause of warnings.
func (e *env) describeScene(s *store.Source) {
	e.sayDoubts(s)
	fmt.Fprintf(e.stderr, "%s: %s\n", text.Escape(s.Path), s.Scene.Summary.Root)
	for _, group := range s.Scene.Groups {
		e.warn(group.In(text.English))
	}
}

// sayDoubts comes before all else that is said of a scene.
func (e *env) sayDoubts(s *store.Source) {
	for _, d := range s.Scene.Coverage.Doubts {
		fmt.Fprintf(e.stderr, "%s: %s\n", text.Escape(s.Path), s.Scene.Coverage.Brief(d).In(text.English))
	}
}

// args returns the flags that were given, for a command that is to read the same level.
func (f *levelFlags) args() (args []string) {
	names := []string{"solver", "speed", "radius", "dt", "spawn", "root", "shapes", "assets", "height", "project"}
	for i, value := range []*string{f.Solver, f.Speed, f.Radius, f.DT, f.Spawn, &f.Root, &f.Shapes, &f.Assets, f.Height, &f.Project} {
		if value != nil && *value != "" {
			args = append(args, "--"+names[i], *value)
		}
	}
	return args
}

func parseFlag[T any](errs *[]error, name string, text *string, parse func(string) (T, error)) *T {
	if text == nil {
		return nil
	}
	value, err := parse(strings.TrimSpace(*text))
	if err != nil {
		*errs = append(*errs, fmt.Errorf("--%s: %w", name, err))
	}
	return &value
}

func parseSolver(text string) (solver physics.Solver, err error) {
	err = solver.UnmarshalText([]byte(text))
	return solver, err
}

// parsePoint reads "X,Z".
func parsePoint(text string) (point fixmath.Vec, err error) {
	parts := strings.Split(text, ",")
	if len(parts) != 2 {
		return point, fmt.Errorf("%.40q is not two numbers X,Z, such as -27,0.5", text)
	}
	if point.X, err = fixmath.Parse(strings.TrimSpace(parts[0])); err == nil {
		point.Z, err = fixmath.Parse(strings.TrimSpace(parts[1]))
	}
	return point, err
}
