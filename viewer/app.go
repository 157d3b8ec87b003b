package viewer

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strconv"
	"time"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/raster"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// app routes events to the viewer's parts, and puts their pictures together.
type app struct {
	config host.Config
	layout layout
	dirty  bool // the picture has changed since the last frame
	done   bool

	subject  *subject
	awaited  awaited
	opened   opened
	history  *history.History
	ghost    *history.Ghost // the other solver or the earlier level, or nil
	compared *history.Ghost // a recording, or nil; it shows again when ghost goes
	clock    clock
	keys     keyboard
	pointer  pointer
	eye      eye
	checker  checker
	tool     edit.Tool
	editing  bool
	layers   scene.Layers
	panels   panels
	messages messages
	dialog   *dialog // nil without one
	later    func()  // what a widget asked for that must wait until its pass is over

	ui      *ui.UI
	list    draw.List
	painter scene.Painter
}

// The least and greatest sizes of a picture, in logical pixels.
var (
	leastView   = draw.Pt(320, 240)
	leastWindow = draw.Pt(host.LeastWidth, host.LeastHeight)
)

const greatestSide = 8192 // device pixels

func newApp(config host.Config) (*app, error) {
	config.Size = draw.Pt(cmp.Or(config.Size.X, host.UsualWidth), cmp.Or(config.Size.Y, host.UsualHeight))
	config.Scale = cmp.Or(config.Scale, 1)
	config.Out, config.Log = cmp.Or(config.Out, io.Discard), cmp.Or(config.Log, io.Discard)
	size, least := config.Size, leastWindow
	if config.ViewOnly {
		least = leastView
	}
	if size.X < least.X || size.Y < least.Y || max(size.X, size.Y)*config.Scale > greatestSide {
		return nil, fmt.Errorf("size %vx%v is out of range: a picture is at least %vx%v (%vx%v for the view alone), and at most %d pixels a side once scaled",
			size.X, size.Y, leastWindow.X, leastWindow.Y, leastView.X, leastView.Y, greatestSide)
	}
	layers, err := scene.ParseLayers(config.Layers)
	if err != nil {
		return nil, err
	}
	a := &app{config: config, layers: layers, ui: ui.New(), dirty: true}
	a.clock.rate = normalRate
	a.eye.lensPower = 1
	a.tool.Snap = edit.Snap{ToGrid: true, ToAngles: true, Grid: 0.1, Angle: 5}
	a.resize(size, config.Scale)
	return a, nil
}

// Handle offers an event to the widgets, and then to the keys and the view.
func (a *app) Handle(e host.Event) {
	a.dirty = true
	switch e.Kind {
	case host.Resize:
		a.resize(e.Size, e.Scale)
	case host.Layout:
		a.keys.labels = e.Labels
	case host.KeyUp:
		if a.keys.release(e.Key); a.tool.Nudging() {
			a.endDrag(true)
		}
	case host.PointerDown:
		if a.tool.Nudging() {
			a.endDrag(true)
		}
	case host.Blur, host.Drop, host.Quit:
		a.keys.clear()
		a.endDrag(true)
	}
	if a.pointer.down { // a drag that began in the view stays there
		a.route(e)
		return
	}
	hadDialog := a.dialog != nil
	a.list.Reset(a.layout.size, a.layout.scale, theme.Ground)
	if used := a.declare(&e); !used && !hadDialog {
		a.route(e)
	} else if e.Kind == host.KeyDown && !e.Repeat && (!used || e.Key == "Escape") {
		a.dialogKey(e)
	}
	if later := a.later; later != nil {
		a.later = nil
		later()
	}
	switch e.Kind { // after the widgets, so that a field has given up what was typed
	case host.Drop:
		a.drop(e.Paths)
	case host.Quit:
		a.leave(func() { a.done = true })
	}
	if a.ui.Typing() || a.dialog != nil {
		a.keys.clear()
	}
}

func (a *app) route(e host.Event) {
	switch e.Kind {
	case host.KeyDown:
		a.keyDown(e)
	case host.PointerDown, host.PointerMove, host.PointerUp, host.Wheel:
		a.point(e)
	}
}

// Advance runs the ticks that are due, and takes in what background work has finished.
func (a *app) Advance(elapsed time.Duration) bool {
	a.pollFiles()
	a.pollAwaited()
	a.pollCheck()
	if a.messages.age(elapsed) {
		a.dirty = true
	}
	a.pace(elapsed)
	return a.dirty
}

// Frame builds the display list.
func (a *app) Frame() *draw.List {
	a.list.Reset(a.layout.size, a.layout.scale, theme.Ground)
	a.declare(&host.Event{Kind: host.Refresh})
	a.list.Reset(a.layout.size, a.layout.scale, theme.Ground)
	a.drawView()
	a.declare(nil)
	a.dirty = false
	return &a.list
}

// Picture paints the frame in software.
func (a *app) Picture() *image.RGBA { return raster.Paint(a.Frame()) }

// Title names what is open, and shows unsaved work.
func (a *app) Title() string {
	name := a.levelName()
	if a.subject.path != "" {
		name = filepath.Base(a.subject.path)
	}
	if a.subject.document.Dirty() {
		name = a.say(text.Unsaved, name)
	}
	return plain.Line(name) + " — contactlens"
}

// Done reports that the user has quit.
func (a *app) Done() bool { return a.done }

// Close stops background work.
func (a *app) Close() {
	a.checker.stop()
	a.subject.close()
	a.await("")
}

func (a *app) say(phrase text.Phrase, args ...string) string {
	return a.config.Lang.Say(phrase, args...)
}

// plan returns the level as it is walked.
func (a *app) plan() *plan.Map { return a.history.Walk().Map }

func (a *app) levelName() string { return cmp.Or(a.plan().Level.Name, a.say(text.Untitled)) }

func (a *app) colliderName(index int) string {
	return explain.ColliderIn(a.config.Lang, a.plan().Level, index)
}

// tickNumber returns the number under which the walk's tick t is known.
func (a *app) tickNumber(t int) string {
	return strconv.FormatInt(a.history.Walk().Number(t), 10)
}
