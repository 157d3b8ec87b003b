package picture

import (
	"cmp"
	"math"
	"slices"
)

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
