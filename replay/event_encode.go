package replay

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// checkForm refuses a line that would not be JSON, or would be of no kind. The limits are a reader's to check.
func (e *Event) checkForm() error {
	switch {
	case int(e.Kind) >= len(kinds):
		return text.Msg("the line has none of input, spawn, moved, test, gone, active, state, rollback and confirmed")
	case e.Unit == "" && (e.Numbered || kinds[e.Kind].needs&(1<<keyUnit) != 0):
		return text.Msg("{1} needs {2} beside it", text.Quote(e.Kind.String()), text.Quote("unit"))
	case e.Kind == KindSpawn && e.Change.Start == nil:
		return text.Msg("{1} needs {2} beside it", text.Quote("spawn"), text.Quote("Change.Start"))
	case e.Numbered && !isInteger(e.Unit):
		return text.Msg("expected {1}, found {2}", text.Msg("a whole number for {1}", "unit"), text.Quote(e.Unit))
	}
	for _, value := range e.State {
		if !json.Valid([]byte(value.JSON)) || strings.ContainsAny(value.JSON, "\r\n") {
			return text.Msg("expected {1}, found {2}", text.Msg("a number, text, true, false or a list of numbers for {1}", text.Escape(value.Key)), text.Quote(value.JSON))
		}
	}
	return nil
}

func isInteger(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == "" && !padded([]byte(s))
}

func (e *Event) appendLine(b []byte) []byte {
	b = append(b, '{')
	if e.Kind == KindRollback || e.Kind == KindConfirmed {
		return append(appendInt(appendKey(b, e.Kind.String()), e.Number), "}\n"...)
	}
	b = appendInt(appendKey(b, "tick"), e.Number)
	if e.Numbered {
		b = append(appendKey(b, "unit"), e.Unit...)
	} else if e.Unit != "" {
		b = appendText(appendKey(b, "unit"), e.Unit)
	}
	switch e.Kind {
	case KindMove:
		b = e.appendMove(b, e.Touched)
	case KindSpawn:
		b = e.appendSpawn(b)
	case KindMoved:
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
	}
	if len(e.State) > 0 || e.Kind == KindState {
		b = append(appendKey(b, "state"), '{')
		for _, value := range e.State {
			b = append(append(appendText(appendComma(b), value.Key), ':'), value.JSON...)
		}
		b = append(b, '}')
	}
	return append(b, "}\n"...)
}

func (e *Event) appendSpawn(b []byte) []byte {
	values := e.Change
	values.Start = nil
	b = values.appendFields(appendVec(appendKey(b, "spawn"), *e.Change.Start))
	if e.Team != "" {
		b = appendText(appendKey(b, "team"), e.Team)
	}
	if e.Solid {
		b = strconv.AppendBool(appendKey(b, "solid"), true)
	}
	return b
}

func appendShape(b []byte, c *physics.Collider) []byte {
	b = append(appendKey(b, c.Shape.String()), '{')
	b = appendVec(appendKey(b, "center"), c.Center)
	if c.Shape == physics.Cylinder {
		return append(appendInt(appendKey(b, "radius"), c.Radius), '}')
	}
	b = appendInt(append(appendKey(b, "half"), '['), c.HalfX)
	b = append(appendInt(append(b, ','), c.HalfZ), ']')
	b = appendVec(appendKey(b, "right"), c.Right)
	return append(appendVec(appendKey(b, "forward"), c.Forward), '}')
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
