package window

import (
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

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

const (
	// Ebitengine drops the system's key repeats, so they are made here.
	repeatDelay, repeatInterval = 400 * time.Millisecond, 33 * time.Millisecond
	// maxNotches bounds the wheel's travel in one frame: a flick on a touchpad can report hundreds.
	maxNotches = 4
	// Presses of a button this close in time and in logical pixels make a double click.
	doubleClickTime, doubleClickReach = 450 * time.Millisecond, 4
)

// input turns snapshots into events.
type input struct {
	keys      [ebiten.KeyMax + 1]bool // those that the app believes are down
	buttons   [host.Right + 1]bool    // likewise
	pointer   draw.Point
	stick     draw.Point
	lastPress host.Event
	pressedAt time.Time
	inside    bool
	focused   bool
	labels    map[host.Key]string
	lastKey   ebiten.Key // the one that repeats, while it is down
	repeatAt  time.Time
	mods      host.Mods
	out       []host.Event
}

// events returns what happened up to a snapshot. The slice is valid until the next call.
func (in *input) events(s *snapshot, now time.Time) []host.Event {
	in.out, in.mods = in.out[:0], s.mods
	blurred := in.focused && !s.focused
	if in.labels == nil || s.focused && !in.focused {
		in.readLayout(s)
	}
	in.focused = s.focused

	// The order within a frame is lost, so take the likely one: pick a tool, click, type, confirm.
	in.keyboard(s, now, blurred, false)
	if s.composing { // a click ends the composition
		in.text(s)
		in.mouse(s, now, blurred)
	} else {
		in.mouse(s, now, blurred)
		in.text(s)
	}
	in.keyboard(s, now, blurred, true)
	in.gamepads(s)

	if blurred {
		clear(in.keys[:])
		clear(in.buttons[:])
		in.emit(host.Event{Kind: host.Blur})
	}
	if in.keys[in.lastKey] && !s.composing && !now.Before(in.repeatAt) {
		in.repeatAt = now.Add(repeatInterval)
		in.emitKey(host.KeyDown, in.lastKey, true)
	}
	if s.dropped != nil {
		if paths := droppedPaths(s.dropped); len(paths) > 0 {
			in.emit(host.Event{Kind: host.Drop, Paths: paths})
		}
	}
	if s.closing {
		in.emit(host.Event{Kind: host.Quit})
	}
	return in.out
}

// follow brings held up to date, and calls change at each step of the way. The releases that come
// with a loss of focus are made up, and are left out.
func (c control) follow(held *bool, blurred bool, change func(down bool)) {
	set := func(down bool) {
		if *held != down && (down || !blurred) {
			*held = down
			change(down)
		}
	}
	if c.released {
		set(false)
	}
	if c.pressed {
		set(true)
	}
	if !c.down {
		set(false)
	}
}

func (in *input) text(s *snapshot) {
	if s.text != "" {
		in.emit(host.Event{Kind: host.Typed, Text: s.text})
	}
	for _, event := range s.composition {
		in.emit(event)
	}
}

func (in *input) mouse(s *snapshot, now time.Time, blurred bool) {
	// The pointer is reported wherever it is. Outside the window only a drag cares.
	dragging := in.buttons != [len(in.buttons)]bool{}
	if s.pointer != in.pointer && (s.inside || in.inside || dragging) {
		in.emit(host.Event{Kind: host.PointerMove, At: s.pointer})
	}
	in.pointer, in.inside = s.pointer, s.inside
	for button, state := range s.buttons {
		state.follow(&in.buttons[button], blurred, func(down bool) {
			event := host.Event{Kind: host.PointerUp, At: s.pointer, Button: host.Button(button)}
			if down {
				event.Kind, event.Clicks = host.PointerDown, 1
				last := in.lastPress
				if last.Button == event.Button && last.At.Sub(event.At).Len() <= doubleClickReach && now.Sub(in.pressedAt) <= doubleClickTime {
					event.Clicks += last.Clicks
				}
				in.lastPress, in.pressedAt = event, now
			}
			in.emit(event)
		})
	}
	if s.notches != 0 {
		in.emit(host.Event{Kind: host.Wheel, At: s.pointer, Notches: max(-maxNotches, min(s.notches, maxNotches))})
	}
}

// keyboard follows either the keys that end an entry of text, or all the others.
func (in *input) keyboard(s *snapshot, now time.Time, blurred, ending bool) {
	for key := range ebiten.KeyMax + 1 {
		if ending != (key == ebiten.KeyEnter || key == ebiten.KeyNumpadEnter || key == ebiten.KeyTab || key == ebiten.KeyEscape) {
			continue
		}
		s.keys[key].follow(&in.keys[key], blurred, func(down bool) {
			if !down {
				in.emitKey(host.KeyUp, key, false)
				return
			}
			if label(s, key) != in.labels[host.Key(key.String())] { // nothing else tells of a change of layout
				in.readLayout(s)
			}
			in.lastKey, in.repeatAt = key, now.Add(repeatDelay)
			in.emitKey(host.KeyDown, key, false)
		})
	}
}

func (in *input) readLayout(s *snapshot) {
	labels := map[host.Key]string{}
	for key := range ebiten.KeyMax + 1 {
		if text := label(s, key); text != "" {
			labels[host.Key(key.String())] = text
		}
	}
	if in.labels == nil || !maps.Equal(labels, in.labels) {
		in.labels = labels
		in.emit(host.Event{Kind: host.Layout, Labels: labels})
	}
}

// label asks only about keys that every keyboard has: asking about a missing one ends the program.
func label(s *snapshot, key ebiten.Key) string {
	if name := key.String(); len(name) == 1 || strings.HasPrefix(name, "Digit") || slices.Contains(punctuation, key) {
		return strings.ToUpper(s.keyName(key))
	}
	return ""
}

var punctuation = []ebiten.Key{
	ebiten.KeyBackquote, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyBracketLeft, ebiten.KeyBracketRight, ebiten.KeyBackslash,
	ebiten.KeySemicolon, ebiten.KeyQuote, ebiten.KeyComma, ebiten.KeyPeriod, ebiten.KeySlash,
}

func (in *input) emitKey(kind host.Kind, key ebiten.Key, repeat bool) {
	name := host.Key(key.String())
	in.emit(host.Event{Kind: kind, Key: name, Label: in.labels[name], Repeat: repeat})
}

func (in *input) emit(event host.Event) {
	event.Mods = in.mods
	in.out = append(in.out, event)
}

const (
	deadZone   = 0.2  // a worn stick rests this far from its centre
	stickNoise = 0.01 // a stick that is held still trembles by less than this
)

// gamepad is what counts of one gamepad.
type gamepad struct {
	stick                 draw.Point // the left one as the device has it, with Y down
	up, down, left, right bool       // the d-pad
}

// pollGamepads leaves out devices of unknown layout: pedals and the like rest far from zero, and
// would walk for ever.
func pollGamepads() (pads []gamepad) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		pads = append(pads, gamepad{
			stick: draw.Pt(
				ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
				ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)),
			up:    ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButtonLeftTop),
			down:  ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButtonLeftBottom),
			left:  ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButtonLeftLeft),
			right: ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButtonLeftRight),
		})
	}
	return pads
}

// direction has Y up, and a length that grows from 0 at the edge of the dead zone to 1. The d-pad
// goes before the stick.
func (g gamepad) direction() draw.Point {
	push := draw.Pt(axis(g.left, g.right), axis(g.down, g.up))
	if push == (draw.Point{}) {
		push = draw.Pt(g.stick.X, 0-g.stick.Y) // 0-0 is not the negative zero that -0 is
	}
	if !(push.Len() > deadZone) {
		return draw.Point{}
	}
	push = push.Unit().Mul(min((push.Len()-deadZone)/(1-deadZone), 1))
	if push.Len() > 1 { // by rounding
		push = push.Mul(1 - 1e-15)
	}
	return push
}

func axis(negative, positive bool) float64 {
	switch {
	case negative == positive:
		return 0
	case negative:
		return -1
	}
	return 1
}

// gamepads follows the pad that is pushed farthest, while the window has the focus.
func (in *input) gamepads(s *snapshot) {
	var stick draw.Point
	for _, pad := range s.gamepads {
		if direction := pad.direction(); s.focused && direction.Len() > stick.Len() {
			stick = direction
		}
	}
	letGo := stick == draw.Point{} && in.stick != stick
	if letGo || stick.Sub(in.stick).Len() > stickNoise {
		in.stick = stick
		in.emit(host.Event{Kind: host.Stick, At: stick})
	}
}
