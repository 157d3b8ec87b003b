package ui

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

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

// steer returns s as the wheel and the scroll bar leave it.
func (u *UI) steer(id ID, view draw.Rect, s scroll) scroll {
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

// keepScroll keeps s for the next pass.
func (u *UI) keepScroll(id ID, s scroll) {
	if !u.painting {
		u.scrolls[id] = s
	}
}

func (u *UI) drawScrollBar(view draw.Rect, s scroll) {
	if s.content > view.H()+1 {
		u.List.Rect(s.thumb(view), 2, theme.Faint)
	}
}

// ScrollToTop shows the start of a column or a list. A pass that only paints ignores it.
func (u *UI) ScrollToTop(id ID) {
	u.keepScroll(id, scroll{})
}

// Reveal makes the next pass scroll a row of [UI.Rows] into sight, by the shortest way. A pass that
// only paints ignores it.
func (u *UI) Reveal(id ID, index int) {
	s := u.scrolls[id]
	s.reveal, s.revealing = index, true
	u.keepScroll(id, s)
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
	s = u.steer(id, r, s)
	u.keepScroll(id, s) // before the rows, which may call Reveal or ScrollToTop

	outerClip := u.clip
	u.setClip(r.Intersect(outerClip))
	u.place(id, u.clip)
	top := r.Min.Y - math.Round(s.offset)
	for i := int((r.Min.Y - top) / rowHeight); rowHeight > 0 && i < count && top+float64(i)*rowHeight < r.Max.Y; i++ {
		row(i, draw.XYWH(r.Min.X, top+float64(i)*rowHeight, r.W()-scrollBarWidth, rowHeight))
	}
	u.drawScrollBar(r, s)
	u.setClip(outerClip)
}
