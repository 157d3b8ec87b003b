package window

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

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
