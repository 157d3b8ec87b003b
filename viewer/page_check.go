package viewer

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

func (a *app) checkPage() {
	u, c := a.ui, &a.checker
	cells := u.Cells(110, 0)
	button := ui.Button{Label: a.say(text.CheckLevel)}
	if c.running() {
		button.Label = a.say(text.Cancel)
		u.Progress(draw.XYWH(cells[1].Min.X+4, cells[1].Center().Y-3, cells[1].W()-4, 6), float64(c.job.shown)/1000)
	} else {
		u.Checkbox("edges", cells[1], a.say(text.OpenEdges), &a.panels.openEdges)
	}
	if u.Button("run", cells[0], button) {
		a.toggleCheck()
	}
	if c.result == nil {
		u.Paragraph(a.say(text.AboutCheck), theme.Small, theme.Muted)
		return
	}
	verdict, color := a.checkVerdict()
	u.Paragraph(verdict, theme.Strong, color)
	if c.player.Solver == physics.Swept {
		u.Paragraph(a.say(text.SweptInUse), theme.Small, theme.Warning)
	}
	if c.on != a.plan() {
		u.Paragraph(a.say(text.CheckOutdated), theme.Small, theme.Warning)
	}
	u.Paragraph(a.checkExtent(), theme.Small, theme.Muted)
	chosen, _, playing := a.findingOnTimeline()
	for i := range c.result.Findings[:min(len(c.result.Findings), mostFindings)] {
		if a.config.Finding > 0 && a.config.Finding != i+1 { // a picture of one finding cannot be scrolled
			continue
		}
		entry := a.findingEntry(i)
		if entry.Chosen = playing && chosen == i+1; u.Entry(ui.ID("finding."+entry.Number), entry) {
			a.later = func() { a.playFinding(i + 1) }
		}
	}
	if more := max(len(c.result.Findings)-mostFindings, 0) + c.result.Omitted; more > 0 {
		u.Paragraph(a.say(text.More, strconv.Itoa(more)), theme.Small, theme.Muted)
	}
}

func (a *app) checkVerdict() (string, draw.Color) {
	result, errors := a.checker.result, a.checker.result.Errors()
	verdict := a.say(text.FindingCounts, strconv.Itoa(errors), strconv.Itoa(len(result.Findings)-errors))
	switch {
	case errors > 0:
		return verdict, theme.Bad
	case result.Cancelled || a.checker.on != a.plan():
		return verdict, theme.Muted
	}
	return verdict, theme.Good
}

// checkExtent says how much was explored.
func (a *app) checkExtent() string {
	result, ending := a.checker.result, text.Exhausted
	switch {
	case result.Buried:
		return a.say(text.Buried)
	case result.Cancelled:
		ending = text.Cancelled
	case !result.Exhausted:
		ending = text.OutOfBudget
	}
	return a.say(text.Explored, message.NewPrinter(language.English).Sprint(result.Ticks), a.checker.player.Speed.String(), a.say(ending))
}

func (a *app) findingEntry(i int) ui.Entry {
	c := &a.checker
	f := c.result.Findings[i]
	lang := a.config.Lang
	entry := ui.Entry{Number: strconv.Itoa(i + 1), Title: explain.Kind(lang, f.Kind), Color: a.findingColor(i)}
	entry.Text = explain.Finding(lang, c.on.Level, f) + " " + explain.Advice(lang, c.on.Level, f)
	if f.Kind == check.Escape {
		entry.Text += " " + a.say(text.AdviceOpenEdges, a.say(text.OpenEdges))
	}
	if c.mended != nil && c.mended[i] {
		entry.Title += " · " + a.say(text.Mended)
	} else if c.mended != nil {
		entry.Title += " · " + a.say(text.StillBreaks)
	}
	return entry
}
