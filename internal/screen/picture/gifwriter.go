package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"math/bits"
	"slices"
)

// unchanged is the transparent index, through which the frame before shows.
const unchanged = 255

// gifWriter writes a GIF frame by frame, where image/gif needs all frames in memory at once.
type gifWriter struct {
	out         *bufio.Writer // which keeps the first error until it is flushed
	size        image.Point
	next, shown []byte    // palette indices, row by row; the caller changes next
	plain, thin runPacker // the changed region, as it is and with unchanged pixels left out
}

func newGIFWriter(w io.Writer, size image.Point, colours []rgb) *gifWriter {
	g := &gifWriter{out: bufio.NewWriter(w), size: size, next: make([]byte, size.X*size.Y)}
	g.shown = bytes.Repeat([]byte{unchanged}, len(g.next))
	g.out.WriteString("GIF89a")
	g.numbers(size.X, size.Y)
	g.out.WriteString("\xf7\x00\x00") // one table of 256 colours follows
	var table [256]rgb
	copy(table[:], colours)
	for _, c := range table {
		g.out.Write(c[:])
	}
	g.out.WriteString("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00") // loop for ever
	return g
}

// frame writes what differs in next, to be shown for delay hundredths of a second.
func (g *gifWriter) frame(delay uint16) {
	region := g.changed()
	data := g.pack(region)
	g.out.WriteString("\x21\xf9\x04\x05") // the frame stays under the next, and has a transparent index
	g.numbers(int(delay))
	g.out.Write([]byte{unchanged, 0, ','})
	g.numbers(region.Min.X, region.Min.Y, region.Dx(), region.Dy())
	g.out.Write([]byte{0, 8}) // no table of its own; 8 bits to an index
	for block := range slices.Chunk(data, 255) {
		g.out.WriteByte(byte(len(block)))
		g.out.Write(block)
	}
	g.out.WriteByte(0)
	copy(g.shown, g.next)
}

// pack compresses a region. Leaving pixels out pays while the camera rests, and can cost when it
// moves, so both ways are tried.
func (g *gifWriter) pack(region image.Rectangle) []byte {
	row := func(pixels []byte, y int) []byte { return pixels[y*g.size.X:][region.Min.X:region.Max.X] }
	g.thin.start()
	for y := region.Min.Y; y < region.Max.Y; y++ {
		addChanges(&g.thin, row(g.next, y), row(g.shown, y))
	}
	thin := g.thin.finish()
	g.plain.start()
	for y := region.Min.Y; y < region.Max.Y; y++ {
		if len(g.plain.packed) >= len(thin) {
			return thin
		}
		for pixels := row(g.next, y); len(pixels) > 0; {
			count := runLength(pixels)
			g.plain.add(pixels[0], count)
			pixels = pixels[count:]
		}
	}
	if plain := g.plain.finish(); len(plain) < len(thin) {
		return plain
	}
	return thin
}

// addChanges leaves out each run of one colour that is on show already. Runs that have changed in
// part stay whole, which compresses better than cutting holes in them.
func addChanges(to *runPacker, next, shown []byte) {
	for len(next) > 0 {
		same := commonLength(next, shown)
		for same > 0 && same < len(next) && next[same-1] == next[same] {
			same--
		}
		if same > 0 {
			to.add(unchanged, same)
		}
		if same == len(next) {
			return
		}
		count := runLength(next[same:])
		to.add(next[same], count)
		next, shown = next[same+count:], shown[same+count:]
	}
}

// runLength counts the pixels that are like the first.
func runLength(pixels []byte) int { return 1 + commonLength(pixels[1:], pixels) }

// commonLength counts the pixels at the start of a that b, which is no shorter, has too.
func commonLength(a, b []byte) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if differ := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

// changed returns the bounds of the pixels that differ, or one pixel if none does.
func (g *gifWriter) changed() image.Rectangle {
	var region image.Rectangle
	for y := range g.size.Y {
		next, shown := g.next[y*g.size.X:][:g.size.X], g.shown[y*g.size.X:][:g.size.X]
		if bytes.Equal(next, shown) {
			continue
		}
		left, right := commonLength(next, shown), g.size.X
		for next[right-1] == shown[right-1] {
			right--
		}
		region = region.Union(image.Rect(left, y, right, y+1))
	}
	if region.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return region
}

func (g *gifWriter) numbers(values ...int) {
	for _, v := range values {
		g.out.Write(binary.LittleEndian.AppendUint16(nil, uint16(v)))
	}
}

func (g *gifWriter) close() error {
	g.out.WriteByte(';')
	return g.out.Flush()
}
