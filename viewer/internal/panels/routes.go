package panels

import (
	"math"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// routesPage picks a hero and an overlay, and has the places with the seconds between them.
type routesPage struct{ namings int }

func (r *routesPage) declare(p *pass, area draw.Rect) {
	p.ui.Column("routes", area, func() {
		routeHeroRow(p)
		overlayRows(p)
		p.rule(p.ui.Row(7))
		r.placeRow(p)
		routeTable(p)
	})
}

func heroNames(s *model.State) (names []string) {
	for _, hero := range s.Checks().Heroes {
		names = append(names, hero.Name)
	}
	return names
}

func routeHeroRow(p *pass) {
	hero, blink := p.Checks().Picked(), p.Say("blink")
	cells := p.ui.Cells(fieldLabel, 0, theme.Small.Width(blink)+2, 48)
	p.ui.Label(cells[0], p.Say("hero"), theme.Small, theme.Muted)
	p.dropdown("routes.hero", cells[1], heroNames(p.State), slices.Index(p.Checks().Heroes, hero), func(i int) model.Command {
		return func(m *model.Model) { m.Try(m.Session.Checker.PickHero(i)) }
	})
	p.ui.Label(cells[2], blink, theme.Small, theme.Muted)
	typed := hero.Hero
	p.ui.NumberField("routes.blink", cells[3], &typed.Blink)
	p.ui.Tip(cells[3], p.Say("How far the hero blinks, or 0. {1} blinks toward the pointer.", p.KeyLabel(model.BlinkKey)))
	p.on(typed != hero.Hero, func(m *model.Model) { m.Try(m.Session.Checker.SetHero(typed)) })
}

// overlayRows picks the overlay, and in a second row what it is about.
func overlayRows(p *pass) {
	choices, shown := p.Choices, max(p.Choices.Overlay, session.FloorOverlay)
	titles := p.sayAll("Floor that it can reach", "Walking time from the body", "Which place is reached first", "Floor that one hero lacks")
	p.dropdown("overlay", fieldRow(p, "show", 1)[0], titles, int(shown-session.FloorOverlay), func(i int) model.Command {
		choices.Overlay = session.FloorOverlay + session.OverlayKind(i)
		return model.Choose(choices)
	})
	note := func(words text.Phrase) { p.ui.Label(p.ui.Cells(0)[0], p.Say(words), theme.Small, theme.Muted) }
	switch places := p.Places(); {
	case shown == session.RaceOverlay && len(places) < 2:
		note("This needs two places.")
	case shown == session.RaceOverlay:
		var names []string
		for _, place := range places {
			names = append(names, place.Name)
		}
		for side, cell := range fieldRow(p, "from{#a race}", 2) {
			p.dropdown(numbered("racer", side), cell, names, p.Racers()[side], func(i int) model.Command {
				if choices.Racers = p.Racers(); choices.Racers[1-side] == i {
					choices.Racers[1-side] = choices.Racers[side]
				}
				choices.Racers[side] = i
				return model.Choose(choices)
			})
		}
	case shown == session.LackOverlay && len(p.Checks().Heroes) < 2:
		note("This needs two heroes. Add one under Check.")
	case shown == session.LackOverlay:
		p.dropdown("rival", fieldRow(p, "against", 1)[0], heroNames(p.State), p.Rival(), func(i int) model.Command {
			choices.Rival = i
			return model.Choose(choices)
		})
	case shown == session.TimeOverlay:
		note("Walk, or Shift+click the map, to move the body.")
	default:
		note("The dark rim along a wall is the hero's radius.")
	}
}

// placeRow names and deletes the selected place.
func (r *routesPage) placeRow(p *pass) {
	index := p.PlaceIndex(p.Choices.Selected)
	if index < 0 {
		p.ui.Label(p.ui.Cells(0)[0], p.Say("Click the map to add a place."), theme.Small, theme.Muted)
		return
	}
	place, remove := p.Places()[index], ui.Button{Label: p.Say("Delete")}
	if p.changed(&r.namings, p.Choices.Namings) {
		p.ui.Focus("place.name", place.Name)
	}
	cells, name := p.ui.Cells(fieldLabel, 0, remove.Width()), place.Name
	p.ui.Label(cells[0], p.Say("place {1}", index+1), theme.Small, theme.Muted)
	p.ui.TextField("place.name", cells[1], &name)
	p.on(name != place.Name, model.RenamePlace(place, name))
	p.on(p.ui.Button("place.delete", cells[2], remove), model.DeletePlace)
}

// routeTable has a row from each place, and a column to as many as fit, the selected one among them.
func routeTable(p *pass) {
	const leastName, leastCell, mostCell, height = 96, 36, 56, 23
	places, selected := p.Places(), p.PlaceIndex(p.Choices.Selected)
	table, err := p.Routes()
	if o := p.Overlay(); err == nil && o != nil {
		err = o.Err
	}
	if err != nil {
		p.ui.Paragraph(p.Lang.Error(err), theme.Small, theme.Bad)
	}
	if len(places) == 0 {
		p.ui.Paragraph(p.Say("Put places on the bases and the objectives. A table then gives the seconds between them, and a check tells you if a hero cannot get to one."), theme.Small, theme.Muted)
		return
	}
	columns := min(int((p.ui.Width()-leastName)/leastCell), len(places))
	first, width := min(max(selected-columns+2, 0), len(places)-columns), min(math.Floor((p.ui.Width()-leastName)/float64(columns)), mostCell)
	cells := func(row draw.Rect, each func(to int, cell draw.Rect)) (name draw.Rect) {
		row.Max.X -= width * float64(columns)
		for i := range columns {
			each(first+i, draw.XYWH(row.Max.X+width*float64(i), row.Min.Y, width, row.H()))
		}
		return row
	}
	p.ui.Label(cells(p.ui.Row(height+3), func(to int, cell draw.Rect) {
		theme.Badge(p.list, cell.Center(), strconv.Itoa(to+1), placeColor(p.State, to))
		p.ui.Tip(cell, places[to].Name)
	}), p.Say("Seconds to"), theme.Strong, theme.Text)
	for from, place := range places {
		row := cells(p.ui.Row(height), func(to int, cell draw.Rect) { routeCell(p, cell, table, from, to) })
		choices := p.Choices
		choices.Selected = place.Name
		p.on(p.listRow(numbered("place", from+1), row, from == selected), model.Choose(choices))
		theme.Badge(p.list, ui.CutLeft(&row, 22).Center(), strconv.Itoa(from+1), placeColor(p.State, from))
		p.ui.Label(row, place.Name, theme.Plain, theme.Text)
	}
	p.ui.Row(4)
	if len(places) > 1 {
		p.ui.Paragraph(p.Say("Click a time to walk that route. × means no way."), theme.Small, theme.Muted)
	}
	if columns < len(places) {
		p.ui.Paragraph(p.Say("Click a place to bring its column into view."), theme.Small, theme.Muted)
	}
}

func routeCell(p *pass, cell draw.Rect, table routes.Table, from, to int) {
	ends := [2]string{p.Places()[from].Name, p.Places()[to].Name}
	switch {
	case from == to:
	case table == nil:
		theme.Dots(p.list, cell.Center(), theme.Faint)
	case table[from][to] == nil:
		theme.Cross(p.list, cell.Center(), theme.Bad)
		p.ui.Tip(cell, p.Say("There is no way from {1} to {2}. Check names the passage.", text.Quote(ends[0]), text.Quote(ends[1])))
	default:
		route := table[from][to]
		p.on(p.listRow(numbered(numbered("route", from+1), to+1), cell, ends == p.Choices.Route), model.WalkRoute(route, ends[0], ends[1]))
		p.list.TextCenter(cell, strconv.FormatFloat(route.Seconds.Float64(), 'f', 1, 64), theme.Small, theme.Text)
		p.ui.Tip(cell, p.Say("From {1} to {2}: {3} s", text.Quote(ends[0]), text.Quote(ends[1]), explain.Seconds(route.Seconds)))
	}
}

// placeColor gives the two places of a race the colours of their floors.
func placeColor(s *model.State, index int) draw.Color {
	racers := s.Racers()
	if side := slices.Index(racers[:], index); side >= 0 && s.Choices.Overlay == session.RaceOverlay && len(s.Places()) > 1 {
		return theme.Racers[side]
	}
	return theme.Place
}

// addRoutes adds the overlay, the places and the picked route to a picture, as far as the mode shows them.
func addRoutes(s *model.State, picture *scene.State) {
	if o := s.Overlay(); o != nil && o.Err == nil {
		picture.Overlay, picture.Floor = o, nil
		if s.Mode == model.Routing && o.Kind != session.FloorOverlay { // they would hide the colours
			picture.Layers[scene.Names] = false
		}
	} else if s.Mode != model.Routing {
		return
	}
	for i, place := range s.Places() {
		selected := s.Mode == model.Routing && place.Name == s.Choices.Selected
		picture.Places = append(picture.Places, scene.Place{At: s.PlaceAt(place), Name: place.Name, Number: strconv.Itoa(i + 1), Color: placeColor(s, i), Selected: selected})
	}
	if s.Mode != model.Routing {
		return
	}
	picture.Tick = nil
	table, _ := s.Routes()
	if from, to := s.PlaceIndex(s.Choices.Route[0]), s.PlaceIndex(s.Choices.Route[1]); table != nil && min(from, to) >= 0 && table[from][to] != nil {
		picture.Route = table[from][to].Path
	}
}

// floorKey is an entry of the legend of the floor.
type floorKey struct {
	colors []draw.Color
	line   bool
	words  string
}

// floorKeys says what the colours of the floor mean.
func floorKeys(s *model.State) (keys []floorKey) {
	hero, o := s.Checks().Picked(), s.Overlay()
	add := func(c draw.Color, words text.Phrase, args ...any) {
		keys = append(keys, floorKey{colors: []draw.Color{c}, words: s.Say(words, args...)})
	}
	short := func(name string) string { return theme.Small.Fit(name, 110) }
	switch {
	case o == nil && (hero.Outcome == nil || !s.ShowsFindings() || hero.Outcome.Stage != s.Map.Stage), o != nil && o.Err != nil:
		return nil
	case o == nil, o.Kind == session.FloorOverlay:
		add(theme.Floor, "where the centre of {1} can get to", short(hero.Name))
	case o.Kind == session.TimeOverlay && len(o.Times.Bands) == 0:
		add(theme.Ground, "{1} does not fit where the body is", short(hero.Name))
	case o.Kind == session.TimeOverlay:
		key := floorKey{words: s.Say("near to far, in bands of {1} s", scene.Seconds(o.Times.Seconds))}
		for i := range o.Times.Bands {
			key.colors = append(key.colors, theme.Band(i, len(o.Times.Bands)))
		}
		keys = append(keys, key)
	case o.Kind == session.RaceOverlay:
		for side, i := range s.Racers() {
			add(theme.RaceFloors[side], "first from {1}: {2}%", short(s.Places()[i].Name), strconv.FormatFloat(100*o.Race.Shares[side], 'f', 1, 64))
		}
	case o.Kind == session.LackOverlay:
		small, large := hero, s.Checks().Heroes[s.Rival()]
		if small.Radius > large.Radius {
			small, large = large, small
		}
		add(theme.Floor, "both can get here")
		add(theme.LackedFloor, "{1} can, and {2} cannot", short(small.Name), short(large.Name))
	}
	if o != nil && hero.Blink > 0 {
		keys = append(keys, floorKey{[]draw.Color{theme.Hop}, true, s.Say("a blink of {1} hops here", hero.Blink)})
	}
	return keys
}

// floorLegend lists the keys in a row under the map.
func floorLegend(p *pass) {
	area, keys := p.Layout.FloorLegend, floorKeys(p.State)
	if area.W() == 0 || len(keys) == 0 && p.Mode != model.Routing {
		return
	}
	p.panel(area)
	row := bar(area, 2)
	for _, key := range keys {
		swatch := max(14, 9*float64(len(key.colors)))
		width := theme.Small.Width(key.words)
		if row.W() < swatch+40 {
			break
		}
		r := ui.CutLeft(&row, swatch)
		r = draw.XYWH(r.Min.X, r.Center().Y-6, swatch, 12)
		if key.line {
			p.list.Rect(draw.XYWH(r.Min.X, r.Center().Y-1, swatch, 3), 0, key.colors[0])
		} else {
			for i, c := range key.colors {
				part := swatch / float64(len(key.colors))
				p.list.Rect(draw.XYWH(r.Min.X+part*float64(i), r.Min.Y, part, r.H()), 0, c)
			}
			p.list.Frame(r.Inset(-1), 0, 1, theme.Edge)
		}
		p.ui.Label(ui.CutLeft(&row, min(width+12, row.W())), key.words, theme.Small, theme.Muted)
	}
}

// elapsed says how long the walk has taken so far, and how far the selected unit has walked.
func elapsed(p *pass, row *draw.Rect) {
	seconds, walked := p.Timeline().Course().Elapsed(p.Timeline().Cursor())
	words := p.Say("{1} s · {2} units walked", strconv.FormatFloat(seconds, 'f', 2, 64), strconv.FormatFloat(walked, 'f', 1, 64))
	// Room for more digits keeps the rest of the row still.
	room := max(theme.Small.Width(p.Say("{1} s · {2} units walked", "000.00", "000.0")), theme.Small.Width(words))
	p.list.TextRight(ui.CutRight(row, room), words, theme.Small, theme.Text)
}
