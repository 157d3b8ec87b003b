package picture

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// unchanged is the transparent index, through which the frame before shows.
const unchanged = 255

// gifWriter writes a GIF frame by frame, where image/gif needs all frames in memory at once.
type gifWriter struct {
	out         *bufio.Writer // which keeps the first error until it is flushed
	size        image.Point
	next, shown []byte // palette indices, row by row; the caller fills next
	plain, thin []byte // the changed region, as it is and with unchanged pixels left out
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
		g.out.Write(c[:3])
	}
	g.out.WriteString("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00") // loop for ever
	return g
}

// frame writes what differs in next, to be shown for delay hundredths of a second.
func (g *gifWriter) frame(delay uint16) {
	region := g.changed()
	g.plain, g.thin = g.plain[:0], g.thin[:0]
	for y := region.Min.Y; y < region.Max.Y; y++ {
		from, to := y*g.size.X+region.Min.X, y*g.size.X+region.Max.X
		g.plain = append(g.plain, g.next[from:to]...)
		g.thin = appendChanges(g.thin, g.next[from:to], g.shown[from:to])
	}
	// Leaving pixels out pays while the camera rests, and can cost when it moves.
	data := compress(g.thin)
	if other := compress(g.plain); len(other) < len(data) {
		data = other
	}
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
	g.next, g.shown = g.shown, g.next
}

// appendChanges leaves out each run of one colour that is on show already. Runs that have changed in
// part stay whole, which compresses better than cutting holes in them.
func appendChanges(out, next, shown []byte) []byte {
	for len(next) > 0 {
		end, same := 0, true
		for ; end < len(next) && next[end] == next[0]; end++ {
			same = same && shown[end] == next[0]
		}
		out = append(out, next[:end]...)
		if same {
			for i := len(out) - end; i < len(out); i++ {
				out[i] = unchanged
			}
		}
		next, shown = next[end:], shown[end:]
	}
	return out
}

// changed returns the bounds of the pixels that differ, or one pixel if none does.
func (g *gifWriter) changed() image.Rectangle {
	var region image.Rectangle
	for y := range g.size.Y {
		next, shown := g.next[y*g.size.X:][:g.size.X], g.shown[y*g.size.X:][:g.size.X]
		if bytes.Equal(next, shown) {
			continue
		}
		left, right := 0, g.size.X
		for next[left] == shown[left] {
			left++
		}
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

func compress(indices []byte) []byte {
	var data bytes.Buffer
	w := lzw.NewWriter(&data, lzw.LSB, 8)
	_, _ = w.Write(indices) // writing to memory cannot fail
	_ = w.Close()
	return data.Bytes()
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
