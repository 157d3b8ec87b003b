package panels

import (
	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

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
	choiceButton(p, &buttons, "Cancel", true, func(d *desk.Desk) { d.Session.Files.StopBrowsing() })
	u.Checkbox("compare", buttons, p.Say("Compare: show a replay as a ghost beside this walk"), &c.compare)

	row := bar(room, 6)
	u.Label(ui.CutLeft(&row, 80), p.Say("Built in"), theme.Plain, theme.Muted)
	for _, name := range assets.LevelNames() {
		p.buttonLeft(&row, ui.ID("builtin."+name), ui.Button{Label: name, Disabled: c.compare}, func(d *desk.Desk) { d.Try(d.Session.Files.Open(name, "")) })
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

func (c *chooser) pick(path string) desk.Command {
	return func(d *desk.Desk) { d.Try(d.Session.Files.Pick(path, c.compare)) }
}
