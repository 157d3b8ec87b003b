// Package cli is the command line, with one file for each command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/core/store"
)

// commands is the grammar. Each command has Run(*env) error, and Help() string with an example.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Open openCommand `cmd:"" default:"withargs" help:"Open the window. The word open may be left out."`

	Shot shotCommand `cmd:"" help:"Draw the window's picture without a display, or compare it with a golden file."`

	Run runCommand `cmd:"" help:"Walk a level without a window, and print where the body ends."`

	Verify verifyCommand `cmd:"" help:"Run a replay or a game log again, and report the first tick that differs."`

	Diff diffCommand `cmd:"" help:"Report the first tick at which two recordings part."`

	Import importCommand `cmd:"" help:"Write a Unity scene as a level, and say what differs from Unity."`

	Apply applyCommand `cmd:"" help:"Write a level's changes into a Unity scene, and keep a copy of the old one."`

	Check checkCommand `cmd:"" help:"Prove that levels are safe, or find where movement breaks and the input that leads there."`

	Routes routesCommand `cmd:"" help:"Print the seconds that each hero walks between every two places."`

	Mend mendCommand `cmd:"" help:"Change a level as little as it takes to prove it safe, and say what was changed."`
}

const description = `A visual debugger for fixed-point collision in lockstep games.

LEVEL is a level file, a Unity scene or prefab, or a built-in level: ${levels}. FILE may also be a replay,
the log of a match, or "match" for the built-in one.
Exit status is 0 for success, 1 for a mismatch or a finding, and 2 for bad input.

Examples:

	contactlens arena
	contactlens run tour --input "W*30 WD*12" --record walk.jsonl
	contactlens shot walk.jsonl --tick 30 -o walk.png
	contactlens verify client.jsonl --level map.unity
	contactlens diff client.jsonl server.jsonl
	contactlens import map.unity -o map.yaml
	contactlens check map.yaml
	contactlens mend map.yaml -o mended.yaml
	contactlens apply map.yaml map.unity`

// The exit statuses.
const (
	exitOK = iota
	exitMismatch
	exitBadInput
)

// errMismatch ends a command that has reported a mismatch or a finding. If it is wrapped, the
// message is printed.
var errMismatch = errors.New("mismatch")

// Main runs one command and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	err := execute(args, &env{out, stderr, store.Disk()})
	status := exitBadInput
	switch {
	case err == nil:
		status, err = exitOK, out.err
	case errors.Is(err, errMismatch):
		status = exitMismatch
		if err.Error() == errMismatch.Error() {
			err = out.err
		}
	}
	if err != nil {
		fmt.Fprintln(stderr, errorText(err, args))
	}
	if out.err != nil {
		return exitBadInput
	}
	return status
}

func execute(args []string, e *env) error {
	answered := false // by --help or --version, after which kong goes on parsing
	parser := kong.Must(new(commands),
		kong.Name("contactlens"),
		kong.Description(description),
		kong.Vars{"levels": strings.Join(assets.LevelNames(), ", "), "version": "contactlens " + versionName()},
		kong.Writers(e.stdout, e.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
	)
	prepared, err := expandWildcards(e.store.Paths, parser.Model.Node, respell(args))
	if err != nil {
		return err
	}
	ctx, err := parser.Parse(prepared)
	switch {
	case answered:
		return nil
	case err != nil:
		return usageError(e, err, args)
	}
	if err := refuseEmpty(ctx); err != nil {
		return err
	}
	defer cleanUpOnSignal(ctx)()
	return ctx.Run(e)
}

// version is set by the linker in a release.
var version string

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return version
}

// checkedWriter keeps the first error, so that a result lost to a full disk is not a success.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// interruptible is a command that takes the first Ctrl-C as a request to finish early, and goes on to
// write its results. Any other signal, or a second Ctrl-C, ends it like any command.
type interruptible interface{ finishesOnInterrupt() bool }

// cleanUpOnSignal keeps a signal from leaving half a file behind, until stop is called.
func cleanUpOnSignal(ctx *kong.Context) (stop func()) {
	command, ok := ctx.Selected().Target.Addr().Interface().(interruptible)
	return store.CleanUpOnSignal(ok && command.finishesOnInterrupt())
}

// untilInterrupt returns a context that the first Ctrl-C ends. A second one ends the program at once.
func untilInterrupt() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
