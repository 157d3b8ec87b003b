package panels

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/screen/draw"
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
	}
	for _, d := range p.Coverage().Doubts {
		p.ui.Paragraph(p.Coverage().Brief(d).In(p.Lang), theme.Strong, theme.Warning)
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
		newChangeTable(p.Lang, changes[:min(len(changes), mostChanges)], p.ui.Width(), theme.Small).inColumn(p)
		p.more(len(changes) - mostChanges)
	}
	p.subheading("Imported from Unity")
	p.ui.Paragraph(p.Scene().Summary.StartingAt(p.Level().Player.Position).In(p.Lang), theme.Small, theme.Muted)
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

const tableLineHeight = 20

// changeTable shows what changes to a scene do: under each object, a row for each thing with its value before
// and after. Long texts wrap within their cells, so nothing is cut off.
type changeTable struct {
	lang  text.Lang
	width float64
	font  draw.Font
	edges [4]float64 // of the columns
	lines []tableLine
}

// tableLine is one line of text of a row. A heading or a remark has only the first cell, and takes the whole width.
type tableLine struct {
	cells   [3]string
	color   draw.Color
	heading bool
}

func newChangeTable(lang text.Lang, changes []apply.Change, width float64, font draw.Font) changeTable {
	const margin = 6
	t := changeTable{lang: lang, width: width, font: font, edges: [4]float64{0, 0.4 * width, 0.7 * width, width}}
	if t.isNarrow() {
		t.edges = [4]float64{0, 12, 6 + width/2, width}
	}
	across := func(words string, color draw.Color, heading bool) {
		for _, line := range font.Wrap(words, width-2*margin) {
			t.lines = append(t.lines, tableLine{[3]string{line}, color, heading})
		}
	}
	for i, change := range changes {
		if i == 0 || change.Object() != changes[i-1].Object() || change.Action == apply.Add {
			across(change.Object(), theme.Text, true)
		}
		for _, row := range change.Rows() {
			what := row.What.In(lang)
			if row.Below != "" {
				what = lang.Say(text.Labelled, row.Below, what)
			}
			first := len(t.lines)
			if t.isNarrow() || row.Old+row.New == "" {
				across(what, theme.Muted, false)
				if row.Old != "" || font.Width(what) > t.edges[2]-margin { // else the new value fits beside it
					first = len(t.lines)
				}
				what = ""
			}
			for column, cell := range []string{what, row.Old, row.New} {
				if cell == "" {
					continue
				}
				for n, line := range font.Wrap(cell, t.edges[column+1]-t.edges[column]-margin) {
					if first+n == len(t.lines) {
						t.lines = append(t.lines, tableLine{color: theme.Muted})
					}
					t.lines[first+n].cells[column] = line
				}
			}
		}
		for _, note := range change.Notes {
			across(note.In(lang), theme.Faint, false)
		}
		for _, doubt := range change.Doubts {
			across(lang.Say("Take care: {1}.", doubt), theme.Warning, false)
		}
		if change.Refusal != nil {
			across(lang.Say("This cannot be applied: {1}.", change.Refusal), theme.Bad, false)
		}
	}
	return t
}

// isNarrow reports whether the two values need a line of their own, under what they are of.
func (t changeTable) isNarrow() bool { return t.width < 420 }

func (t changeTable) header() tableLine {
	line := tableLine{cells: [3]string{"", t.lang.Say("Before"), t.lang.Say("After")}, color: theme.Faint}
	if !t.isNarrow() {
		line.cells[0] = t.lang.Say("What changes")
	}
	return line
}

func (t changeTable) paint(p *pass, line tableLine, r draw.Rect) {
	if line.heading {
		p.list.Rect(r, 0, theme.Control)
	}
	for column, cell := range line.cells {
		left, right, color := r.Min.X+t.edges[column]+6, r.Max.X, line.color
		if column == 2 && color == theme.Muted {
			color = theme.Text
		}
		p.ui.Label(draw.XYWH(left, r.Min.Y, right-left, r.H()), cell, t.font, color)
	}
}

// inColumn takes rows of the present column.
func (t changeTable) inColumn(p *pass) {
	if len(t.lines) == 0 {
		return
	}
	for _, line := range append([]tableLine{t.header()}, t.lines...) {
		t.paint(p, line, p.ui.Row(tableLineHeight))
	}
	p.ui.Row(8)
}

// scrolling fills r, with the header fixed at its top.
func (t changeTable) scrolling(p *pass, r draw.Rect) {
	t.paint(p, t.header(), draw.XYWH(r.Min.X, r.Min.Y, r.W(), tableLineHeight))
	r.Min.Y += tableLineHeight
	p.ui.Rows("changes.table", r, len(t.lines), tableLineHeight, func(i int, row draw.Rect) { t.paint(p, t.lines[i], row) })
}
