package panels

import (
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// welcome says what the tool is for, until there is a tick to explain.
func welcome(p *pass) {
	u := p.ui
	u.Paragraph(p.Say("Find where heroes stick, or slip through walls"), theme.Heading, theme.Text)
	u.Paragraph(p.Say("contactlens moves a body exactly as a PEPhysx game does, and shows why it slid, stuck or went through."), theme.Plain, theme.Muted)
	u.Row(4)
	u.Entry("", ui.Entry{Title: p.Say("Walk"), Text: p.Say("Move with {1} or a gamepad. Each tick is explained here.", p.WalkLabel()), Color: theme.Accent})
	p.on(u.Entry("welcome.check", ui.Entry{Title: p.tip("Check", "K"), Text: p.Say("Prove the map safe for your heroes, or watch how it breaks."), Color: theme.Accent}), desk.SetMode(desk.Checking))
	p.on(u.Entry("welcome.edit", ui.Entry{Title: p.tip("Edit", "E"), Text: p.Say("Move walls and draw new ones, and see at once whether that helped."), Color: theme.Accent}), desk.SetMode(desk.Editing))
	if p.Level().Name == "tour" {
		u.Row(4)
		u.Paragraph(p.Say("This is the tour. Walk up to its eight numbered stations, or open a Unity scene of your own."), theme.Small, theme.Muted)
	}
}

// station says what happens at the stop of the tour where the body is, if it is at one.
func station(p *pass) {
	if s, found := explain.StationAt(p.Level(), p.Map.World, p.Timeline().Body().Position); found {
		p.ui.Entry("", ui.Entry{Title: p.Say(s.Title), Text: p.Say(s.Try) + "\n" + p.Say(s.Happens), Color: theme.Accent})
	}
}
