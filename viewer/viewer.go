// Package viewer is the debugger without a screen: it takes events and yields pictures.
//
// [Picture] draws what the window would show, with no display and no GPU.
package viewer

import (
	"image"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/illustrate"
)

// Options says how a picture looks. The zero value gives the whole window at 1280×800.
type Options struct {
	Width, Height int
	// ViewOnly leaves out the panels.
	ViewOnly bool
}

// Picture walks a script through a level, and draws its last tick.
func Picture(level *levels.Level, script replay.Script, options Options) (*image.RGBA, error) {
	if err := level.Validate(); err != nil {
		return nil, err
	}
	size := draw.Pt(float64(options.Width), float64(options.Height))
	v, err := Start(host.Config{Loaded: level, Script: script, Size: size, ViewOnly: options.ViewOnly})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	return v.Picture(), nil
}

// Start returns a viewer for the contactlens command to drive. Its argument and its result are
// internal, so other modules use [Picture].
func Start(config host.Config) (host.Viewer, error) {
	a, err := newApp(config)
	if err != nil {
		return nil, err
	}
	if err := a.model.Start(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Illustrator draws the pictures of the contactlens command's report. Like [Start], it is of no use to
// other modules.
func Illustrator(lang text.Lang, level *levels.Level, world *physics.World) report.Illustrator {
	return illustrate.New(lang, level, world)
}
