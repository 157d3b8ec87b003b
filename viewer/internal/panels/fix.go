package panels

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// fixPage shows the search for a fix, and then what it would change.
type fixPage struct{}

func (fixPage) declare(p *pass, area draw.Rect) {
	fix := p.Fix()
	offer := fix.Offer()
	row := bar(cutTop(&area, headingHeight), 10)
	p.buttonRight(&row, "fix.drop", ui.Button{Label: p.Say("Cancel")}, func(m *model.Model) { m.Session.Checker.DropFix() })
	use := ui.Button{Label: p.Say("Use it"), On: true, Disabled: offer == nil || len(offer.Changes) == 0 || fix.Left != nil && !slices.Contains(fix.Left, false)}
	p.buttonRight(&row, "fix.use", use, func(m *model.Model) { m.Try(m.Session.Checker.UseFix()) })
	p.ui.Label(row, p.Say("Fix"), theme.Heading, theme.Text)
	p.ui.Column("fix", area, func() {
		if offer == nil {
			p.ui.Progress(p.ui.Row(6), float64(fix.Progress)/100)
			p.ui.Row(8)
			p.ui.Paragraph(p.Say("Looking for small changes, and checking them. A large map takes up to a minute."), theme.Small, theme.Muted)
			for _, left := range fix.Hopeless {
				p.ui.Entry("", ui.Entry{Title: p.Say("Not mended"), Text: explain.Remaining(p.Lang, p.Level(), left), Color: theme.Warning})
			}
			return
		}
		if shown := fix.Shown; len(fix.Offers) > 1 {
			if p.ui.Segments("fix.offer", p.ui.Cells(0)[0], []string{p.Say("Close{#a passage}"), p.Say("Widen")}, &shown) {
				p.do(model.ShowOffer(shown))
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
	// Both summaries take the same room, so that the list holds still under the pointer.
	words, partly := explain.Mended(p.Lang, offer), p.Say("Some changes are left out, so nothing is proved until the level is checked again.")
	lines := max(len(theme.Plain.Wrap(words, p.ui.Width())), len(theme.Plain.Wrap(partly, p.ui.Width())))
	if p.Fix().Left != nil {
		words, color = partly, theme.Warning
	}
	p.ui.Paragraph(words, theme.Plain, color)
	p.ui.Row(float64(lines-len(theme.Plain.Wrap(words, p.ui.Width()))) * ui.LineHeight(theme.Plain))
	for _, left := range offer.Remaining[:min(len(offer.Remaining), mostListed)] {
		p.ui.Entry("", ui.Entry{Title: p.Say("Not mended"), Text: explain.Remaining(p.Lang, offer.Level, left), Color: theme.Warning})
	}
	pointed := p.PointedChange()
	for i, change := range offer.Changes[:min(len(offer.Changes), mostListed)] {
		entry := ui.Entry{Title: changeLabel(p.State, i, change), Text: explain.Change(p.Lang, p.Level(), change), Color: theme.Accent, Chosen: i == pointed}
		top, taken := p.ui.Row(0), p.Fix().Takes(i)
		if !taken {
			entry.Color = theme.Faint
		}
		p.on(p.ui.Entry(numbered("change", i+1), entry), model.LookAtChange(change))
		box := draw.XYWH(top.Max.X-22, top.Min.Y+2, 22, 24)
		p.on(p.ui.Checkbox(numbered("take", i+1), box, "", &taken), model.ToggleChange(i))
		p.ui.Tip(box, p.Say("Take this change, or leave it"))
	}
	p.more(len(offer.Changes) - mostListed)
}

// changeLabel numbers a change, and gives the floor that it costs.
func changeLabel(s *model.State, index int, change mend.Change) string {
	if lost := topdown.Snap(change.FloorLost.Float64(), 0.01); lost > 0 {
		return s.Say("Change {1} · floor −{2}", index+1, strconv.FormatFloat(lost, 'f', 2, 64))
	}
	return s.Say("Change {1}{#its number}", index+1)
}

// markChanges adds the shapes of the fix's changes to a picture, and the name of the one under the pointer.
func markChanges(s *model.State, picture *scene.State) {
	offer, pointed := s.Fix().Offer(), s.PointedChange()
	if offer == nil || len(offer.Changes) == 0 || s.Mode != model.Checking {
		return
	}
	picture.Pins = nil // they would lie on the changes
	for i, change := range offer.Changes {
		shown := scene.Change{At: topdown.Point(change.At), Left: !s.Fix().Takes(i)}
		shown.Added, shown.Removed = s.Preview(change)
		if i == pointed && shown.Left {
			shown.Label = s.Say("{1} · click to take it", changeLabel(s, i, change))
		} else if i == pointed {
			shown.Label = s.Say("{1} · click to leave it", changeLabel(s, i, change))
		}
		picture.Changes = append(picture.Changes, shown)
	}
}
