package picture

import (
	"image"
	"image/draw"
)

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
