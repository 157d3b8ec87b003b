package panels

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// colliderList lists the colliders under their parents in Unity, over the numbers of the selected one.
type colliderList struct {
	query  string
	folded map[string]bool

	rows     []colliderRow
	rowsOf   *levels.Level // nil when the rows must be listed again
	followed []int         // the selection that was last brought into sight
}

// colliderRow is a collider, or the heading of a group.
type colliderRow struct {
	group   string
	members []int // of a heading
	index   int   // of a collider
}

func (c *colliderList) declare(p *pass, area draw.Rect) {
	level := p.Level()
	if p.ui.SearchField("search", bar(cutTop(&area, 40), 8), &c.query, p.Say("Search {1} colliders", len(level.Colliders))) {
		c.rowsOf = nil
		p.ui.ScrollToTop("colliders")
	}
	if !p.painting {
		c.follow(p)
	}
	rows := c.rows
	if c.rowsOf != level {
		rows = c.list(p)
	}
	facts := cutBottom(&area, 186)
	area.Min.X += 6
	p.ui.Rows("colliders", area, len(rows), 22, func(i int, r draw.Rect) {
		if rows[i].members != nil {
			c.heading(p, rows[i], numbered("group", i), r)
		} else {
			c.entry(p, rows[i], r)
		}
	})
	if len(rows) == 0 {
		empty := text.Phrase("No collider has that in its name or path.")
		if len(level.Colliders) == 0 {
			empty = "There are no colliders yet. Draw some under Edit."
		}
		p.ui.Column("colliders.none", area, func() { p.ui.Paragraph(p.Say(empty), theme.Small, theme.Muted) })
	}
	p.rule(facts)
	p.ui.Column("facts", facts, func() { selectionFacts(p) })
}

// follow brings the rows up to date, and a new selection into sight.
func (c *colliderList) follow(p *pass) {
	selected := p.Selection()
	changed := len(selected) > 0 && !slices.Equal(selected, c.followed)
	if changed && len(selected) == 1 {
		delete(c.folded, groupOf(&p.Level().Colliders[selected[0]]))
		c.rowsOf = nil
	}
	if c.rowsOf != p.Level() {
		c.rows, c.rowsOf = c.list(p), p.Level()
	}
	c.followed = selected
	if changed {
		if i := slices.IndexFunc(c.rows, func(r colliderRow) bool { return r.members == nil && r.index == selected[0] }); i >= 0 {
			p.ui.Reveal("colliders", i)
		}
	}
}

func groupOf(c *levels.Collider) string {
	if parent, ok := strings.CutSuffix(c.Path, "/"+c.Name); ok { // a name may hold a slash
		return parent
	}
	return c.Path[:max(strings.LastIndex(c.Path, "/"), 0)]
}

// list returns the colliders that match the query, those without a group first.
func (c *colliderList) list(p *pass) (rows []colliderRow) {
	query := strings.ToLower(strings.TrimSpace(c.query))
	groups, members := []string{""}, map[string][]int{}
	for i := range p.Level().Colliders {
		collider := &p.Level().Colliders[i]
		if query != "" && !strings.Contains(strings.ToLower(p.ColliderName(i)+"\n"+collider.Path+"\n#"+strconv.Itoa(i)), query) {
			continue
		}
		group := groupOf(collider)
		if group != "" && members[group] == nil {
			groups = append(groups, group)
		}
		members[group] = append(members[group], i)
	}
	for _, group := range groups {
		if group != "" {
			rows = append(rows, colliderRow{group: group, members: members[group]})
		}
		if !c.folded[group] || query != "" {
			for _, i := range members[group] {
				rows = append(rows, colliderRow{group: group, index: i})
			}
		}
	}
	return rows
}

// heading folds a group by its arrow, and selects it by its name.
func (c *colliderList) heading(p *pass, row colliderRow, id ui.ID, r draw.Rect) {
	arrow, toward := ui.CutLeft(&r, 16), draw.Pt(0, 1)
	if c.folded[row.group] {
		toward = draw.Pt(1, 0)
	}
	p.list.Triangle(arrow.Center(), toward, 3.5, theme.Muted)
	if p.ui.Clicked(id+".fold", arrow) {
		if c.folded == nil {
			c.folded = map[string]bool{}
		}
		c.folded[row.group], c.rowsOf = !c.folded[row.group], nil
	}
	r.Min.X -= 6
	if p.listRow(id, r, false) {
		c.pick(p, row.members)
	}
	p.ui.Tip(r, row.group)
	r = r.Inset(2)
	r.Max.X -= p.list.TextRight(r, strconv.Itoa(len(row.members)), theme.Small, theme.Faint) + 6
	p.ui.Label(r, theme.Small.FitEnd(row.group, r.W()), theme.Small, theme.Muted)
}

func (c *colliderList) entry(p *pass, row colliderRow, r draw.Rect) {
	_, selected := slices.BinarySearch(p.Selection(), row.index)
	if p.listRow(numbered("collider", row.index), r, selected) {
		c.pick(p, []int{row.index})
	}
	if p.ui.Hovered(r) {
		p.lit = row.index
	}
	r = r.Inset(2)
	if row.group != "" {
		r.Min.X += 12
	}
	collider, icon := &p.Level().Colliders[row.index], ui.CutLeft(&r, 12).Center()
	if collider.Shape == physics.Cylinder {
		p.list.Ring(icon, 4.5, 1.25, theme.Muted)
	} else {
		p.list.Frame(draw.Around(icon, 4.5), 1, 1.25, theme.Muted)
	}
	if collider.Name != "" { // names need not be unique
		r.Max.X -= p.list.TextRight(r, "#"+strconv.Itoa(row.index), theme.Small, theme.Faint) + 6
	}
	ink := theme.Text
	if p.Timeline().Snapshot().IsOff(row.index) {
		ink = theme.Muted
		r.Max.X -= p.list.TextRight(r, p.Say("off"), theme.Small, theme.Warning) + 6
	}
	p.ui.Label(r, p.ColliderName(row.index), theme.Plain, ink)
}

// pick selects colliders, or with Shift or Ctrl adds them to the selection or takes them from it.
func (c *colliderList) pick(p *pass, picked []int) {
	if p.mods != 0 {
		rest := slices.DeleteFunc(slices.Clone(p.Selection()), func(i int) bool { _, is := slices.BinarySearch(picked, i); return is })
		if len(rest) == len(p.Selection()) {
			rest = append(rest, picked...)
		}
		picked = slices.Sorted(slices.Values(rest))
	}
	c.followed = picked // the list holds still under the pointer
	p.do(model.Reveal(picked))
}

// selectionTitle names the selection, beside the button that switches it off or on.
func selectionTitle(p *pass, title string) {
	row, button := p.ui.Row(ui.RowHeight), ui.Button{Label: p.Say("Switch off"), Tip: p.tip("Switch the selected colliders off or on, for this walk", "O")}
	place := ui.CutRight(&row, button.Width())
	if p.Timeline().Snapshot().IsOff(p.Selection()[0]) {
		button.Label = p.Say("Switch on")
	}
	p.on(p.ui.Button("switch", place, button), model.SwitchSelection)
	p.ui.Label(row, title, theme.Strong, theme.Accent)
	p.ui.Tip(row, title)
}

func selectionFacts(p *pass) {
	selected, ink, numbers := p.Selection(), theme.Muted, numberStyle{raw: p.Raw}
	switch {
	case len(selected) == 0:
		p.ui.Paragraph(p.Say("Click a collider, here or on the map, to see its numbers."), theme.Small, ink)
		return
	case len(selected) > 1:
		selectionTitle(p, p.Say("{1} selected", len(selected)))
		return
	}
	c := &p.Level().Colliders[selected[0]]
	selectionTitle(p, p.ColliderName(selected[0]))
	p.fact(text.Phrase("collider"), explain.Shape(p.Lang, c.Shape)+" #"+strconv.Itoa(selected[0]), ink)
	p.fact(text.Phrase("centre"), numbers.vector(c.Center), ink)
	if c.Shape == physics.Cylinder {
		p.fact(text.Phrase("radius"), numbers.number(c.Radius), ink)
	} else {
		if p.Raw {
			p.fact(text.Phrase("half size"), numbers.number(c.HalfX)+" × "+numbers.number(c.HalfZ), ink)
		} else {
			p.fact(text.Phrase("size"), decimal.Format(int64(c.HalfX), leveltext.SizeBits)+" × "+decimal.Format(int64(c.HalfZ), leveltext.SizeBits), ink)
		}
		p.fact(text.Phrase("yaw"), edit.YawOf(c).String()+"°", ink)
		p.fact(text.Phrase("right"), numbers.vector(c.Right), ink)
		p.fact(text.Phrase("forward"), numbers.vector(c.Forward), ink)
	}
	if c.Path != "" {
		p.ui.Paragraph(c.Path, theme.Small, ink)
	}
}
