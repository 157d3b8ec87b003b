package draw

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// text starts on a whole pixel, so that a label looks the same wherever it moves.
func (r *renderer) text(op *Op) {
	// No glyph reaches farther than this from the pen.
	reach := float64(2 * float64(max(op.Font.Size, bitmapEm)) * r.scale)
	view, at := rectOf(r.clip).Inset(-reach), op.At.Mul(r.scale)
	if !(view.Min.Y < at.Y && at.Y < view.Max.Y) || op.Font.Size == 0 {
		return
	}
	face, advance := op.Font.typeface(), int64(0)
	for _, character := range op.Text {
		c := face.char(character)
		x := math.Floor(at.X+0.5) + float64(float64(advance)/em*r.scale)
		advance += op.Font.advance(c)
		if !(x < view.Max.X) {
			return
		}
		if x < view.Min.X || character == ' ' {
			continue
		}
		if c.bitmap || c.chinese != nil { // one picture for each of thousands of characters
			x = math.Round(x)
		}
		x += 0.5 / phases
		pen := image.Pt(int(math.Floor(x)), int(math.Floor(at.Y+0.5)))
		mask := op.Font.glyph(character, c, r.scale, uint8((x-math.Floor(x))*phases))
		if mask.Rect.Add(pen).Overlaps(r.clip) {
			r.to.Glyph(mask, pen, op.Color)
		}
	}
}

// phases is the number of places within a pixel at which an outline may start. With whole pixels
// only, small type is unevenly spaced.
const phases = 4

type glyphKey struct {
	r       rune
	chinese *sfnt.Font
	face    Face
	phase   uint8
	size    float32 // in device pixels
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
	key := glyphKey{r, c.chinese, f.Face, phase, float32(float64(f.Size) * scale)}
	if c.bitmap {
		key = glyphKey{r: r, face: Mono + 1, size: float32(float64(f.bitmapSize()) * scale)}
	}
	glyphs.Lock()
	defer glyphs.Unlock()
	mask := glyphs.masks[key]
	if mask != nil {
		return mask
	}
	switch size := float64(key.size); {
	case c.bitmap:
		mask = bitmapMask(r, size/bitmapEm)
	case c.chinese != nil:
		mask = outlineMask(c.chinese, c.index, size, 0, plainHeight)
	default:
		mask = outlineMask(f.typeface().outlines, c.index, size, float64(phase)/phases, fitHeight)
	}
	if glyphs.masks == nil || glyphs.bytes > maxGlyphBytes {
		glyphs.masks, glyphs.bytes = map[glyphKey]*image.Alpha{}, 0
	}
	glyphs.masks[key] = mask
	glyphs.bytes += len(mask.Pix) + 128 // with the entry itself
	return mask
}

// outlineMask paints an outline at a size in device pixels, moved right by shift.
func outlineMask(outlines *sfnt.Font, index sfnt.GlyphIndex, size, shift float64, height func(y, size float64) float64) *image.Alpha {
	segments, err := outlines.LoadGlyph(nil, index, em, nil)
	if err != nil || len(segments) == 0 {
		return &image.Alpha{}
	}
	place := func(p fixed.Point26_6) Point {
		return Point{float64(float64(p.X)*size/em) + shift, -height(float64(-p.Y), size)}
	}
	bounds := segments.Bounds()
	mask := image.NewAlpha(Rect{place(bounds.Min), place(bounds.Max)}.pixels())
	var cover coverage
	cover.Reset(mask.Rect)
	const steps = 8 // to a curve
	var pen Point
	for _, segment := range segments { // the contours come closed
		to := place(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpLineTo:
			cover.edge(pen, to)
		case sfnt.SegmentOpQuadTo:
			from, control := pen, to
			to = place(segment.Args[1])
			for step := 1.0; step < steps; step++ {
				next := from.Lerp(control, step/steps).Lerp(control.Lerp(to, step/steps), step/steps)
				cover.edge(pen, next)
				pen = next
			}
			cover.edge(pen, to)
		case sfnt.SegmentOpCubeTo:
			from, first, second := pen, to, place(segment.Args[1])
			to = place(segment.Args[2])
			for step := 1.0; step < steps; step++ {
				t := step / steps
				middle := first.Lerp(second, t)
				next := from.Lerp(first, t).Lerp(middle, t).Lerp(middle.Lerp(second.Lerp(to, t), t), t)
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

func plainHeight(y, size float64) float64 { return y * size / em }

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
