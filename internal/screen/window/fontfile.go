package window

import (
	"encoding/binary"
	"io"
	"iter"

	"golang.org/x/image/font/sfnt"
)

// pickFont returns the font of that name in a file, or else the first, among those that draw Chinese.
func pickFont(file io.ReaderAt, postScript string) *sfnt.Font {
	var first *sfnt.Font
	for font := range readFonts(file) {
		if !drawsChinese(font) {
			continue
		}
		if name, _ := font.Name(nil, sfnt.NameIDPostScript); name == postScript {
			return font
		}
		if first == nil {
			first = font
		}
	}
	return first
}

// drawsChinese is false too for outlines in a private format, such as some of Apple's have.
func drawsChinese(font *sfnt.Font) bool {
	index, _ := font.GlyphIndex(nil, '墙') // 0 on any failure
	segments, err := font.LoadGlyph(nil, index, 64, nil)
	return index != 0 && err == nil && len(segments) > 0
}

// readFonts yields those fonts of a file that can be read.
func readFonts(file io.ReaderAt) iter.Seq[*sfnt.Font] {
	return func(yield func(*sfnt.Font) bool) {
		collection, err := sfnt.ParseCollectionReaderAt(file)
		for i := 0; err == nil && i < collection.NumFonts(); i++ {
			font, err := collection.Font(i)
			if err != nil && i == 0 {
				font, err = sfnt.Parse(realigned(file))
			}
			if err == nil && !yield(font) {
				return
			}
		}
	}
}

// realigned returns a file's first font with each table at a multiple of four bytes, or nil if the
// file is damaged. The format demands that and sfnt insists, but WenQuanYi's files do not keep to it.
func realigned(file io.ReaderAt) []byte {
	const (
		headerSize, recordSize = 12, 16
		largest                = 64 << 20
	)
	damaged := false
	read := func(offset, size uint32) []byte {
		data := make([]byte, size)
		if n, _ := file.ReadAt(data, int64(offset)); n < len(data) {
			damaged = true
		}
		return data
	}
	number, start := binary.BigEndian, uint32(0)
	if header := read(0, 16); string(header[:4]) == "ttcf" {
		start = number.Uint32(header[12:])
	}
	font := read(start, headerSize+recordSize*uint32(number.Uint16(read(start+4, 2))))
	for record, end := headerSize, len(font); record < end; record += recordSize {
		offset, size := number.Uint32(font[record+8:]), number.Uint32(font[record+12:])
		if damaged || int64(len(font))+int64(size) > largest {
			return nil
		}
		number.PutUint32(font[record+8:], uint32(len(font)))
		font = append(font, read(offset, size)...)
		font = append(font, make([]byte, -size&3)...)
	}
	if damaged {
		return nil
	}
	return font
}
