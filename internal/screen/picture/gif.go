package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"
)

// maxFilmBytes bounds the stored frames of one animation. A frame of the window takes some 65 kB.
const maxFilmBytes = 1 << 30

// GIF collects the frames of an animation. The palette is chosen from all of them, so until Encode
// they are kept in full colour. The zero value has no frames.
type GIF struct {
	// Progress, if not nil, hears how many of the frames Encode has written.
	Progress func(done, total int64)

	size   image.Point
	frames []frame
	strips strips
	err    error
}

type frame struct {
	strips []int32
	delay  time.Duration
}

// Add appends an opaque frame that is shown for delay. It does not keep img. If the frame cannot be
// added, Encode says why.
func (g *GIF) Add(img *image.RGBA, delay time.Duration) {
	size := img.Rect.Size()
	switch {
	case g.err != nil:
	case img.Rect.Empty() || max(size.X, size.Y) > math.MaxUint16:
		g.err = fmt.Errorf("a GIF cannot be %d×%d pixels", size.X, size.Y)
	case len(g.frames) > 0 && size != g.size:
		g.err = fmt.Errorf("a frame of %d×%d pixels follows one of %d×%d", size.X, size.Y, g.size.X, g.size.Y)
	case g.strips.bytes > maxFilmBytes:
		g.err = fmt.Errorf("the animation passes the limit of %d MB after %d frames: make it shorter or smaller", maxFilmBytes>>20, len(g.frames))
	default:
		g.size = size
		g.add(img, max(delay, 0))
	}
}

func (g *GIF) add(img *image.RGBA, delay time.Duration) {
	before := g.strips.last
	now := g.strips.cut(img)
	if slices.Equal(now, before) {
		g.frames[len(g.frames)-1].delay += delay
		return
	}
	g.strips.use(now)
	g.frames = append(g.frames, frame{now, delay})
}

// Encode writes the animation, which loops for ever. A frame due within 20 ms of the next is left
// out, because browsers slow such frames down.
func (g *GIF) Encode(w io.Writer) error {
	if g.err != nil {
		return g.err
	}
	if len(g.frames) == 0 {
		return errors.New("the animation has no frames")
	}
	const unit, least = 10 * time.Millisecond, 2
	palette := g.strips.histogram().palette()
	file := newGIFWriter(w, g.size, palette.colours)
	var shown []int32
	var due time.Duration // rounding errors are carried over, so the whole keeps its length
	for i, frame := range g.frames {
		due += frame.delay
		units := (due + unit/2) / unit
		if units < least && i < len(g.frames)-1 {
			continue
		}
		due -= units * unit
		across := len(frame.strips) / g.size.Y
		for at, number := range frame.strips {
			if shown == nil || shown[at] != number {
				g.strips.all[number].paint(file.next[at/across*g.size.X+at%across*stripWidth:], palette)
			}
		}
		shown = frame.strips
		file.frame(uint16(max(least, min(units, math.MaxUint16))))
		if g.Progress != nil {
			g.Progress(int64(i+1), int64(len(g.frames)))
		}
	}
	return file.close()
}
