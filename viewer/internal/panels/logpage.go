package panels

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// logPage lists the units that are there, over the log's trouble. A search also finds those of other ticks.
type logPage struct {
	query    string
	followed string // the unit that was last brought into sight
}

// unitRow is a unit that is there, or else its spawn.
type unitRow struct {
	name, team string
	unit       *timeline.Unit
	ghost      bool // only the other log has it now
}

func (l *logPage) declare(p *pass, area draw.Rect) {
	now := p.Timeline().Snapshot()
	if !p.Timeline().InLog() {
		p.ui.Column("units.none", area, func() {
			p.ui.Paragraph(p.Say("Your own walk is on show, and not the log."), theme.Small, theme.Muted)
			row := p.ui.Row(26)
			p.buttonLeft(&row, "units.back", ui.Button{Label: p.Say("Back to the log")}, model.BackToLog)
		})
		return
	}
	if !p.Timeline().Snapshot().ManyUnits {
		troubleList(p, area)
		return
	}
	if p.ui.SearchField("units.search", bar(cutTop(&area, 40), 8), &l.query, p.Say("Search units ({1})", len(now.Units))) {
		p.ui.ScrollToTop("units")
	}
	troubleList(p, cutBottom(&area, math.Round(min(area.H()*0.36, 220))))
	rows, teams := l.rows(p), teamsOf(now)
	if !p.painting && l.followed != now.Name {
		if at := slices.IndexFunc(rows, func(r unitRow) bool { return r.name == now.Name }); at >= 0 {
			p.ui.Reveal("units", at)
		}
		l.followed = now.Name
	}
	area.Min.X += 6
	p.ui.Rows("units", area, len(rows), 22, func(i int, r draw.Rect) { rows[i].declare(p, r, teams.look(rows[i].team)) })
	if len(rows) == 0 {
		empty := text.Phrase("No unit has that in its name or team.")
		if l.query == "" {
			empty = "No unit is there at this tick."
		}
		p.ui.Column("units.none", area, func() { p.ui.Paragraph(p.Say(empty), theme.Small, theme.Muted) })
	}
}

func (l *logPage) rows(p *pass) (rows []unitRow) {
	now, query, listed := p.Timeline().Snapshot(), strings.ToLower(strings.TrimSpace(l.query)), map[string]bool{}
	add := func(row unitRow) {
		if !listed[row.name] && strings.Contains(strings.ToLower(row.name+"\n"+row.team), query) {
			rows, listed[row.name] = append(rows, row), true
		}
	}
	for i := range now.Units {
		add(unitRow{now.Units[i].Name, now.Units[i].Team, &now.Units[i], false})
	}
	for i := range now.Ghosts {
		add(unitRow{now.Ghosts[i].Name, now.Ghosts[i].Team, &now.Ghosts[i].Unit, true})
	}
	if query != "" {
		for spawn := range p.Timeline().Recording().Spawns {
			add(unitRow{name: spawn.Unit, team: spawn.Team})
		}
	}
	return rows
}

func (row unitRow) declare(p *pass, r draw.Rect, look scene.Team) {
	line, ink := p.Timeline(), theme.Text
	nearest, _ := line.Recording().Course(row.name).Nearest(line.Cursor())
	if p.listRow("unit."+ui.ID(row.name), r, row.name == line.Snapshot().Name) {
		if row.unit != nil {
			p.do(model.SelectUnit(row.name))
		} else {
			p.do(model.ShowUnit(row.name, nearest))
		}
	}
	r = r.Inset(2)
	r.Min.X += 2
	look.Paint(p.list, ui.CutLeft(&r, 10).Center(), 4)
	note := func(words string, c draw.Color) { r.Max.X -= p.list.TextRight(r, words, theme.Small, c) + 6 }
	switch u := row.unit; {
	case u == nil:
		ink = theme.Faint
		note(p.Say("tick {1}", p.TickNumber(nearest)), theme.Faint)
	case row.ghost:
		ink = theme.Muted
		note(p.Say("missing"), theme.Ghost)
	case u.Gone:
		ink = theme.Faint
		note(p.Say("death"), theme.Faint)
	case u.Mark&amiss != 0:
		note(p.Say("flagged"), theme.Bad)
	case len(u.Differences) > 0:
		note(p.Say("differs"), theme.Ghost)
	case u.Mark&timeline.Hit != 0:
		note(p.Say("hit"), theme.Strike)
	case u.Mark&timeline.Skill != 0:
		note(p.Say("skill"), theme.Accent)
	case u.Mark&timeline.Missed != 0:
		note(p.Say("miss"), theme.Muted)
	}
	if theme.Plain.Width(row.name) > r.W() {
		p.ui.Tip(r, row.name)
	}
	p.ui.Label(r, row.name, theme.Plain, ink)
}

// noTrouble says what an empty list of trouble means.
func noTrouble(p *pass) text.Phrase {
	switch log := p.Log(); {
	case log != nil && log.Repeat != nil:
		return "No move went wrong, but the log repeats a tick and gets another result."
	case p.Timeline().Recording().Scale() != 0 && len(p.Level().Colliders) == 0:
		return "The game has its own solver, and without a level its moves cannot be judged."
	}
	return "None was found in what the log holds so far."
}

// troubleList lists what verify would: the trouble of all ticks, and the results that are not the solver's.
func troubleList(p *pass, area draw.Rect) {
	line := p.Timeline()
	troubles := line.Recording().Troubles(0, line.Len())
	count := strconv.Itoa(len(troubles))
	if len(troubles) >= timeline.MostTroubles {
		count += "+"
	}
	p.rule(area)
	p.ui.Label(bar(cutTop(&area, 30), 3), p.Say("Trouble ({1})", count), theme.Strong, theme.Text)
	if len(troubles) == 0 {
		p.ui.Column("troubles.none", area, func() {
			p.ui.Paragraph(p.Say(noTrouble(p)), theme.Small, theme.Muted)
		})
		return
	}
	area.Min.X += 6
	p.ui.Rows("troubles", area, len(troubles), 22, func(i int, r draw.Rect) {
		found := &troubles[i]
		chosen := found.At == line.Cursor() && found.Unit == line.Snapshot().Name
		p.on(p.listRow(numbered("trouble", i), r, chosen), model.ShowUnit(found.Unit, found.At))
		what, color := troubleTitle(p.State, found), theme.Bad
		if found.Kind.IsNote() {
			color = theme.Muted
		}
		p.ui.Tip(r, found.Unit+" · "+what)
		r = r.Inset(2)
		widest := theme.Small.Width(p.TickNumber(troubles[len(troubles)-1].At))
		p.list.TextRight(ui.CutLeft(&r, widest+4), p.TickNumber(found.At), theme.Small, theme.Faint)
		r.Min.X += p.list.TextLeft(r, what, theme.Small, color) + 6
		p.list.TextRight(r, found.Unit, theme.Small, theme.Muted)
	})
}
