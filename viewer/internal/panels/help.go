package panels

import (
	"math"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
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
	choiceButton(p, &buttons, "Close", true, model.ShowHelp(false))
	room.Min.Y -= 8
	const lines = 26 // of the longer column
	pitch := min(max(math.Floor((room.H()-28)/lines), 19), 22)
	p.ui.Column("help", room, func() {
		top, bottom := p.ui.Row(0), 0.0
		for i, groups := range helpColumns(p) {
			row := draw.XYWH(top.Min.X+float64(i)*top.W()/2, top.Min.Y, top.W()/2-6, pitch)
			bottom = max(bottom, helpColumn(p, row, groups))
		}
		p.ui.Row(bottom - top.Min.Y)
	})
}

func helpColumns(p *pass) [2][]helpGroup {
	walking := []hint{
		{p.WalkLabel() + "  " + p.Say("Arrows"), "Walk. In the past, this starts a new branch"},
		{p.KeyLabel(model.SteerKey), "While held, steer toward the pointer, like a stick"},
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
		{{"Walk and rewind", append(walking, listed(p, model.WalkShortcuts)...)}, {"Files", listed(p, model.FileShortcuts)}},
		{{"Look", append(looking, listed(p, model.ViewShortcuts)...)}, {"Edit", append(listed(p, model.EditShortcuts), editing...)}},
	}
}

// listed turns shortcuts into lines of help.
func listed(p *pass, shortcuts []model.Shortcut) (hints []hint) {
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

// welcome says what the tool is for, until there is a tick to explain.
func welcome(p *pass) {
	u := p.ui
	u.Paragraph(p.Say("Find where heroes stick, or slip through walls"), theme.Heading, theme.Text)
	u.Paragraph(p.Say("contactlens moves a body exactly as a PEPhysx game does, and shows why it slid, stuck or went through."), theme.Plain, theme.Muted)
	u.Row(4)
	u.Entry("", ui.Entry{Title: p.Say("Walk"), Text: p.Say("Move with {1} or a gamepad. Each tick is explained here.", p.WalkLabel()), Color: theme.Accent})
	p.on(u.Entry("welcome.check", ui.Entry{Title: p.tip("Check", "K"), Text: p.Say("Prove the map safe for your heroes, or watch how it breaks."), Color: theme.Accent}), model.SetMode(model.Checking))
	p.on(u.Entry("welcome.edit", ui.Entry{Title: p.tip("Edit", "E"), Text: p.Say("Move walls and draw new ones, and see at once whether that helped."), Color: theme.Accent}), model.SetMode(model.Editing))
	p.on(u.Entry("welcome.routes", ui.Entry{Title: p.Say("Routes"), Text: p.Say("See how long a walk takes, and whether the two sides are equal."), Color: theme.Accent}), model.SetMode(model.Routing))
	if p.Level().Name == "tour" {
		u.Row(4)
		u.Paragraph(p.Say("This is the tour. Walk up to its eight numbered stations, or open a Unity scene of your own."), theme.Small, theme.Muted)
	}
}

// station says what happens at the stop of the tour where the body is, if it is at one.
func station(p *pass) {
	if s, found := explain.StationAt(p.Level(), p.Map.World, p.Timeline().Body().Position); found {
		p.ui.Entry("", ui.Entry{Title: p.Say(s.Title), Text: p.Say(s.Try) + "\n" + p.Say(s.Happens), Color: theme.Accent})
	}
}
