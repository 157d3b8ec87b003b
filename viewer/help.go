package viewer

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// helpGroup is a titled list of keys.
type helpGroup struct {
	title text.Phrase
	hints []hint
}

// listed turns shortcuts into lines of help.
func (a *app) listed(shortcuts []shortcut) (hints []hint) {
	for _, s := range shortcuts {
		if s.help == (text.Phrase{}) {
			hints[len(hints)-1].keys += "  " + a.keyName(s)
		} else {
			hints = append(hints, hint{a.keyName(s), a.say(s.help)})
		}
	}
	return hints
}

func (a *app) helpColumns() [2][]helpGroup {
	walking := []hint{
		{a.keys.walkLabel() + "  " + a.say(text.Arrows), a.say(text.HelpWalk)},
		{a.say(text.Click), a.say(text.HelpClick)},
		{"Shift+" + a.say(text.Click), a.say(text.HelpShiftClick)},
	}
	looking := []hint{
		{a.say(text.Wheel), a.say(text.HelpWheel)},
		{a.say(text.Drag), a.say(text.HelpPan)},
		{"1 … 8", a.say(text.HelpToggle)},
	}
	editing := []hint{
		{a.say(text.Arrows), a.say(text.HelpNudge)},
		{"Shift+" + a.say(text.Click), a.say(text.HelpExtend)},
		{"Ctrl+" + a.say(text.Drag), a.say(text.HelpFree)},
	}
	return [2][]helpGroup{
		{{text.GroupWalk, append(walking, a.listed(a.walkShortcuts())...)}, {text.GroupFiles, a.listed(a.fileShortcuts())}},
		{{text.GroupView, append(looking, a.listed(a.viewShortcuts())...)}, {text.GroupEdit, append(a.listed(a.editShortcuts()), editing...)}},
	}
}

func (a *app) showHelp() {
	a.dialog = &dialog{closer: "H", enter: func() {}, declare: func() {
		room := a.choices(a.dialogBox(a.say(text.Keys), 880, 580), choice{text.Close, func() {}})
		room.Min.Y -= 8
		a.ui.Column("help", room, func() {
			top, bottom := a.ui.Row(0), 0.0
			for i, groups := range a.helpColumns() {
				row := draw.XYWH(top.Min.X+float64(i)*top.W()/2, top.Min.Y, top.W()/2-6, 22)
				bottom = max(bottom, a.helpColumn(row, groups))
			}
			a.ui.Row(bottom - top.Min.Y)
		})
	}}
}

// helpColumn lists groups downward from a first row, and returns where they end.
func (a *app) helpColumn(row draw.Rect, groups []helpGroup) float64 {
	next := func(space float64) draw.Rect {
		taken := draw.XYWH(row.Min.X, row.Min.Y+space, row.W(), row.H())
		row = draw.XYWH(row.Min.X, taken.Max.Y, row.W(), row.H())
		return taken
	}
	for _, group := range groups {
		a.ui.Label(next(6), a.say(group.title), theme.Strong, theme.Text)
		for _, h := range group.hints {
			line := next(0)
			cell := ui.CutLeft(&line, 100)
			a.keycap(ui.CutRight(&cell, keycapWidth(h.keys)), h.keys)
			a.ui.Label(line, h.does, theme.Small, theme.Text)
		}
	}
	return row.Min.Y
}
