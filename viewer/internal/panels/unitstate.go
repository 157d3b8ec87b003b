package panels

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// stateFacts lists the game's own values. One that this tick has changed is lit, and shows what it was.
// On their first tick none is.
func stateFacts(p *pass, state *timeline.Values, first bool) {
	const most = 60
	hidden := 0
	for i, value := range state.Now {
		was, theirs := state.Earlier.Get(value.Key), cmp.Or(state.Theirs.Get(value.Key), value.JSON)
		changed := was != value.JSON && !first
		if i >= most && (!changed && theirs == value.JSON || i-hidden >= 2*most) {
			hidden++
			continue
		}
		words, color := excerpt(value.JSON, theirs), theme.Muted
		if changed {
			color = theme.Accent
		}
		if changed && was != "" {
			words = excerpt(was, value.JSON) + " → " + excerpt(value.JSON, was)
		}
		stateFact(p, value.Key, words, color)
		if theirs != value.JSON {
			stateFact(p, "  "+ghostName(p.State), excerpt(theirs, value.JSON), theme.Ghost)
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

func bodyFacts(p *pass, u *timeline.Unit) {
	numbers := numberStyle{p.Raw}
	if u.Shown == u.Body.Position {
		p.fact(text.Phrase("position"), numbers.vector(u.Shown), theme.Muted)
	} else {
		p.fact(text.Phrase("shown at"), numbers.vector(u.Shown), theme.Muted)
		p.fact(text.Phrase("collider at"), numbers.vector(u.Body.Position), theme.Warning)
	}
	p.fact(text.Phrase("speed now"), numbers.number(u.Body.Speed), theme.Muted)
	p.fact(text.Phrase("radius"), numbers.number(u.Body.Radius), theme.Muted)
}
