package panels

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/demo"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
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
		p.on(key == "Escape", func(m *model.Model) { m.Try(m.Session.Answer("", "")) })
	case p.Listing() != nil:
		p.on(key == "Escape", func(m *model.Model) { m.Session.Files.StopBrowsing() })
	default:
		p.on(enter || key == "Escape" || key == "H" || key == "F1", model.ShowHelp(false))
	}
}

// dialogBox paints a titled box in the middle of the window. It returns the room under the title,
// and the row for buttons under that.
func dialogBox(p *pass, title text.Phrase, width, height float64) (room, buttons draw.Rect) {
	size := draw.Pt(min(width, p.Layout.Size.X-24), min(height, p.Layout.Size.Y-24))
	corner := p.Layout.Size.Sub(size).Mul(0.5)
	room = draw.XYWH(math.Round(corner.X), math.Round(corner.Y), size.X, size.Y)
	theme.Card(p.list, room, theme.Edge)
	p.ui.Label(bar(room, 12), p.Say(title), theme.Heading, theme.Text)
	room.Min.Y += 38
	room.Max.Y -= ui.RowHeight + 2*12
	return room, bar(room, room.H()+12)
}

// choiceButton takes a button from the right of a dialog's row. The first is the one that Enter presses.
func choiceButton(p *pass, buttons *draw.Rect, label text.Phrase, first bool, command model.Command) {
	p.buttonRight(buttons, named("choice", label), ui.Button{Label: p.Say(label), On: first}, command)
}

// questionDialog puts the session's question.
type questionDialog struct {
	asked *session.Question
	path  string // what has been typed, if it asks for one
	table changeTable
}

func (d *questionDialog) declare(p *pass) {
	question, width := p.Question(), 500.0
	if question.Changes != nil {
		width = min(760, p.Layout.Size.X-24)
	}
	if question != d.asked && !p.painting {
		*d = questionDialog{asked: question, path: question.Path}
		p.ui.ScrollToTop("changes.table")
		if question.Path != "" {
			p.ui.Focus("answer", d.path)
		}
	}
	body := question.Body.In(p.Lang)
	height := 112 + 18*float64(len(theme.Plain.Wrap(body, width-2*ui.Padding)))
	if question.Path != "" {
		height += 34
	}
	textHeight := height - 88
	if question.Changes != nil {
		if tableWidth := width - 3*ui.Padding; !p.painting && (d.table.lang != p.Lang || d.table.width != tableWidth) {
			d.table = newChangeTable(p.Lang, question.Changes, tableWidth, theme.Plain)
		}
		height += tableLineHeight * float64(len(d.table.lines)+2)
	}
	room, buttons := dialogBox(p, question.Title, width, height)
	if question.Changes != nil {
		table := room
		room.Max.Y = room.Min.Y + min(textHeight, max(room.H()/2, room.H()-height+88+textHeight))
		table.Min, table.Max.X = draw.Pt(room.Min.X+ui.Padding, room.Max.Y), table.Max.X-ui.Padding
		d.table.scrolling(p, table)
	}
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

func (d *questionDialog) answer(choice session.Choice) model.Command {
	return func(m *model.Model) { m.Try(m.Session.Answer(choice.Label, d.path)) }
}

// chooser is the dialog that opens built-in levels and files.
type chooser struct {
	listing *session.Listing
	typed   string
	compare bool
}

func (c *chooser) declare(p *pass) {
	u, listing := p.ui, p.Listing()
	if listing != c.listing && !p.painting {
		c.listing, c.typed = listing, listing.Folder
		u.Focus("path", c.typed)
		u.ScrollToTop("files")
	}
	room, buttons := dialogBox(p, "Open", 620, 540)
	choiceButton(p, &buttons, "Cancel", true, func(m *model.Model) { m.Session.Files.StopBrowsing() })
	u.Checkbox("compare", buttons, p.Say("Compare: show a replay as a ghost beside this walk"), &c.compare)

	row := bar(room, 6)
	u.Label(ui.CutLeft(&row, 80), p.Say("Built in"), theme.Plain, theme.Muted)
	for _, name := range append(assets.LevelNames(), demo.Name) {
		p.buttonLeft(&row, ui.ID("builtin."+name), ui.Button{Label: name, Disabled: c.compare}, func(m *model.Model) { m.Try(m.Session.Files.Open(name, "")) })
	}
	room.Min.Y += c.declareDrives(p, bar(room, 6+rowPitch), listing.Drives)
	row = bar(room, 6+rowPitch)
	u.Label(ui.CutLeft(&row, 80), p.Say("Path"), theme.Plain, theme.Muted)
	p.buttonRight(&row, "go", ui.Button{Label: p.Say("Go")}, c.pick(c.typed))
	_, entered := u.TextField("path", row, &c.typed)
	p.on(entered, c.pick(c.typed))

	list := draw.Rect{Min: room.Min.Add(draw.Pt(ui.Padding, 76)), Max: room.Max.Sub(draw.Pt(ui.Padding, 0))}
	p.list.Rect(list, 4, theme.Ground)
	u.Column("files", list, func() {
		for _, entry := range listing.Entries {
			row, name, ink := u.Row(24), entry.Name, theme.Text
			if entry.Folder {
				name, ink = name+"/", theme.Accent
			}
			if u.Hovered(row) {
				p.list.Rect(draw.XYWH(row.Min.X-6, row.Min.Y, row.W()+6, row.H()), 4, theme.Control)
			}
			u.Label(row, name, theme.Plain, ink)
			p.on(u.Clicked(ui.ID("file."+name), row), c.pick(entry.Name))
		}
		u.Row(8)
		if listing.Problem != nil {
			u.Paragraph(p.Lang.Error(listing.Problem), theme.Small, theme.Bad)
		}
		u.Paragraph(p.Say("Levels, Unity scenes and prefabs, replays and game logs open here, or by a drop on the window. To start a level, type a new name that ends in .yaml."), theme.Small, theme.Faint)
	})
}

// rowPitch is the distance from one of the dialog's rows to the next.
const rowPitch = 34

// declareDrives adds a button for each drive, on as many rows as they need, and returns the height of those.
func (c *chooser) declareDrives(p *pass, first draw.Rect, drives []string) (height float64) {
	if len(drives) == 0 {
		return 0
	}
	p.ui.Label(ui.CutLeft(&first, 80), p.Say("Drives"), theme.Plain, theme.Muted)
	row := first
	for _, drive := range drives {
		button := ui.Button{Label: drive}
		if button.Width() > row.W() {
			height += rowPitch
			row = draw.XYWH(first.Min.X, first.Min.Y+height, first.W(), first.H())
		}
		p.buttonLeft(&row, ui.ID("drive."+drive), button, c.pick(drive))
	}
	return height + rowPitch
}

func (c *chooser) pick(path string) model.Command {
	return func(m *model.Model) { m.Try(m.Session.Files.Pick(path, c.compare)) }
}
