package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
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

// stripWidth is the most pixels in a strip, so that the length of a run fits in a byte.
const stripWidth = 256

// stripCost is about what a strip takes in memory besides its runs.
const stripCost = 80

// strips keeps frames as pieces of rows. From one frame to the next most pieces stay the same, and
// each is stored and counted only once.
type strips struct {
	all     []strip
	numbers map[string]int32 // by their runs
	bytes   int
	pixels  []byte  // the last frame
	last    []int32 // and its strips
	runs    []byte  // storage
}

type strip struct {
	runs string // four bytes each: the colour, and the length less one
	uses int64
}

// cut returns the numbers of a frame's strips, row by row. All frames have one size.
func (s *strips) cut(img *image.RGBA) []int32 {
	rowBytes := 4 * img.Rect.Dx()
	across := (img.Rect.Dx() + stripWidth - 1) / stripWidth
	if s.last == nil {
		s.numbers, s.pixels = map[string]int32{}, make([]byte, rowBytes*img.Rect.Dy())
	}
	frame := make([]int32, 0, across*img.Rect.Dy())
	for y := range img.Rect.Dy() {
		at := y * rowBytes
		for pixels := range slices.Chunk(img.Pix[y*img.Stride:][:rowBytes], 4*stripWidth) {
			kept, i := s.pixels[at:][:len(pixels)], len(frame)
			switch {
			case s.last != nil && bytes.Equal(pixels, kept):
				frame = append(frame, s.last[i])
			case y > 0 && bytes.Equal(pixels, s.pixels[at-rowBytes:][:len(pixels)]):
				frame = append(frame, frame[i-across])
				copy(kept, pixels)
			default:
				frame = append(frame, s.number(pixels))
				copy(kept, pixels)
			}
			at += len(pixels)
		}
	}
	s.last = frame
	return frame
}

// number finds or adds the strip of some pixels.
func (s *strips) number(pixels []byte) int32 {
	runs := s.runs[:0]
	for len(pixels) > 0 {
		end, first := 4, binary.LittleEndian.Uint32(pixels)
		for end < len(pixels) && binary.LittleEndian.Uint32(pixels[end:]) == first {
			end += 4
		}
		runs = binary.LittleEndian.AppendUint32(runs, first&0xffffff|uint32(end/4-1)<<24)
		pixels = pixels[end:]
	}
	s.runs = runs
	number, known := s.numbers[string(runs)]
	if !known {
		number = int32(len(s.all))
		s.all = append(s.all, strip{runs: string(runs)})
		s.numbers[s.all[number].runs] = number
		s.bytes += len(runs) + stripCost
	}
	return number
}

// use counts a frame that is kept.
func (s *strips) use(frame []int32) {
	for _, number := range frame {
		s.all[number].uses++
	}
	s.bytes += 4 * len(frame)
}

// histogram counts the pixels of all frames that are kept.
func (s *strips) histogram() *histogram {
	h := new(histogram)
	for _, strip := range s.all {
		for runs := strip.runs; runs != ""; runs = runs[4:] {
			h.add(rgb{runs[0], runs[1], runs[2]}, strip.uses*(int64(runs[3])+1))
		}
	}
	return h
}

// paint writes a strip's palette indices at the start of pixels.
func (s strip) paint(pixels []byte, p *palette) {
	for runs := s.runs; runs != ""; runs = runs[4:] {
		index, run := p.nearest(rgb{runs[0], runs[1], runs[2]}), pixels[:int(runs[3])+1]
		pixels = pixels[len(run):]
		for ; len(run) >= 8; run = run[8:] {
			binary.LittleEndian.PutUint64(run, uint64(index)*0x0101010101010101)
		}
		for i := range run {
			run[i] = index
		}
	}
}

// rgb is a colour.
type rgb [3]byte

// distance is squared, and weighted as the eye weighs the channels.
func (c rgb) distance(d rgb) int32 {
	r, g, b := int32(c[0])-int32(d[0]), int32(c[1])-int32(d[1]), int32(c[2])-int32(d[2])
	return 3*r*r + 4*g*g + 2*b*b
}

// colourTable has a number for each colour, at first 0. A map would take most of an animation's time.
type colourTable[T uint16 | int64] [256]*[256]*[256]T

func (t *colourTable[T]) at(c rgb) *T {
	if t[c[0]] == nil {
		t[c[0]] = new([256]*[256]T)
	}
	blues := &t[c[0]][c[1]]
	if *blues == nil {
		*blues = new([256]T)
	}
	return &(*blues)[c[2]]
}

// histogram counts the pixels of each colour.
type histogram struct {
	colours []rgb
	counts  colourTable[int64]
}

// maxColours is how many colours are told apart exactly. Later ones are counted in coarse groups.
const maxColours = 1 << 16

func (h *histogram) add(c rgb, pixels int64) {
	count := h.counts.at(c)
	if *count == 0 && len(h.colours) >= maxColours {
		c = rgb{c[0]&^7 | 4, c[1]&^7 | 4, c[2]&^7 | 4}
		count = h.counts.at(c)
	}
	if *count == 0 {
		h.colours = append(h.colours, c)
	}
	*count += pixels
}

// palette has up to 255 colours, which leaves an index for pixels that have not changed.
type palette struct {
	colours []rgb
	known   colourTable[uint16] // the nearest index, plus 1
}

// palette picks among the colours that occur and never averages them, so flat areas keep their exact
// colour with no dithering. The commonest come first. Each further one is that which is worst served
// so far, which saves a small bright arrow from being outvoted by the shades of a large dark map.
func (h *histogram) palette() *palette {
	const commonest = 32
	colours := slices.SortedFunc(slices.Values(h.colours), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(*h.counts.at(b), *h.counts.at(a)), slices.Compare(a[:], b[:]))
	})
	weights, gaps := make([]int64, len(colours)), make([]int32, len(colours))
	for i, c := range colours {
		weights[i], gaps[i] = int64(math.Sqrt(float64(*h.counts.at(c)))), math.MaxInt32
	}
	p := new(palette)
	for worst := 0; len(p.colours) < min(len(colours), math.MaxUint8); {
		if len(p.colours) < commonest {
			worst = len(p.colours)
		}
		chosen, largest := colours[worst], int64(0)
		p.colours = append(p.colours, chosen)
		for i, c := range colours {
			gaps[i] = min(gaps[i], c.distance(chosen))
			if harm := weights[i] * int64(gaps[i]); harm > largest {
				worst, largest = i, harm
			}
		}
	}
	return p
}

func (p *palette) nearest(c rgb) uint8 {
	known := p.known.at(c)
	if *known == 0 {
		least := int32(math.MaxInt32)
		for i, candidate := range p.colours {
			if d := c.distance(candidate); d < least {
				*known, least = uint16(i+1), d
			}
		}
	}
	return uint8(*known - 1)
}
