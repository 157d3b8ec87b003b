package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/picture"
	"github.com/contactlens/contactlens/viewer"
)

type shotCommand struct {
	File string `arg:"" help:"A level, Unity scene, replay or game log, or a built-in level's name."`

	Output    string    `short:"o" placeholder:"OUT.png" help:"Where to write the picture: a .png, or a .gif of the walk up to the tick. The default is shot.png, unless comparing."`
	Size      string    `default:"1280x800" placeholder:"1280x800" help:"The size of the window."`
	Scale     float64   `default:"1" placeholder:"1" help:"Pixels to each pixel of --size; 2 is HiDPI."`
	ViewOnly  bool      `help:"Leave out the panels."`
	Center    string    `placeholder:"X,Z" help:"The point in the middle of the view."`
	Zoom      *float64  `placeholder:"PIXELS" help:"Pixels to a unit, about the body or --center. The default fits the level."`
	Lang      text.Lang `placeholder:"en|zh" help:"The language of the interface. The default is English."`
	Compare   string    `placeholder:"GOLDEN.png" help:"Exit 1 if the picture differs from this one, and write GOLDEN.diff.png to show where."`
	Tolerance *int      `placeholder:"8" help:"How far a colour channel may be off in a comparison, out of 255."`
	Update    bool      `help:"Write the picture to the --compare file instead of comparing."`
	walkFlags
}

func (*shotCommand) Help() string {
	return `Examples:

	contactlens shot tour --input "W*30" -o wall.png
	contactlens shot walk.jsonl --tick 19 --compare golden.png
	contactlens shot walk.jsonl --view-only -o walk.gif`
}

func (c *shotCommand) Run(e *env) error {
	c.Tolerance = cmp.Or(c.Tolerance, new(picture.DefaultTolerance))
	if c.Output == "" && c.Compare == "" {
		c.Output = "shot.png"
	}
	if err := cmp.Or(c.checkFlags(e), c.keepInputs(e, c.Output)); err != nil {
		return err
	}
	config, err := c.config(c.File, e)
	if err == nil {
		err = c.frame(&config)
	}
	if err != nil {
		return err
	}
	app, err := viewer.Start(config)
	if err != nil {
		return err
	}
	defer app.Close()

	if c.animated() {
		return wrote(e, c.Output, e.writeGIF(c.Output, app))
	}
	img := app.Picture()
	if c.Output != "" {
		if err := c.write(e, c.Output, img); err != nil {
			return err
		}
	}
	switch {
	case c.Update:
		return c.write(e, c.Compare, img)
	case c.Compare != "":
		return c.compare(e, img)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func (c *shotCommand) animated() bool { return extension(c.Output) == ".gif" }

// goldenIsPiped reports whether the golden picture is read from a pipe, which may have any name.
func (c *shotCommand) goldenIsPiped(e *env) bool {
	return !c.Update && (store.IsDescriptor(c.Compare) || e.store.IsPipe(c.Compare))
}

func (c *shotCommand) checkFlags(e *env) error {
	switch {
	case c.Output != "" && extension(c.Output) != ".png" && !c.animated():
		return fmt.Errorf("-o %s: the name must end in .png or .gif", c.Output)
	case c.Compare != "" && (extension(c.Compare) != ".png" && !c.goldenIsPiped(e) || c.animated()):
		return errors.New("--compare works on .png files only")
	case c.Update && c.Compare == "":
		return errors.New("--update needs --compare, to name the golden file")
	case c.Compare != "" && !c.Update && (filepath.Clean(c.Output) == filepath.Clean(c.Compare) || e.store.KeepInputs(c.Output, c.Compare) != nil):
		return errors.New("-o would replace the golden file before the comparison: use --update for that")
	case *c.Tolerance < 0 || *c.Tolerance > 255:
		return fmt.Errorf("--tolerance %d is not from 0 to 255", *c.Tolerance)
	case !(c.Scale >= 0.5 && c.Scale <= 4):
		return fmt.Errorf("--scale %v is not from 0.5 to 4", c.Scale)
	case c.Zoom != nil && !(*c.Zoom >= 0.001 && *c.Zoom <= 4000):
		return fmt.Errorf("--zoom %v is not from 0.001 to 4000 pixels to a unit", *c.Zoom)
	}
	return nil
}

// frame sets the size and the camera.
func (c *shotCommand) frame(config *host.Config) error {
	w, h, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(c.Size), "×", "x"), "x")
	width, _ := strconv.Atoi(w)
	height, _ := strconv.Atoi(h)
	if width <= 0 || height <= 0 {
		return fmt.Errorf("--size %.40q is not a width and a height, such as 1280x800", c.Size)
	}
	config.Size, config.Scale = draw.Pt(float64(width), float64(height)), c.Scale
	config.ViewOnly, config.Lang = c.ViewOnly, c.Lang
	if c.Zoom != nil {
		config.Zoom = *c.Zoom
	}
	if c.Center != "" {
		center, err := parsePoint(c.Center)
		if err != nil {
			return fmt.Errorf("--center: %w", err)
		}
		config.Center = &center
	}
	return nil
}

// write saves a still picture, and names it.
func (c *shotCommand) write(e *env, path string, img image.Image) error {
	if err := c.keepInputs(e, path); err != nil {
		return err
	}
	return wrote(e, path, e.writePNG(path, img))
}

func (c *shotCommand) keepInputs(e *env, output string) error {
	return e.store.KeepInputs(output, c.File, c.Level, c.Against, scriptFile(c.Input))
}

// wrote names a file that was written, unless that failed.
func wrote(e *env, path string, err error) error {
	if err == nil {
		e.printf("wrote %s", path)
	}
	return err
}

func (c *shotCommand) compare(e *env, img image.Image) error {
	golden, err := e.readPNG(c.Compare)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the golden file %s does not exist: --update writes it", c.Compare)
	} else if err != nil {
		return err
	}
	difference := picture.Compare(img, golden, *c.Tolerance)
	if difference.Pixels == 0 {
		e.printf("matches %s", c.Compare)
		return nil
	}
	if got, want := img.Bounds().Size(), golden.Bounds().Size(); got != want {
		e.printf("the picture is %dx%d, and the golden file %dx%d", got.X, got.Y, want.X, want.Y)
	}
	e.printf("%d pixels differ from %s by more than %d; the largest difference is %d",
		difference.Pixels, c.Compare, *c.Tolerance, difference.Largest)
	if store.IsDescriptor(c.Compare) {
		return errMismatch // there is no place beside it for a picture of the difference
	}
	path := strings.TrimSuffix(c.Compare, filepath.Ext(c.Compare)) + ".diff.png"
	if err := c.write(e, path, difference.Image); err != nil {
		e.warn(err.Error()) // the verdict stands in a read-only checkout too
	}
	return errMismatch
}

// readPNG loads a picture. For a missing file, the error is [fs.ErrNotExist].
func (e *env) readPNG(path string) (image.Image, error) {
	data, err := e.store.Read(path, picture.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	img, err := picture.DecodePNG(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a PNG picture: %w", path, err)
	}
	return img, nil
}

func (e *env) writePNG(path string, img image.Image) error {
	return e.store.Write(path, store.Picture, func(w io.Writer) error { return picture.EncodePNG(w, img) })
}

// writeGIF draws the frames only once the store has accepted the path, since they can take minutes.
func (e *env) writeGIF(path string, app host.Viewer) error {
	return e.store.Write(path, store.Picture, func(w io.Writer) error {
		drawing, packing := newProgress(e.stderr, "drawing "+filepath.Base(path)), newProgress(e.stderr, "packing "+filepath.Base(path))
		animation := new(picture.GIF)
		for frame := range app.Animation() {
			animation.Add(frame.Picture, frame.Delay)
			drawing.show(int64(frame.Number), int64(frame.Count))
		}
		drawing.close()
		defer packing.close()
		animation.Progress = packing.show
		return animation.Encode(w)
	})
}
