package viewer

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

const fieldLabel = 60 // the width of the names beside the fields

func (a *app) editPage() {
	a.editButtons()
	if len(a.tool.Selected) > 0 {
		a.colliderFields()
	} else {
		a.levelFields()
	}
	a.snapFields()
	rulers := a.tool.Rulers(a.plan(), a.history.Body())
	for _, ruler := range rulers {
		verdict, color := scene.RulerVerdict(a.config.Lang, ruler)
		a.ui.Paragraph(a.say(text.GapTo, a.colliderName(ruler.Other), verdict), theme.Small, color)
	}
	if len(rulers) == 0 {
		a.ui.Paragraph(a.say(text.EditHint), theme.Small, theme.Muted)
	}
	if a.subject.scene != nil {
		a.changeList()
	}
}

func (a *app) editButtons() {
	d, none := a.subject.document, len(a.tool.Selected) == 0
	adder := func(shape physics.Shape) func() {
		return func() { a.add(edit.Add(a.plan().Level, shape, a.eye.Center)) }
	}
	type action struct {
		label    text.Phrase
		disabled bool
		do       func()
	}
	for _, row := range [][]action{
		{{text.AddBox, false, adder(physics.Box)}, {text.Duplicate, none, a.duplicate}, {text.Undo, !d.CanUndo(), a.undo}},
		{{text.AddCylinder, false, adder(physics.Cylinder)}, {text.Delete, none, a.remove}, {text.Redo, !d.CanRedo(), a.redo}},
	} {
		for i, cell := range a.ui.Cells(0, 0, 0) {
			id := ui.ID("edit." + text.English.Say(row[i].label))
			if a.ui.Button(id, cell, ui.Button{Label: a.say(row[i].label), Disabled: row[i].disabled}) {
				a.later = row[i].do
			}
		}
	}
	a.ui.Row(4)
}

// fields takes a row with a name, and returns the cells for count fields.
func (a *app) fields(name text.Phrase, count int) []draw.Rect {
	cells := a.ui.Cells(append([]float64{fieldLabel}, make([]float64, count)...)...)
	a.ui.Label(cells[0], a.say(name), theme.Small, theme.Muted)
	return cells[1:]
}

// colliderFields shows the first selected collider. What is typed goes to all that are selected,
// but for the centre, which moves them together.
func (a *app) colliderFields() {
	u, first := a.ui, a.plan().Level.Colliders[a.tool.Selected[0]]
	typed, yaw := first, edit.YawOf(&first)
	var change func(c *levels.Collider)
	ofShape := func(set func(c *levels.Collider)) func(c *levels.Collider) {
		return func(c *levels.Collider) {
			if c.Shape == first.Shape {
				set(c)
			}
		}
	}
	if u.TextField("name", a.fields(text.Name, 1)[0], &typed.Name); typed.Name != first.Name {
		change = func(c *levels.Collider) { c.Name = strings.TrimSpace(typed.Name) }
	}
	if a.vectorFields("center", text.Center, &typed.Center) {
		change = func(c *levels.Collider) { c.Center = c.Center.Add(typed.Center.Sub(first.Center)) }
	}
	if first.Shape == physics.Cylinder {
		if u.NumberField("size.radius", a.fields(text.Radius, 3)[0], &typed.Radius) {
			change = ofShape(func(c *levels.Collider) { c.Radius = typed.Radius })
		}
	} else {
		cells := a.fields(text.Size, 3)
		if u.SizeField("size.x", cells[0], &typed.HalfX) {
			change = ofShape(func(c *levels.Collider) { c.HalfX = typed.HalfX })
		}
		if u.SizeField("size.z", cells[1], &typed.HalfZ) {
			change = ofShape(func(c *levels.Collider) { c.HalfZ = typed.HalfZ })
		}
		if u.NumberField("yaw", a.fields(text.Yaw, 3)[0], &yaw) {
			change = ofShape(func(c *levels.Collider) { edit.SetYaw(c, yaw) })
		}
	}
	if change != nil {
		a.applyToSelection(change)
	}
	if n := len(a.tool.Selected); n > 1 {
		u.Paragraph(a.say(text.Several, strconv.Itoa(n)), theme.Small, theme.Accent)
	} else if first.Path != "" {
		u.Paragraph(first.Path, theme.Small, theme.Muted)
	}
}

func (a *app) vectorFields(id ui.ID, name text.Phrase, v *fixmath.Vec) (changed bool) {
	axes := [...]*fixmath.Num{&v.X, &v.Y, &v.Z}
	for i, cell := range a.fields(name, len(axes)) {
		axis := string(rune('x' + i))
		a.ui.Label(ui.CutLeft(&cell, 7), axis, theme.Small, theme.Faint)
		cell.Min.X -= 3
		changed = a.ui.NumberField(id+"."+ui.ID(axis), cell, axes[i]) || changed
	}
	return changed
}

// levelFields edits the level's name and its player, as they are saved.
func (a *app) levelFields() {
	level := a.subject.document.Level()
	name, player := level.Name, a.plan().Level.Player
	if a.ui.TextField("level.name", a.fields(text.Level, 1)[0], &name); name != level.Name {
		a.apply(document.Edit{Name: new(strings.TrimSpace(name))})
	}
	a.vectorFields("spawn", text.Spawn, &player.Position)
	a.ui.NumberField("level.speed", a.fields(text.Speed, 3)[0], &player.Speed)
	cells := a.fields(text.Radius, 3)
	a.ui.NumberField("level.radius", cells[0], &player.Radius)
	pen.Right(&a.list, cells[1], a.say(text.DT), theme.Small, theme.Muted)
	a.ui.NumberField("level.dt", cells[2], &player.DT)
	if player != a.plan().Level.Player {
		a.apply(document.Edit{Player: &player})
	}
}

func (a *app) snapFields() {
	snap, cells := &a.tool.Snap, a.ui.Cells(34, 0, 52, 0, 40)
	step := func(id ui.ID, cell draw.Rect, value *float64) {
		if n := plan.Num(*value); a.ui.NumberField(id, cell, &n) && n > 0 {
			*value, _ = strconv.ParseFloat(n.String(), 64) // 0.1 as typed, not its nearest 1/1024
		}
	}
	a.ui.Label(cells[0], a.say(text.Snap), theme.Small, theme.Muted)
	a.ui.Checkbox("snap.grid", cells[1], a.say(text.LayerGrid), &snap.ToGrid)
	step("snap.grid.step", cells[2], &snap.Grid)
	a.ui.Checkbox("snap.angle", cells[3], a.say(text.SnapAngle), &snap.ToAngles)
	step("snap.angle.step", cells[4], &snap.Angle)
}
