package host

import (
	"image"
	"io"
	"iter"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Config says what a viewer opens, and how it first looks.
type Config struct {
	File    string        // a level, scene, replay or log, or a built-in level's name
	Level   string        // the level of a game log
	Against string        // a second recording, shown as a ghost
	Source  store.Options // applies to all that is opened
	Loaded  *levels.Level // stands in for File
	Store   *store.Store  // nil means the disk

	Script replay.Script // walked at the start, after any recorded ticks
	Tick   *int64        // the number of the tick to show
	Unit   string        // the unit of a match to select
	Both   bool          // show the other solver as a ghost

	Check   *check.Result // findings to mark
	Budget  int64         // of each check that the user asks for; zero for the usual
	Hero    string        // whose they are
	Finding int           // the number of the one to show, from 1, or 0

	Size     draw.Point // in logical pixels; zero means the remembered size, or 1280×800
	Scale    float64    // zero means 1
	ViewOnly bool       // leave out the panels
	Center   *fixmath.Vec
	Zoom     float64 // logical pixels to a unit; zero fits the level
	Layers   string
	Lang     text.Lang

	// Interactive is for a window: bad files are shown as errors in it, and files are watched.
	Interactive bool
	Settings    string    // the file for the window's size and the recent files; empty keeps none
	Clipboard   Clipboard // nil means one of the viewer's own
	Drafts      string    // the folder for unsaved edits; empty keeps none
	Out         io.Writer // gets scripts and the paths of saved files; may be nil
	Log         io.Writer // gets warnings and errors; may be nil

	// Imported, if not nil, hears of each Unity scene that is opened.
	Imported func(*store.Source)
}

// Viewer is an App that can also be filmed.
type Viewer interface {
	App
	// Size returns the size in logical pixels, which at first is the one that was asked for or remembered.
	Size() draw.Point
	// Film yields pictures of the walk up to Config.Tick.
	Film() iter.Seq[FilmFrame]
}

// FilmFrame is one picture of a film.
type FilmFrame struct {
	Picture       *image.RGBA   // the next frame is painted over it
	Delay         time.Duration // for which it stays
	Number, Count int           // it is frame Number, from 1, of Count
}
