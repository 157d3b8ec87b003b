package ui

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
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
	s := u.scrolls[id].scrolled(u, id, r)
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
	s.keep(u, id)
	s.drawBar(u.List, r)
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
		u.List.TextLeft(r, text, font, c)
	}
}

// Paragraph takes as many rows as text needs.
func (u *UI) Paragraph(text string, font draw.Font, c draw.Color) {
	for _, line := range font.Wrap(text, u.Width()) {
		u.Label(u.Row(LineHeight(font)), line, font, c)
	}
	u.Row(gap)
}

// LineHeight returns the distance between the lines of a paragraph.
func LineHeight(font draw.Font) float64 { return float64(font.Size) + 5 }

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
	lines := theme.Small.Wrap(e.Text, u.Width()-indent-6)
	box := u.Row(28 + float64(len(lines))*LineHeight(theme.Small))
	u.Row(gap)
	fill := theme.Fade(e.Color, 0.09)
	if e.Chosen || id != "" && u.Hovered(box) {
		fill = theme.Fade(e.Color, 0.2)
	}
	u.List.Rect(box, 4, fill)
	if e.Number != "" {
		theme.SquareBadge(u.List, box.Min.Add(draw.Pt(16, 14)), e.Number, e.Color)
	} else {
		u.List.Rect(draw.XYWH(box.Min.X, box.Min.Y, 3, box.H()), 1.5, e.Color)
	}
	x, width := box.Min.X+indent, box.W()-indent-4
	u.Label(draw.XYWH(x, box.Min.Y+4, width, 20), e.Title, theme.Strong, e.Color)
	for i, line := range lines {
		height := LineHeight(theme.Small)
		u.Label(draw.XYWH(x, box.Min.Y+23+float64(i)*height, width, height), line, theme.Small, theme.Text)
	}
	return id != "" && u.Clicked(id, box)
}

const (
	scrollBarWidth = 10
	notchPixels    = 48 // how far one notch of the wheel scrolls
)

// scroll is how far a column or a list is scrolled.
type scroll struct {
	offset, content float64 // in logical pixels
	reveal          int     // the row to bring into sight,
	revealing       bool    // if there is one
}

func (s scroll) clamped(view draw.Rect) scroll {
	s.offset = max(min(s.offset, s.content-view.H()), 0)
	return s
}

// thumb returns the moving part of the scroll bar, for content that is taller than the view.
func (s scroll) thumb(view draw.Rect) draw.Rect {
	height := max(view.H()*view.H()/s.content, min(20, view.H()/2))
	return draw.XYWH(view.Max.X-7, view.Min.Y+s.offset/(s.content-view.H())*(view.H()-height), 4, height)
}

// scrolled returns s as the wheel and the scroll bar leave it.
func (s scroll) scrolled(u *UI, id ID, view draw.Rect) scroll {
	s.offset -= notchPixels * u.Wheeled(view)
	s = s.clamped(view)
	if s.content <= view.H() || view.H() <= 0 {
		return s
	}
	at, dragged := u.Dragged(id+".scroll", draw.XYWH(view.Max.X-scrollBarWidth, view.Min.Y, scrollBarWidth, view.H()))
	if !dragged {
		return s
	}
	thumb := s.thumb(view)
	if u.is(host.PointerDown) {
		u.grip = at.Y - thumb.Center().Y
		if math.Abs(u.grip) <= thumb.H()/2 {
			return s
		}
		u.grip = 0 // a press beside the thumb fetches it
	}
	s.offset = (at.Y - u.grip - thumb.H()/2 - view.Min.Y) / (view.H() - thumb.H()) * (s.content - view.H())
	return s.clamped(view)
}

// keep keeps s for the next pass.
func (s scroll) keep(u *UI, id ID) {
	if !u.painting {
		u.scrolls[id] = s
	}
}

func (s scroll) drawBar(l *draw.List, view draw.Rect) {
	if s.content > view.H()+1 {
		l.Rect(s.thumb(view), 2, theme.Faint)
	}
}

// ScrollToTop shows the start of a column or a list. A pass that only paints ignores it.
func (u *UI) ScrollToTop(id ID) {
	scroll{}.keep(u, id)
}

// Reveal makes the next pass scroll a row of [UI.Rows] into sight, by the shortest way. A pass that
// only paints ignores it.
func (u *UI) Reveal(id ID, index int) {
	s := u.scrolls[id]
	s.reveal, s.revealing = index, true
	s.keep(u, id)
}

// Rows is a scrolling list of count rows of one height. It calls row only for those in sight, so
// its cost does not grow with count. The rows always leave room for the scroll bar.
func (u *UI) Rows(id ID, r draw.Rect, count int, rowHeight float64, row func(i int, r draw.Rect)) {
	s := u.scrolls[id]
	s.content = float64(count) * rowHeight
	if s.revealing && 0 <= s.reveal && s.reveal < count {
		top := float64(s.reveal) * rowHeight
		s.offset = min(max(s.offset, top+rowHeight-r.H()), top)
	}
	s.revealing = false
	s = s.scrolled(u, id, r)
	s.keep(u, id) // before the rows, which may call Reveal or ScrollToTop

	outerClip := u.clip
	u.setClip(r.Intersect(outerClip))
	u.place(id, u.clip)
	top := r.Min.Y - math.Round(s.offset)
	for i := int((r.Min.Y - top) / rowHeight); rowHeight > 0 && i < count && top+float64(i)*rowHeight < r.Max.Y; i++ {
		row(i, draw.XYWH(r.Min.X, top+float64(i)*rowHeight, r.W()-scrollBarWidth, rowHeight))
	}
	s.drawBar(u.List, r)
	u.setClip(outerClip)
}
