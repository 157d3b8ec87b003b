package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// fixPage shows the search for a fix, and then what it would change.
type fixPage struct{}

func (fixPage) declare(p *pass, area draw.Rect) {
	fix := p.Fix()
	offer := fix.Offer()
	row := bar(cutTop(&area, headingHeight), 10)
	p.buttonRight(&row, "fix.drop", ui.Button{Label: p.Say("Cancel")}, func(d *desk.Desk) { d.Session.Checker.DropFix() })
	use := ui.Button{Label: p.Say("Use it"), On: true, Disabled: offer == nil || len(offer.Changes) == 0}
	p.buttonRight(&row, "fix.use", use, func(d *desk.Desk) { d.Try(d.Session.Checker.UseFix()) })
	p.ui.Label(row, p.Say("Fix"), theme.Heading, theme.Text)
	p.ui.Column("fix", area, func() {
		if offer == nil {
			p.ui.Progress(p.ui.Row(6), float64(fix.Progress)/100)
			p.ui.Row(8)
			p.ui.Paragraph(p.Say("Looking for small changes, and checking them. A large map takes up to a minute."), theme.Small, theme.Muted)
			return
		}
		if shown := fix.Shown; len(fix.Offers) > 1 {
			if p.ui.Segments("fix.offer", p.ui.Cells(0)[0], []string{p.Say("Close{#a passage}"), p.Say("Widen")}, &shown) {
				p.do(desk.ShowOffer(shown))
			}
			p.ui.Paragraph(p.Say("A passage is too tight, and must be closed or widened. Look at both, and use one."), theme.Small, theme.Muted)
		}
		offerFacts(p, offer)
	})
}

func offerFacts(p *pass, offer *mend.Result) {
	const mostListed = 100
	color := theme.Text
	if offer.Proved {
		color = theme.Good
	}
	p.ui.Paragraph(explain.Mended(p.Lang, offer), theme.Plain, color)
	for _, left := range offer.Remaining[:min(len(offer.Remaining), mostListed)] {
		if !left.IsWarning() || len(offer.Changes) == 0 { // the next check lists the warnings
			p.ui.Entry("", ui.Entry{Title: p.Say("Not mended"), Text: explain.Remaining(p.Lang, offer.Level, left), Color: theme.Warning})
		}
	}
	for i, change := range offer.Changes[:min(len(offer.Changes), mostListed)] {
		entry := ui.Entry{Title: changeLabel(p.State, i, change), Text: explain.Change(p.Lang, p.Level(), change), Color: theme.Accent}
		p.on(p.ui.Entry(numbered("change", i+1), entry), desk.LookAtChange(change))
	}
	p.more(len(offer.Changes) - mostListed)
}

// changeLabel numbers a change, and gives the floor that it costs.
func changeLabel(s *desk.State, index int, change mend.Change) string {
	if lost := plan.Snap(change.FloorLost.Float64(), 0.01); lost > 0 {
		return s.Say("Change {1} · floor −{2}", index+1, strconv.FormatFloat(lost, 'f', 2, 64))
	}
	return s.Say("Change {1}", index+1)
}
