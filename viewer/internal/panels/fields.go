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
	u.TextField("name", fieldRow(p, text.Name, 1)[0], &typed.Name)
	all(typed.Name != first.Name, func(c *levels.Collider) { c.Name = strings.TrimSpace(typed.Name) })
	all(vectorFields(p, "center", text.Center, &typed.Center), func(c *levels.Collider) { c.Center = c.Center.Add(typed.Center.Sub(first.Center)) })
	if first.Shape == physics.Cylinder {
		alike(u.NumberField("size.radius", fieldRow(p, text.Radius, 3)[0], &typed.Radius), func(c *levels.Collider) { c.Radius = typed.Radius })
	} else {
		cells := fieldRow(p, text.Size, 3)
		alike(u.SizeField("size.x", cells[0], &typed.HalfX), func(c *levels.Collider) { c.HalfX = typed.HalfX })
		alike(u.SizeField("size.z", cells[1], &typed.HalfZ), func(c *levels.Collider) { c.HalfZ = typed.HalfZ })
		alike(u.NumberField("yaw", fieldRow(p, text.Yaw, 3)[0], &yaw), func(c *levels.Collider) { edit.SetYaw(c, yaw) })
	}
}

func vectorFields(p *pass, id ui.ID, name text.Phrase, v *fixmath.Vec) (changed bool) {
	axes := [...]*fixmath.Num{&v.X, &v.Y, &v.Z}
	for i, cell := range fieldRow(p, name, len(axes)) {
		changed = axisField(p, id, string(rune('x'+i)), cell, axes[i]) || changed
	}
	return changed
}

func axisField(p *pass, id ui.ID, axis string, cell draw.Rect, value *fixmath.Num) bool {
	p.ui.Label(ui.CutLeft(&cell, 7), axis, theme.Small, theme.Faint)
	cell.Min.X -= 3
	return p.ui.NumberField(id+"."+ui.ID(axis), cell, value)
}

// levelFields edits the level's name and its player.
func levelFields(p *pass) {
	level := p.Level()
	name, player := level.Name, level.Player
	p.ui.TextField("level.name", fieldRow(p, text.LevelName, 1)[0], &name)
	p.on(name != level.Name, desk.Apply(document.Edit{Name: new(strings.TrimSpace(name))}))
	vectorFields(p, "spawn", text.Spawn, &player.Position)
	p.ui.NumberField("level.speed", fieldRow(p, text.StartSpeed, 3)[0], &player.Speed)
	cells := fieldRow(p, text.Radius, 3)
	p.ui.NumberField("level.radius", cells[0], &player.Radius)
	pen.Right(p.list, cells[1], p.Say(text.DT), theme.Small, theme.Muted)
	p.ui.NumberField("level.dt", cells[2], &player.DT)
	p.on(player != level.Player, desk.Apply(document.Edit{Player: &player}))
}
