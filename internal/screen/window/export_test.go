package window

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/screen/host"
)

// Describe returns an event as one short line.
func Describe(e host.Event) string {
	text := map[host.Kind]string{
		host.Resize:      fmt.Sprintf("resize %v ×%v", e.Size, e.Scale),
		host.KeyDown:     fmt.Sprintf("down %s %q", e.Key, e.Label),
		host.KeyUp:       fmt.Sprintf("up %s", e.Key),
		host.Typed:       fmt.Sprintf("typed %q", e.Text),
		host.PointerMove: fmt.Sprintf("move %v", e.At),
		host.PointerDown: fmt.Sprintf("press %d %v", e.Button, e.At),
		host.PointerUp:   fmt.Sprintf("release %d %v", e.Button, e.At),
		host.Wheel:       fmt.Sprintf("wheel %v", e.Notches),
		host.Blur:        "blur",
		host.Drop:        fmt.Sprintf("drop %q", e.Paths),
		host.Layout:      fmt.Sprintf("layout W=%s", e.Labels["W"]),
		host.Compose:     fmt.Sprintf("compose %q %d", e.Text, e.Cursor),
		host.Stick:       fmt.Sprintf("stick %.2f", e.At),
		host.Quit:        "quit",
	}[e.Kind]
	if e.Repeat {
		text += " again"
	}
	for i, name := range []string{" +shift", " +ctrl", " +alt"} {
		if e.Mods&(1<<i) != 0 {
			text += name
		}
	}
	return text
}
