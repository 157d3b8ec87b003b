package viewer

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// messages are the notices over the view. An error stays until it is dismissed or replaced.
type messages struct{ shown []notice }

type notice struct {
	text string
	bad  bool
	left time.Duration
}

// add replaces the earlier message of the same kind.
func (m *messages) add(next notice) {
	m.shown = append(slices.DeleteFunc(m.shown, func(old notice) bool { return old.bad == next.bad }), next)
}

func (m *messages) hasError() bool {
	return slices.ContainsFunc(m.shown, func(n notice) bool { return n.bad })
}

func (m *messages) clearErrors() {
	m.shown = slices.DeleteFunc(m.shown, func(old notice) bool { return old.bad })
}

// age lets time pass, and reports whether a message went.
func (m *messages) age(elapsed time.Duration) bool {
	before := len(m.shown)
	for i := range m.shown {
		m.shown[i].left -= elapsed
	}
	m.shown = slices.DeleteFunc(m.shown, func(old notice) bool { return !old.bad && old.left <= 0 })
	return len(m.shown) != before
}

// tell shows news for long enough to read it. A still picture shows none.
func (a *app) tell(news string) {
	if a.config.Interactive {
		a.messages.add(notice{text: news, left: 3*time.Second + time.Duration(min(len(news), 200))*60*time.Millisecond})
		a.dirty = true
	}
}

// warn is tell for what belongs in the terminal too.
func (a *app) warn(warning string) {
	if warning != "" {
		fmt.Fprintln(a.config.Log, "warning:", plain.Line(warning))
		a.tell(warning)
	}
}

// fail shows err, if there is one.
func (a *app) fail(err error) {
	if err != nil {
		a.messages.add(notice{text: err.Error(), bad: true})
		a.dirty = true
	}
}

func (a *app) showMessages() {
	const lineHeight = 18
	view := a.layout.view
	mostLines := max(int(view.H()*0.7/lineHeight), 2)
	y := view.Min.Y + hintHeight + 4
	for i, m := range slices.Clone(a.messages.shown) {
		lines := pen.Wrap(m.text, theme.Plain, min(view.W()-80, 520))
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], "…")
		}
		width, color := 0.0, theme.Accent
		for _, line := range lines {
			width = max(width, theme.Plain.Width(line))
		}
		if m.bad {
			color = theme.Bad
		}
		box := draw.XYWH(view.Max.X-width-56, y, width+46, float64(len(lines))*lineHeight+16)
		y = box.Max.Y + 6
		pen.Card(&a.list, box, color)
		for n, line := range lines {
			a.ui.Label(draw.XYWH(box.Min.X+12, box.Min.Y+8+float64(n)*lineHeight, width, lineHeight), line, theme.Plain, theme.Text)
		}
		a.ui.Label(draw.XYWH(box.Max.X-20, box.Min.Y+8, 16, lineHeight), "×", theme.Heading, color)
		if a.ui.Clicked(ui.ID("message."+strconv.Itoa(i)), box) {
			a.messages.shown = slices.Delete(a.messages.shown, i, i+1)
		}
	}
}
