package panels

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// dialogs shows the one box over the window that takes all input: a question, the files, or the keys.
type dialogs struct {
	question questionDialog
	chooser  chooser
}

func (d *dialogs) declare(p *pass) {
	if p.Listing() == nil && !p.painting {
		d.chooser = chooser{}
	}
	if !p.HasDialog() {
		return
	}
	p.list.Rect(draw.Rect{Max: p.Layout.Size}, 0, theme.Fade(theme.Ground, 0.7))
	switch {
	case p.Question() != nil:
		d.question.declare(p)
	case p.Listing() != nil:
		d.chooser.declare(p)
	default:
		help{}.declare(p)
	}
}

// key takes a key that no widget has. Escape closes any dialog, and Enter takes the last choice.
func (d *dialogs) key(p *pass, key host.Key) {
	enter := key == "Enter" || key == "NumpadEnter"
	switch question := p.Question(); {
	case question != nil && enter:
		p.do(d.question.answer(question.Choices[len(question.Choices)-1]))
	case question != nil:
		p.on(key == "Escape", func(d *desk.Desk) { d.Try(d.Session.Answer("", "")) })
	case p.Listing() != nil:
		p.on(key == "Escape", func(d *desk.Desk) { d.Session.Files.StopBrowsing() })
	default:
		p.on(enter || key == "Escape" || key == "H" || key == "F1", desk.ShowHelp(false))
	}
}

// dialogBox paints a titled box in the middle of the window. It returns the room under the title,
// and the row for buttons under that.
func dialogBox(p *pass, title text.Phrase, width, height float64) (room, buttons draw.Rect) {
	size := draw.Pt(min(width, p.Layout.Size.X-24), min(height, p.Layout.Size.Y-24))
	corner := p.Layout.Size.Sub(size).Mul(0.5)
	room = draw.XYWH(math.Round(corner.X), math.Round(corner.Y), size.X, size.Y)
	pen.Card(p.list, room, theme.Edge)
	p.ui.Label(bar(room, 12), p.Say(title), theme.Heading, theme.Text)
	room.Min.Y += 38
	room.Max.Y -= ui.RowHeight + 2*12
	return room, bar(room, room.H()+12)
}

// choiceButton takes a button from the right of a dialog's row. The first is the one that Enter presses.
func choiceButton(p *pass, buttons *draw.Rect, label text.Phrase, first bool, command desk.Command) {
	p.buttonRight(buttons, named("choice", label), ui.Button{Label: p.Say(label), On: first}, command)
}

// questionDialog puts the session's question.
type questionDialog struct {
	asked *session.Question
	path  string // what has been typed, if it asks for one
}

func (d *questionDialog) declare(p *pass) {
	const width = 500
	question := p.Question()
	if question != d.asked && !p.painting {
		*d = questionDialog{question, question.Path}
		if question.Path != "" {
			p.ui.Focus("answer", d.path)
		}
	}
	body := question.Body.In(p.Lang)
	height := 112 + 18*float64(len(pen.Wrap(body, theme.Plain, width-2*ui.Padding)))
	if question.Path != "" {
		height += 34
	}
	room, buttons := dialogBox(p, question.Title, width, height)
	last := len(question.Choices) - 1
	p.ui.Column("question", room, func() {
		p.ui.Paragraph(body, theme.Plain, theme.Text)
		if question.Path != "" {
			_, entered := p.ui.TextField("answer", p.ui.Cells(0)[0], &d.path)
			p.on(entered, d.answer(question.Choices[last]))
		}
	})
	for i, choice := range slices.Backward(question.Choices) {
		choiceButton(p, &buttons, choice.Label, i == last, d.answer(choice))
	}
}

func (d *questionDialog) answer(choice session.Choice) desk.Command {
	return func(m *desk.Desk) { m.Try(m.Session.Answer(choice.Label, d.path)) }
}
