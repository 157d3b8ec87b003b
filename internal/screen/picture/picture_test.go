package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/picture"
)

func flat(width, height int, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(img, img.Rect, c)
	return img
}

func fill(img *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func TestCompare(t *testing.T) {
	grey, magenta := color.RGBA{100, 100, 100, 255}, color.RGBA{255, 0, 255, 255}
	got, want := flat(4, 3, grey), image.NewGray(image.Rect(10, 10, 14, 13))
	draw.Draw(want, want.Rect, got, image.Point{}, draw.Src)
	got.SetRGBA(1, 1, color.RGBA{100, 108, 100, 255})
	got.SetRGBA(2, 1, color.RGBA{100, 100, 91, 255})
	for tolerance, pixels := range map[int]int{0: 2, 7: 2, 8: 1, 9: 0} {
		if d := picture.Compare(got, want, tolerance); d.Pixels != pixels || d.Largest != 9 {
			t.Errorf("within %d: %d pixels, the worst by %d; want %d and 9", tolerance, d.Pixels, d.Largest, pixels)
		}
	}
	if shown := picture.Compare(got, want, 8).Image; shown.At(2, 1) != magenta || shown.At(1, 1) == magenta {
		t.Error("the picture of the difference marks the wrong pixels")
	}
	if d := picture.Compare(flat(4, 3, grey), flat(3, 5, grey), 255); d.Pixels != 3+6 || d.Image.Rect.Max != image.Pt(4, 5) {
		t.Errorf("pictures of two sizes differ in %d pixels of %v", d.Pixels, d.Image.Rect)
	}
}

func TestPNG(t *testing.T) {
	img := flat(5, 4, color.RGBA{1, 2, 3, 255})
	var file bytes.Buffer
	if err := picture.EncodePNG(&file, img); err != nil {
		t.Fatal(err)
	}
	if err := picture.EncodePNG(io.Discard, flat(0, 0, color.RGBA{})); err == nil {
		t.Error("an empty picture was written")
	}
	good := file.Bytes()
	if read, err := picture.DecodePNG(&file); err != nil || picture.Compare(read, img, 0).Pixels > 0 {
		t.Fatalf("the picture did not come back: %v", err)
	}

	huge := slices.Clone(good)
	binary.BigEndian.PutUint64(huge[16:], 12000<<32|12000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, data := range map[string][]byte{"not a PNG": []byte("version 1, a pointer"), "unexpected EOF": good[:len(good)-20], "over the limit": huge} {
		if _, err := picture.DecodePNG(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
