package panels

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// welcome says what the tool is for, until there is a tick to explain.
func welcome(p *pass) {
	u := p.ui
	u.Paragraph(p.Say(text.WelcomeTitle), theme.Heading, theme.Text)
	u.Paragraph(p.Say(text.WelcomeBody), theme.Plain, theme.Muted)
	u.Row(4)
	u.Entry("", ui.Entry{Title: p.Say(text.Walk), Text: p.Say(text.WelcomeWalk, p.WalkLabel()), Color: theme.Accent})
	p.on(u.Entry("welcome.check", ui.Entry{Title: p.tip(text.Check, "K"), Text: p.Say(text.WelcomeCheck), Color: theme.Accent}), desk.SetMode(desk.Checking))
	p.on(u.Entry("welcome.edit", ui.Entry{Title: p.tip(text.Edit, "E"), Text: p.Say(text.WelcomeEdit), Color: theme.Accent}), desk.SetMode(desk.Editing))
	if p.Level().Name == "tour" {
		u.Row(4)
		u.Paragraph(p.Say(text.WelcomeTour), theme.Small, theme.Muted)
	}
}

// station says what happens at the stop of the tour where the body is, if it is at one.
func station(p *pass) {
	if s, found := explain.StationAt(p.Level(), p.Map.World, p.Timeline().Body().Position); found {
		p.ui.Entry("", ui.Entry{Title: p.Say(s.Title), Text: p.Say(s.Try) + "\n" + p.Say(s.Happens), Color: theme.Accent})
	}
}
