package draw_test

import (
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

func TestChineseFontsAreSoughtLateAndMayLackCharacters(t *testing.T) {
	latin, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, fonts := range []draw.ChineseFonts{{}, {Regular: latin, Bold: latin}} {
		searches := 0
		draw.SetChineseFonts(func() draw.ChineseFonts {
			searches++
			return fonts
		})
		t.Cleanup(func() { draw.SetChineseFonts(nil) })
		f := draw.Font{Face: draw.Bold, Size: 13}
		f.Width("45° → ①")
		if searches != 0 {
			t.Error("English made it search")
		}
		if got := f.Width("北墙"); got != 24 || searches != 1 {
			t.Errorf("got a width of %v after %d searches, want the bitmap font's 24 after one", got, searches)
		}
	}
}
