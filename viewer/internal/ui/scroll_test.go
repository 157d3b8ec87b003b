package ui_test

import (
	"strconv"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

var view = draw.XYWH(0, 50, 200, 100)

func TestOneRefreshBringsAColumnBackIntoRange(t *testing.T) {
	rows := 50
	s := newStage(t, func(u *ui.UI) {
		u.Column("column", view, func() {
			for i := range rows {
				u.Clicked(ui.ID(strconv.Itoa(i)), u.Row(20))
			}
		})
	})
	top := s.place("0")
	want(t, "the wheel is used", s.send(wheel(view.Center(), -100)), true)
	want(t, "the last row is in sight, and not the first", s.has("49") && !s.has("0"), true)
	rows = 3
	s.refresh()
	want(t, "the first row", s.place("0"), top)
}

func TestRowsDeclaresOnlyWhatIsInSight(t *testing.T) {
	count, clicked := 200_000, -1
	var shown []int
	s := newStage(t, func(u *ui.UI) {
		shown = nil
		u.Rows("list", view, count, 20, func(i int, r draw.Rect) {
			shown = append(shown, i)
			if u.Clicked(ui.ID(strconv.Itoa(i)), r) {
				clicked = i
			}
		})
	})
	sees := func(when string, from, to int) {
		t.Helper()
		s.refresh()
		want(t, when, [3]int{shown[0], shown[len(shown)-1], len(shown)}, [3]int{from, to, to - from + 1})
	}
	sees("at first", 0, 4)
	s.send(wheel(view.Center(), -1))
	sees("after a notch", 2, 7)
	s.send(down(draw.Pt(9, 45)), up(draw.Pt(9, 45)))
	want(t, "a click on the hidden part of a row", clicked, -1)

	s.Reveal("list", 150_000)
	sees("revealing a row below", 149_996, 150_000)
	s.Reveal("list", 149_998)
	sees("revealing a row in sight", 149_996, 150_000)
	s.Reveal("list", count)
	sees("revealing no row", 149_996, 150_000)
	s.Reveal("list", 70)
	sees("revealing a row above", 70, 74)
	s.click("72")
	want(t, "clicked", clicked, 72)

	s.send(down(draw.Pt(195, 66)))
	sees("taking the thumb", 70, 74)
	s.send(move(draw.Pt(195, 999)), up(draw.Pt(195, 999)))
	sees("dragging it to the end", 199_995, 199_999)
	want(t, "the thumb's lower end", s.painted(draw.KindRect)[0].Rect.Max.Y, view.Max.Y)

	count = 3
	sees("after the list has shrunk", 0, 2)
}
