// Package raster is the software back end of the display list. It needs no display, and gives the
// same bytes for the same list on every processor.
package raster

import (
	"encoding/binary"
	"image"
	"sync"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

// Paint returns the picture of a list, in device pixels.
func Paint(list *draw.List) *image.RGBA { return Repaint(nil, list) }

// Repaint is [Paint] in the storage of an earlier picture, if that is not nil and has the right size.
func Repaint(picture *image.RGBA, list *draw.List) *image.RGBA {
	if picture == nil || picture.Rect != list.Pixels() {
		picture = image.NewRGBA(list.Pixels())
	} else if list.Background.A != 255 {
		clear(picture.Pix)
	}
	c := canvases.Get().(*canvas)
	c.picture = picture
	c.Box(picture.Rect, list.Background)
	list.Render(c)
	c.picture = nil
	canvases.Put(c)
	return picture
}

// canvases keeps the coverage buffer, which is as large as a picture, from one frame to the next.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

// canvas is a [draw.Backend].
type canvas struct {
	picture *image.RGBA
	clip    image.Rectangle
	cover   draw.Coverage
	corners []draw.Point
}

func (c *canvas) Clip(r image.Rectangle) {
	c.clip = r
	c.cover.Reset(r)
}

func (c *canvas) Box(r image.Rectangle, color draw.Color) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(y, r.Min.X, r.Max.X)
		if color.A == 255 && y > r.Min.Y {
			copy(row, c.row(r.Min.Y, r.Min.X, r.Max.X))
		} else {
			blend(row, color, 255)
		}
	}
}

func (c *canvas) Fill(shape *draw.Convex, color draw.Color) {
	c.cover.Add(c.offset(shape, 0))
	c.sweep(color)
}

func (c *canvas) Stroke(shape *draw.Convex, width float64, color draw.Color) {
	c.cover.Add(c.offset(shape, width/2))
	c.cover.Cut(c.offset(shape, -width/2))
	c.sweep(color)
}

func (c *canvas) Glyph(mask *image.Alpha, pen image.Point, color draw.Color) {
	area := mask.Rect.Add(pen).Intersect(c.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(y, area.Min.X, area.Max.X)
		for i, cover := range mask.Pix[mask.PixOffset(area.Min.X-pen.X, y-pen.Y):][:area.Dx()] {
			if cover != 0 {
				blend(row[4*i:4*i+4], color, cover)
			}
		}
	}
}

func (c *canvas) offset(shape *draw.Convex, d float64) []draw.Point {
	c.corners = shape.Offset(c.corners, d)
	return c.corners
}

func (c *canvas) sweep(color draw.Color) {
	c.cover.Sweep(func(y, x0, x1 int, cover uint8) { blend(c.row(y, x0, x1), color, cover) })
}

func (c *canvas) row(y, x0, x1 int) []byte {
	return c.picture.Pix[y*c.picture.Stride:][4*x0 : 4*x1]
}

// blend lays a colour over some pixels, of which it covers a share of cover/255.
func blend(pixels []byte, color draw.Color, cover uint8) {
	alpha := (uint64(color.A)*uint64(cover) + 127) / 255
	if alpha == 255 && len(pixels) > 0 {
		done, pixel := 0, uint32(color.R)|uint32(color.G)<<8|uint32(color.B)<<16|255<<24
		for ; done < min(len(pixels), 64); done += 4 { // a copy of less costs more than it saves
			binary.LittleEndian.PutUint32(pixels[done:], pixel)
		}
		for ; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
		return
	}
	// The four channels are worked on together, in 16 bits each: red, blue, green, alpha.
	const lanes, halves = 0x00ff00ff00ff00ff, 0x0080008000800080
	source := (uint64(color.R)|uint64(color.B)<<16|uint64(color.G)<<32|255<<48)*alpha + halves
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		old := uint64(binary.LittleEndian.Uint32(pixels))
		sum := (old|old<<24)&lanes*(255-alpha) + source
		sum = (sum + sum>>8&lanes) >> 8 & lanes // divides by 255, to the nearest
		binary.LittleEndian.PutUint32(pixels, uint32(sum|sum>>24))
	}
}
