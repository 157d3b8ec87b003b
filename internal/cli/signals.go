package cli

import (
	"context"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/contactlens/contactlens/internal/core/store"
)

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
