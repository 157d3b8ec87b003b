package viewer

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"path/filepath"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/panels"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// app routes events to the panels, and their commands to the model.
type app struct {
	model  *model.Model
	panels *panels.Set
	list   draw.List
	dirty  bool // the picture has changed since the last frame
	toEnd  bool // an animation runs to the end of the walk, since no tick was asked for
}

const greatestSide = 8192 // device pixels

func newApp(config host.Config) (*app, error) {
	config.Scale = cmp.Or(config.Scale, 1)
	config.Out, config.Log = cmp.Or(config.Out, io.Discard), cmp.Or(config.Log, io.Discard)
	if config.Store == nil {
		config.Store = store.Disk()
	}
	if config.Clipboard == nil {
		config.Clipboard = new(host.LocalClipboard)
	}
	size, least := draw.Pt(cmp.Or(config.Size.X, host.UsualWidth), cmp.Or(config.Size.Y, host.UsualHeight)), model.LeastWindow
	if config.ViewOnly {
		least = model.LeastView
	}
	if size.X < least.X || size.Y < least.Y || max(size.X, size.Y)*config.Scale > greatestSide {
		return nil, fmt.Errorf("size %vx%v is out of range: a picture is at least %vx%v (%vx%v for the view alone), and at most %d pixels a side once scaled",
			size.X, size.Y, model.LeastWindow.X, model.LeastWindow.Y, model.LeastView.X, model.LeastView.Y, greatestSide)
	}
	layers, err := scene.ParseLayers(config.Layers)
	if err != nil {
		return nil, err
	}
	a := &app{panels: panels.New(config.ViewOnly, config.Clipboard), toEnd: config.Tick == nil}
	a.model = model.New(config, layers, a.paint)
	return a, nil
}

// Handle offers an event to the panels, and then to the keys and the view.
func (a *app) Handle(e host.Event) {
	a.model.Do(model.Observe(e))
	if a.model.Pressed() {
		a.model.Do(a.panels.Route(a.model.State(), e)...)
		return
	}
	a.model.Do(a.panels.Handle(a.model.State(), e, &a.list)...)
	switch e.Kind { // after the panels, so that a field has given up what was typed
	case host.Drop:
		a.model.Do(model.Drop(e.Paths))
	case host.Quit:
		a.model.Do(model.Quit)
	}
	a.refresh()
	if a.panels.Typing() || a.model.State().HasDialog() {
		a.model.Do(model.ReleaseKeys)
	}
}

// refresh lets the panels take in a state that has changed.
func (a *app) refresh() {
	a.model.Do(a.panels.Handle(a.model.State(), host.Event{Kind: host.Refresh}, &a.list)...)
}

// Advance runs the ticks that are due, and takes in what background work has finished.
func (a *app) Advance(elapsed time.Duration) bool {
	if a.model.Advance(elapsed, a.panels.Typing()) {
		a.refresh()
		a.dirty = true
	}
	return a.dirty
}

// Wake receives when Advance may have something to take in.
func (a *app) Wake() <-chan struct{} { return a.model.Wake() }

// Frame builds the display list.
func (a *app) Frame() *draw.List {
	a.panels.Paint(a.model.State(), &a.list)
	a.dirty = false
	return &a.list
}

// Picture brings the state up to date, and paints it in software.
func (a *app) Picture() *image.RGBA {
	a.Advance(0)
	return a.paint(a.model.State())
}

func (a *app) paint(state *model.State) *image.RGBA {
	a.panels.Paint(state, &a.list)
	return a.list.Rasterize(nil)
}

// Animation yields the walk up to the tick asked for, at its own speed unless it is long.
func (a *app) Animation() iter.Seq[host.AnimationFrame] {
	const mostFrames, shortest, ending = 600, 0.04, 2 * time.Second
	seek := func(t int) { a.model.Do(func(m *model.Model) { m.Session.Player.Seek(t) }) }
	return func(yield func(host.AnimationFrame) bool) {
		line := a.model.State().Timeline()
		last := line.Cursor()
		defer seek(last)
		if a.toEnd {
			last = line.Len()
		}
		seek(last)
		dt := line.Snapshot().Body.DT.Float64()
		stride := max(last/mostFrames+1, int(math.Ceil(shortest/dt)))
		frame := host.AnimationFrame{Count: last/stride + 1, Delay: time.Duration(min(dt*float64(stride), 0.25) * float64(time.Second))}
		for t := last % stride; t <= last; t += stride {
			seek(t)
			if t == last {
				frame.Delay = ending
			}
			a.Advance(0)
			frame.Picture = a.Frame().Rasterize(frame.Picture)
			frame.Number++
			if !yield(frame) {
				return
			}
		}
	}
}

// Size returns the size of the window.
func (a *app) Size() draw.Point { return a.model.State().Layout.Size }

// Caret returns the place of the caret, if a field has the keyboard.
func (a *app) Caret() (draw.Rect, bool) { return a.panels.Caret() }

// Title names what is open, and shows unsaved work.
func (a *app) Title() string {
	s := a.model.State()
	name := s.LevelName()
	if s.Path() != "" {
		name = filepath.Base(s.Path())
	}
	if s.Unsaved() {
		name = s.Say("*{1} (unsaved)", name)
	}
	return text.Escape(name) + " — contactlens"
}

// Done reports that the user has quit.
func (a *app) Done() bool { return a.model.State().Ended() }

// Close stops background work.
func (a *app) Close() { a.model.Close() }
