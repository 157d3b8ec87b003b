package draw

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// Rasterize paints the list in software, in device pixels. It needs no display, and gives the same bytes on
// every processor. It uses the storage of an earlier picture, if that is not nil and has the right size.
func (l *List) Rasterize(picture *image.RGBA) *image.RGBA {
	if picture == nil || picture.Rect != l.Pixels() {
		picture = image.NewRGBA(l.Pixels())
	} else if l.Background.A != 255 {
		clear(picture.Pix)
	}
	c := canvases.Get().(*canvas)
	c.picture = picture
	c.Box(picture.Rect, l.Background)
	l.Render(c)
	c.picture = nil
	canvases.Put(c)
	return picture
}

// canvases keeps the coverage buffer, which is as large as a picture, from one frame to the next.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

// canvas is a [Backend].
type canvas struct {
	picture *image.RGBA
	clip    image.Rectangle
	cover   coverage
	corners []Point
}

func (c *canvas) Clip(r image.Rectangle) {
	c.clip = r
	c.cover.Reset(r)
}

func (c *canvas) Box(r image.Rectangle, color Color) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(y, r.Min.X, r.Max.X)
		if color.A == 255 && y > r.Min.Y {
			copy(row, c.row(r.Min.Y, r.Min.X, r.Max.X))
		} else {
			blend(row, color, 255)
		}
	}
}

func (c *canvas) Fill(shape *Convex, color Color) {
	c.cover.Add(c.offset(shape, 0))
	c.sweep(color)
}

func (c *canvas) Stroke(shape *Convex, width float64, color Color) {
	c.cover.Add(c.offset(shape, width/2))
	c.cover.Cut(c.offset(shape, -width/2))
	c.sweep(color)
}

func (c *canvas) Glyph(mask *image.Alpha, pen image.Point, color Color) {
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

func (c *canvas) offset(shape *Convex, d float64) []Point {
	c.corners = shape.Offset(c.corners, d)
	return c.corners
}

func (c *canvas) sweep(color Color) {
	c.cover.Sweep(func(y, x0, x1 int, cover uint8) { blend(c.row(y, x0, x1), color, cover) })
}

func (c *canvas) row(y, x0, x1 int) []byte {
	return c.picture.Pix[y*c.picture.Stride:][4*x0 : 4*x1]
}

// blend lays a colour over some pixels, of which it covers a share of cover/255.
func blend(pixels []byte, color Color, cover uint8) {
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

// coverage works out how much of each pixel some polygons cover, by exact area. Its cost follows
// their perimeter, where that of x/image/vector follows their bounding box, which for a long thin
// line or a large ring is most of the frame.
type coverage struct {
	bounds      image.Rectangle
	stride      int      // cells in a row: a multiple of 64, with room for two past the right side
	cells       []int32  // a pixel's coverage less that of the pixel on its left; full is whole
	touched     []uint64 // a bit for each cell that may not be zero
	top, bottom int      // the rows that have such cells
}

const whole = 1 << 16

// Reset sets the pixels of interest. It may not be called between Add and Sweep.
func (c *coverage) Reset(bounds image.Rectangle) {
	c.bounds, c.stride = bounds, (bounds.Dx()+2+63)&^63
	size := c.stride * bounds.Dy()
	c.cells = slices.Grow(c.cells[:0], size)[:size]
	c.touched = slices.Grow(c.touched[:0], size/64)[:size/64]
	c.top, c.bottom = bounds.Dy(), 0
}

// Add adds a polygon.
func (c *coverage) Add(points []Point) {
	for i, p := range points {
		c.edge(p, points[(i+1)%len(points)])
	}
}

// Cut takes away a polygon that lies inside an added one and has the same winding.
func (c *coverage) Cut(points []Point) {
	for i, p := range points {
		c.edge(points[(i+1)%len(points)], p)
	}
}

func (c *coverage) edge(a, b Point) {
	area := rectOf(c.bounds)
	a, b = a.Sub(area.Min), b.Sub(area.Min)
	sign := int32(1)
	if a.Y > b.Y {
		a, b, sign = b, a, -1
	}
	top, bottom := max(a.Y, 0), min(b.Y, area.H())
	if !(top < bottom) {
		return
	}
	xAt := func(y float64) float64 { return a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y))) }
	row, x := int(top), xAt(top)
	c.top = min(c.top, row)
	for ; top < bottom; row++ {
		y := min(float64(row+1), bottom)
		next := xAt(y)
		// Heights are differences of rounded values, so that a closed path sums to exactly zero.
		height := int32((y-float64(row))*whole) - int32((top-float64(row))*whole)
		c.crossRow(row*c.stride, min(x, next), max(x, next), sign*height)
		top, x = y, next
	}
	c.bottom = max(c.bottom, row)
}

// crossRow records a piece of an edge that spans left to right within the row that begins at start.
func (c *coverage) crossRow(start int, left, right float64, height int32) {
	width := float64(c.bounds.Dx())
	switch {
	case right <= 0:
		c.bump(start, height)
		return
	case !(left < width):
		c.bump(start+c.bounds.Dx(), height)
		return
	}
	done := int32(0)
	if left < 0 {
		done = int32(float64(height) * (-left / (right - left)))
		c.bump(start, done)
	}
	for x := max(left, 0); ; {
		column := int(x)
		end, upTo := right, height
		if next := float64(column + 1); next < right && x < width {
			end, upTo = next, int32(float64(height)*((next-left)/(right-left)))
		}
		spill := int32(float64(upTo-done) * min(1, float64((x+end)/2)-float64(column)))
		c.bump(start+column, upTo-done-spill)
		c.bump(start+column+1, spill)
		if end == right {
			return
		}
		x, done = end, upTo
	}
}

func (c *coverage) bump(cell int, amount int32) {
	c.cells[cell] += amount
	c.touched[cell>>6] |= 1 << (cell & 63)
}

// Sweep reports each run of pixels x0 to x1−1 that is covered alike, and forgets the polygons.
func (c *coverage) Sweep(run func(y, x0, x1 int, alpha uint8)) {
	origin, width, words := c.bounds.Min, c.bounds.Dx(), c.stride/64
	for row := c.top; row < c.bottom; row++ {
		cells, touched := c.cells[row*c.stride:], c.touched[row*words:][:words]
		from, sum := 0, int32(0)
		for i, word := range touched {
			for ; word != 0; word &= word - 1 {
				x := i*64 + bits.TrailingZeros64(word)
				if alpha := (min(max(sum, -sum), whole)*math.MaxUint8 + whole/2) / whole; alpha != 0 && from < width {
					run(origin.Y+row, origin.X+from, origin.X+min(x, width), uint8(alpha))
				}
				from, sum = x, sum+cells[x]
				cells[x] = 0
			}
		}
		clear(touched)
	}
	c.top, c.bottom = c.bounds.Dy(), 0
}
