package ui_test

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

func TestAMenuReportsThePickedItemAndCoversWhatIsBeneath(t *testing.T) {
	var log []string
	items := []string{"a", "b", "c"}
	s := newStage(t, func(u *ui.UI) {
		if i, ok := u.Menu("menu", first, ui.Button{Label: "Recent"}, items); ok {
			log = append(log, items[i])
		}
		if u.Button("beneath", draw.XYWH(0, 40, 400, 200), ui.Button{}) {
			log = append(log, "beneath")
		}
	})
	s.click("menu")
	want(t, "the stick is used", s.send(host.Event{Kind: host.Stick}), false)
	s.click("menu.1")
	want(t, "open after a pick", s.has("menu.1"), false)

	s.click("menu")
	s.click("beneath")
	want(t, "open after a click elsewhere", s.has("menu.1"), false)

	s.click("menu")
	want(t, "Escape is used", s.keys("Escape"), true)
	want(t, "open after Escape", s.has("menu.1"), false)

	s.click("menu")
	items = []string{"z"}
	s.refresh()
	want(t, "an item that is gone is offered", s.has("menu.1"), false)
	s.click("menu.0")

	items = nil
	s.click("menu")
	s.click("beneath")
	want(t, "what happened", strings.Join(log, " "), "b z beneath")
}

func TestALongDropdownScrollsInsideTheFrame(t *testing.T) {
	chosen := 0
	s := newStage(t, func(u *ui.UI) { u.Dropdown("d", second, make([]string, 14), &chosen) })
	s.click("d")
	want(t, "the last option is in sight", s.has("d.13"), false)
	s.send(wheel(second.Center(), -4), wheel(second.Center(), -4))
	want(t, "its part in the frame", s.place("d.13").Intersect(frame), s.place("d.13"))
	s.click("d.13")
	want(t, "chosen", chosen, 13)
	s.click("d")
	want(t, "it opens at the chosen option", s.has("d.13"), true)
}
