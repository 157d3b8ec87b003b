package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/contactlens/contactlens/internal/base/plain"
)

// progress shows how far a check or a GIF has got. Off a terminal it shows nothing.
type progress struct {
	terminal io.Writer // nil if there is none
	title    string
	bar      *progressbar.ProgressBar // nil until there is something to show
}

func newProgress(w io.Writer, title string) *progress {
	p := &progress{title: plain.Line(title)}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = w
	}
	// A line that wraps cannot be drawn over.
	if runes := []rune(p.title); len(runes) > 32 {
		p.title = "…" + string(runes[len(runes)-31:])
	}
	return p
}

func (p *progress) show(done, total int64) {
	if p.terminal == nil {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.title),
			progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), // the measure is rough
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = p.bar.Set64(done) // the result does not depend on the bar
}

func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
