package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// env is a command's world: results go to stdout, all else to stderr, and files are the store's.
type env struct {
	stdout, stderr io.Writer
	store          *store.Store
}

// printf writes one line of a result, as harmless text.
func (e *env) printf(format string, args ...any) {
	fmt.Fprintln(e.stdout, text.Escape(fmt.Sprintf(format, args...)))
}

// warn writes each warning that is not empty, as harmless text.
func (e *env) warn(warnings ...string) {
	for _, warning := range warnings {
		if warning != "" {
			fmt.Fprintln(e.stderr, "warning:", text.Escape(warning))
		}
	}
}

func (e *env) warnOf(warnings []*text.Message) {
	for _, warning := range warnings {
		e.warn(warning.In(text.English))
	}
}

// toStderr returns an env whose results go to stderr too, for a command whose stdout holds a file or JSON.
func (e *env) toStderr() *env { return &env{e.stderr, e.stderr, e.store} }

// printJSON writes each value as one harmless line.
func printJSON[Line findingLine | routeLine | verdictLine | resultLine](e *env, lines ...Line) error {
	var all strings.Builder
	out := json.NewEncoder(&all)
	out.SetEscapeHTML(false)
	for _, line := range lines {
		if err := out.Encode(line); err != nil {
			return err
		}
	}
	fmt.Fprint(e.stdout, text.EscapeJSON(all.String()))
	return nil
}
