package window_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"strings"
	"sync"

	"github.com/contactlens/contactlens/internal/screen/picture"
)

// The harness's hands and eyes.

// press taps keys in turn, named as xdotool names them: "w", "space", "ctrl+s".
func (d *desk) press(keys ...string) { d.xdotool(append([]string{"key"}, keys...)...) }

// hold presses a key until the returned function is called, or else the test ends.
func (d *desk) hold(key string) (release func()) {
	d.xdotool("keydown", key)
	release = sync.OnceFunc(func() { d.xdotool("keyup", key) })
	d.t.Cleanup(release)
	return release
}

// move puts the pointer at a place in the window, in device pixels.
func (d *desk) move(x, y int) {
	d.xdotool("mousemove", "--window", d.id, "--", fmt.Sprint(x), fmt.Sprint(y))
}

// click clicks the left button at a place in the window.
func (d *desk) click(x, y int) {
	d.move(x, y)
	d.xdotool("click", "1")
}

func (d *desk) title() string { return d.xdotool("getwindowname", d.id) }

func (d *desk) xdotool(args ...string) string {
	d.t.Helper()
	return strings.TrimSpace(string(d.tool("xdotool", args...)))
}

// grab returns the window's pixels.
func (d *desk) grab() *image.RGBA {
	d.t.Helper()
	dump := d.tool("xwd", "-silent", "-nobdrs", "-id", d.id)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	header, width, height, bigEndian, size, stride, colours := field(0), field(4), field(5), field(7), field(11)/8, field(12), field(19)
	if bigEndian != 0 || size < 3 {
		d.t.Fatal("the display must be 24 bits deep, and little-endian")
	}
	img, rows := image.NewRGBA(image.Rect(0, 0, width, height)), dump[header+12*colours:]
	for i := range width * height {
		bgr := rows[i/width*stride+i%width*size:]
		copy(img.Pix[4*i:], []byte{bgr[2], bgr[1], bgr[0], 255})
	}
	return img
}

// The back ends antialias differently, so one pixel in a thousand, at corners and along thin shapes,
// may differ by more than nearTolerance out of 255.
const nearTolerance = 48

func nearPixels(img image.Image) int { return img.Bounds().Dx() * img.Bounds().Dy() / 1000 }

// untilShows waits for the window to be close to a picture.
func (d *desk) untilShows(want image.Image) {
	d.t.Helper()
	var last picture.Difference
	defer func() {
		d.t.Logf("%d pixels differ by more than %d, and the worst by %d", last.Pixels, nearTolerance, last.Largest)
		if d.t.Failed() && last.Image != nil {
			d.keep("difference", last.Image)
		}
	}()
	d.until("the window is close to the picture", func() bool {
		last = picture.Compare(d.grab(), want, nearTolerance)
		return last.Pixels <= nearPixels(want)
	})
}

// setScale makes the display a HiDPI one for the windows that this test opens afterwards.
func (d *desk) setScale(scale float64) {
	d.t.Helper()
	d.tool("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %v", 96*scale))
	d.t.Cleanup(func() { d.tool("xprop", "-root", "-remove", "RESOURCE_MANAGER") })
}
