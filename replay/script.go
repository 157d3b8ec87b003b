package replay

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/physics"
)

// Script is a walk: holds that follow each other.
type Script []Hold

// Hold is a change, and then one input for some ticks. A change at the end of a script has 0 ticks.
type Hold struct {
	Change Change
	Input  fixmath.Vec
	Ticks  int
}

// String returns the script as one line, which [ParseScript] reads back as the same walk.
func (s Script) String() string {
	var words []string
	for _, hold := range s {
		words = hold.Change.appendWords(words)
		switch {
		case hold.Ticks == 1:
			words = append(words, formatInput(hold.Input))
		case hold.Ticks > 1:
			words = append(words, formatInput(hold.Input)+"*"+strconv.Itoa(hold.Ticks))
		}
	}
	return strings.Join(words, " ")
}

func (c Change) appendWords(words []string) []string {
	if c.Start != nil {
		words = append(words, "at:"+formatPoint(*c.Start))
	}
	if c.Speed != nil {
		words = append(words, "speed:"+c.Speed.String())
	}
	if c.Radius != nil {
		words = append(words, "radius:"+c.Radius.String())
	}
	if c.DT != nil {
		words = append(words, "dt:"+c.DT.String())
	}
	if c.Solver != nil {
		words = append(words, "solver:"+c.Solver.String())
	}
	return words
}

func formatInput(v fixmath.Vec) string {
	x, z := min(max(v.X, -1), 1), min(max(v.Z, -1), 1)
	if v != geom.Compass(x, z) {
		return formatPoint(v)
	}
	return [3][3]string{{"SA", "S", "SD"}, {"A", ".", "D"}, {"WA", "W", "WD"}}[z+1][x+1]
}

func formatPoint(v fixmath.Vec) string {
	if v.Y != 0 {
		return fmt.Sprintf("%v,%v,y=%v", v.X, v.Z, v.Y)
	}
	return v.X.String() + "," + v.Z.String()
}

// ParseScript reads words that are separated by white space, in any letter case:
//
//	W*30 WD .*5    keys, or "." for none, held for a number of ticks (1 if not given)
//	0.6,-0.8*10    an analog direction X,Z, at most 1.05 long
//	at:3,-2        a jump; a height is written at:3,-2,y=0.5
//	speed:8        a new speed, from 0 up; likewise radius:, dt: and solver:
//	# a comment    to the end of the line
//
// An error reads "name:line:column: what is wrong".
func ParseScript(name, text string) (Script, error) {
	text = strings.TrimPrefix(text, byteOrderMark)
	count := 0
	for range words(text) {
		if count++; count > limits.ScriptWords {
			return nil, tooManyWords(name)
		}
	}
	script := make(Script, 0, count)
	var hold Hold
	total := 0
	for offset, word := range words(text) {
		err := hold.parse(word)
		if total += hold.Ticks; err == nil && total > limits.Ticks {
			err = errTooManyTicks
		}
		if err != nil {
			return nil, badWord(name, text[:offset], word, err)
		}
		if hold.Ticks > 0 {
			script, hold = append(script, hold), Hold{}
		}
	}
	if !hold.Change.IsZero() {
		script = append(script, hold)
	}
	return script, nil
}

const byteOrderMark = "\ufeff"

var errTooManyTicks = text.Msg("the walk is over the limit of {1} ticks", limits.Ticks)

func tooManyWords(name string) error {
	return text.Named(name, text.Msg("the script is over the limit of {1} words", limits.ScriptWords))
}

// badWord places err at the word that follows the text before.
func badWord(name, before, word string, err error) error {
	return textfile.Locate(name, textfile.ErrorAfter(before, text.Msg(text.Labelled, text.Quote(word), err)))
}

// words yields each word outside the comments, with its offset in bytes.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, comment := 0, false
		for i, r := range text {
			if printable := '#' < r && r <= '~'; comment || !printable && (r == '#' || unicode.IsSpace(r)) {
				if !comment && start < i && !yield(start, text[start:i]) {
					return
				}
				comment = (comment || r == '#') && r != '\n' && r != '\r'
				start = i + utf8.RuneLen(r)
			}
		}
		if !comment && start < len(text) {
			yield(start, text[start:])
		}
	}
}

// parse adds one word to h: a part of its change, or the input and ticks that complete it.
func (h *Hold) parse(word string) (err error) {
	if name, value, ok := strings.Cut(word, ":"); ok {
		return h.Change.parse(name, value)
	}
	input, count, held := strings.Cut(word, "*")
	if h.Input, err = parseInput(input); err != nil {
		return err
	}
	if !held {
		h.Ticks = 1
		return nil
	}
	ticks, err := strconv.ParseUint(count, 10, 64)
	switch {
	case ticks > limits.Ticks:
		return errTooManyTicks
	case err != nil || ticks == 0:
		return text.Msg("* needs a whole number of ticks from 1 up, as in W*30")
	}
	h.Ticks = int(ticks)
	return nil
}

func (c *Change) parse(name, value string) (err error) {
	number := func(field **fixmath.Num) (err error) {
		*field = new(fixmath.Num)
		**field, err = fixmath.Parse(value)
		return err
	}
	switch strings.ToLower(name) {
	case "at":
		c.Start = new(fixmath.Vec)
		*c.Start, err = parsePoint(value)
	case "speed":
		err = number(&c.Speed)
		if err == nil && value[0] == '-' { // also where the rounding hid the sign
			err = text.Msg("speed {1} is negative", text.Clip(value, 40))
		}
	case "radius":
		err = number(&c.Radius)
	case "dt":
		err = number(&c.DT)
	case "solver":
		c.Solver = new(physics.Solver)
		err = readSolver(c.Solver, []byte(value))
	default:
		err = text.Msg("unknown change: use at, speed, radius, dt or solver before the colon")
	}
	if err != nil {
		return err
	}
	return c.check()
}

func parseInput(word string) (fixmath.Vec, error) {
	if strings.Contains(word, ",") {
		v, err := parsePoint(word)
		if err != nil {
			return v, err
		}
		return v, checkInput(v, limits.Input)
	}
	if word == "." {
		return fixmath.Vec{}, nil
	}
	if word == "" {
		return fixmath.Vec{}, text.Msg("* must follow keys or a direction with no space, as in W*30")
	}
	var down [4]fixmath.Num
	for _, letter := range []byte(word) {
		key := strings.IndexByte("WASDwasd", letter)
		if key < 0 {
			return fixmath.Vec{}, text.Msg(`expected the keys W, A, S and D, "." for none, or a direction X,Z, as in WD*30 or 0.6,-0.8*10`)
		}
		if down[key%4]++; down[key%4] > 1 {
			return fixmath.Vec{}, text.Msg("{1} is there twice: to hold a key for two ticks, write {1}*2", text.Verbatim(rune(letter)))
		}
	}
	return geom.Compass(down[3]-down[1], down[0]-down[2]), nil
}

// parsePoint reads "X,Z" or "X,Z,y=Y". Three bare numbers are more likely a decimal comma.
func parsePoint(word string) (v fixmath.Vec, err error) {
	x, z, paired := strings.Cut(word, ",")
	z, y, raised := strings.Cut(z, ",")
	y, named := strings.CutPrefix(strings.ToLower(y), "y=")
	switch {
	case !paired || x == "" || z == "":
		return v, text.Msg("expected two numbers X,Z with no space between them")
	case raised && !named:
		return v, text.Msg("expected two numbers X,Z: write decimals with a point, and a height as X,Z,y=Y")
	}
	if v.X, err = fixmath.Parse(x); err == nil {
		v.Z, err = fixmath.Parse(z)
	}
	if err == nil && raised {
		v.Y, err = fixmath.Parse(y)
	}
	return v, err
}

func readSolver(solver *physics.Solver, name []byte) error {
	if solver.UnmarshalText(name) != nil {
		return text.Msg("unknown solver {1}: use classic or swept", text.Quote(name))
	}
	return nil
}
