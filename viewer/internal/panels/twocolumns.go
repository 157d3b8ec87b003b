package panels

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// twoColumns is a table of named values on two sides, with the differences lit.
type twoColumns struct {
	p     *pass
	width float64 // of each side's column
}

const nameWidth = 54

func newTwoColumns(p *pass) twoColumns { return twoColumns{p, (p.ui.Width() - nameWidth - 12) / 2} }

func (t twoColumns) head(corner, mine, theirs string) {
	u := t.p.ui
	row := u.Row(24)
	u.Label(ui.CutLeft(&row, nameWidth), corner, theme.Small, theme.Faint)
	u.Label(ui.CutLeft(&row, t.width), mine, theme.Strong, theme.Text)
	u.Label(row, theirs, theme.Strong, theme.Ghost)
}

func (t twoColumns) cells(name string, differs bool, mine, theirs string) {
	u := t.p.ui
	columns := [...][]string{theme.Small.Wrap(mine, t.width), theme.Small.Wrap(theirs, t.width)}
	row, inks := u.Row(18*float64(max(len(columns[0]), len(columns[1])))), [...]draw.Color{theme.Muted, theme.Muted}
	if differs {
		t.p.list.Rect(draw.XYWH(row.Min.X-4, row.Min.Y, row.W()+8, row.H()), 0, theme.Fade(theme.Ghost, 0.14))
		t.p.list.Rect(draw.XYWH(row.Min.X-6, row.Min.Y, 2, row.H()), 0, theme.Ghost)
		inks = [...]draw.Color{theme.Text, theme.Ghost}
	}
	u.Label(draw.XYWH(row.Min.X, row.Min.Y, nameWidth, 18), name, theme.Small, inks[0])
	for column, lines := range columns {
		for n, line := range lines {
			u.Label(draw.XYWH(row.Min.X+nameWidth+6+float64(column)*(t.width+6), row.Min.Y+18*float64(n), t.width, 18), line, theme.Small, inks[column])
		}
	}
}
