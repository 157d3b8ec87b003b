package window

import (
	"bytes"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	atlasSize = 2048 // holds some 6,000 Chinese characters at double scale
	solidSize = 4    // the white square in the corner, with which shapes are painted
)

// atlas is a texture that is filled with glyphs row by row, as they are first used.
type atlas struct {
	texture *ebiten.Image
	places  map[*image.Alpha]image.Rectangle
	next    image.Point
	bottom  int // of the tallest glyph in the present row
}

// reset forgets all glyphs.
func (a *atlas) reset() {
	if a.texture == nil {
		a.texture = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSize, atlasSize), &ebiten.NewImageOptions{Unmanaged: true})
		a.write(image.Rect(0, 0, solidSize, solidSize), bytes.Repeat([]byte{255}, solidSize*solidSize))
	}
	a.places, a.next, a.bottom = map[*image.Alpha]image.Rectangle{}, image.Pt(solidSize, 0), solidSize
}

// place returns where a mask is in the texture, or false if there is no room for it.
func (a *atlas) place(mask *image.Alpha) (image.Rectangle, bool) {
	if r, ok := a.places[mask]; ok {
		return r, true
	}
	if a.next.X+mask.Rect.Dx() > atlasSize {
		a.next = image.Pt(0, a.bottom)
	}
	r := image.Rectangle{a.next, a.next.Add(mask.Rect.Size())}
	if !r.In(a.texture.Bounds()) {
		return r, false
	}
	a.write(r, mask.Pix)
	a.places[mask], a.next.X, a.bottom = r, r.Max.X, max(a.bottom, r.Max.Y)
	return r, true
}

func (a *atlas) write(r image.Rectangle, alphas []byte) {
	pixels := make([]byte, 0, 4*len(alphas))
	for _, alpha := range alphas {
		pixels = append(pixels, alpha, alpha, alpha, alpha) // white, premultiplied
	}
	a.texture.SubImage(r).(*ebiten.Image).WritePixels(pixels)
}
