package picture

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"time"
)

// maxFilmBytes bounds the packed frames of one animation. A frame of the window takes some 50 kB.
const maxFilmBytes = 512 << 20

// GIF collects the frames of an animation. The palette is chosen from all of them, so until Encode
// they are kept in full colour, packed.
type GIF struct {
	size   image.Point
	frames []frame
	bytes  int // in all frames
	counts histogram
	runs   []byte // the last frame, before packing
	spare  []byte
	packer *flate.Writer
	err    error
}

type frame struct {
	packed []byte // deflated runs of pixels, each a colour's three bytes and a varint count
	delay  time.Duration
}

// NewGIF returns an animation with no frames.
func NewGIF() *GIF {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
	return &GIF{counts: histogram{}, packer: packer}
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
	case g.bytes > maxFilmBytes:
		g.err = fmt.Errorf("the animation passes the limit of %d MB after %d frames: make it shorter or smaller", maxFilmBytes>>20, len(g.frames))
	default:
		g.size = size
		g.add(img, max(delay, 0))
	}
}

func (g *GIF) add(img *image.RGBA, delay time.Duration) {
	g.runs, g.spare = appendRuns(g.spare[:0], img), g.runs
	if bytes.Equal(g.runs, g.spare) {
		g.frames[len(g.frames)-1].delay += delay
		return
	}
	eachRun(g.runs, g.counts.add)
	var packed bytes.Buffer
	g.packer.Reset(&packed)
	_, _ = g.packer.Write(g.runs) // writing to memory cannot fail
	_ = g.packer.Close()
	g.frames = append(g.frames, frame{bytes.Clone(packed.Bytes()), delay})
	g.bytes += packed.Len()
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
	palette := g.counts.palette()
	file := newGIFWriter(w, g.size, palette.colours)
	var runs bytes.Buffer
	var due time.Duration // rounding errors are carried over, so the whole keeps its length
	for i, frame := range g.frames {
		due += frame.delay
		units := (due + unit/2) / unit
		if units < least && i < len(g.frames)-1 {
			continue
		}
		due -= units * unit
		runs.Reset()
		if _, err := runs.ReadFrom(flate.NewReader(bytes.NewReader(frame.packed))); err != nil {
			return err
		}
		pixels := file.next
		eachRun(runs.Bytes(), func(c rgb, count int) {
			index := palette.nearest(c)
			for i := range pixels[:count] {
				pixels[i] = index
			}
			pixels = pixels[count:]
		})
		file.frame(uint16(max(least, min(units, math.MaxUint16))))
	}
	return file.close()
}

func appendRuns(runs []byte, img *image.RGBA) []byte {
	for y := range img.Rect.Dy() {
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) > 0; {
			end, first := 4, binary.LittleEndian.Uint32(row)
			for end < len(row) && binary.LittleEndian.Uint32(row[end:]) == first {
				end += 4
			}
			runs = binary.AppendUvarint(append(runs, row[:3]...), uint64(end/4))
			row = row[end:]
		}
	}
	return runs
}

func eachRun(runs []byte, visit func(c rgb, count int)) {
	for len(runs) > 0 {
		count, size := binary.Uvarint(runs[3:])
		visit(rgb{runs[0], runs[1], runs[2]}, int(count))
		runs = runs[3+size:]
	}
}
