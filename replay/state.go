package replay

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// Value is one of the game's own values, such as a unit's hit points.
type Value struct {
	Key string // for a value within an object, its path, such as "engine.heading"
	// JSON is a number, a string, a boolean or a list of numbers. A [Reader] spells equal values
	// alike: 1.50 and 15e-1 are both 1.5. In a line it may also be null, which removes the key and those within it.
	JSON string
	// Scale is not zero if the value is marked as fixed-point. Its integers are then raw values of this scale.
	Scale Scale
}

// State is the game's own values of a unit or of the match, in the order of their keys. It never changes.
type State []Value

func (s State) search(key string) (int, bool) {
	return slices.BinarySearchFunc(s, key, func(v Value, key string) int { return strings.Compare(v.Key, key) })
}

// Get returns a key's value as JSON, or "" if it has none.
func (s State) Get(key string) string { return s.Find(key).JSON }

// Find returns a key's value, or the zero value.
func (s State) Find(key string) Value {
	if at, ok := s.search(key); ok {
		return s[at]
	}
	return Value{}
}

// with returns the state after a line's values, or an error if that has too many keys.
func (s State) with(values []Value) (State, error) {
	if len(values) == 0 {
		return s, nil
	}
	next, copied := s, false
	for _, value := range values {
		if value.JSON == "null" {
			removed := func(v Value) bool {
				rest, ok := strings.CutPrefix(v.Key, value.Key)
				return ok && (rest == "" || rest[0] == '.')
			}
			if slices.ContainsFunc(next, removed) {
				next, copied = slices.DeleteFunc(slices.Clone(next), removed), true
			}
			continue
		}
		at, ok := next.search(value.Key)
		if ok && next[at] == value {
			continue
		}
		if !copied {
			next, copied = slices.Clone(s), true
		}
		if ok {
			next[at] = value
		} else {
			next = slices.Insert(next, at, value)
		}
	}
	if len(next) > limits.StateKeys {
		return s, text.Msg("the state is over the limit of {1} keys", limits.StateKeys)
	}
	return next, nil
}

// state reads the game's own values. Their keys keep their letter case.
func (s *decoder) state(values []Value) []Value {
	values = s.stateObject(values, "", 0)
	if key, found := repeatedKey(values); found {
		s.fail(text.Msg("{1} is there twice", text.Quote(key)))
	}
	s.need('}')
	return values
}

// stateObject reads an object up to its closing bracket. The values of one within it get their paths as keys.
func (s *decoder) stateObject(values []Value, prefix string, depth int) []Value {
	s.need('{')
	for more := s.peek() != '}'; more; more = s.take(',') {
		key := prefix + s.name()
		s.need(':')
		switch {
		case s.err != nil:
			continue
		case len(values) == limits.StateKeys:
			s.fail(text.Msg("the state is over the limit of {1} keys", limits.StateKeys))
		case len(key) > limits.NameBytes:
			s.fail(text.Msg("{1} is over the limit of {2} bytes", text.Quote(key), limits.NameBytes))
		}
		if s.key = text.Verbatim(text.Escape(key)); s.peek() != '{' {
			values = append(values, Value{Key: key, JSON: s.value()})
			continue
		}
		s.limitDepth(depth + 1)
		before := len(values)
		if values = s.stateObject(values, key+".", depth+1); len(values) == before {
			values = append(values, Value{Key: key, JSON: "{}"})
		}
		s.need('}')
	}
	return values
}

func (s *decoder) limitDepth(depth int) {
	if depth > limits.ValueDepth {
		s.fail(text.Msg("{1} is nested over the limit of {2} deep", s.key, limits.ValueDepth))
	}
}

// data appends any JSON value in the one spelling that all equal values share. An object's members are sorted,
// and those that are null are left out.
func (s *decoder) data(b []byte, depth int) []byte {
	switch s.peek() {
	case '[':
		s.limitDepth(depth + 1)
		b = append(b, '[')
		for range s.elements {
			b = s.data(appendComma(b), depth+1)
		}
		b = append(b, ']')
	case '{':
		s.limitDepth(depth + 1)
		b = s.dataObject(b, depth+1)
	default:
		b = append(b, s.value()...)
	}
	s.limitValue(len(b))
	return b
}

func (s *decoder) dataObject(b []byte, depth int) []byte {
	var members []Value
	s.need('{')
	for size, more := len(b), s.peek() != '}'; more; more = s.take(',') {
		key := s.name()
		if s.need(':'); s.err == nil && !s.word("null") {
			value := s.data(nil, depth)
			members, size = append(members, Value{Key: key, JSON: string(value)}), size+len(key)+len(value)
			s.limitValue(size)
		}
	}
	if key, found := repeatedKey(members); found {
		s.fail(text.Msg("{1} is there twice", text.Quote(key)))
	}
	s.need('}')
	slices.SortFunc(members, func(a, b Value) int { return strings.Compare(a.Key, b.Key) })
	return appendObject(b, members)
}

func (s *decoder) limitValue(size int) {
	if size > limits.ValueBytes {
		s.fail(text.Msg("{1} is over the limit of {2} bytes", s.key, limits.ValueBytes))
	}
}

func (s *decoder) checksum() string {
	if c := s.peek(); c != '"' && c != '-' && (c < '0' || c > '9') {
		s.expected(text.Msg("text in double quotes or a number for {1}", s.key))
	}
	return s.value()
}

func repeatedKey(values []Value) (key string, found bool) {
	var storage [16]string
	keys := storage[:0]
	for _, value := range values {
		keys = append(keys, value.Key)
	}
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return keys[i], true
		}
	}
	return "", false
}

// value reads a state value, in the one spelling that all equal values share.
func (s *decoder) value() string {
	var storage [64]byte
	spelt := storage[:0]
	switch c := s.peek(); {
	case c == '"':
		content := s.utf8Text()
		spelt = appendText(spelt, string(content[:min(len(content), limits.ValueBytes)]))
	case c == '[':
		spelt = append(spelt, '[')
		for range s.elements {
			spelt = s.number(appendComma(spelt))
			s.limitValue(len(spelt))
		}
		spelt = append(spelt, ']')
	case c == '-' || '0' <= c && c <= '9':
		spelt = s.number(spelt)
	case s.word("true"):
		return "true"
	case s.word("false"):
		return "false"
	case s.word("null"):
		return "null"
	default:
		s.expected(text.Msg("a number, text, true, false, an object or a list of numbers for {1}", s.key))
	}
	s.limitValue(len(spelt))
	return string(spelt)
}

// number reads a JSON number exactly, and appends it with no needless zero, sign or exponent.
func (s *decoder) number(b []byte) []byte {
	s.peek()
	end, simple := s.at, true
	for ; end < len(s.line) && inNumber(s.line[end]); end++ {
		c := s.line[end]
		simple = simple && ('1' <= c && c <= '9' || c == '0' && end > s.at)
	}
	written := s.line[s.at:end]
	switch {
	case s.err != nil:
	case end == len(s.line):
		s.err = errCutOff
	case len(written) > limits.NameBytes:
		s.fail(text.Msg("{1} is over the limit of {2} bytes", s.key, limits.NameBytes))
	case simple && 0 < len(written) && len(written) <= plainDigits:
		s.at = end
		return append(b, written...)
	case !json.Valid(written):
		s.expected(text.Msg("a number for {1}", s.key))
	default:
		spelt, ok := respell(string(written))
		switch {
		case !ok:
			s.fail(text.Msg("{1}: {2} is too large", s.key, text.Clip(written, 30)))
		case len(spelt) > limits.NameBytes:
			s.fail(text.Msg("{1} is over the limit of {2} bytes", s.key, limits.NameBytes))
		default:
			s.at = end
			return append(b, spelt...)
		}
	}
	return b
}

// plainDigits is how far from the decimal point a number may reach and still be spelt with no exponent.
const plainDigits = 40

// respell takes a valid JSON number. It fails if the exponent has more than four digits, as it is
// written or as it would be.
func respell(number string) (spelt string, ok bool) {
	const maxExponent = 9999
	unsigned, negative := strings.CutPrefix(strings.ToLower(number), "-")
	mantissa, power, _ := strings.Cut(unsigned, "e")
	exponent, err := strconv.Atoi(cmp.Or(power, "0"))
	if err != nil || exponent < -maxExponent || exponent > maxExponent {
		return "", false
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	point := len(digits) - len(fraction) + exponent // how many of the digits stand before the point
	digits = strings.TrimRight(digits, "0")
	switch {
	case digits == "":
		return "0", true
	case point-1 < -maxExponent || point-1 > maxExponent:
		return "", false
	case point > plainDigits || point < -plainDigits:
		spelt = strings.TrimSuffix(digits[:1]+"."+digits[1:], ".") + "e" + strconv.Itoa(point-1)
	case point >= len(digits):
		spelt = digits + strings.Repeat("0", point-len(digits))
	case point > 0:
		spelt = digits[:point] + "." + digits[point:]
	default:
		spelt = "0." + strings.Repeat("0", -point) + digits
	}
	if negative {
		spelt = "-" + spelt
	}
	return spelt, true
}
