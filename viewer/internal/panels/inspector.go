package panels

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// inspector explains the tick on show: first in a player's words, and then in the solver's.
type inspector struct{}

func (inspector) declare(p *pass, area draw.Rect) {
	if p.Timeline().Len() == 0 && !p.Timeline().ShowsLog() {
		p.ui.Column("welcome", area, func() { welcome(p) })
		return
	}
	now, events, row := p.Moment(), unitEvents(p), bar(cutTop(&area, headingHeight), 10)
	box := ui.CutRight(&row, theme.Plain.Width(p.Say("raw"))+23)
	p.checkbox("raw", box, "raw", p.Raw, model.ToggleRaw)
	p.ui.Tip(box, p.tip("Numbers as raw values, as a log has them", "N"))
	headline(p, row, &now, events)
	contactTable(p, &area, &now)
	p.ui.Column("inspector", area, func() { unitFacts(p, &now, events) })
}

func leadOf(p *pass, now *model.Moment) explain.Headline {
	tick := now.Tick
	if now.Logged == nil {
		return explain.HeadlineOf(p.Lang, now.Stage.Level, now.Stage.World, tick.Before, &tick.Report)
	}
	distance := topdown.Num(topdown.Point(tick.Position.Sub(tick.Start)).Len())
	lead := explain.Headline{Badge: "free", Sentence: text.Msg("It moved {1}, and logged no contact.", distance)}
	if len(tick.Contacts) > 0 {
		touched := p.Say(text.Quoted, explain.Collider(p.Lang, now.Stage.Level, tick.Contacts[0].Collider))
		lead = explain.Headline{Badge: "slide", Sentence: text.Msg("It moved {1}, and touched {2}.", distance, touched)}
	}
	if tick.Outcome == physics.Idle {
		lead.Badge = "idle"
	} else if tick.Outcome == physics.Blocked {
		lead.Badge = "blocked"
	}
	return lead
}

// headline names the tick, and badges it with the worst thing that happened.
func headline(p *pass, row draw.Rect, now *model.Moment, events []unitEvent) {
	tickTitle(p, &row)
	if len(events) > 0 && events[0].Color == theme.Bad && (now.Tick == nil || !leadOf(p, now).Severe) {
		p.chip(&row, events[0].badge, theme.Bad)
		return
	}
	if onlySkill(p, now) {
		p.chip(&row, p.Say("skill"), theme.Accent)
		return
	}
	if now.Tick == nil {
		return
	}
	switch lead := leadOf(p, now); {
	case lead.Severe:
		p.chip(&row, p.Say(lead.Badge), theme.Bad)
	case now.Tick.Stale:
		p.chip(&row, p.Say("idle"), theme.Outcome(physics.Idle))
	case lead.Badge == "blocked":
		p.chip(&row, p.Say(lead.Badge), theme.Outcome(physics.Blocked))
	default:
		p.chip(&row, p.Say(lead.Badge), theme.Outcome(now.Outcome))
	}
}

// onlySkill reports that a skill has moved the selected unit, which did not walk.
func onlySkill(p *pass, now *model.Moment) bool {
	u := p.Timeline().Snapshot().Selected
	return u != nil && u.Mark&timeline.Skill != 0 && now.Outcome == physics.Idle
}

// unitFacts tells what happened to the selected unit on this tick, how that differs from its ghost, its
// state, and its move.
func unitFacts(p *pass, now *model.Moment, events []unitEvent) {
	const most = 12
	tick, listed := p.Timeline().Snapshot(), p.Timeline().Snapshot().ManyUnits
	u := tick.Selected
	if listed {
		unitTitle(p, tick)
	}
	repeatedTick(p)
	diverges := firstDivergence(p)
	for _, event := range events[:min(len(events), most)] {
		p.ui.Entry("", event.Entry)
	}
	p.more(len(events) - most)
	switch {
	case onlySkill(p, now): // it is not standing still
	case now.Tick != nil:
		p.ui.Paragraph(leadSentence(p, now), theme.Large, theme.Text)
		p.ui.Paragraph(solverSentence(p, now), theme.Small, theme.Muted)
		station(p)
	default:
		p.ui.Paragraph(noMoveSentence(p), theme.Large, theme.Muted)
	}
	if tick.Pair != nil {
		moveTable(p, tick.Pair)
	} else if !diverges {
		unitTable(p, tick)
	}
	if u != nil && (now.Tick == nil || len(u.State.Now)+len(u.State.Theirs) > 0 || u.Shown != u.Body.Position) {
		p.subheading("State")
		stateFacts(p, &u.State, u.Mark&timeline.Spawned != 0)
		bodyFacts(p, u)
	}
	if now.Logged != nil {
		loggedFacts(p, now.Logged)
	} else if now.Tick != nil {
		solverFacts(p, now)
	}
	eventFacts(p, tick)
	if len(tick.State.Now)+len(tick.State.Theirs) > 0 {
		p.subheading("State of the match")
		stateFacts(p, &tick.State, p.Timeline().Cursor() == 1)
	}
}

// leadSentence says in a player's words what became of the move.
func leadSentence(p *pass, now *model.Moment) string {
	lead := leadOf(p, now).Sentence.In(p.Lang)
	if now.Tick.Stale {
		return p.Say("Last contact, tick {1}: {2}", p.TickNumber(now.Of), lead)
	}
	return lead
}

// solverSentence says in the solver's terms why the unit moved as it did.
func solverSentence(p *pass, now *model.Moment) string {
	if now.Logged != nil {
		return p.Say("The game has its own solver. Only what it logged is shown.")
	}
	return explain.Tick(p.Lang, now.Stage.Level, now.Tick.Before, &now.Tick.Report)
}

// loggedFacts lists a move of the game's own solver, exactly as it was logged.
func loggedFacts(p *pass, line *replay.Event) {
	numbers := numberStyle{p.Raw, line.Scale}
	p.subheading("Move")
	if line.Has&replay.NoInput == 0 {
		p.fact(text.Phrase("input"), numbers.vector(line.Input), theme.Input)
	}
	if line.Has&replay.FieldAdjust != 0 {
		p.fact(text.Phrase("adjust"), numbers.vector(line.Adjust), theme.Sum)
	}
	if line.Has&replay.FieldDir != 0 {
		p.fact(text.Phrase("corrected"), numbers.vector(line.Dir), theme.Direction)
	}
	p.fact(text.Phrase("position"), numbers.vector(line.Position), theme.Muted)
	codeFact(p, line.At)
}

// codeFact names the place in the game's code that wrote the fact above it, if the log has that.
func codeFact(p *pass, at string) {
	if at != "" {
		p.fact(text.Verbatim(""), at, theme.Faint)
	}
}

// eventFacts lists the game's own events of this tick that are about the selected unit or about none, and its checksum.
func eventFacts(p *pass, tick *timeline.Snapshot) {
	const most = 30
	events := slices.DeleteFunc(slices.Clone(tick.Events), func(e replay.Event) bool { return e.Unit != "" && e.Unit != tick.Name })
	if len(events) > 0 {
		p.subheading("Events")
	}
	for _, event := range events[:min(len(events), most)] {
		data := numberStyle{p.Raw, event.Data.Scale}.json(event.Data.JSON)
		stateFact(p, cmp.Or(event.Name, p.Say("checksum")), excerpt(data, data), theme.Muted)
		codeFact(p, event.At)
	}
	p.more(len(events) - most)
}

func solverFacts(p *pass, now *model.Moment) {
	tick, numbers := now.Tick, numberStyle{raw: p.Raw}
	for _, note := range notes(p, now) {
		p.ui.Entry("", ui.Entry{Title: note.Title, Text: note.Text, Color: noteColor(note)})
	}
	if len(tick.Contacts) > 1 {
		color := tick.ConeColor()
		p.subheading("Cone")
		p.fact(text.Phrase("centre normal"), numbers.vector(tick.Cone.Center), color)
		p.fact(text.Phrase("half angle"), numbers.angle(tick.Cone.HalfAngle), color)
		p.fact(text.Phrase("reversed input"), p.Say("{1} off centre", numbers.angle(tick.Cone.Angle)), theme.Input)
	}
	moveFacts(p, tick)
}

func moveFacts(p *pass, tick *scene.Tick) {
	numbers := numberStyle{raw: p.Raw}
	p.subheading("Move")
	p.fact(text.Phrase("input"), numbers.vector(tick.Input), theme.Input)
	p.fact(text.Phrase("from"), numbers.vector(tick.Start), theme.Muted)
	p.fact(text.Phrase("predicted"), numbers.vector(tick.Predicted), theme.Predicted)
	for i, end := range tick.LegEnds() {
		p.fact(text.Msg("{1} to", tick.LegName(p.Lang, i)), numbers.vector(end), theme.Direction)
	}
	if len(tick.Contacts) > 0 && tick.Before.Solver == physics.Classic {
		var depths []string
		for _, contact := range tick.Contacts[:len(tick.Touched)] {
			depths = append(depths, numbers.number(contact.Depth))
		}
		p.fact(text.Phrase("depth"), strings.Join(depths, ", "), theme.Muted)
	}
	p.fact(text.Phrase("adjust"), numbers.vector(tick.Adjust), theme.Sum)
	p.fact(text.Phrase("corrected"), numbers.vector(tick.Dir), theme.Direction)
	p.fact(text.Phrase("position"), numbers.vector(tick.Position), theme.Muted)
}

// caption stands in for the inspector in a picture of the view alone, with the same badge and the same sentences.
type caption struct{}

func (caption) declare(p *pass) {
	now := p.Moment()
	p.list.Rect(p.Layout.Top, 0, theme.Panel)
	row, words := bar(p.Layout.Top, 5), noMoveSentence(p)
	if now.Tick != nil {
		words = p.Say("{1} {2}", leadSentence(p, &now), solverSentence(p, &now))
	}
	if line := p.Timeline(); line.Snapshot().ManyUnits {
		row.Max.X -= p.list.TextRight(row, theme.Strong.Fit(line.Snapshot().Name, row.W()/3), theme.Strong, theme.Text) + 6
	}
	if events := unitEvents(p); len(events) > 0 && (now.Tick == nil || !leadOf(p, &now).Severe) {
		tickTitle(p, &row)
		p.chip(&row, events[0].Title, events[0].Color)
		words = strings.ReplaceAll(events[0].Text, "\n", " ")
	} else {
		headline(p, row, &now, nil)
	}
	room := bar(p.Layout.Top, 30)
	lines := theme.Plain.Wrap(words, room.W())
	if len(lines) > 2 {
		lines = []string{lines[0], strings.Join(lines[1:], " ")}
	}
	for i, line := range lines {
		p.ui.Label(draw.XYWH(room.Min.X, room.Min.Y+float64(i)*17, room.W(), 18), line, theme.Plain, theme.Text)
	}
}

func tickTitle(p *pass, row *draw.Rect) {
	title := p.Say("Start")
	if p.Timeline().Cursor() > 0 {
		title = p.Say("Tick {1}", p.TickNumber(p.Timeline().Cursor()))
	}
	p.ui.Label(ui.CutLeft(row, theme.Heading.Width(title)+3), title, theme.Heading, theme.Text)
}

// noMoveSentence says why the selected unit has no move to explain.
func noMoveSentence(p *pass) string {
	switch line := p.Timeline(); {
	case line.Snapshot().Name == "":
		return p.Say("No unit is there at this tick.")
	case line.Snapshot().Selected == nil:
		return p.Say("This unit is not there at this tick.")
	case line.Cursor() == 0:
		return p.Say("Walk with {1} or the arrow keys. Each tick is explained here.", p.WalkLabel())
	}
	return p.Say("The unit makes no move on this tick.")
}

func notes(p *pass, now *model.Moment) []explain.Note {
	if now.Tick == nil {
		return nil
	}
	return explain.Notes(p.Lang, now.Stage.Level, now.Stage.World, now.Tick.Before, &now.Tick.Report)
}

func noteColor(note explain.Note) draw.Color {
	if note.Severe {
		return theme.Bad
	}
	return theme.Warning
}

// stateFacts lists the game's own values. One that this tick has changed is lit, and shows what it was.
// On their first tick none is.
func stateFacts(p *pass, state *timeline.Values, first bool) {
	const most = 60
	hidden := 0
	_, ghost := p.SideNames(p.Timeline().GhostKind())
	onlyTheirs := slices.DeleteFunc(slices.Clone(state.Theirs), func(v replay.Value) bool { return state.Now.Get(v.Key) != "" })
	for i, value := range append(onlyTheirs, state.Now...) {
		in := func(state replay.State) string {
			found := state.Find(value.Key)
			return numberStyle{p.Raw, found.Scale}.json(found.JSON)
		}
		was, mine, theirs := in(state.Earlier), cmp.Or(in(state.Now), absent), cmp.Or(in(state.Theirs), absent)
		changed := cmp.Or(was, absent) != mine && !first
		if i >= most && (!changed && theirs == mine || i-hidden >= 2*most) {
			hidden++
			continue
		}
		words, color := excerpt(mine, theirs), theme.Muted
		if changed {
			color = theme.Accent
		}
		if changed && was != "" {
			words = excerpt(was, mine) + " → " + excerpt(mine, was)
		}
		stateFact(p, value.Key, words, color)
		if changed {
			codeFact(p, state.At[value.Key])
		}
		if theirs != mine {
			stateFact(p, "  "+ghost, excerpt(theirs, mine), theme.Ghost)
		}
	}
	p.more(hidden)
}

// stateFact is a fact whose name, if it is long, gets a row of its own.
func stateFact(p *pass, name, value string, c draw.Color) {
	if theme.Small.Width(name) > factNameWidth {
		p.ui.Label(p.ui.Row(18), name, theme.Small, c)
		name = ""
	}
	p.fact(text.Verbatim(name), value, c)
}

// excerpt cuts a long value down to the place where it first differs from another, or else to its start.
// A list gets spaces, so that its lines break between numbers.
func excerpt(value, other string) string {
	const longest, lead = 48, 10 // characters
	if strings.HasPrefix(value, "[") {
		spaced := strings.NewReplacer(", ", ", ", ",", ", ")
		value, other = spaced.Replace(value), spaced.Replace(other)
	}
	if utf8.RuneCountInString(value) <= longest {
		return value
	}
	mine, theirs, same := []rune(value), []rune(other), 0
	for value != other && same < min(len(mine), len(theirs)) && mine[same] == theirs[same] {
		same++
	}
	if same > longest-lead {
		mine = append([]rune("…"), mine[same-lead:]...)
	}
	if len(mine) > longest {
		mine = append(mine[:longest], '…')
	}
	return string(mine)
}

func bodyFacts(p *pass, unit *timeline.Unit) {
	u, numbers := &unit.Unit, numberStyle{p.Raw, unit.Scale}
	if unit.Scale != 0 {
		u = &unit.Logged
	}
	if u.Shown == u.Body.Position {
		p.fact(text.Phrase("position"), numbers.vector(u.Shown), theme.Muted)
	} else {
		p.fact(text.Phrase("shown at"), numbers.vector(u.Shown), theme.Muted)
		p.fact(text.Phrase("collider at"), numbers.vector(u.Body.Position), theme.Warning)
	}
	if unit.Scale == 0 || u.Unknown&replay.UnknownSpeed == 0 {
		p.fact(text.Phrase("speed now"), numbers.number(u.Body.Speed), theme.Muted)
	}
	if unit.Scale == 0 || u.Unknown&replay.UnknownRadius == 0 {
		p.fact(text.Phrase("radius"), numbers.number(u.Body.Radius), theme.Muted)
	}
}

func unitTitle(p *pass, tick *timeline.Snapshot) {
	row := p.ui.Row(24)
	if u := tick.Selected; u != nil {
		look, about := teamsOf(tick).look(u.Team), u.Team
		if u.Solid {
			about = strings.TrimPrefix(about+" · "+p.Say("solid"), " · ")
		}
		look.Paint(p.list, ui.CutLeft(&row, 10).Center(), 4.5)
		row.Max.X -= p.list.TextRight(row, theme.Small.Fit(about, row.W()/2), theme.Small, look.Color) + 6
	}
	p.ui.Label(row, tick.Name, theme.Strong, theme.Text)
}
