package viewer

import (
	"math"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// dialog is a box over the window that takes all input. Escape closes it.
type dialog struct {
	declare func()
	enter   func()   // what Enter does; may be nil
	closer  host.Key // another key that closes it, if any
}

// choice is a button of a question. The last one is what Enter chooses, so it never loses anything.
type choice struct {
	label text.Phrase
	do    func()
}

func (a *app) dialogKey(e host.Event) {
	switch d := a.dialog; {
	case d == nil:
	case e.Key == "Escape":
		a.dialog = nil
	case (e.Key == "Enter" || e.Key == "NumpadEnter") && d.enter != nil:
		a.choose(d.enter)
	case d.closer != "" && (e.Key == d.closer || e.Key == "F1"):
		a.dialog = nil
	}
}

// choose closes the dialog, and acts once the pass is over.
func (a *app) choose(do func()) { a.dialog, a.later = nil, do }

// dialogBox paints a titled box in the middle of the window, and returns the room under the title.
func (a *app) dialogBox(title string, width, height float64) draw.Rect {
	size := draw.Pt(min(width, a.layout.size.X-24), min(height, a.layout.size.Y-24))
	corner := a.layout.size.Sub(size).Mul(0.5)
	box := draw.XYWH(math.Round(corner.X), math.Round(corner.Y), size.X, size.Y)
	pen.Card(&a.list, box, theme.Edge)
	a.ui.Label(bar(box, 12), title, theme.Heading, theme.Text)
	box.Min.Y += 38
	return box
}

// choices declares buttons along the bottom of box, and returns the room above them.
func (a *app) choices(box draw.Rect, all ...choice) draw.Rect {
	box.Max.Y -= ui.RowHeight + 2*12
	row := bar(box, box.H()+12)
	for i, c := range slices.Backward(all) {
		if a.buttonRight(&row, ui.ID("choice."+text.English.Say(c.label)), ui.Button{Label: a.say(c.label), On: i == len(all)-1}) {
			a.choose(c.do)
		}
	}
	return box
}

const questionWidth = 500

func questionHeight(body string) float64 {
	return 112 + 18*float64(len(pen.Wrap(body, theme.Plain, questionWidth-2*ui.Padding)))
}

// ask puts a question.
func (a *app) ask(title text.Phrase, body string, all ...choice) {
	a.dialog = &dialog{enter: all[len(all)-1].do, declare: func() {
		room := a.choices(a.dialogBox(a.say(title), questionWidth, questionHeight(body)), all...)
		a.ui.Column("question", room, func() { a.ui.Paragraph(body, theme.Plain, theme.Text) })
	}}
}

// askText asks for the name of a file to save.
func (a *app) askText(title text.Phrase, body, value string, do func(string)) {
	accept, focused := func() { do(strings.TrimSpace(value)) }, false
	a.dialog = &dialog{enter: accept, declare: func() {
		box := a.dialogBox(a.say(title), questionWidth, questionHeight(body)+34)
		a.ui.Column("question", a.choices(box, choice{text.Cancel, func() {}}, choice{text.Save, accept}), func() {
			a.ui.Paragraph(body, theme.Plain, theme.Text)
			if !focused {
				a.ui.Focus("answer", value)
				focused = true
			}
			if _, entered := a.ui.TextField("answer", a.ui.Cells(0)[0], &value); entered {
				a.choose(accept)
			}
		})
	}}
}
