package panels

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// scenePage shows how a Unity scene was read, and how the level differs from it by now.
type scenePage struct {
	foldWarnings, foldChanges bool
	opened                    unity.WarningKind // the cause whose warnings are all listed
}

func (m *scenePage) declare(p *pass) {
	var changes []apply.Change
	if p.Scene() != nil {
		changes = p.Scene().Changes()
		sayIfMuchLeftOut(p)
	}
	write := ui.Button{Label: p.Say("Apply to the scene…"), On: len(changes) > 0, Disabled: p.Scene() != nil && len(changes) == 0}
	p.on(p.ui.Button("changes.apply", p.ui.Cells(0)[0], write), func(m *model.Model) { m.Try(m.Session.Editor.ApplyToScene()) })
	if err := p.SceneError(); err != nil {
		p.ui.Paragraph(p.Lang.Error(err), theme.Small, theme.Bad)
		return
	}
	if p.Scene() == nil {
		p.ui.Paragraph(p.Say("This level did not come from Unity. You can write it into the empty root of a scene. For a scene that you open, this page says how it was read and what you have changed."), theme.Small, theme.Muted)
		return
	}
	m.warnings(p)
	const mostChanges = 100
	if p.ui.Section("changes", p.Say("Changes for Unity: {1}", len(changes)), &m.foldChanges) {
		for _, change := range changes[:min(len(changes), mostChanges)] {
			p.ui.Paragraph(change.In(p.Lang), theme.Small, theme.Text)
		}
		p.more(len(changes) - mostChanges)
	}
	p.subheading("Imported from Unity")
	p.ui.Paragraph(p.Scene().Summary.In(p.Lang), theme.Small, theme.Muted)
}

// sayIfMuchLeftOut comes first on the pages about a scene and its verdicts.
func sayIfMuchLeftOut(p *pass) {
	if p.MuchLeftOut() {
		p.ui.Paragraph(p.Scene().Coverage.Alarm().In(p.Lang), theme.Strong, theme.Bad)
	}
}

// warnings lists the first of each cause that the import warns of, and the rest on request. Clicking one
// goes to its collider.
func (m *scenePage) warnings(p *pass) {
	const mostWarnings = 200
	count := len(p.Scene().Warnings)
	if count == 0 || !p.ui.Section("warnings", p.Say("Import warnings: {1}", count), &m.foldWarnings) {
		return
	}
	before := 0 // the warnings of the groups so far
	for _, group := range p.Scene().Groups {
		warningEntry(p, before, group.Title(), group.Warnings[0])
		if rest := len(group.Warnings) - 1; rest > 0 && m.opener(p, group.Kind, rest) {
			for i := 1; i < min(len(group.Warnings), mostWarnings); i++ {
				warningEntry(p, before+i, text.Msg("{1} of {2}{#position}", i+1, len(group.Warnings)), group.Warnings[i])
			}
			p.more(len(group.Warnings) - mostWarnings)
		}
		before += len(group.Warnings)
	}
}

// opener is the row that shows or hides the rest of a cause's warnings. It reports whether they are shown.
func (m *scenePage) opener(p *pass, kind unity.WarningKind, rest int) bool {
	folded := m.opened != kind
	if p.ui.Section(ui.ID("warnings."+kind), p.Say("{1} more of this kind", rest), &folded) {
		m.opened = kind
	} else if m.opened == kind {
		m.opened = ""
	}
	return !folded
}

func warningEntry(p *pass, number int, title text.Arg, w unity.Warning) {
	entry, now := ui.Entry{Title: title.In(p.Lang), Text: w.Message.In(p.Lang), Color: theme.Warning}, -1
	if w.Collider >= 0 {
		now = slices.Index(p.Scene().Origins(), w.Collider)
	}
	var id ui.ID
	if now >= 0 {
		id, entry.Chosen = numbered("warning", number), slices.Contains(p.Selection(), now)
	}
	p.on(p.ui.Entry(id, entry), model.LookAt(now, w.Drawn))
}
