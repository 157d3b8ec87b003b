package window

import (
	"io/fs"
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
