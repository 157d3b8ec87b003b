// Package picture encodes, decodes and compares pictures, and makes animations of them.
package picture

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
)

// maxPixels bounds the memory that a small file can claim.
const maxPixels = 1 << 27

// MaxFileBytes bounds a PNG file: the most pixels, at four bytes each, with room for the framing.
const MaxFileBytes = 5 * maxPixels

// EncodePNG writes a picture as a PNG.
func EncodePNG(w io.Writer, img image.Image) error { return png.Encode(w, img) }

// DecodePNG reads a picture. It reads r once, from the start, so r may be a pipe.
func DecodePNG(r io.Reader) (image.Image, error) {
	var head bytes.Buffer
	size, err := png.DecodeConfig(io.TeeReader(r, &head))
	if err != nil {
		return nil, err
	}
	if int64(size.Width)*int64(size.Height) > maxPixels {
		return nil, fmt.Errorf("%d×%d is over the limit of %d pixels", size.Width, size.Height, maxPixels)
	}
	return png.Decode(bufio.NewReader(io.MultiReader(&head, r)))
}

// DefaultTolerance is how far a channel may be off, out of 255, before its pixel counts as different.
// It is too little to see, and allows for a last bit of rounding in the place of a shape.
const DefaultTolerance = 8

// Difference says how two pictures differ.
type Difference struct {
	Pixels  int         // how many differ by more than the tolerance
	Largest int         // the largest difference in any channel, tolerated or not
	Image   *image.RGBA // the wanted picture in dim grey, with those pixels in magenta
}

// Compare lays two pictures on each other by their top left corners. A pixel that only one of them
// has differs by 255, whatever the tolerance.
func Compare(got, want image.Image, tolerance int) Difference {
	a, b := toRGBA(got), toRGBA(want)
	both := a.Rect.Intersect(b.Rect)
	d := Difference{Image: image.NewRGBA(a.Rect.Union(b.Rect))}
	for y := range d.Image.Rect.Dy() {
		for x := range d.Image.Rect.Dx() {
			at, shown := image.Pt(x, y), [4]byte{255, 0, 255, 255}
			switch {
			case at.In(both):
				p, q := a.Pix[a.PixOffset(x, y):][:4], b.Pix[b.PixOffset(x, y):][:4]
				gap := 0
				for i := range p {
					gap = max(gap, int(max(p[i], q[i])-min(p[i], q[i])))
				}
				d.Largest = max(d.Largest, gap)
				if gap > tolerance {
					d.Pixels++
				} else {
					grey := byte((int(q[0]) + int(q[1]) + int(q[2])) / 6)
					shown = [4]byte{grey, grey, grey, 255}
				}
			case at.In(a.Rect) || at.In(b.Rect):
				d.Pixels, d.Largest = d.Pixels+1, 255
			default:
				shown = [4]byte{3: 255}
			}
			copy(d.Image.Pix[d.Image.PixOffset(x, y):], shown[:])
		}
	}
	return d
}

// toRGBA returns a picture with its top left corner at the origin, copying it only if need be.
func toRGBA(img image.Image) *image.RGBA {
	if rgba, ok := img.(*image.RGBA); ok && rgba.Rect.Min == (image.Point{}) {
		return rgba
	}
	rgba := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Src)
	return rgba
}
