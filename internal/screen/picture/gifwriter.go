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

// The codes of GIF's LZW that are not palette indices.
const (
	clearCode = 256
	endCode   = 257
	lastCode  = 4095
)

// runPacker is GIF's LZW for pixels that come in runs. It gives the bytes of compress/lzw, but its
// cost follows the number of runs, where that of compress/lzw follows the number of pixels.
//
// A code stands for a string of pixels. Strings that differ only in the length of their last run
// form a chain, so a whole run is matched by one jump along it.
type runPacker struct {
	packed   []byte
	bits     uint32 // not yet in packed
	bitCount uint
	width    uint // of a code, in bits
	newest   int  // the last code given out
	matched  int  // the code of the pixels that are not yet written, or -1

	codes  [lastCode + 1]stringEnd
	chains [lastCode + 1][]uint16    // by the chain's first code
	longer [lastCode + 1][256]uint16 // the code with one more pixel of another index, or 0
}

// stringEnd describes the last run of a code's string.
type stringEnd struct {
	index        byte
	chain, place uint16 // chains[chain][place] is the code
	shorter      uint16 // the code without the last pixel
}

// start begins a new stream, in the storage of the last.
func (p *runPacker) start() {
	p.packed, p.bits, p.bitCount, p.width, p.matched = p.packed[:0], 0, 0, 9, -1
	p.forget()
}

// forget empties the table of strings, and tells the reader so.
func (p *runPacker) forget() {
	p.write(clearCode)
	for code := endCode + 1; code <= p.newest; code++ {
		p.longer[p.codes[code].shorter][p.codes[code].index] = 0
	}
	for code := range uint16(clearCode) {
		p.codes[code], p.chains[code] = stringEnd{index: byte(code), chain: code}, append(p.chains[code][:0], code)
	}
	p.width, p.newest = 9, endCode
}

// add takes one or more pixels of one index.
func (p *runPacker) add(index byte, count int) {
	code := p.matched
	if code < 0 {
		code, count = int(index), count-1
	}
	for count > 0 {
		if end := p.codes[code]; end.index == index {
			ahead := p.chains[end.chain][end.place:]
			if count < len(ahead) {
				code = int(ahead[count])
				break
			}
			code, count = int(ahead[len(ahead)-1]), count-(len(ahead)-1)
		} else if next := p.longer[code][index]; next != 0 {
			code, count = int(next), count-1
			continue
		}
		p.write(code)
		if p.takeCode() {
			p.learn(code, index)
		}
		code, count = int(index), count-1
	}
	p.matched = code
}

// takeCode gives out the next code, and reports false if there was none and the table was emptied.
func (p *runPacker) takeCode() bool {
	p.newest++
	if p.newest == 1<<p.width {
		p.width++
	}
	if p.newest == lastCode {
		p.forget()
		return false
	}
	return true
}

// learn makes the newest code stand for the string of another with one more pixel.
func (p *runPacker) learn(shorter int, index byte) {
	code, end := uint16(p.newest), p.codes[shorter]
	if end.index != index {
		end.chain, p.chains[code] = code, p.chains[code][:0]
		p.longer[shorter][index] = code
	}
	p.codes[code] = stringEnd{index, end.chain, uint16(len(p.chains[end.chain])), uint16(shorter)}
	p.chains[end.chain] = append(p.chains[end.chain], code)
}

func (p *runPacker) write(code int) {
	p.bits |= uint32(code) << p.bitCount
	for p.bitCount += p.width; p.bitCount >= 8; p.bitCount -= 8 {
		p.packed = append(p.packed, byte(p.bits))
		p.bits >>= 8
	}
}

// finish returns the stream of one or more pixels, which is valid until the next start.
func (p *runPacker) finish() []byte {
	p.write(p.matched)
	p.takeCode()
	p.write(endCode)
	if p.bitCount > 0 {
		p.packed = append(p.packed, byte(p.bits))
	}
	return p.packed
}
