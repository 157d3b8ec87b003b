package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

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
