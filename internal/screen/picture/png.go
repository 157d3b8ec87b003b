// Package picture encodes, decodes and compares pictures, and makes animations of them.
package picture

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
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
