package viewer

import (
	"cmp"
	"math"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// status is a standing notice in the corner of the view.
type status struct {
	id    ui.ID
	text  string
	color draw.Color
	click func()
	place draw.Rect
}

func (a *app) statuses() (all []status) {
	y := a.layout.view.Min.Y + 10
	if !a.config.ViewOnly {
		y += hintHeight - 6
	}
	add := func(id ui.ID, s string, c draw.Color, click func()) {
		width := min(theme.Small.Width(s)+20, a.layout.view.W()-20)
		all = append(all, status{id, s, c, click, draw.XYWH(a.layout.view.Min.X+10, y, width, 24)})
		y += 28
	}
	if a.history.Body().Solver == physics.Swept {
		add("status.swept", a.say(text.SweptInUse), theme.Warning, func() { a.setSolver(physics.Classic) })
	}
	if a.clock.paused {
		add("status.paused", a.say(text.PausedHint, a.keys.label("Period")), theme.Accent, a.togglePause)
	}
	if ghost := a.currentGhost(); ghost != nil && (ghost.Kind != history.Earlier || a.partingGhost() != nil) {
		first, _ := ghost.First()
		add("status.ghost", a.ghostVerdict(ghost), theme.Ghost, func() { a.seek(cmp.Or(first, a.history.Cursor())) })
	}
	if verdict, color := a.retestVerdict(); verdict != "" {
		add("status.findings", verdict, color, func() { a.panels.drawer = checkDrawer })
	}
	if n := len(a.subject.warnings()); n > 0 && a.panels.drawer != levelDrawer {
		summary := a.say(text.Warnings, strconv.Itoa(n))
		if len(a.subject.drawn) > 0 {
			summary += " · " + a.say(text.DashedIsUnity)
		}
		add("status.warnings", summary, theme.Warning, func() { a.panels.drawer = levelDrawer })
	}
	return all
}

// floatingPlaces returns the parts of the view that floating covers, the lens aside.
func (a *app) floatingPlaces() (places []draw.Rect) {
	for _, s := range a.statuses() {
		places = append(places, s.place)
	}
	if !a.config.ViewOnly {
		places = append(places, a.hintPlace())
	}
	return places
}

// floating declares what lies over the view.
func (a *app) floating() {
	a.ui.Cover(a.lens())
	a.eye.lensPower = min(max(a.eye.lensPower*math.Pow(1.25, a.ui.Wheeled(a.lens())), 0.25), 32)
	for _, s := range a.statuses() {
		pen.Card(&a.list, s.place, theme.Fade(s.color, 0.55))
		pen.Center(&a.list, s.place.Inset(4), s.text, theme.Small, s.color)
		if a.ui.Clicked(s.id, s.place) {
			s.click()
		}
	}
	if !a.config.ViewOnly {
		a.hints()
	}
}

func (a *app) hintPlace() draw.Rect {
	return draw.XYWH(a.layout.view.Min.X, a.layout.view.Min.Y, a.layout.view.W(), hintHeight)
}

// hint is a key or a gesture, and what it does.
type hint struct{ keys, does string }

// hints shows a newcomer the main keys, as many as fit.
func (a *app) hints() {
	all := []hint{
		{a.keys.walkLabel(), a.say(text.HintWalk)},
		{a.keys.label("H"), a.say(text.HintHelp)},
		{a.say(text.Click), a.say(text.HintTeleport)},
		{a.keys.label("Space"), a.say(text.HintPause)},
		{a.keys.label("Comma") + " " + a.keys.label("Period"), a.say(text.HintStep)},
		{a.say(text.Wheel), a.say(text.HintZoom)},
		{a.say(text.Drag), a.say(text.HintPan)},
	}
	if a.editing {
		all = []hint{
			{a.keys.label("E"), a.say(text.HintDone)},
			{a.say(text.Drag), a.say(text.HintMove)},
			{"Ctrl+S", a.say(text.HintSave)},
			{"Ctrl+Z", a.say(text.HintUndo)},
			{a.say(text.RightDrag), a.say(text.HintPan)},
			{a.say(text.Arrows), a.say(text.HintNudge)},
			all[0],
		}
	}
	place := a.hintPlace()
	a.list.Rect(place, 0, theme.Ground)
	row := bar(place, 3)
	for _, h := range all {
		width := theme.Small.Width(h.does)
		if keycapWidth(h.keys)+6+width > row.W() {
			break
		}
		a.keycap(ui.CutLeft(&row, keycapWidth(h.keys)), h.keys)
		a.ui.Label(ui.CutLeft(&row, width+8), h.does, theme.Small, theme.Muted)
	}
}

func keycapWidth(keys string) float64 { return max(theme.Tag.Width(keys)+12, 19) }

func (a *app) keycap(cell draw.Rect, keys string) {
	r := draw.XYWH(cell.Min.X, cell.Center().Y-9, cell.W(), 18)
	a.list.Rect(r, 4, theme.Hover)
	pen.Center(&a.list, r, keys, theme.Tag, theme.Text)
}
