package model

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// BlinkKey blinks toward the pointer.
const BlinkKey host.Key = "X"

// RouteChoices is what the user has picked among the places and the overlays.
type RouteChoices struct {
	Overlay session.OverlayKind
	Racers  [2]int
	Rival   int

	Selected string    // the name of a place
	Route    [2]string // the places of the route that was walked last
	Namings  int       // how often the field for the selected place's name was asked for

	dragged bool // the selected place is held
	offset  draw.Point
}

// Choose takes the user's picks.
func Choose(choices RouteChoices) Command { return func(m *Model) { m.state.Choices = choices } }

// PlaceIndex returns the index of the place of a name, or −1.
func (s *State) PlaceIndex(name string) int {
	return slices.IndexFunc(s.Places(), func(p routes.Place) bool { return p.Name == name })
}

// Rival returns the index of the hero whose floor is compared with the picked one's. That is another hero, if there is one.
func (s *State) Rival() int {
	heroes := s.Checks().Heroes
	if rival := s.Choices.Rival; rival < len(heroes) && heroes[rival] != s.Checks().Picked() {
		return rival
	}
	return max(slices.IndexFunc(heroes, func(h *session.Hero) bool { return h != s.Checks().Picked() }), 0)
}

// Racers returns the indices of the places of a race, which differ.
func (s *State) Racers() [2]int {
	racers := s.Choices.Racers
	if racers[0] == racers[1] || max(racers[0], racers[1]) >= len(s.Places()) {
		return [2]int{0, 1}
	}
	return racers
}

// routesRequest asks for what the mode shows. An overlay that the user has picked stays on show while editing.
func (s *State) routesRequest() (asked session.RoutesRequest) {
	if s.Mode == Routing || s.Mode == Editing && s.Choices.Overlay > session.FloorOverlay {
		asked = session.RoutesRequest{Table: s.Mode == Routing, Overlay: max(s.Choices.Overlay, session.FloorOverlay), Racers: s.Racers(), Rival: s.Rival()}
	}
	return asked
}

// PlaceAt returns where a place is on show, which for one that is dragged is under the pointer.
func (s *State) PlaceAt(place routes.Place) draw.Point {
	if s.Choices.dragged && place.Name == s.Choices.Selected {
		return topdown.Point(s.pointedAt(s.Pointer)).Add(s.Choices.offset)
	}
	return topdown.Point(place.At)
}

// pointedAt returns the point of the level under one of the screen, as round as the zoom allows.
func (s *State) pointedAt(screen draw.Point) fixmath.Vec {
	step := 0.5
	for step*s.Viewport.Zoom > 6 && step > 0.01 {
		step /= 2
	}
	at := s.Viewport.ToLevel(screen)
	return topdown.Vec(draw.Pt(topdown.Snap(at.X, step), topdown.Snap(at.Y, step)))
}

// dropPlace ends the drag of a place, if there is one, and writes where it now is or leaves it where it was.
func (m *Model) dropPlace(keep bool) {
	s := &m.state
	if i := s.PlaceIndex(s.Choices.Selected); s.Choices.dragged && keep && m.press.moved && i >= 0 {
		place := s.Places()[i]
		place.At = topdown.Vec(s.PlaceAt(place))
		m.Try(m.Session.Router.SetPlace(place.Name, place))
	}
	s.Choices.dragged = false
}

// RenamePlace gives a place another name.
func RenamePlace(place routes.Place, name string) Command {
	return func(m *Model) {
		s := &m.state
		index := s.PlaceIndex(place.Name)
		if m.Try(m.Session.Router.SetPlace(place.Name, routes.Place{Name: name, At: place.At})) && index >= 0 && index < len(s.Places()) {
			s.Choices.Selected = s.Places()[index].Name
		}
	}
}

// DeletePlace deletes the selected place, if there is one.
func DeletePlace(m *Model) {
	if s := &m.state; s.PlaceIndex(s.Choices.Selected) >= 0 {
		m.Try(m.Session.Router.RemovePlace(s.Choices.Selected))
	}
}

// WalkRoute plays the picked hero's route between two places.
func WalkRoute(route *routes.Route, from, to string) Command {
	return func(m *Model) {
		m.state.Choices.Route = [2]string{from, to}
		m.goTo(func() { m.Try(m.Session.Router.WalkRoute(route)) })
		m.state.Clock.Play()
	}
}

func blink(m *Model) {
	s := &m.state
	s.Clock.Halt()
	m.Try(m.Session.Router.Blink(topdown.Vec(s.Viewport.ToLevel(s.Pointer))))
}
