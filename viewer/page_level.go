package viewer

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// levelPage shows the selected collider, and what there is to know of the level and this run.
func (a *app) levelPage() {
	u, level := a.ui, a.plan().Level
	if len(a.tool.Selected) == 1 && a.panels.facts {
		a.colliderFacts(a.tool.Selected[0])
	} else {
		u.Paragraph(a.say(text.ClickCollider, strconv.Itoa(len(level.Colliders))), theme.Small, theme.Muted)
	}
	if a.subject.scene != nil {
		a.importFacts()
	}
	if branches := a.history.Branches(); len(branches) > 0 {
		a.subheading(a.say(text.Branches))
		for i, branch := range slices.Backward(branches) {
			label := a.say(text.BranchOf, strconv.Itoa(branch.Walk.Len()), branch.Walk.Position(branch.Walk.Len()).String())
			if u.Button(ui.ID("branch."+strconv.Itoa(i)), u.Cells(0)[0], ui.Button{Label: label}) {
				a.later = func() { a.bringBack(i) }
			}
		}
	}
	if len(a.panels.saved) > 0 {
		a.subheading(a.say(text.SavedFiles))
		for _, path := range slices.Backward(a.panels.saved) {
			u.Paragraph(path, theme.Small, theme.Muted)
		}
	}
}

func (a *app) colliderFacts(index int) {
	c, ink := &a.plan().Level.Colliders[index], theme.Muted
	a.ui.Paragraph(a.colliderName(index), theme.Strong, theme.Accent)
	if c.Path != "" {
		a.ui.Paragraph(c.Path, theme.Small, ink)
	}
	a.fact(text.Collider, explain.Shape(a.config.Lang, c.Shape)+" #"+strconv.Itoa(index), ink)
	a.fact(text.Center, a.panels.vector(c.Center), ink)
	if c.Shape == physics.Cylinder {
		a.fact(text.Radius, a.panels.number(c.Radius), ink)
	} else {
		if a.panels.raw {
			a.fact(text.HalfSize, a.panels.number(c.HalfX)+" × "+a.panels.number(c.HalfZ), ink)
		} else {
			a.fact(text.Size, decimal.Format(int64(c.HalfX), leveltext.SizeBits)+" × "+decimal.Format(int64(c.HalfZ), leveltext.SizeBits), ink)
		}
		a.fact(text.Yaw, edit.YawOf(c).String()+"°", ink)
		a.fact(text.RightAxis, a.panels.vector(c.Right), ink)
		a.fact(text.ForwardAxis, a.panels.vector(c.Forward), ink)
	}
	a.ui.Row(6)
}
