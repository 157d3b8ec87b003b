package draw

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// phases is the number of places within a pixel at which an outline may start. With whole pixels
// only, small type is unevenly spaced.
const phases = 4

type glyphKey struct {
	r     rune
	face  Face
	phase uint8
	size  float32 // in device pixels
}

// glyphs holds the masks made so far. It is emptied when they pass maxGlyphBytes.
var glyphs struct {
	sync.Mutex
	masks map[glyphKey]*image.Alpha
	bytes int
}

const maxGlyphBytes = 32 << 20

// glyph returns the picture of a character, with the pen at its origin. Nobody may change it.
func (f Font) glyph(r rune, c char, scale float64, phase uint8) *image.Alpha {
	key := glyphKey{r, f.Face, phase, float32(float64(f.Size) * scale)}
	if c.bitmap {
		key = glyphKey{r: r, face: Mono + 1, size: float32(float64(f.bitmapSize()) * scale)}
	}
	glyphs.Lock()
	defer glyphs.Unlock()
	mask := glyphs.masks[key]
	if mask != nil {
		return mask
	}
	if c.bitmap {
		mask = bitmapMask(r, float64(key.size)/bitmapEm)
	} else {
		mask = f.typeface().mask(c.index, float64(key.size), float64(phase)/phases)
	}
	if glyphs.masks == nil || glyphs.bytes > maxGlyphBytes {
		glyphs.masks, glyphs.bytes = map[glyphKey]*image.Alpha{}, 0
	}
	glyphs.masks[key] = mask
	glyphs.bytes += len(mask.Pix) + 128 // with the entry itself
	return mask
}

// mask paints an outline at a size in device pixels, moved right by shift.
func (t *typeface) mask(index sfnt.GlyphIndex, size, shift float64) *image.Alpha {
	segments, err := t.outlines.LoadGlyph(nil, index, em, nil)
	if err != nil || len(segments) == 0 {
		return &image.Alpha{}
	}
	place := func(p fixed.Point26_6) Point {
		return Point{float64(float64(p.X)*size/em) + shift, -fitHeight(float64(-p.Y), size)}
	}
	bounds := segments.Bounds()
	mask := image.NewAlpha(Rect{place(bounds.Min), place(bounds.Max)}.pixels())
	var cover Coverage
	cover.Reset(mask.Rect)
	var pen Point
	for _, segment := range segments { // TrueType contours are closed, and have no cubic curves
		to := place(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpLineTo:
			cover.edge(pen, to)
		case sfnt.SegmentOpQuadTo:
			const steps = 8
			from, control := pen, to
			to = place(segment.Args[1])
			for step := 1.0; step < steps; step++ {
				next := from.Lerp(control, step/steps).Lerp(control.Lerp(to, step/steps), step/steps)
				cover.edge(pen, next)
				pen = next
			}
			cover.edge(pen, to)
		}
		pen = to
	}
	cover.Sweep(func(y, x0, x1 int, alpha uint8) {
		for x := x0; x < x1; x++ {
			mask.Pix[mask.PixOffset(x, y)] = thicken(alpha)
		}
	})
	return mask
}

// fitHeight turns a height in font units into pixels, stretched so that the tops of small letters
// and of capitals fall between two rows of pixels and so look sharp.
func fitHeight(y, size float64) float64 {
	const small, capital = 1086, 1480 // their heights in the Go fonts
	smallTop := math.Round(float64(small*size/em) + 0.1)
	capitalTop := max(smallTop, math.Round(float64(capital*size/em)+0.1))
	switch {
	case y <= 0:
		return y * size / em
	case y <= small:
		return y * smallTop / small
	case y <= capital:
		return smallTop + (y-small)*(capitalTop-smallTop)/(capital-small)
	}
	return capitalTop + float64((y-capital)*size/em)
}

// thicken raises partial coverage. Blending is done on sRGB values, which makes light type on a
// dark ground look thinner than it is.
func thicken(alpha uint8) uint8 {
	a := int(alpha)
	return uint8(a + a*(255-a)/600)
}
