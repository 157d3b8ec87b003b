package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

func TestPaintingChangesNothingWhateverIsDeclared(t *testing.T) {
	var value string
	rows, chosen, changed := 40, 0, false
	s := newStage(t, func(u *ui.UI) {
		u.Column("column", draw.XYWH(250, 0, 150, 100), func() { u.Row(float64(rows) * 20) })
		u.Rows("list", draw.XYWH(250, 100, 150, 100), rows, 20, func(int, draw.Rect) {})
		if changed {
			u.Focus("other", "x")
			u.ScrollToTop("column")
			u.Reveal("list", 0)
			return
		}
		u.TextField("field", first, &value)
		u.Dropdown("menu", second, []string{"a", "b"}, &chosen)
	})
	s.send(wheel(draw.Pt(300, 50), -4), wheel(draw.Pt(300, 150), -4))
	s.click("menu")
	s.Focus("field", "abc")
	s.refresh()
	want(t, "the field and the menu outlast a Refresh", s.Typing() && s.has("menu.1"), true)
	want(t, "the value after a Refresh", value, "")

	rows, changed = 2, true
	s.paint()
	want(t, "the field and the menu outlast a painting", s.Typing() && s.has("menu.1"), true)
	s.refresh()
	want(t, "the field or the menu is left after a Refresh", s.Typing() || s.has("menu.1"), false)
}

func TestAButtonIsClickedByAPressAndAReleaseOnIt(t *testing.T) {
	clicks, inert, button := 0, false, ui.Button{Label: "Go"}
	s := newStage(t, func(u *ui.UI) {
		u.Inert = inert
		if u.Button("go", first, button) {
			clicks++
		}
	})
	s.click("go")
	s.send(down(first.Center()), up(second.Center()), down(second.Center()), up(first.Center()))
	s.send(down(first.Center()), host.Event{Kind: host.Blur}, up(first.Center()))
	s.send(down(first.Center()), host.Event{Kind: host.PointerUp, Button: host.Right, At: first.Center()}, up(second.Center()))
	inert = true
	s.click("go")
	inert, button.Disabled = false, true
	s.click("go")
	want(t, "clicks", clicks, 1)
}

func TestCheckboxAndSlider(t *testing.T) {
	on, value := false, 0.0
	s := newStage(t, func(u *ui.UI) {
		u.Checkbox("box", first, "On", &on)
		u.Slider("slider", second, &value, 2, 4)
	})
	s.click("box")
	s.send(down(second.Center()))
	want(t, "checked", on, true)
	want(t, "the middle", value, 3)
	s.send(move(draw.Pt(999, 0)), up(draw.Pt(999, 0)), move(second.Min))
	want(t, "beyond the end", value, 4)
}

func TestTabsAndSegmentsStayInEqualPlaces(t *testing.T) {
	labels := []string{"Walk", "A longer one", "编辑"}
	r := draw.XYWH(0, 0, ui.SegmentsWidth(labels), ui.RowHeight)
	for _, widget := range []func(*ui.UI, ui.ID, draw.Rect, []string, *int) bool{(*ui.UI).Tabs, (*ui.UI).Segments} {
		chosen, changes := 0, 0
		s := newStage(t, func(u *ui.UI) {
			if widget(u, "mode", r, labels, &chosen) {
				changes++
			}
		})
		for _, i := range []int{2, 2, 1} {
			s.click(ui.ID(fmt.Sprint("mode.", i)))
			want(t, "chosen", chosen, i)
			want(t, "the last place", s.place("mode.2"), draw.XYWH(r.W()/3*2, 0, r.W()/3, r.H()))
		}
		want(t, "changes", changes, 2)
		want(t, "the longest label is whole", s.shows(labels[1]), true)
	}
}

func TestASplitterFollowsThePointerWithoutAJump(t *testing.T) {
	x := 100.0
	s := newStage(t, func(u *ui.UI) {
		if to, dragged := u.Splitter("edge", draw.XYWH(x-4, 0, 8, 300)); dragged {
			x = to
		}
	})
	want(t, "highlights at rest", len(s.painted(draw.KindRect)), 0)
	s.send(move(draw.Pt(103, 9)))
	want(t, "highlights under the pointer", len(s.painted(draw.KindRect)), 1)
	s.send(down(draw.Pt(103, 9)))
	want(t, "after the press", x, 100)
	want(t, "the drag is used", s.send(move(draw.Pt(153, 400))), true)
	s.send(up(draw.Pt(153, 400)), move(draw.Pt(20, 9)))
	want(t, "after the drag", x, 150)
}

func TestATipWrapsAndStaysInTheFrame(t *testing.T) {
	corner := draw.XYWH(370, 140, 30, 26)
	for words, lines := range map[int]int{2: 1, 30: 3, 1000: 16} {
		s := newStage(t, func(u *ui.UI) { u.Tip(corner, strings.Repeat("word ", words)) })
		s.send(move(corner.Center()))
		want(t, "lines", len(s.painted(draw.KindText)), lines)
		card := s.painted(draw.KindRect)[0].Rect
		want(t, "the card's part in the frame", card.Intersect(frame), card)
		for _, op := range s.painted(draw.KindText) {
			want(t, "a line is on the card", card.Has(op.At) && card.Has(op.At.Add(draw.Pt(op.Font.Width(op.Text), 0))), true)
		}
	}
}

func TestEachIconHasItsOwnPicture(t *testing.T) {
	pictures := map[string]bool{}
	for icon := ui.NoIcon; icon <= ui.Plus; icon++ {
		s := newStage(t, func(u *ui.UI) { u.Button("b", first, ui.Button{Icon: icon}) })
		pictures[string(s.list.Rasterize(nil).Pix)] = true
	}
	want(t, "pictures", len(pictures), int(ui.Plus)+1)
}
