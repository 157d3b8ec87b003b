package panels

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// checkPage starts a check, and lists its findings.
type checkPage struct{}

func (checkPage) declare(p *pass) {
	u, found := p.ui, p.Findings()
	cells := u.Cells(110, 0)
	button := ui.Button{Label: p.Say(text.CheckLevel)}
	if found.Running {
		button.Label = p.Say(text.Cancel)
		u.Progress(draw.XYWH(cells[1].Min.X+4, cells[1].Center().Y-3, cells[1].W()-4, 6), float64(found.Progress)/100)
	} else {
		p.checkbox("edges", cells[1], text.OpenEdges, p.OpenEdges, desk.ToggleOpenEdges)
	}
	p.on(u.Button("run", cells[0], button), desk.ToggleCheck)
	if found.Result == nil {
		u.Paragraph(p.Say(text.AboutCheck), theme.Small, theme.Muted)
		return
	}
	checkSummary(p, found)
	chosen, playing := p.Playing()
	for i := range found.Result.Findings[:min(len(found.Result.Findings), desk.MostFindings)] {
		if p.Finding == 0 || p.Finding == i+1 {
			entry := findingEntry(p, i)
			entry.Chosen = playing && chosen.Number == i+1
			p.on(u.Entry(numbered("finding", i+1), entry), desk.PlayFinding(i+1))
		}
	}
	p.more(max(len(found.Result.Findings)-desk.MostFindings, 0) + found.Result.Omitted)
}

func checkSummary(p *pass, found *session.Findings) {
	result, outdated := found.Result, found.Stage != p.Map.Stage
	color, ending := theme.Good, text.Exhausted
	if result.Errors() > 0 {
		color = theme.Bad
	} else if result.Verdict != check.Safe || result.Cancelled || outdated {
		color = theme.Muted
	}
	p.ui.Paragraph(p.Say(text.FindingCounts, strconv.Itoa(result.Errors()), strconv.Itoa(len(result.Findings)-result.Errors())), theme.Strong, color)
	p.ui.Paragraph(explain.Verdict(p.Lang, result), theme.Small, color)
	if found.Player.Solver == physics.Swept {
		p.ui.Paragraph(p.Say(text.SweptInUse), theme.Small, theme.Warning)
	}
	if outdated {
		p.ui.Paragraph(p.Say(text.CheckOutdated), theme.Small, theme.Warning)
	}
	if result.Cancelled {
		ending = text.Cancelled
	} else if result.OutOfBudget {
		ending = text.OutOfBudget
	}
	extent := p.Say(text.Explored, message.NewPrinter(language.English).Sprint(result.Ticks), found.Player.Speed.String(), p.Say(ending))
	if result.Buried {
		extent = p.Say(text.Buried)
	}
	p.ui.Paragraph(extent, theme.Small, theme.Muted)
}

func findingEntry(p *pass, i int) ui.Entry {
	found := p.Findings()
	f, level := found.Result.Findings[i], found.Stage.Level
	entry := ui.Entry{Number: strconv.Itoa(i + 1), Title: explain.Kind(p.Lang, f.Kind), Color: p.FindingColor(i)}
	entry.Text = explain.Finding(p.Lang, level, f) + " " + explain.Advice(p.Lang, level, f)
	if f.Kind == check.Escape {
		entry.Text += " " + p.Say(text.AdviceOpenEdges, p.Say(text.OpenEdges))
	}
	if found.Mended != nil && found.Mended[i] {
		entry.Title += " · " + p.Say(text.Mended)
	} else if found.Mended != nil {
		entry.Title += " · " + p.Say(text.StillBreaks)
	}
	return entry
}
