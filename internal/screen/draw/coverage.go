package draw

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// Coverage works out how much of each pixel some polygons cover, by exact area. Its cost follows
// their perimeter, where that of x/image/vector follows their bounding box, which for a long thin
// line or a large ring is most of the frame.
type Coverage struct {
	bounds      image.Rectangle
	stride      int      // cells in a row: a multiple of 64, with room for two past the right side
	cells       []int32  // a pixel's coverage less that of the pixel on its left; full is whole
	touched     []uint64 // a bit for each cell that may not be zero
	top, bottom int      // the rows that have such cells
}

const whole = 1 << 16

// Reset sets the pixels of interest. It may not be called between Add and Sweep.
func (c *Coverage) Reset(bounds image.Rectangle) {
	c.bounds, c.stride = bounds, (bounds.Dx()+2+63)&^63
	size := c.stride * bounds.Dy()
	c.cells = slices.Grow(c.cells[:0], size)[:size]
	c.touched = slices.Grow(c.touched[:0], size/64)[:size/64]
	c.top, c.bottom = bounds.Dy(), 0
}

// Add adds a polygon.
func (c *Coverage) Add(points []Point) {
	for i, p := range points {
		c.edge(p, points[(i+1)%len(points)])
	}
}

// Cut takes away a polygon that lies inside an added one and has the same winding.
func (c *Coverage) Cut(points []Point) {
	for i, p := range points {
		c.edge(points[(i+1)%len(points)], p)
	}
}

func (c *Coverage) edge(a, b Point) {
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
func (c *Coverage) crossRow(start int, left, right float64, height int32) {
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

func (c *Coverage) bump(cell int, amount int32) {
	c.cells[cell] += amount
	c.touched[cell>>6] |= 1 << (cell & 63)
}

// Sweep reports each run of pixels x0 to x1−1 that is covered alike, and forgets the polygons.
func (c *Coverage) Sweep(run func(y, x0, x1 int, alpha uint8)) {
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
