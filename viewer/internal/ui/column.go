package ui

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Measures that panels share, in logical pixels.
const (
	RowHeight = 26
	Padding   = 14
	gap       = 6
)

// column is the space that rows are taken from, top down.
type column struct{ left, right, y float64 }

// Column lays out the rows that declare asks for inside r, and scrolls if they do not fit. It
// returns the height that they need. A Refresh that finds the column scrolled past its end calls
// declare a second time, so that the rows' places are right.
func (u *UI) Column(id ID, r draw.Rect, declare func()) float64 {
	s := u.steer(id, r, u.scrolls[id])
	outerColumn, outerClip := u.column, u.clip
	u.setClip(r.Intersect(outerClip))
	layOut := func() {
		top := r.Min.Y - s.offset
		u.column = column{r.Min.X + Padding, r.Max.X - Padding, top + 10}
		declare()
		s.content = u.column.y + 6 - top
	}
	layOut()
	if inRange := s.clamped(r); inRange != s && u.is(host.Refresh) {
		s = inRange
		layOut()
	}
	u.keepScroll(id, s)
	u.drawScrollBar(r, s)
	u.column = outerColumn
	u.setClip(outerClip)
	return s.content
}

// Row takes the next row of the column.
func (u *UI) Row(height float64) draw.Rect {
	r := draw.XYWH(u.column.left, u.column.y, u.Width(), height)
	u.column.y += height
	return r
}

// Width is the width of the column's rows.
func (u *UI) Width() float64 { return u.column.right - u.column.left }

// Cells takes a row for widgets and divides it. A width of 0 shares what the others leave.
func (u *UI) Cells(widths ...float64) []draw.Rect {
	row := u.Row(RowHeight)
	u.Row(gap)
	spare, sharers := row.W()+gap, 0.0
	for _, width := range widths {
		spare -= width + gap
		if width == 0 {
			sharers++
		}
	}
	cells := make([]draw.Rect, len(widths))
	for i, width := range widths {
		if width == 0 {
			width = spare / sharers
		}
		cells[i] = CutLeft(&row, width)
	}
	return cells
}

// CutLeft takes a cell and a gap from the left of r.
func CutLeft(r *draw.Rect, width float64) draw.Rect {
	cell := draw.XYWH(r.Min.X, r.Min.Y, width, r.H())
	r.Min.X += width + gap
	return cell
}

// CutRight takes a cell and a gap from the right of r.
func CutRight(r *draw.Rect, width float64) draw.Rect {
	cell := draw.XYWH(r.Max.X-width, r.Min.Y, width, r.H())
	r.Max.X -= width + gap
	return cell
}

// Label draws one line in r.
func (u *UI) Label(r draw.Rect, text string, font draw.Font, c draw.Color) {
	if r.Overlaps(u.clip) {
		pen.Left(u.List, r, text, font, c)
	}
}

// Paragraph takes as many rows as text needs.
func (u *UI) Paragraph(text string, font draw.Font, c draw.Color) {
	for _, line := range pen.Wrap(text, font, u.Width()) {
		u.Label(u.Row(lineHeight(font)), line, font, c)
	}
	u.Row(gap)
}

func lineHeight(font draw.Font) float64 { return float64(font.Size) + 5 }

// Entry is a titled paragraph with a coloured bar or a number beside it.
type Entry struct {
	Number, Title, Text string
	Color               draw.Color
	Chosen              bool
}

// Entry takes the rows for e. With an id it can be clicked, and reports that.
func (u *UI) Entry(id ID, e Entry) bool {
	indent := 12.0
	if e.Number != "" {
		indent = 32
	}
	lines := pen.Wrap(e.Text, theme.Small, u.Width()-indent-6)
	box := u.Row(28 + float64(len(lines))*lineHeight(theme.Small))
	u.Row(gap)
	fill := theme.Fade(e.Color, 0.09)
	if e.Chosen || id != "" && u.Hovered(box) {
		fill = theme.Fade(e.Color, 0.2)
	}
	u.List.Rect(box, 4, fill)
	if e.Number != "" {
		pen.Tag(u.List, box.Min.Add(draw.Pt(16, 14)), e.Number, e.Color)
	} else {
		u.List.Rect(draw.XYWH(box.Min.X, box.Min.Y, 3, box.H()), 1.5, e.Color)
	}
	x, width := box.Min.X+indent, box.W()-indent-4
	u.Label(draw.XYWH(x, box.Min.Y+4, width, 20), e.Title, theme.Strong, e.Color)
	for i, line := range lines {
		height := lineHeight(theme.Small)
		u.Label(draw.XYWH(x, box.Min.Y+23+float64(i)*height, width, height), line, theme.Small, theme.Text)
	}
	return id != "" && u.Clicked(id, box)
}
