package session

import (
	"context"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/timeline"
)

// Router keeps the level's places, and works out the picked hero's routes and overlays.
type Router struct{ *Session }

// routing is what is asked and known of routes.
type routing struct {
	places *[]routes.Place // nil for none; another pointer only if they differ, so that it can be in a key
	asked  RoutesRequest

	table    routes.Table
	tableErr error
	tableOf  tableKey

	overlay *Overlay
	running overlayKey
}

// RoutesRequest says what is on show, and so is kept up to date.
type RoutesRequest struct {
	Table   bool
	Overlay OverlayKind
	Racers  [2]int // the places of a race
	Rival   int    // the hero whose floor is compared with the picked one's
}

// OverlayKind is a way to colour the floor.
type OverlayKind uint8

// The overlays.
const (
	NoOverlay    OverlayKind = iota
	FloorOverlay             // where the hero can walk to from the spawn point
	TimeOverlay              // how long it walks from where the body is
	RaceOverlay              // from which of two places it gets there first
	LackOverlay              // what it has and another hero lacks, or the other way round
)

// Overlay is the floor's colouring for one hero. Only the field of its kind is set, and Hops.
type Overlay struct {
	Kind   OverlayKind
	Radius fixmath.Num
	Floor  routes.Area
	Times  routes.Times
	Race   routes.Race
	Lack   routes.Lack
	Hops   []routes.Hop
	Err    error

	key overlayKey
}

// Places returns the level's places, in the order of the project file.
func (v *View) Places() []routes.Place {
	if v.routing.places == nil {
		return nil
	}
	return *v.routing.places
}

// listPlaces takes the places from the project.
func (s *Session) listPlaces() {
	if now := s.project.Entry().Places; len(now) == 0 {
		s.routing.places = nil
	} else if !slices.Equal(now, s.Places()) {
		s.routing.places = &now
	}
}

// AddPlace adds a place with a name that is not in use, and calls then once it is written.
func (s Router) AddPlace(at fixmath.Vec, then func()) error {
	if len(s.Places()) >= routes.MaxPlaces {
		return text.Msg("A level can have {1} places at most.", routes.MaxPlaces)
	}
	return s.changePlaces(func(places []routes.Place) []routes.Place {
		for n := len(places) + 1; ; n++ {
			if name := s.config.Lang.Say("place {1}", n); indexOfPlace(places, name) < 0 {
				return append(places, routes.Place{Name: name, At: at})
			}
		}
	}, then)
}

// SetPlace renames or moves the place of a name.
func (s Router) SetPlace(name string, place routes.Place) error {
	place.Name = strings.TrimSpace(place.Name)
	if place.Name == "" {
		return text.Msg("A place needs a name.")
	}
	if other := indexOfPlace(s.Places(), place.Name); other >= 0 && other != indexOfPlace(s.Places(), name) {
		return text.Msg("There is already a place called {1}.", text.Quote(place.Name))
	}
	return s.changePlaces(func(places []routes.Place) []routes.Place {
		if i := indexOfPlace(places, name); i >= 0 {
			places[i] = place
		}
		return places
	}, func() {})
}

// RemovePlace takes the place of a name out of the project file.
func (s Router) RemovePlace(name string) error {
	return s.changePlaces(func(places []routes.Place) []routes.Place {
		return slices.DeleteFunc(places, func(p routes.Place) bool { return p.Name == name })
	}, func() {})
}

func indexOfPlace(places []routes.Place, name string) int {
	return slices.IndexFunc(places, func(p routes.Place) bool { return p.Name == name })
}

// changePlaces edits the places as the project file has them now.
func (s Router) changePlaces(edit func([]routes.Place) []routes.Place, then func()) error {
	return s.Checker.changeEntry(func(entry *roster.Level) { entry.Places = edit(slices.Clone(entry.Places)) }, then)
}

// Request says what to keep up to date from now on.
func (s Router) Request(asked RoutesRequest) { s.routing.asked = asked }

// tableKey is the key of the job that finds a hero's routes.
type tableKey struct{ trial Trial }

func (v *View) wantedTable() tableKey { return tableKey{v.trial(v.checks.Picked())} }

// Routes returns the picked hero's routes between the places, or why there are none. Both are nil until they are known.
func (v *View) Routes() (routes.Table, error) {
	if problem := v.checks.Picked().Problem; problem != nil || v.routing.tableOf != v.wantedTable() {
		return nil, problem
	}
	return v.routing.table, v.routing.tableErr
}

func (s Router) wantTable() {
	key, places := s.wantedTable(), s.Places()
	if !s.routing.asked.Table || len(places) == 0 || s.routing.tableOf == key || s.checks.Picked().Problem != nil {
		return
	}
	if j := s.jobs.want(key); j != nil {
		j.run(func(ctx context.Context) func() {
			table, err := routes.Between(ctx, key.trial.Level(), places)
			return func() { s.routing.table, s.routing.tableErr, s.routing.tableOf = table, err, key }
		})
	}
}

// WalkRoute puts one of the picked hero's routes on the timeline as a new branch, and shows its first tick.
func (s Router) WalkRoute(route *routes.Route) error {
	s.timeline.Reset(timeline.Tuning(s.Level().Player, s.wantedTable().trial.Player))
	script := slices.Clone(route.Input)
	script[0].Ticks = max(script[0].Ticks, 1) // a jump alone would wait for the next tick
	err := s.Player.Walk(script)
	s.timeline.Seek(1)
	return err
}

// Blink takes the body toward a point as far as the picked hero's blink reaches, and lands it as a skill.
func (s Router) Blink(toward fixmath.Vec) error {
	hero, from := s.checks.Picked(), s.timeline.Body().Position
	if hero.Blink == 0 {
		return text.Msg("{1} has no blink. Give it one under Routes.", text.Quote(hero.Name))
	}
	target := routes.Toward(from, toward, hero.Blink)
	return s.Player.act(func() error { return s.timeline.Blink(s.config.Lang.Say("blink"), target) })
}

// overlayKey is the key of the job that works out an overlay.
type overlayKey struct {
	subject overlaySubject
	trial   Trial
	points  [2]fixmath.Vec // the body, or the places of a race
}

// overlaySubject is the part of an overlay's key without which an older one would mislead.
type overlaySubject struct {
	level                *openLevel
	kind                 OverlayKind
	radius, rival, blink fixmath.Num
}

// wantedOverlay returns a key of the kind NoOverlay if what is asked for lacks its places or its second hero.
func (v *View) wantedOverlay() overlayKey {
	asked, hero, places := v.routing.asked, v.checks.Picked(), v.Places()
	key := overlayKey{subject: overlaySubject{v.level, asked.Overlay, hero.Radius, 0, hero.Blink}, trial: v.trial(hero)}
	key.trial.places = nil
	switch a, b := asked.Racers[0], asked.Racers[1]; {
	case hero.Problem != nil, asked.Overlay == NoOverlay:
		return overlayKey{}
	case asked.Overlay == TimeOverlay:
		key.points[0] = v.timeline.Body().Position
	case asked.Overlay == RaceOverlay && a != b && max(a, b) < len(places):
		key.points = [2]fixmath.Vec{places[a].At, places[b].At}
	case asked.Overlay == LackOverlay && asked.Rival < len(v.checks.Heroes) && v.checks.Heroes[asked.Rival] != hero:
		key.subject.rival = v.checks.Heroes[asked.Rival].Radius
	default:
		key.subject.kind = FloorOverlay
	}
	return key
}

// Overlay returns the overlay that was asked for, or nil. It may be a moment behind the body and the edits.
func (v *View) Overlay() *Overlay {
	if o := v.routing.overlay; o != nil && o.key.subject == v.wantedOverlay().subject {
		return o
	}
	return nil
}

// wantOverlay lets a running job end while the body walks or a collider is dragged, or none ever would.
func (s Router) wantOverlay() {
	r, key := &s.routing, s.wantedOverlay()
	if s.jobs.has(r.running) && r.running.subject == key.subject {
		key = r.running
	}
	if key.subject.kind == NoOverlay || r.overlay != nil && r.overlay.key == key {
		return
	}
	if j := s.jobs.want(key); j != nil {
		r.running = key
		j.run(func(ctx context.Context) func() {
			overlay := key.workOut(ctx)
			return func() { r.overlay = overlay }
		})
	}
}

func (key overlayKey) workOut(ctx context.Context) *Overlay {
	level := key.trial.Level()
	m, err := routes.NewMap(ctx, level)
	o := &Overlay{Kind: key.subject.kind, Radius: level.Player.Radius, Err: err, key: key}
	if err != nil {
		return o
	}
	switch o.Kind {
	case FloorOverlay:
		o.Floor = m.Floor()
	case TimeOverlay:
		o.Times = m.TimesFrom(ctx, key.points[0])
	case RaceOverlay:
		o.Race = m.Race(ctx, key.points)
	case LackOverlay:
		o.Lack = m.Lack(key.subject.rival)
	}
	if key.subject.blink > 0 {
		o.Hops = m.Hops(ctx, key.subject.blink)
	}
	return o
}
