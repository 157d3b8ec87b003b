package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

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
