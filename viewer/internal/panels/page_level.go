package panels

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// levelPage shows the selected collider, and what there is to know of the level and this run.
type levelPage struct{ foldWarnings bool }

func (l *levelPage) declare(p *pass) {
	u := p.ui
	if selected := p.Selection(); len(selected) == 1 && p.Inspecting {
		colliderFacts(p, selected[0])
	} else {
		u.Paragraph(p.Say(text.ClickCollider, strconv.Itoa(len(p.Level().Colliders))), theme.Small, theme.Muted)
	}
	if p.Scene() != nil {
		l.importFacts(p)
	}
	if branches := p.Timeline().Branches(); len(branches) > 0 {
		p.subheading(text.Branches)
		for i, branch := range slices.Backward(branches) {
			label := p.Say(text.BranchOf, strconv.Itoa(branch.Len()), branch.Tracks[0].Position(branch.Len()).String())
			p.on(u.Button(numbered("branch", i), u.Cells(0)[0], ui.Button{Label: label}), desk.BringBack(i))
		}
	}
	if len(p.Written()) > 0 {
		p.subheading(text.SavedFiles)
		for _, path := range slices.Backward(p.Written()) {
			u.Paragraph(path, theme.Small, theme.Muted)
		}
	}
}

func colliderFacts(p *pass, index int) {
	c, ink, numbers := &p.Level().Colliders[index], theme.Muted, numberStyle{p.Raw}
	p.ui.Paragraph(p.ColliderName(index), theme.Strong, theme.Accent)
	if c.Path != "" {
		p.ui.Paragraph(c.Path, theme.Small, ink)
	}
	p.fact(text.Collider, explain.Shape(p.Lang, c.Shape)+" #"+strconv.Itoa(index), ink)
	p.fact(text.Center, numbers.vector(c.Center), ink)
	if c.Shape == physics.Cylinder {
		p.fact(text.Radius, numbers.number(c.Radius), ink)
	} else {
		if p.Raw {
			p.fact(text.HalfSize, numbers.number(c.HalfX)+" × "+numbers.number(c.HalfZ), ink)
		} else {
			p.fact(text.Size, decimal.Format(int64(c.HalfX), leveltext.SizeBits)+" × "+decimal.Format(int64(c.HalfZ), leveltext.SizeBits), ink)
		}
		p.fact(text.Yaw, edit.YawOf(c).String()+"°", ink)
		p.fact(text.RightAxis, numbers.vector(c.Right), ink)
		p.fact(text.ForwardAxis, numbers.vector(c.Forward), ink)
	}
	p.ui.Row(6)
}

var warningTitles = map[unity.WarningKind]text.Phrase{
	unity.IgnoredSize:   text.WarnIgnoredSize,
	unity.Tilted:        text.WarnTilted,
	unity.OtherHeight:   text.WarnOtherHeight,
	unity.NegativeScale: text.WarnNegativeScale,
	unity.ZeroSize:      text.WarnZeroSize,
	unity.MissingPrefab: text.WarnMissingPrefab,
	unity.BinaryPrefab:  text.WarnBinaryPrefab,
	unity.ModelPrefab:   text.WarnModelPrefab,
	unity.Unplaced:      text.WarnUnplaced,
	unity.MeshCollider:  text.WarnMeshCollider,
	unity.Unsupported:   text.WarnUnsupported,
	unity.Spawn:         text.WarnSpawn,
}

// importFacts shows how a scene was read. Clicking a warning goes to its collider.
func (l *levelPage) importFacts(p *pass) {
	const mostWarnings = 200
	warnings := p.Scene().Warnings
	if len(warnings) > 0 && p.ui.Section("warnings", p.Say(text.Warnings, strconv.Itoa(len(warnings))), &l.foldWarnings) {
		origins := p.Scene().Origins()
		for i, w := range warnings[:min(len(warnings), mostWarnings)] {
			entry, now := ui.Entry{Title: p.Say(warningTitles[w.Kind]), Text: w.Message.In(p.Lang), Color: theme.Warning}, -1
			if w.Collider >= 0 {
				now = slices.Index(origins, w.Collider)
			}
			var id ui.ID
			if now >= 0 {
				id, entry.Chosen = numbered("warning", i), slices.Contains(p.Selection(), now)
			}
			p.on(p.ui.Entry(id, entry), desk.LookAt(now, w.Drawn))
		}
		p.more(len(warnings) - mostWarnings)
	}
	p.subheading(text.Imported)
	p.ui.Paragraph(p.Scene().Summary.In(p.Lang), theme.Small, theme.Muted)
}
