package replay

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Writer writes a recording. Call Flush at the end.
type Writer struct {
	out     *bufio.Writer
	version int
	header  Header
	spawned Change // goes onto the next move, since version 1 has no spawn line
}

// NewWriter starts a replay of version 1, the walk of one body. With a nil level it writes a
// game log, which has no header.
func NewWriter(w io.Writer, level *levels.Level) (*Writer, error) {
	return newWriter(w, walkVersion, Header{Level: level})
}

// NewMatchWriter starts the log of a match, whose lines are written with WriteEvent. With a nil
// level, the header holds none.
func NewMatchWriter(w io.Writer, level *levels.Level) (*Writer, error) {
	return NewLogWriter(w, Header{Level: level})
}

// NewLogWriter is [NewMatchWriter] for a game with its own solver, or for an excerpt.
func NewLogWriter(w io.Writer, header Header) (*Writer, error) {
	return newWriter(w, matchVersion, header)
}

func newWriter(w io.Writer, version int, header Header) (*Writer, error) {
	writer := &Writer{out: bufio.NewWriterSize(w, 1<<16), version: version, header: header}
	if header.Level == nil && version == walkVersion {
		return writer, nil
	}
	line, err := header.line(version)
	if err == nil {
		_, err = writer.out.Write(line)
	}
	if err != nil {
		return nil, err
	}
	return writer, nil
}

// WriteEvent adds a line. It refuses one that lacks its unit or its place of spawning, whose state is not JSON,
// or whose scale is not the header's.
// Version 1 takes only the lines of a walk. Version 2 leaves out their hashes, which it works out differently.
func (w *Writer) WriteEvent(e *Event) error {
	switch {
	case e.Kind == KindGap || e.Restated && e.Kind == KindState && e.Unit == "" && len(e.State) == 0: // a reader adds these
		return nil
	case e.Scale != w.header.Scale:
		return text.Msg("a log cannot mix the lines of a game's own solver with ours, or two scales")
	case w.version == walkVersion:
		return w.writeOfWalk(e)
	case e.Walk:
		unhashed := *e
		unhashed.Has &^= FieldHash
		e = &unhashed
	}
	if err := e.checkForm(); err != nil {
		return err
	}
	_, err := w.out.Write(e.appendLine(w.out.AvailableBuffer()))
	return err
}

// Flush passes on all that has been written.
func (w *Writer) Flush() error { return w.out.Flush() }

// checkForm refuses a line that would not be JSON, or would be of no kind. The limits are a reader's to check.
func (e *Event) checkForm() error {
	switch {
	case int(e.Kind) >= len(kinds):
		return errNoKind
	case e.Unit == "" && (e.Numbered || kinds[e.Kind].needs&(1<<keyUnit) != 0):
		return text.Msg("{1} needs {2} beside it", text.Quote(e.Kind.String()), text.Quote("unit"))
	case e.Kind == KindSpawn && e.Change.Start == nil:
		return text.Msg("{1} needs {2} beside it", text.Quote("spawn"), text.Quote("Change.Start"))
	case e.Kind == KindEvent && e.Name == "":
		return text.Msg("{1} is empty", "event")
	case e.Kind == KindMove && e.Scale != 0 && e.Has&FieldPos == 0:
		return text.Msg("{1} needs {2} beside it", text.Quote("input"), text.Quote("pos"))
	case e.Numbered && !isInteger(e.Unit):
		return text.Msg("expected {1}, found {2}", text.Msg("a whole number for {1}", "unit"), text.Quote(e.Unit))
	}
	for value := range e.values {
		if (value.Scale != 0) != e.isFixed() {
			return text.Msg("fixed-point values and others need lines of their own")
		}
		if !json.Valid([]byte(value.JSON)) || strings.ContainsAny(value.JSON, "\r\n") {
			return text.Msg("expected {1}, found {2}", text.Msg("a number, text, true, false, an object or a list of numbers for {1}", text.Escape(value.Key)), text.Quote(value.JSON))
		}
	}
	return nil
}

// values yields a line's state and its data.
func (e *Event) values(yield func(Value) bool) {
	for _, value := range e.State {
		if !yield(value) {
			return
		}
	}
	if e.Data.JSON != "" || e.Kind == KindChecksum {
		yield(e.Data)
	}
}

func (e *Event) isFixed() bool { return e.Data.Scale != 0 || len(e.State) > 0 && e.State[0].Scale != 0 }

// String returns the line as a log spells it.
func (e *Event) String() string { return strings.TrimSuffix(string(e.appendLine(nil)), "\n") }

func isInteger(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == "" && !padded([]byte(s))
}

// JSON returns the value of one of the line's fields as a log spells it, or null if the line lacks the field.
func (e *Event) JSON(key string) string {
	if at := slices.Index(eventKeys.names[:resultCount], key); at >= 0 && e.Has&(1<<at) != 0 {
		return string(results[at].append(nil, move{&e.Tick, e.Touched}))
	}
	var line map[string]json.RawMessage
	_ = json.Unmarshal(e.appendLine(nil), &line) // a line that is not JSON has no fields
	return cmp.Or(string(line[key]), "null")
}

func (e *Event) appendLine(b []byte) []byte {
	b = append(b, '{')
	if e.Kind == KindRollback || e.Kind == KindConfirmed {
		if b = appendInt(appendKey(b, e.Kind.String()), e.Number); e.Repeat {
			b = append(b, `,"repeat":true`...)
		}
		return e.endLine(b)
	}
	b = appendInt(appendKey(b, "tick"), e.Number)
	if e.Numbered {
		b = append(appendKey(b, "unit"), e.Unit...)
	} else if e.Unit != "" {
		b = appendText(appendKey(b, "unit"), e.Unit)
	}
	switch e.Kind {
	case KindMove:
		b = appendMove(b, move{&e.Tick, e.Touched})
	case KindSpawn:
		b = e.appendSpawn(b)
	case KindSkill:
		b = appendVec(appendKey(b, "moved"), e.Position)
		if e.Name != "" {
			b = appendText(appendKey(b, "why"), e.Name)
		}
	case KindTest:
		b = appendShape(appendText(appendKey(b, "test"), e.Name), &e.Shape)
		b = strconv.AppendBool(appendKey(b, "hit"), e.Hit)
	case KindGone:
		b = strconv.AppendBool(appendKey(b, "gone"), true)
	case KindSwitch:
		b = appendInt(appendKey(b, "collider"), e.Collider)
		b = strconv.AppendBool(appendKey(b, "active"), e.Active)
	case KindEvent:
		if b = appendText(appendKey(b, "event"), e.Name); e.Data.JSON != "" {
			b = append(appendKey(b, "data"), e.Data.JSON...)
		}
	case KindChecksum:
		b = append(appendKey(b, "checksum"), e.Data.JSON...)
	}
	if len(e.State) > 0 || e.Kind == KindState {
		b = appendObject(appendKey(b, "state"), e.State)
	}
	if e.isFixed() {
		b = append(b, `,"fixed":true`...)
	}
	return e.endLine(b)
}

func (e *Event) endLine(b []byte) []byte {
	if e.At != "" {
		b = appendText(appendKey(b, "at"), e.At)
	}
	return append(b, "}\n"...)
}

func appendObject(b []byte, members []Value) []byte {
	b = append(b, '{')
	for _, value := range members {
		b = append(append(appendText(appendComma(b), value.Key), ':'), value.JSON...)
	}
	return append(b, '}')
}

// appendMove appends all of a move but its number and its unit.
func appendMove(b []byte, m move) []byte {
	b = m.Change.appendFields(b)
	if m.Has&NoInput == 0 {
		b = appendVec(appendKey(b, "input"), m.Input)
	}
	return appendResults(b, m)
}

func (e *Event) appendSpawn(b []byte) []byte {
	values := e.Change
	if values.Start != nil {
		b, values.Start = appendVec(appendKey(b, "spawn"), *values.Start), nil
	}
	b = values.appendFields(b)
	if e.Team != "" {
		b = appendText(appendKey(b, "team"), e.Team)
	}
	if e.Solid {
		b = strconv.AppendBool(appendKey(b, "solid"), true)
	}
	if e.Has&FieldHash != 0 {
		b = appendHash(appendKey(b, "hash"), e.Hash)
	}
	return b
}

func (c *Change) appendFields(b []byte) []byte {
	if c.Start != nil {
		b = appendVec(appendKey(b, "start"), *c.Start)
	}
	for i, number := range [...]*fixmath.Num{c.Speed, c.Radius, c.DT} {
		if number != nil {
			b = appendInt(appendKey(b, eventKeys.names[keySpeed+i]), *number)
		}
	}
	if c.Solver != nil {
		b = appendName(appendKey(b, "solver"), c.Solver.String())
	}
	return b
}

func appendShape(b []byte, c *physics.Collider) []byte {
	b = append(appendKey(b, c.Shape.String()), '{')
	b = appendVec(appendKey(b, "center"), c.Center)
	if c.Shape == physics.Cylinder {
		return append(appendInt(appendKey(b, "radius"), c.Radius), '}')
	}
	b = appendHalf(appendKey(b, "half"), [2]fixmath.Num{c.HalfX, c.HalfZ})
	b = appendVec(appendKey(b, "right"), c.Right)
	return append(appendVec(appendKey(b, "forward"), c.Forward), '}')
}

func appendHalf(b []byte, half [2]fixmath.Num) []byte {
	b = appendInt(append(b, '['), half[0])
	return append(appendInt(append(b, ','), half[1]), ']')
}

// appendComma separates a member or an element from the one before it, if there is one.
func appendComma(b []byte) []byte {
	if last := b[len(b)-1]; last == '{' || last == '[' {
		return b
	}
	return append(b, ',')
}

func appendKey(b []byte, key string) []byte { return append(appendName(appendComma(b), key), ':') }

// appendName quotes one of the format's own words, none of which needs an escape.
func appendName(b []byte, name string) []byte { return append(append(append(b, '"'), name...), '"') }

func appendInt[T ~int | ~int32 | ~int64](b []byte, n T) []byte {
	return strconv.AppendInt(b, int64(n), 10)
}

func appendVec(b []byte, v fixmath.Vec) []byte {
	b = appendInt(append(b, '['), v.X)
	if v.Y == 0 { // most games are flat
		b = append(b, ",0,"...)
	} else {
		b = append(appendInt(append(b, ','), v.Y), ',')
	}
	b = appendInt(b, v.Z)
	return append(b, ']')
}

// appendText quotes a user's text, and escapes only what JSON requires.
func appendText(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ':
			b = append(b, '\\', 'u', '0', '0', '0'+byte(r>>4), "0123456789abcdef"[r&15])
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

func appendTextOrNull(b []byte, s string) []byte {
	if s == "" {
		return append(b, "null"...)
	}
	return appendText(b, s)
}
