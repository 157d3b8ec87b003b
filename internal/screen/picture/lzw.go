package picture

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
