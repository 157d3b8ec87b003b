package panels

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// scenePage shows how a Unity scene was read, and how the level differs from it by now.
type scenePage struct{ foldWarnings, foldChanges bool }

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

func (m *scenePage) declare(p *pass) {
	var changes []unity.Change
	if p.Scene() != nil {
		changes = p.Scene().Changes()
	}
	write := ui.Button{Label: p.Say(text.ApplyButton), On: len(changes) > 0, Disabled: p.Scene() != nil && len(changes) == 0}
	p.on(p.ui.Button("changes.apply", p.ui.Cells(0)[0], write), desk.Run(session.ApplyToScene{}))
	if err := p.SceneError(); err != nil {
		p.ui.Paragraph(p.Lang.Error(err), theme.Small, theme.Bad)
		return
	}
	if p.Scene() == nil {
		p.ui.Paragraph(p.Say(text.NotFromUnity), theme.Small, theme.Muted)
		return
	}
	m.warnings(p)
	const mostChanges = 100
	if p.ui.Section("changes", p.Say(text.Changes, strconv.Itoa(len(changes))), &m.foldChanges) {
		for _, change := range changes[:min(len(changes), mostChanges)] {
			p.ui.Paragraph(change.In(p.Lang), theme.Small, theme.Text)
		}
		p.more(len(changes) - mostChanges)
	}
	p.subheading(text.Imported)
	p.ui.Paragraph(p.Scene().Summary.In(p.Lang), theme.Small, theme.Muted)
}

// warnings lists what the import warns of. Clicking one goes to its collider.
func (m *scenePage) warnings(p *pass) {
	const mostWarnings = 200
	warnings := p.Scene().Warnings
	if len(warnings) == 0 || !p.ui.Section("warnings", p.Say(text.Warnings, strconv.Itoa(len(warnings))), &m.foldWarnings) {
		return
	}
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
