package draw

import (
	"image"
	"math"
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
