package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// editPage has the buttons and the fields that change the level.
type editPage struct {
	renames     int
	foldChanges bool
}

const fieldLabel = 60 // the width of the names beside the fields

func (e *editPage) declare(p *pass) {
	editButtons(p)
	if selected := p.Selection(); len(selected) > 0 {
		if p.rose(&e.renames, p.Renames) {
			p.ui.Focus("name", p.Level().Colliders[selected[0]].Name)
		}
		colliderFields(p)
	} else {
		levelFields(p)
	}
	snapFields(p)
	rulers := p.Tool.Rulers(p.Map, p.Selection(), p.Timeline().Body())
	for _, ruler := range rulers {
		verdict, color := scene.RulerVerdict(p.Lang, ruler)
		p.ui.Paragraph(p.Say(text.GapTo, p.ColliderName(ruler.Other), verdict), theme.Small, color)
	}
	if len(rulers) == 0 {
		p.ui.Paragraph(p.Say(text.EditHint), theme.Small, theme.Muted)
	}
	if p.Scene() != nil {
		e.changeList(p)
	}
}

func editButtons(p *pass) {
	none := len(p.Selection()) == 0
	type action struct {
		label    text.Phrase
		disabled bool
		command  desk.Command
	}
	for _, row := range [][]action{
		{{text.AddBox, false, desk.Add(physics.Box)}, {text.Duplicate, none, desk.Duplicate}, {text.Undo, !p.CanUndo(), desk.Run(session.Undo{})}},
		{{text.AddCylinder, false, desk.Add(physics.Cylinder)}, {text.Delete, none, desk.Delete}, {text.Redo, !p.CanRedo(), desk.Run(session.Redo{})}},
	} {
		for i, cell := range p.ui.Cells(0, 0, 0) {
			p.on(p.ui.Button(named("edit", row[i].label), cell, ui.Button{Label: p.Say(row[i].label), Disabled: row[i].disabled}), row[i].command)
		}
	}
	p.ui.Row(4)
}

func snapFields(p *pass) {
	snap, cells := p.Tool.Snap, p.ui.Cells(34, 0, 52, 0, 40)
	step := func(id ui.ID, cell draw.Rect, value *float64) {
		if n := plan.Num(*value); p.ui.NumberField(id, cell, &n) && n > 0 {
			*value, _ = strconv.ParseFloat(n.String(), 64) // 0.1 as typed, not its nearest 1/1024
		}
	}
	p.ui.Label(cells[0], p.Say(text.Snap), theme.Small, theme.Muted)
	p.ui.Checkbox("snap.grid", cells[1], p.Say(text.LayerGrid), &snap.ToGrid)
	step("snap.grid.step", cells[2], &snap.Grid)
	p.ui.Checkbox("snap.angle", cells[3], p.Say(text.SnapAngle), &snap.ToAngles)
	step("snap.angle.step", cells[4], &snap.Angle)
	p.on(snap != p.Tool.Snap, desk.SetSnap(snap))
}

func (e *editPage) changeList(p *pass) {
	const mostChanges = 100
	changes := p.Scene().Changes()
	if !p.ui.Section("changes", p.Say(text.Changes, strconv.Itoa(len(changes))), &e.foldChanges) {
		return
	}
	for _, change := range changes[:min(len(changes), mostChanges)] {
		p.ui.Paragraph(change.In(p.Lang), theme.Small, theme.Text)
	}
	p.more(len(changes) - mostChanges)
	p.on(p.ui.Button("changes.save", p.ui.Cells(0)[0], ui.Button{Label: p.Say(text.SaveChanges), Disabled: len(changes) == 0}), desk.Run(session.SaveChanges{}))
}
