package panels

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/playback"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// help is the dialog that lists all the keys.
type help struct{}

// helpGroup is a titled list of keys.
type helpGroup struct {
	title text.Phrase
	hints []hint
}

func (help) declare(p *pass) {
	room, buttons := dialogBox(p, "Keys", 900, 660)
	choiceButton(p, &buttons, "Close", true, desk.ShowHelp(false))
	room.Min.Y -= 8
	p.ui.Column("help", room, func() {
		top, bottom := p.ui.Row(0), 0.0
		for i, groups := range helpColumns(p) {
			row := draw.XYWH(top.Min.X+float64(i)*top.W()/2, top.Min.Y, top.W()/2-6, 22)
			bottom = max(bottom, helpColumn(p, row, groups))
		}
		p.ui.Row(bottom - top.Min.Y)
	})
}

func helpColumns(p *pass) [2][]helpGroup {
	walking := []hint{
		{p.WalkLabel() + "  " + p.Say("Arrows"), "Walk. In the past, this starts a new branch"},
		{p.KeyLabel(playback.SteerKey), "While held, steer toward the pointer, like a stick"},
		{p.Say("Click"), "Teleport, or show a collider's numbers"},
		{"Shift+" + p.Say("Click"), "Teleport, even into a collider"},
	}
	looking := []hint{
		{p.Say("Wheel"), "Zoom the view, the lens or the timeline"},
		{p.Say("Drag"), "Pan (with the right button while editing)"},
		{"1 … 8", "Turn an overlay on or off"},
	}
	editing := []hint{
		{p.Say("Arrows"), "Nudge by a grid step, or ten with Shift"},
		{"Shift+" + p.Say("Click"), "Add to the selection, or take from it"},
		{"Ctrl+" + p.Say("Drag"), "Drag without snapping"},
	}
	return [2][]helpGroup{
		{{"Walk and rewind", append(walking, listed(p, desk.WalkShortcuts)...)}, {"Files", listed(p, desk.FileShortcuts)}},
		{{"Look", append(looking, listed(p, desk.ViewShortcuts)...)}, {"Edit", append(listed(p, desk.EditShortcuts), editing...)}},
	}
}

// listed turns shortcuts into lines of help.
func listed(p *pass, shortcuts []desk.Shortcut) (hints []hint) {
	for _, s := range shortcuts {
		name := p.KeyLabel(s.Key)
		switch s.Mods {
		case host.Ctrl:
			name = "Ctrl+" + string(s.Key)
		case host.Ctrl | host.Shift:
			name = "Ctrl+Shift+" + string(s.Key)
		}
		if s.Help == "" {
			hints[len(hints)-1].keys += "  " + strings.TrimPrefix(name, "Ctrl+")
		} else {
			hints = append(hints, hint{name, s.Help})
		}
	}
	return hints
}

// helpColumn lists groups downward from a first row, and returns where they end.
func helpColumn(p *pass, row draw.Rect, groups []helpGroup) float64 {
	next := func(space float64) draw.Rect {
		taken := draw.XYWH(row.Min.X, row.Min.Y+space, row.W(), row.H())
		row = draw.XYWH(row.Min.X, taken.Max.Y, row.W(), row.H())
		return taken
	}
	for _, group := range groups {
		p.ui.Label(next(6), p.Say(group.title), theme.Strong, theme.Text)
		for _, h := range group.hints {
			line := next(0)
			cell := ui.CutLeft(&line, 100)
			p.keycap(ui.CutRight(&cell, keycapWidth(h.keys)), h.keys)
			p.ui.Label(line, p.Say(h.does), theme.Small, theme.Text)
		}
	}
	return row.Min.Y
}
