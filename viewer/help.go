package viewer

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/text"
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
		for i, groups := range a.helpColumns() {
			half := draw.XYWH(room.Min.X+float64(i)*room.W()/2, room.Min.Y-8, room.W()/2, room.H()+14)
			a.ui.Column(ui.ID("help."+strconv.Itoa(i)), half, func() {
				for _, group := range groups {
					a.subheading(a.say(group.title))
					for _, h := range group.hints {
						row := a.ui.Row(22)
						cell := ui.CutLeft(&row, 104)
						a.keycap(ui.CutRight(&cell, keycapWidth(h.keys)), h.keys)
						a.ui.Label(row, h.does, theme.Small, theme.Text)
					}
				}
			})
		}
	}}
}
