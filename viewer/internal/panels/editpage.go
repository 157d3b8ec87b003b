package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// editPage has the tools and the fields that change the level, and under them the advice that is
// being followed. The tools have the same places whatever is selected.
type editPage struct {
	renames     int
	mirrorAbout fixmath.Vec
}

const fieldLabel = 64 // the width of the names beside the fields

func (e *editPage) declare(p *pass, area draw.Rect) {
	p.ui.Column("edit", area, func() {
		options := p.Tool.Options
		toolRows(p, &options)
		e.mirrorRows(p)
		p.rule(p.ui.Row(7))
		if selected := p.Selection(); len(selected) > 0 {
			if p.rose(&e.renames, p.Renames) {
				p.ui.Focus("name", p.Level().Colliders[selected[0]].Name)
			}
			colliderFields(p)
		} else {
			levelFields(p)
		}
		p.on(options != p.Tool.Options, desk.SetTool(options))
		advised := chosenAdvice(p)
		if n := len(p.Selection()); n > 1 {
			p.ui.Paragraph(p.Say("{1} selected. What you type goes to all of them.", n), theme.Small, theme.Accent)
		} else if n == 0 && !advised {
			p.ui.Paragraph(p.Say("Click a collider, or drag a box around several. Select two to measure the gap."), theme.Small, theme.Muted)
		}
		for _, ruler := range p.Tool.Rulers(p.Map, p.Selection(), p.Timeline().Body()) {
			verdict, color := scene.RulerVerdict(p.Lang, ruler)
			p.ui.Paragraph(p.Say("To {1}, {2}", p.ColliderName(ruler.Other), verdict), theme.Small, color)
		}
	})
}

func toolRows(p *pass, o *edit.Options) {
	u, mode := p.ui, int(o.Mode)
	u.Segments("tool", u.Cells(0)[0], []string{p.Say("Select"), p.Say("Wall"), p.Say("Pillar")}, &mode)
	o.Mode = edit.Mode(mode)

	none, cells := len(p.Selection()) == 0, u.Cells(u.Width()*0.3, 0, 0, 0)
	button := func(cell draw.Rect, label text.Phrase, disabled bool, command desk.Command) {
		p.on(u.Button(named("edit", label), cell, ui.Button{Label: p.Say(label), Disabled: disabled}), command)
	}
	button(cells[0], "Duplicate", none, desk.Duplicate)
	button(cells[1], "Delete", none, desk.Delete)
	button(cells[2], "Undo", !p.CanUndo(), desk.Undo)
	button(cells[3], "Redo", !p.CanRedo(), desk.Redo)

	cells = u.Cells(0, 46, 0, 38)
	u.Checkbox("snap.grid", cells[0], p.Say("grid"), &o.Snap.ToGrid)
	u.Tip(cells[0], p.Say("Drags snap to this step. Hold Ctrl to drag freely"))
	positiveField(p, "snap.grid.step", cells[1], &o.Snap.Grid)
	u.Checkbox("snap.angle", cells[2], p.Say("angle"), &o.Snap.ToAngles)
	u.Tip(cells[2], p.Say("Turns snap to this many degrees"))
	positiveField(p, "snap.angle.step", cells[3], &o.Snap.Angle)
}

func positiveField(p *pass, id ui.ID, cell draw.Rect, value *float64) {
	if n := plan.Num(*value); p.ui.NumberField(id, cell, &n) && n > 0 {
		*value, _ = strconv.ParseFloat(n.String(), 64) // 0.1 as typed, not its nearest 1/1024
	}
}

func (e *editPage) mirrorRows(p *pass) {
	cells := fieldRow(p, "mirror", 3)
	for i, m := range []struct {
		label, tip text.Phrase
		how        document.Reflection
	}{
		{"in x", "Add a copy of the selection, mirrored from left to right", document.InX},
		{"in z", "Add a copy of the selection, mirrored from top to bottom", document.InZ},
		{"point", "Add a copy of the selection, mirrored through a point, as the other team's half of a map is", document.InX | document.InZ},
	} {
		button := ui.Button{Label: p.Say(m.label), Tip: p.Say(m.tip), Disabled: len(p.Selection()) == 0}
		p.on(p.ui.Button(numbered("mirror", i), cells[i], button), desk.Mirror(m.how, e.mirrorAbout))
	}
	placeFields(p, "mirror", "about", &e.mirrorAbout)
}
