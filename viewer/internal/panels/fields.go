package panels

import (
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// fieldRow takes a row with a name, and returns the cells for count fields.
func fieldRow(p *pass, name text.Phrase, count int) []draw.Rect {
	cells := p.ui.Cells(append([]float64{fieldLabel}, make([]float64, count)...)...)
	p.ui.Label(cells[0], p.Say(name), theme.Small, theme.Muted)
	return cells[1:]
}

// colliderFields shows the first selected collider. What is typed goes to all that are selected,
// but for the centre, which moves them together.
func colliderFields(p *pass) {
	u, selected := p.ui, p.Selection()
	first := p.Level().Colliders[selected[0]]
	typed, yaw := first, edit.YawOf(&first)
	all := func(changed bool, change func(c *levels.Collider)) {
		if changed {
			p.do(desk.Apply(edit.Each(p.Level(), selected, change)))
		}
	}
	alike := func(changed bool, change func(c *levels.Collider)) {
		all(changed, func(c *levels.Collider) {
			if c.Shape == first.Shape {
				change(c)
			}
		})
	}
	u.TextField("name", fieldRow(p, "name", 1)[0], &typed.Name)
	all(typed.Name != first.Name, func(c *levels.Collider) { c.Name = strings.TrimSpace(typed.Name) })
	placeFields(p, "center", "centre", &typed.Center)
	var last []draw.Rect
	if first.Shape == physics.Cylinder {
		last = fieldRow(p, "radius", 2)
		alike(u.NumberField("size.radius", last[0], &typed.Radius), func(c *levels.Collider) { c.Radius = typed.Radius })
	} else {
		cells := fieldRow(p, "size", 2)
		alike(u.SizeField("size.x", axisCell(p, "x", cells[0]), &typed.HalfX), func(c *levels.Collider) { c.HalfX = typed.HalfX })
		alike(u.SizeField("size.z", axisCell(p, "z", cells[1]), &typed.HalfZ), func(c *levels.Collider) { c.HalfZ = typed.HalfZ })
		last = fieldRow(p, "yaw", 2)
		alike(u.NumberField("yaw", last[0], &yaw), func(c *levels.Collider) { edit.SetYaw(c, yaw) })
	}
	u.NumberField("center.y", secondField(p, "y", last[1]), &typed.Center.Y)
	all(typed.Center != first.Center, func(c *levels.Collider) { c.Center = c.Center.Add(typed.Center.Sub(first.Center)) })
}

// placeFields edits a point as seen from above.
func placeFields(p *pass, id ui.ID, name text.Phrase, v *fixmath.Vec) {
	cells := fieldRow(p, name, 2)
	p.ui.NumberField(id+".x", axisCell(p, "x", cells[0]), &v.X)
	p.ui.NumberField(id+".z", axisCell(p, "z", cells[1]), &v.Z)
}

// secondField returns the place of a field that shares its row, and names it.
func secondField(p *pass, name text.Phrase, cell draw.Rect) draw.Rect {
	field := ui.CutRight(&cell, 52)
	pen.Right(p.list, cell, p.Say(name), theme.Small, theme.Muted)
	return field
}

// axisCell names an axis at the left of a cell, and returns the rest.
func axisCell(p *pass, axis string, cell draw.Rect) draw.Rect {
	p.ui.Label(ui.CutLeft(&cell, 7), axis, theme.Small, theme.Faint)
	cell.Min.X -= 3
	return cell
}

// levelFields edits the level's name and its player.
func levelFields(p *pass) {
	level := p.Level()
	name, player := level.Name, level.Player
	p.ui.TextField("level.name", fieldRow(p, "level", 1)[0], &name)
	p.on(name != level.Name, desk.Apply(document.Edit{Name: new(strings.TrimSpace(name))}))
	placeFields(p, "spawn", "spawn{#place}", &player.Position)
	cells := fieldRow(p, "radius", 2)
	p.ui.NumberField("level.radius", cells[0], &player.Radius)
	p.ui.NumberField("spawn.y", secondField(p, "y", cells[1]), &player.Position.Y)
	cells = fieldRow(p, "start speed", 2)
	p.ui.NumberField("level.speed", cells[0], &player.Speed)
	p.ui.NumberField("level.dt", secondField(p, "dt", cells[1]), &player.DT)
	p.on(player != level.Player, desk.Apply(document.Edit{Player: &player}))
}
