package window

import (
	"io/fs"
	"runtime"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// snapshot is all that Ebitengine tells of the time since the last frame. It does not tell in which
// order things happened.
type snapshot struct {
	keys        [ebiten.KeyMax + 1]control
	buttons     [host.Right + 1]control
	mods        host.Mods
	text        string
	composition []host.Event // Typed and Compose from the input method, in place of text
	composing   bool         // the input method has the keys
	gamepads    []gamepad
	pointer     draw.Point
	inside      bool // the pointer is within the window's rectangle
	notches     float64
	focused     bool
	closing     bool
	dropped     fs.FS
	keyName     func(ebiten.Key) string
}

// control is a key or a mouse button.
type control struct {
	pressed, released bool // at least once since the last frame
	down              bool // now
}

var mouseButtons = [...]ebiten.MouseButton{
	host.Left:   ebiten.MouseButtonLeft,
	host.Middle: ebiten.MouseButtonMiddle,
	host.Right:  ebiten.MouseButtonRight,
}

// modifiers leaves out the left and right keys, for each of which these stand.
var modifiers = map[ebiten.Key]host.Mods{
	ebiten.KeyShift:   host.Shift,
	ebiten.KeyControl: host.Ctrl,
	ebiten.KeyMeta:    host.Ctrl,
	ebiten.KeyAlt:     host.Alt,
}

func isModifier(key ebiten.Key) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(key.String(), "Left"), "Right")
	return name == "Shift" || name == "Control" || name == "Meta" || name == "Alt"
}

// poll reads the input of a window whose last Resize event was size.
func poll(size host.Event) *snapshot {
	s := &snapshot{
		text:     string(ebiten.AppendInputChars(nil)),
		gamepads: pollGamepads(),
		focused:  ebiten.IsFocused(),
		closing:  ebiten.IsWindowBeingClosed(),
		dropped:  ebiten.DroppedFiles(),
		keyName:  ebiten.KeyName,
	}
	for key := range ebiten.KeyMax + 1 {
		if !isModifier(key) {
			s.keys[key] = control{inpututil.IsKeyJustPressed(key), inpututil.IsKeyJustReleased(key), inpututil.KeyPressDuration(key) > 0}
		}
	}
	for key, mod := range modifiers {
		if ebiten.IsKeyPressed(key) { // also on the frame of its release, so a quick Ctrl+S keeps its Ctrl
			s.mods |= mod
		}
	}
	for i, button := range mouseButtons {
		s.buttons[i] = control{inpututil.IsMouseButtonJustPressed(button), inpututil.IsMouseButtonJustReleased(button), inpututil.MouseButtonPressDuration(button) > 0}
	}
	x, y := ebiten.CursorPositionF()
	s.pointer = draw.Pt(x/size.Scale, y/size.Scale)
	s.inside = draw.Rect{Max: size.Size}.Has(s.pointer)
	_, s.notches = ebiten.Wheel()
	if runtime.GOOS == "js" {
		s.notches /= 100 // browsers count in pixels
	}
	return s
}

// droppedPaths returns the real paths of the files. Files from different folders come inside made-up
// folders, which unlike a dropped folder have no time.
func droppedPaths(files fs.FS) (paths []string) {
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil // a file that has vanished since the drop
		}
		if info, err := entry.Info(); err == nil && info.IsDir() && info.ModTime().IsZero() {
			return nil
		}
		if real, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, real.AbsPath())
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return paths
}
