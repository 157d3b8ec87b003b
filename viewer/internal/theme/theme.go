// Package theme holds the viewer's colours, type and badges. Geometry and panels are muted, so
// that a strong colour always has a meaning, and the same one everywhere.
package theme

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
)

// Panels and text.
var (
	Ground  = rgb(0x11151c)
	Panel   = rgb(0x191e27)
	Control = rgb(0x262d39)
	Hover   = rgb(0x333c4c)
	Border  = rgb(0x2d3543)
	Text    = rgb(0xe3e8f0)
	Muted   = rgb(0x9ba6b8)
	Faint   = rgb(0x66728a)
	Accent  = rgb(0x7fa8f5)
	Chosen  = rgb(0x2c4068)
)

// The level.
var (
	GridMinor = rgb(0x171c25)
	GridMajor = rgb(0x1f2631)
	Floor     = rgb(0x1a2336)
	Solid     = rgb(0x2a3342)
	Edge      = rgb(0x4b5a72)
	LitSolid  = rgb(0x414e66)
	LitEdge   = rgb(0xaebdd6)
	Body      = rgb(0xf2f5fa)
)

// What a tick is made of.
var (
	Input     = rgb(0x56b9f2)
	Predicted = rgb(0x9fcbe8)
	Normal    = rgb(0xf5d95a)
	Adjust    = rgb(0xf272c8)
	Sum       = rgb(0xffc4ec)
	Direction = rgb(0x45dfa0)
	Slide     = rgb(0xa899ff)
	Ghost     = rgb(0xffa14f)
)

// Routes and overlays.
var (
	Place       = Normal
	LackedFloor = rgb(0x8f6420)
	Hop         = Strike
	Racers      = [2]draw.Color{rgb(0x6c9bff), rgb(0xf2748b)}
	RaceFloors  = [2]draw.Color{rgb(0x1f3460), rgb(0x5c2f3a)}
)

// Band returns the colour of one of some bands of walking time, from light to dark.
func Band(index, count int) draw.Color {
	near, far := rgb(0x3f8478), rgb(0x1f2148)
	mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*index/max(count-1, 1)) }
	return draw.Color{R: mix(near.R, far.R), G: mix(near.G, far.G), B: mix(near.B, far.B), A: 0xff}
}

// Strike is the colour of a hit test's shape.
var Strike = rgb(0x6fe3e0)

// teamColors are for teams in the order of their first spawns. A team that is named after one gets that one.
var teamColors = []struct {
	names []string
	color draw.Color
}{
	{[]string{"blue", "蓝"}, rgb(0x6c9bff)},
	{[]string{"red", "红"}, rgb(0xf2748b)},
	{[]string{"green", "绿"}, rgb(0x8fd16a)},
	{[]string{"yellow", "黄"}, rgb(0xd9c77a)},
	{[]string{"purple", "紫"}, rgb(0xc08cf0)},
	{[]string{"brown", "棕"}, rgb(0xc4977a)},
}

// Teams returns a colour for each team. They repeat after six.
func Teams(teams []string) []draw.Color {
	colors := make([]draw.Color, len(teams))
	var spare []draw.Color
	for _, c := range teamColors {
		named := slices.IndexFunc(teams, func(team string) bool {
			return slices.ContainsFunc(c.names, func(name string) bool { return strings.HasPrefix(strings.ToLower(team), name) })
		})
		if named >= 0 {
			colors[named] = c.color
		} else {
			spare = append(spare, c.color)
		}
	}
	for i := range colors {
		if colors[i] != (draw.Color{}) {
			continue
		}
		if colors[i] = teamColors[i%len(teamColors)].color; len(spare) > 0 {
			colors[i], spare = spare[0], spare[1:]
		}
	}
	return colors
}

// Verdicts.
var (
	Good    = Direction
	Warning = rgb(0xf0b849)
	Bad     = rgb(0xff6f5e)
)

// Type.
var (
	Small   = draw.Font{Face: draw.Regular, Size: 12}
	Plain   = draw.Font{Face: draw.Regular, Size: 13}
	Large   = draw.Font{Face: draw.Regular, Size: 14}
	Tag     = draw.Font{Face: draw.Bold, Size: 11}
	Strong  = draw.Font{Face: draw.Bold, Size: 13}
	Heading = draw.Font{Face: draw.Bold, Size: 16}
	Digits  = draw.Font{Face: draw.Mono, Size: 12}
)

// Outcome returns the colour of an outcome.
func Outcome(o physics.Outcome) draw.Color {
	switch o {
	case physics.Free:
		return rgb(0x5f8fb4)
	case physics.Slide:
		return Slide
	case physics.Blocked:
		return Warning
	}
	return Faint
}

// Fade returns c with a share of its opacity.
func Fade(c draw.Color, share float64) draw.Color {
	c.A = uint8(float64(c.A) * min(max(share, 0), 1))
	return c
}

func rgb(hex uint32) draw.Color {
	return draw.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Mark draws a small sign about a point, so that a verdict does not depend on its colour.
type Mark func(l *draw.List, at draw.Point, c draw.Color)

// Checkmark is the mark for what is proved.
func Checkmark(l *draw.List, at draw.Point, c draw.Color) {
	l.Line(at.Add(draw.Pt(-4.5, 0)), at.Add(draw.Pt(-1, 3.8)), 2, c)
	l.Line(at.Add(draw.Pt(-2, 3.6)), at.Add(draw.Pt(4.5, -4)), 2, c)
}

// Cross is the mark for what breaks.
func Cross(l *draw.List, at draw.Point, c draw.Color) {
	l.Line(at.Add(draw.Pt(-4, -4)), at.Add(draw.Pt(4, 4)), 2, c)
	l.Line(at.Add(draw.Pt(-4, 4)), at.Add(draw.Pt(4, -4)), 2, c)
}

// QuestionMark is the mark for what is in doubt.
func QuestionMark(l *draw.List, at draw.Point, c draw.Color) {
	l.TextCenter(draw.Rect{Min: at, Max: at}.Inset(-8), "?", Strong, c)
}

// Dots is the mark for what is not known yet.
func Dots(l *draw.List, at draw.Point, c draw.Color) {
	for x := -4.0; x <= 4; x += 4 {
		l.Disc(at.Add(draw.Pt(x, 0)), 1.2, c)
	}
}

// BadgeRadius is the size of a [Badge].
const BadgeRadius = 8.5

// Badge draws a short number on a disc.
func Badge(l *draw.List, at draw.Point, number string, c draw.Color) {
	width := Tag.Width(number)
	l.Disc(at, max(BadgeRadius, width/2+2), c)
	l.Text(at.Add(draw.Pt(-width/2, 4)), number, Tag, Ground)
}

// SquareBadge is a square [Badge]. Contacts are numbered on discs, and findings on squares.
func SquareBadge(l *draw.List, at draw.Point, number string, c draw.Color) {
	width := Tag.Width(number)
	half := draw.Pt(max(BadgeRadius, width/2+2), BadgeRadius)
	l.Rect(draw.Rect{Min: at.Sub(half), Max: at.Add(half)}, 3, c)
	l.Text(at.Add(draw.Pt(-width/2, 4)), number, Tag, Ground)
}

// Card draws the background of something that floats over the view.
func Card(l *draw.List, r draw.Rect, border draw.Color) {
	l.Rect(r, 6, Panel)
	l.Frame(r, 6, 1, border)
}
