// Package window shows a [host.App] on the desktop: keys and mouse go in, triangles come out. It is
// the only package that imports Ebitengine.
package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// Options says how a window opens. The zero value is the usual window.
type Options struct {
	// Size is in logical pixels. It is kept above the least size, and within the monitor.
	Size draw.Point
	// BitmapFont keeps Chinese in the built-in font, so that it looks the same on every system.
	BitmapFont bool
}

// Run shows app in a window until it is done, and leaves closing it to the caller. Only the main
// goroutine may call Run, and only once.
func Run(app host.App, options Options) error {
	if usesX11() && os.Getenv("DISPLAY") == "" { // Ebitengine would take over the console's screen
		return cannotOpen(errors.New("there is no display (DISPLAY is not set)"))
	}
	if !options.BitmapFont {
		draw.SetChineseFonts(func() draw.ChineseFonts { return findChineseFonts(fontFolders()) })
	}
	w := &window{app: app, title: app.Title(), inputMethod: newInputMethod()}
	err := w.run(options.Size)
	if err == nil || !w.updated.IsZero() {
		return err
	}
	if usesX11() {
		err = fmt.Errorf("display %q does not answer, or lacks OpenGL (%w)", os.Getenv("DISPLAY"), err)
	}
	return cannotOpen(err)
}

func usesX11() bool {
	return runtime.GOOS != "windows" && runtime.GOOS != "darwin" && runtime.GOOS != "js"
}

func cannotOpen(cause error) error {
	return fmt.Errorf("cannot open a window: %w\nWithout a display, `contactlens shot` draws the same picture and `contactlens run` walks a level", cause)
}

// window is an [ebiten.Game].
type window struct {
	app         host.App
	input       input
	inputMethod *inputMethod
	painter     painter
	title       string
	updated     time.Time  // when Update last ran
	busy        time.Time  // when there was last an event or a change
	laid        host.Event // the size as of the last layout
	told        host.Event // the size that the app knows
	stale       bool       // the screen does not show the app's present picture
}

func (w *window) run(size draw.Point) error {
	var screen image.Point
	if monitor := ebiten.Monitor(); monitor != nil {
		screen.X, screen.Y = monitor.Size()
	}
	ebiten.SetWindowTitle(w.title)
	ebiten.SetWindowSize(firstSize(size, screen))
	ebiten.SetWindowSizeLimits(host.LeastWidth, host.LeastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false) // a frame on which nothing is drawn then costs nothing
	ebiten.SetTPS(ebiten.SyncWithFPS)        // the app keeps its own time
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "contactlens", X11InstanceName: "contactlens"})
}

// firstSize fits the wanted size to a screen, whose size is zero if unknown. A window that is too
// tall is cut to leave room for the title and the task bar.
func firstSize(wanted draw.Point, screen image.Point) (width, height int) {
	const largest = 8192 // for a screen of unknown size
	width, height = host.UsualWidth, host.UsualHeight
	if wanted.X > 0 && wanted.Y > 0 {
		width, height = int(math.Round(min(wanted.X, largest))), int(math.Round(min(wanted.Y, largest)))
	}
	if screen.Y > 0 && (screen.X < width || screen.Y < height+50) {
		width, height = min(width, screen.X), min(height, screen.Y-90)
	}
	return max(width, host.LeastWidth), max(height, host.LeastHeight)
}

// LayoutF asks for one pixel of picture for each pixel of the screen.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil && monitor.DeviceScaleFactor() > 0 {
		scale = monitor.DeviceScaleFactor()
	}
	size := draw.Pt(max(1, width), max(1, height))
	w.laid = host.Event{Kind: host.Resize, Size: size, Scale: scale}
	return max(1, math.Round(size.X*scale)), max(1, math.Round(size.Y*scale))
}

// Layout is never called, since there is LayoutF.
func (w *window) Layout(width, height int) (int, int) { return width, height }

func (w *window) Update() error {
	if err := w.painter.load(); err != nil {
		return err
	}
	now := time.Now()
	if w.updated.IsZero() {
		w.updated = now
	}
	if w.laid.Size != w.told.Size || w.laid.Scale != w.told.Scale {
		w.told, w.stale = w.laid, true
		w.app.Handle(w.told)
	}
	state := poll(w.told)
	// Without a compositor, X11 forgets what another window covers, and Ebitengine does not pass
	// that on. The user's return is the best sign of it.
	if state.focused != w.input.focused || state.inside && !w.input.inside {
		w.stale = true
	}
	w.inputMethod.filter(state)
	events := w.input.events(state, now)
	for _, event := range events {
		w.app.Handle(event)
	}
	if w.app.Advance(now.Sub(w.updated)) {
		w.stale = true
	}
	w.inputMethod.follow(w.caret())
	w.updated = now
	if w.app.Done() {
		return ebiten.Termination
	}
	if title := w.app.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	if w.stale || len(events) > 0 {
		w.busy = now
	}
	if now.Sub(w.busy) > time.Second {
		w.sleep(state.focused || state.inside)
	}
	return nil
}

// caret returns the place of the app's caret in device pixels, or false if it is taking no text.
func (w *window) caret() (image.Rectangle, bool) {
	r, typing := w.app.Caret()
	low, high := r.Min.Mul(w.told.Scale), r.Max.Mul(w.told.Scale)
	return image.Rect(int(low.X), int(low.Y), int(low.X)+1, int(high.Y)), typing
}

// sleep spaces out the updates of an idle window. Ebitengine would poll the desktop 60 times a second,
// and that is all that such a window costs. Presses are kept meanwhile, so none is lost, and the app's
// background work ends the wait.
func (w *window) sleep(inUse bool) {
	pause := time.Second / 10
	if inUse {
		pause = time.Second / 30
	}
	select {
	case <-w.app.Wake():
	case <-time.After(pause):
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.stale {
		w.stale = false
		w.painter.paint(screen, w.app.Frame())
	}
}

// DrawFinalScreen copies pixel for pixel. At a fractional scale the picture can be one pixel off the
// window's size, and stretching it to fit would blur all of it.
func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, _ ebiten.GeoM) {
	screen.DrawImage(picture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
