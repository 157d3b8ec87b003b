package window

import (
	"encoding/binary"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

// fontName names a font by its file, in lower case, and by its PostScript name, since a collection
// also holds the forms of other regions.
type fontName struct{ file, postScript string }

// chineseFamilies are the usual sans-serif fonts for Simplified Chinese, best first. Looking for
// them by name opens two files, where asking which fonts cover Chinese would read every font.
var chineseFamilies = []struct{ regular, bold fontName }{
	{fontName{"msyh.ttc", "MicrosoftYaHei"}, fontName{"msyhbd.ttc", "MicrosoftYaHei-Bold"}},
	{fontName{"pingfang.ttc", "PingFangSC-Regular"}, fontName{"pingfang.ttc", "PingFangSC-Medium"}},
	{fontName{"hiragino sans gb.ttc", "HiraginoSansGB-W3"}, fontName{"hiragino sans gb.ttc", "HiraginoSansGB-W6"}},
	{fontName{"notosanscjk-regular.ttc", "NotoSansCJKsc-Regular"}, fontName{"notosanscjk-bold.ttc", "NotoSansCJKsc-Bold"}},
	{fontName{file: "notosanscjksc-regular.otf"}, fontName{file: "notosanscjksc-bold.otf"}},
	{fontName{file: "notosanssc-regular.otf"}, fontName{file: "notosanssc-bold.otf"}},
	{fontName{file: "notosanssc-regular.ttf"}, fontName{file: "notosanssc-bold.ttf"}},
	{fontName{file: "sourcehansanssc-regular.otf"}, fontName{file: "sourcehansanssc-bold.otf"}},
	{fontName{file: "sourcehansanscn-regular.otf"}, fontName{file: "sourcehansanscn-bold.otf"}},
	{regular: fontName{"wqy-microhei.ttc", "WenQuanYiMicroHei"}},
	{regular: fontName{"wqy-zenhei.ttc", "WenQuanYiZenHei"}},
	{regular: fontName{"stheiti light.ttc", "STHeitiSC-Light"}},
	{regular: fontName{file: "simhei.ttf"}},
	{regular: fontName{file: "droidsansfallbackfull.ttf"}},
}

// fontFolders returns where this system keeps fonts.
func fontFolders() []string {
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return []string{filepath.Join(os.Getenv("SystemRoot"), "Fonts"), filepath.Join(os.Getenv("LocalAppData"), "Microsoft", "Windows", "Fonts")}
	case "darwin":
		downloaded, _ := filepath.Glob("/System/Library/AssetsV2/com_apple_MobileAsset_Font*")
		return append(downloaded, "/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library/Fonts"))
	}
	return []string{"/usr/share/fonts", "/usr/local/share/fonts", filepath.Join(home, ".local/share/fonts"), filepath.Join(home, ".fonts")}
}

// findChineseFonts returns the best family that is in the folders and can be read, if any.
func findChineseFonts(folders []string) draw.ChineseFonts {
	files := fontFiles{}
	for _, folder := range folders {
		files.add(folder)
	}
	for _, family := range chineseFamilies {
		if regular := files.open(family.regular); regular != nil {
			return draw.ChineseFonts{Regular: regular, Bold: files.open(family.bold)}
		}
	}
	return draw.ChineseFonts{}
}

// fontFiles maps a file's name, in lower case, to the paths that have it.
type fontFiles map[string][]string

func (f fontFiles) add(folder string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			name := strings.ToLower(entry.Name())
			f[name] = append(f[name], filepath.Join(folder, path))
		}
		return nil // a folder that cannot be read has no fonts
	})
}

// open returns nil if there is no such font. The file stays open, as glyphs are read when needed.
func (f fontFiles) open(name fontName) *sfnt.Font {
	for _, path := range f[name.file] {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		if font := pickFont(file, name.postScript); font != nil {
			return font
		}
		file.Close()
	}
	return nil
}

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
