package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// contactTable takes the bottom of area, next to the lens, for each contact's normal and borderAdjust. They
// stay in sight however much is said above them. Only a crowd of contacts scrolls.
func contactTable(p *pass, area *draw.Rect, now *model.Moment) {
	const header, line, mostShown, leastName = 22, 21, 4, 44
	tick, numbers := now.Tick, numberStyle{raw: p.Raw}
	if tick == nil || len(tick.Touched) == 0 {
		return
	}
	title, color, swept := text.Phrase("borderAdjust"), theme.Adjust, tick.Before.Solver == physics.Swept && now.Logged == nil
	if swept {
		title, color = "touches at", theme.Normal
	}
	cells, width := make([][2]string, len(tick.Touched)), theme.Digits.Width("(-0.000, -0.000)")
	for i := range cells {
		contact := &tick.Contacts[i]
		if cells[i] = [2]string{numbers.vector(contact.Normal), numbers.vector(contact.BorderAdjust)}; swept {
			cells[i][1] = numbers.vector(contact.Point)
		} else if now.Logged != nil {
			cells[i] = loggedContact(p, now.Logged, i)
		}
		width = max(width, theme.Digits.Width(cells[i][0]), theme.Digits.Width(cells[i][1]))
	}
	room := area.W() - 2*ui.Padding - 2*theme.BadgeRadius - 12
	stacked, height := 2*width > room, float64(line) // numbers are never cut off
	if stacked {
		height *= 2
	}
	// columns takes the places of the two numbers from the right of a row.
	columns := func(r *draw.Rect) (normal, second draw.Rect) {
		if second = ui.CutRight(r, width); stacked {
			normal = cutTop(&second, second.H()/2)
			return normal, second
		}
		return ui.CutRight(r, width), second
	}

	table := cutBottom(area, header+min(height*float64(min(len(cells), mostShown)), area.H()*0.6))
	p.rule(table)
	top := bar(cutTop(&table, header), -1)
	if stacked {
		top.Max.X -= p.list.TextRight(top, p.Say(title), theme.Small, color) + 8
		p.list.TextRight(top, p.Say("normal"), theme.Small, theme.Normal)
	} else {
		normal, second := columns(&top)
		p.ui.Label(normal, p.Say("normal"), theme.Small, theme.Normal)
		p.ui.Label(second, p.Say(title), theme.Small, color)
	}
	if more := len(tick.Contacts) - len(cells); more > 0 {
		p.ui.Label(top, p.Say("… and {1} more", more), theme.Small, theme.Muted)
	}
	table.Min.X, table.Max.X = table.Min.X+ui.Padding, table.Max.X-4
	p.ui.Rows("contacts", table, len(cells), height, func(i int, r draw.Rect) {
		name, font := explain.Collider(p.Lang, now.Stage.Level, tick.Contacts[i].Collider), theme.Plain
		about := name
		if i == tick.Corrector && len(cells) > 1 {
			font, about = theme.Strong, p.Say("{1}: {2}", name, p.Say("corrects the direction"))
		}
		p.ui.Tip(r, about)
		if now.OnMap { // else the collider may not be on show
			contactLink(p, i, r, now)
		}
		theme.Badge(p.list, ui.CutLeft(&r, 2*theme.BadgeRadius).Center(), strconv.Itoa(i+1), theme.Normal)
		normal, second := columns(&r)
		p.ui.Label(normal, cells[i][0], theme.Digits, theme.Text)
		p.ui.Label(second, cells[i][1], theme.Digits, theme.Text)
		if r.W() >= leastName {
			p.ui.Label(r, name, font, theme.Text)
		}
	})
}

// loggedContact returns the normal and the borderAdjust of a contact of the game's own solver, as far as it logged them.
func loggedContact(p *pass, line *replay.Event, i int) [2]string {
	numbers, cells := numberStyle{p.Raw, line.Scale}, [2]string{"–", "–"}
	if line.Has&replay.NoNormal == 0 {
		cells[0] = numbers.brief(line.Contacts[i].Normal)
	}
	if line.Has&replay.NoBorderAdjust == 0 {
		cells[1] = numbers.brief(line.Contacts[i].BorderAdjust)
	}
	return cells
}

// contactLink lights a contact's collider up while the pointer is on its row, and selects it at a click.
func contactLink(p *pass, i int, row draw.Rect, now *model.Moment) {
	touched := now.Tick.Touched[i]
	if p.ui.Hovered(row) {
		p.list.Rect(row, 4, theme.Fade(theme.Normal, 0.07))
		p.lit = touched.Collider
	}
	show := model.Inspect(touched.Collider)
	if touched.Unit != "" {
		show = model.SelectUnit(touched.Unit)
	}
	p.on(p.ui.Clicked(numbered("contact", i), row), show)
}
