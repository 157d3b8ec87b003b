package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/contactlens/contactlens/internal/base/text"
)

// progress shows how far a check or a GIF has got. Off a terminal it shows nothing.
type progress struct {
	terminal *os.File // nil if there is none
	title    string
	bar      *progressbar.ProgressBar // nil until there is something to show
}

func newProgress(w io.Writer, title string) *progress {
	p := &progress{title: lastColumns(text.Escape(title), 32)} // a line that wraps cannot be drawn over
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// lastColumns returns as much of the end of a title as fits a number of columns.
func lastColumns(title string, columns int) string {
	if uniseg.StringWidth(title) <= columns {
		return title
	}
	const ellipsis = "..."
	runes := []rune(title)
	runes = runes[max(len(runes)-columns, 0):]
	for uniseg.StringWidth(string(runes)) > columns-len(ellipsis) {
		runes = runes[1:]
	}
	return ellipsis + string(runes)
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
			progressbar.OptionSetTheme(progressbar.ThemeASCII), // a Chinese console draws a block two columns wide
		)
	}
	_ = p.bar.Set64(done) // the result does not depend on the bar
}

// close blanks the bar's line. The bar's own Clear only moves the cursor on Windows.
func (p *progress) close() {
	if p.bar == nil {
		return
	}
	columns, _, err := term.GetSize(int(p.terminal.Fd()))
	if err != nil || columns == 0 {
		columns = 80
	}
	fmt.Fprintf(p.terminal, "\r%*s\r", columns-1, "") // the last column would wrap
}
