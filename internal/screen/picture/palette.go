package picture

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// rgb is a colour. The fourth byte is always zero, and makes it a fast map key.
type rgb [4]byte

// distance is squared, and weighted as the eye weighs the channels.
func (c rgb) distance(d rgb) int32 {
	r, g, b := int32(c[0])-int32(d[0]), int32(c[1])-int32(d[1]), int32(c[2])-int32(d[2])
	return 3*r*r + 4*g*g + 2*b*b
}

// histogram counts the pixels of each colour.
type histogram map[rgb]int64

// maxColours is how many colours are told apart exactly. Later ones are counted in coarse groups.
const maxColours = 1 << 16

func (h histogram) add(c rgb, count int) {
	if len(h) >= maxColours && h[c] == 0 {
		c = rgb{c[0]&^7 | 4, c[1]&^7 | 4, c[2]&^7 | 4}
	}
	h[c] += int64(count)
}

// palette has up to 255 colours, which leaves an index for pixels that have not changed.
type palette struct {
	colours []rgb
	known   map[rgb]uint8
}

// palette picks among the colours that occur and never averages them, so flat areas keep their exact
// colour with no dithering. The commonest come first. Each further one is that which is worst served
// so far, which saves a small bright arrow from being outvoted by the shades of a large dark map.
func (h histogram) palette() *palette {
	const commonest = 32
	colours := slices.SortedFunc(maps.Keys(h), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(h[b], h[a]), slices.Compare(a[:], b[:]))
	})
	weights, gaps := make([]int64, len(colours)), make([]int32, len(colours))
	for i, c := range colours {
		weights[i], gaps[i] = int64(math.Sqrt(float64(h[c]))), math.MaxInt32
	}
	p := &palette{known: map[rgb]uint8{}}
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
	index, ok := p.known[c]
	if ok {
		return index
	}
	least := int32(math.MaxInt32)
	for i, candidate := range p.colours {
		if d := c.distance(candidate); d < least {
			index, least = uint8(i), d
		}
	}
	if len(p.known) < 4*maxColours {
		p.known[c] = index
	}
	return index
}
