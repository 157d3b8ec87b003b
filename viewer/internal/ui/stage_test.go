package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// stage works an interface as the viewer does: each event gets a pass, and a Refresh and a painting
// follow it. Every painting is checked for leaving the interface as it was.
type stage struct {
	*ui.UI
	t        *testing.T
	list     draw.List
	declare  func(*ui.UI)
	rejected error // in the pass of the last event
}

var (
	frame  = draw.XYWH(0, 0, 400, 300)
	first  = draw.XYWH(10, 10, 200, ui.RowHeight)
	second = draw.XYWH(10, 50, 200, ui.RowHeight)
)

func newStage(t *testing.T, declare func(*ui.UI)) *stage {
	s := &stage{UI: ui.New(), t: t, declare: declare}
	s.refresh()
	return s
}

func (s *stage) pass(e *host.Event) (used bool) {
	s.list.Reset(frame.Max, 1, theme.Panel)
	s.Begin(&s.list, e)
	s.declare(s.UI)
	return s.End()
}

func (s *stage) paint() {
	s.t.Helper()
	before := fmt.Sprintf("%+v", *s.UI)
	used := s.pass(nil)
	if after := fmt.Sprintf("%+v", *s.UI); used || after != before {
		s.t.Fatalf("painting (used: %v) changed\n%s\nto\n%s", used, before, after)
	}
}

func (s *stage) refresh() {
	s.t.Helper()
	if s.pass(&host.Event{Kind: host.Refresh}) {
		s.t.Fatal("a widget used a Refresh")
	}
	s.paint()
}

// send reports whether the last event was used.
func (s *stage) send(events ...host.Event) (used bool) {
	s.t.Helper()
	for _, e := range events {
		used = s.pass(&e)
		s.rejected = s.Rejected
		s.refresh()
	}
	return used
}

func move(at draw.Point) host.Event { return host.Event{Kind: host.PointerMove, At: at} }
func down(at draw.Point) host.Event { return host.Event{Kind: host.PointerDown, At: at, Clicks: 1} }
func up(at draw.Point) host.Event   { return host.Event{Kind: host.PointerUp, At: at} }
func typed(text string) host.Event  { return host.Event{Kind: host.Typed, Text: text} }

func wheel(at draw.Point, notches float64) host.Event {
	return host.Event{Kind: host.Wheel, At: at, Notches: notches}
}

// keys takes steps such as "Ctrl+Shift+ArrowLeft", or "'abc" for typed text, with spaces between.
func (s *stage) keys(steps string) (used bool) {
	s.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		if text, ok := strings.CutPrefix(step, "'"); ok {
			used = s.send(typed(text))
			continue
		}
		e := host.Event{Kind: host.KeyDown}
		for part := range strings.SplitSeq(step, "+") {
			e.Mods |= map[string]host.Mods{"Ctrl": host.Ctrl, "Shift": host.Shift, "Alt": host.Alt}[part]
			e.Key = host.Key(part)
		}
		used = s.send(e)
	}
	return used
}

func (s *stage) place(id ui.ID) draw.Rect {
	s.t.Helper()
	r, ok := s.Place(id)
	if !ok {
		s.t.Fatalf("%s is not in sight", id)
	}
	return r
}

func (s *stage) has(id ui.ID) bool {
	_, ok := s.Place(id)
	return ok
}

func (s *stage) click(id ui.ID) {
	s.t.Helper()
	at := s.place(id).Center()
	s.send(move(at), down(at), up(at))
}

// painted returns the operations of one kind in the last painting.
func (s *stage) painted(kind draw.Kind) []draw.Op {
	return slices.DeleteFunc(slices.Clone(s.list.Ops), func(op draw.Op) bool { return op.Kind != kind })
}

func (s *stage) shows(text string) bool {
	return slices.ContainsFunc(s.painted(draw.KindText), func(op draw.Op) bool { return op.Text == text })
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
