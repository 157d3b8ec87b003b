package panels

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// editPage has the tools and the fields that change the level, and under them the advice that is
// being followed. The tools have the same places whatever is selected.
type editPage struct{ renames int }

const fieldLabel = 64 // the width of the names beside the fields

func (e *editPage) declare(p *pass, area draw.Rect) {
	p.ui.Column("edit", area, func() {
		options := p.Tool.Options
		toolRows(p, &options)
		mirrorRows(p, &options)
		p.rule(p.ui.Row(7))
		if selected := p.Selection(); len(selected) > 0 {
			if p.changed(&e.renames, p.Renames) {
				p.ui.Focus("name", p.Level().Colliders[selected[0]].Name)
			}
			colliderFields(p)
		} else {
			levelFields(p)
		}
		p.on(options != p.Tool.Options, model.SetTool(options))
		verdictLine(p)
		advised := chosenAdvice(p)
		if n := len(p.Selection()); n > 1 {
			p.ui.Paragraph(p.Say("{1} selected. What you type goes to all of them.", n), theme.Small, theme.Accent)
		} else if n == 0 && !advised {
			p.ui.Paragraph(p.Say("Click a collider, or drag a box around several. Select two to measure the gap."), theme.Small, theme.Muted)
		}
		for _, ruler := range p.Tool.Rulers(p.Map, p.Selection(), p.Timeline().Body()) {
			verdict, color := scene.RulerVerdict(p.Lang, ruler)
			p.ui.Paragraph(p.Say("To {1}, {2}", p.ColliderName(ruler.Other), verdict), theme.Small, color)
			if i := slices.IndexFunc(p.Checks().Heroes, func(h *session.Hero) bool { return ruler.Gap < 2*h.Radius }); i >= 0 && ruler.Room > edit.Narrow {
				p.ui.Paragraph(p.Say("“{1}” does not fit.", p.Checks().Heroes[i].Name), theme.Small, theme.Bad)
			}
		}
	})
}

// verdictLine follows the check while the level is edited. It shows the first hero who is not proved safe.
func verdictLine(p *pass) {
	hero, name := p.Checks().Picked(), p.Say("every hero")
	if unproved := firstUnproved(p); unproved != nil {
		hero, name = unproved, unproved.Name
	}
	words, color, mark := shortVerdict(p, hero)
	row := p.ui.Cells(0)[0]
	p.on(p.listRow("verdict", row, false), model.SetMode(model.Checking))
	mark(p.list, ui.CutLeft(&row, 12).Center(), color)
	p.ui.Label(row, titled(p.State, name, words), theme.Small, color)
}

func toolRows(p *pass, o *edit.Options) {
	u, mode := p.ui, int(o.Mode)
	u.Segments("tool", u.Cells(0)[0], p.sayAll("Select", "Wall", "Arc", "Pillar"), &mode)
	o.Mode = edit.Mode(mode)

	none, cells := len(p.Selection()) == 0, u.Cells(u.Width()*0.3, 0, 0, 0)
	button := func(cell draw.Rect, label text.Phrase, disabled bool, command model.Command) {
		p.on(u.Button(named("edit", label), cell, ui.Button{Label: p.Say(label), Disabled: disabled}), command)
	}
	button(cells[0], "Duplicate", none, model.Duplicate)
	button(cells[1], "Delete", none, model.Delete)
	button(cells[2], "Undo", !p.CanUndo(), model.Undo)
	button(cells[3], "Redo", !p.CanRedo(), model.Redo)

	cells = u.Cells(0, 46, 0, 38)
	u.Checkbox("snap.grid", cells[0], p.Say("grid"), &o.Snap.ToGrid)
	u.Tip(cells[0], p.Say("Drags snap to this step. Hold Ctrl to drag freely"))
	positiveField(p, "snap.grid.step", cells[1], &o.Snap.Grid)
	u.Checkbox("snap.angle", cells[2], p.Say("angle"), &o.Snap.ToAngles)
	u.Tip(cells[2], p.Say("Turns snap to this many degrees"))
	positiveField(p, "snap.angle.step", cells[3], &o.Snap.Angle)
}

func positiveField(p *pass, id ui.ID, cell draw.Rect, value *float64) {
	if n := topdown.Num(*value); p.ui.NumberField(id, cell, &n) && n > 0 {
		*value, _ = strconv.ParseFloat(n.String(), 64) // 0.1 as typed, not its nearest 1/1024
	}
}

func mirrorRows(p *pass, o *edit.Options) {
	copies := ui.Button{Label: p.Say("Mirror"), Tip: p.Say("Add the mirror image of the selection"), Disabled: len(p.Selection()) == 0}
	cells, how := p.ui.Cells(theme.Plain.Width(p.Say("symmetry"))+24, 0, copies.Width()), int(o.Mirror.How)-1
	p.ui.Checkbox("symmetry", cells[0], p.Say("symmetry"), &o.Symmetric)
	p.ui.Tip(cells[0], p.Say("Every edit is made to its twin in the mirror too"))
	p.ui.Dropdown("mirror.how", cells[1], p.sayAll("in x", "in z", "point"), &how)
	p.ui.Tip(cells[1], p.Say("From left to right, from top to bottom, or through a point"))
	o.Mirror.How = document.Reflection(how + 1)
	p.on(p.ui.Button("mirror", cells[2], copies), model.Mirror)
	placeFields(p, "mirror", "about", &o.Mirror.About)
}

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
			p.do(model.Apply(edit.Each(p.Level(), selected, change)))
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
	p.list.TextRight(cell, p.Say(name), theme.Small, theme.Muted)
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
	p.on(name != level.Name, model.Apply(document.Edit{Name: new(strings.TrimSpace(name))}))
	placeFields(p, "spawn", "spawn{#place}", &player.Position)
	cells := fieldRow(p, "radius", 2)
	p.ui.NumberField("level.radius", cells[0], &player.Radius)
	p.ui.NumberField("spawn.y", secondField(p, "y", cells[1]), &player.Position.Y)
	cells = fieldRow(p, "start speed", 2)
	p.ui.NumberField("level.speed", cells[0], &player.Speed)
	p.ui.NumberField("level.dt", secondField(p, "dt", cells[1]), &player.DT)
	p.on(player != level.Player, model.Apply(document.Edit{Player: &player}))
}
