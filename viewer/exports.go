package viewer

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/picture"
)

// export writes a new file, and shows where.
func (a *app) export(suffix string, write func(path string) error) {
	path := a.freePath(suffix)
	if err := write(path); err != nil {
		a.fail(err)
		return
	}
	a.announce(path)
}

// announce shows and prints the paths of files that were written.
func (a *app) announce(paths ...string) {
	var lines []string
	for _, path := range paths {
		path = absolute(path)
		a.panels.saved = append(slices.DeleteFunc(a.panels.saved, func(old string) bool { return old == path }), path)
		fmt.Fprintln(a.config.Out, "saved", plain.Line(path))
		lines = append(lines, a.say(text.Saved, path))
	}
	a.messages.clearErrors()
	a.tell(strings.Join(lines, "\n"))
}

func (a *app) saveReplay() {
	a.export(".jsonl", func(path string) error {
		return store.Disk().Write(path, store.ReplayText, a.history.Walk().WriteReplay)
	})
}

// saveScript prints the walk's keys, and saves them too for those who have no terminal.
func (a *app) saveScript() {
	script := a.history.Walk().Script().String()
	fmt.Fprintln(a.config.Out, script)
	a.export(".keys", func(path string) error { return store.Disk().WriteBytes(path, store.ScriptText, []byte(script+"\n")) })
}

// savePicture saves the window as it is, less its messages.
func (a *app) savePicture() {
	shown := a.messages.shown
	a.messages.shown = nil
	img := a.Picture()
	a.messages.shown = shown
	a.export(".png", func(path string) error {
		return store.Disk().Write(path, store.Picture, func(w io.Writer) error { return picture.EncodePNG(w, img) })
	})
}

// freePath returns the path of a file that does not exist yet, named after what is open.
func (a *app) freePath(suffix string) string {
	base := filepath.Base(cmp.Or(a.subject.path, a.subject.name, "level"))
	base = filepath.Join(workFolder(), strings.TrimSuffix(base, filepath.Ext(base)))
	path := base + suffix
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = base + "-" + strconv.Itoa(n) + suffix
	}
}

// workFolder is the working folder, or the user's home if that cannot be written, as may be so
// after a double click.
func workFolder() string {
	probe, err := os.CreateTemp(".", ".contactlens-")
	if err == nil {
		probe.Close()
		os.Remove(probe.Name())
	} else if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	return absolute(".")
}
