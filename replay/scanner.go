package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
)

// scanner reads the JSON of one line in place. A replay has millions of lines. encoding/json would allocate
// for each, and would accept a repeated key or a vector of four numbers in silence. Package jsontext takes longer
// to split two replays into tokens than diff takes to compare them. The first error sticks, and ends every loop.
type scanner struct {
	line  []byte
	at    int
	key   text.Verbatim // the last known key, for messages
	err   error
	scale Scale // of the log

	passedOver *passedOver // collects the members that are unknown; may be nil
}

var errCutOff = text.Msg("the line is cut off")

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// notJSON fails with an error of encoding/json.
func (s *scanner) notJSON(err error) {
	s.fail(text.Msg("not JSON: {1}", text.RewordedCause(err, text.Phrase("the value here is malformed"))))
}

// expected fails because something else stands here. At the end of the line, that is a cut.
func (s *scanner) expected(what text.Arg) {
	switch {
	case s.err != nil:
	case s.at == len(s.line):
		s.err = errCutOff
	default:
		s.fail(text.Msg("expected {1}, found {2}", what, text.QuoteUpTo(s.line[s.at:min(s.at+80, len(s.line))], 20)))
	}
}

// peek skips white space and returns the next byte, or 0 at the end or after an error.
func (s *scanner) peek() byte {
	for ; s.at < len(s.line) && s.err == nil; s.at++ {
		if c := s.line[s.at]; c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// need takes a bracket or a colon, or fails.
func (s *scanner) need(c byte) {
	if s.take(c) {
		return
	}
	switch c {
	case '[':
		s.expected(text.Phrase("a list"))
	case '{':
		s.expected(text.Phrase("a JSON object"))
	case ':':
		s.expected(text.Phrase(`":"`))
	default:
		s.expected(text.Msg(`"," or "{1}"`, text.Verbatim(rune(c))))
	}
}

// word takes true, false or null, if that is next.
func (s *scanner) word(word string) bool {
	if s.peek() != word[0] {
		return false
	}
	found := s.line[s.at:min(s.at+len(word), len(s.line))]
	if string(found) != word[:len(found)] {
		return false
	}
	s.at += len(found)
	if len(found) < len(word) {
		s.err = errCutOff
	}
	return true
}

// elements yields once for each element of a list, which the caller reads.
func (s *scanner) elements(yield func() bool) {
	s.need('[')
	if s.take(']') {
		return
	}
	for s.err == nil && yield() && s.take(',') {
	}
	s.need(']')
}

// members yields the index in keys of each member of an object, whose value the caller reads. Keys match in any
// letter case. Members that are null are skipped. So are unknown ones, whose names are kept after the prefix, unless
// one is the long form of a wanted key that the object lacks.
func (s *scanner) members(prefix string, keys *keyList, wanted keySet) iter.Seq[int] {
	return func(yield func(int) bool) {
		s.need('{')
		if s.take('}') {
			return
		}
		var seen keySet
		var long []longForm
		for more := true; more; more = s.take(',') {
			var name []byte
			at := s.at
			key, end := keys.tidyKey(s.line, at)
			if end > 0 {
				s.at = end
			} else {
				name = s.text()
				key = index(keys.names, name)
				s.need(':')
			}
			switch {
			case s.err != nil || s.peek() == 'n' && s.word("null"):
			case key < 0:
				long = appendLongForm(long, keys.names, name, at)
				s.passedOver.add(prefix, name)
				s.skip()
			case seen&(1<<key) != 0:
				s.fail(text.Msg("{1} is there twice", text.Quote(keys.names[key])))
			default:
				seen |= 1 << key
				s.key = text.Verbatim(keys.names[key])
				if !yield(key) {
					return
				}
			}
		}
		s.need('}')
		for _, form := range long {
			if s.err == nil && wanted&^seen&(1<<form.key) != 0 {
				s.at, s.err = form.at, text.Msg("{1} is not a field, so its value would go unchecked: write {2}", text.Quote(form.name), text.Quote(keys.names[form.key]))
			}
		}
	}
}

// longForm is a member whose name spells out one of the keys.
type longForm struct {
	name    []byte
	key, at int
}

var (
	longNames  = []string{"position", "direction", "adjustment", "borderadjust"}
	shortNames = []string{"pos", "dir", "adjust", "adjust"}
)

func appendLongForm(forms []longForm, keys []string, name []byte, at int) []longForm {
	if i := index(longNames, name); i >= 0 {
		key := slices.Index(keys, shortNames[i])
		if key >= 0 && !slices.ContainsFunc(forms, func(f longForm) bool { return f.key == key }) {
			return append(forms, longForm{name, key, at})
		}
	}
	return forms
}

// index finds a word in any letter case, or returns −1.
func index(words []string, word []byte) int {
	for i := range words {
		if words[i] == string(word) {
			return i
		}
	}
	return slices.IndexFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, string(word)) })
}

func (s *scanner) text() []byte {
	if s.peek() != '"' {
		s.expected(text.Phrase("text in double quotes"))
		return nil
	}
	for end := s.at + 1; end < len(s.line) && s.line[end] >= ' ' && s.line[end] != '\\'; end++ {
		if s.line[end] == '"' {
			content := s.line[s.at+1 : end]
			s.at = end + 1
			return content
		}
	}
	var unescaped string
	if err := json.Unmarshal(s.skip(), &unescaped); err != nil {
		s.notJSON(err)
	}
	return []byte(unescaped)
}

func (s *scanner) flag() bool {
	if s.word("true") {
		return true
	}
	if !s.word("false") {
		s.expected(text.Msg("true or false for {1}", s.key))
	}
	return false
}

// integer reads a whole number that fits the given count of bits.
func (s *scanner) integer(bits int) int64 {
	s.peek()
	if n, end := smallInteger(s.line, s.at); end > 0 && s.err == nil && (bits > 32 || n == int64(int32(n))) {
		s.at = end
		return n
	}
	end := s.at
	for end < len(s.line) && inNumber(s.line[end]) {
		end++
	}
	digits := s.line[s.at:end]
	n, err := strconv.ParseInt(string(digits), 10, bits)
	switch {
	case s.err != nil:
	case end == len(s.line):
		s.err = errCutOff
	case err == nil && padded(digits):
		s.fail(text.Msg("{1}: {2} is not JSON, which allows no plus sign or leading zero", s.key, text.Clip(digits, 30)))
	case err == nil:
		s.at = end
	case len(digits) == 0:
		s.expected(text.Msg("a whole number for {1}", s.key))
	case errors.Is(err, strconv.ErrRange):
		s.fail(text.Msg("{1}: {2} is too large", s.key, text.Clip(digits, 30)))
	default:
		s.fail(text.Msg("{1}: {2} is not written as an integer: a replay holds raw values, in which {3} is one unit", s.key, text.Clip(digits, 30), strconv.FormatInt(int64(s.scale.PerUnit()), 10)))
	}
	return n
}

func padded(integer []byte) bool {
	digits := bytes.TrimPrefix(integer, []byte("-"))
	return digits[0] == '+' || digits[0] == '0' && len(digits) > 1
}

func inNumber(c byte) bool {
	return '0' <= c && c <= '9' || c == '-' || c == '.' || c == '+' || c == 'e' || c == 'E'
}

func (s *scanner) num() fixmath.Num { return fixmath.Num(s.integer(64)) }

func (s *scanner) vec() fixmath.Vec {
	if v, end := tidyVec(s.line, s.at); end > 0 && s.err == nil {
		s.at = end
		return v
	}
	if s.peek() != '[' {
		s.expected(text.Msg("[x, y, z] for {1}", s.key))
	}
	var parts [3]fixmath.Num
	count := 0
	for range s.elements {
		parts[min(count, 2)] = s.num()
		count++
	}
	if count != 3 {
		s.fail(text.Msg("{1} needs three numbers, [x, y, z], and has {2}", s.key, count))
	}
	return fixmath.Vec{X: parts[0], Y: parts[1], Z: parts[2]}
}

// end checks that nothing follows the line's object.
func (s *scanner) end() {
	s.peek()
	if s.at < len(s.line) {
		s.expected(text.Phrase("the end of the line"))
	}
}

// skip passes over a value of any kind, and returns its text, which is part of the line.
func (s *scanner) skip() json.RawMessage {
	rest := s.line[s.at:]
	if value := rest[:valueLength(rest)]; json.Valid(value) {
		s.at += len(value)
		return value
	}
	// A decoder tells a cut from a fault. It costs too much to make one for each value.
	var value json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(rest))
	switch err := decoder.Decode(&value); err {
	case nil:
		s.at += int(decoder.InputOffset())
	case io.EOF, io.ErrUnexpectedEOF:
		s.err = errCutOff
	default:
		s.notJSON(err)
	}
	return value
}

// valueLength returns where the value at the start of b ends, provided that it is valid JSON.
func valueLength(b []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
			if !quoted && depth == 0 {
				return i + 1
			}
		case quoted:
		case c == '[' || c == '{':
			depth++
		case depth == 0 && (c == ',' || c == ']' || c == '}'):
			return i
		case c == ']' || c == '}':
			depth--
		}
	}
	return len(b)
}

// Most of a log is known keys, small integers and vectors with no spaces. These three read just that, and return where it ends.
// For anything else, valid or not, they return an end of 0 and leave it to the scanner.

// keyList is the keys that an object may have.
type keyList struct {
	names []string
	spelt []string       // with their quotes and colon
	guess [1 << 10]uint8 // the place of the only key, or the first, that can begin with some bytes
}

func newKeyList(names ...string) *keyList {
	k := &keyList{names: names, spelt: make([]string, len(names))}
	for i, name := range slices.Backward(names) {
		k.spelt[i] = `"` + name + `":`
		k.guess[keyHash(k.spelt[i][1], k.spelt[i][3]+k.spelt[i][4])] = uint8(i)
	}
	return k
}

func keyHash(first, later byte) int { return int(first&31)<<5 | int(later&31) }

func (k *keyList) tidyKey(line []byte, at int) (key, end int) {
	if at+4 >= len(line) {
		return 0, 0
	}
	key = int(k.guess[keyHash(line[at+1], line[at+3]+line[at+4])])
	if end = at + len(k.spelt[key]); end > len(line) || string(line[at:end]) != k.spelt[key] {
		return 0, 0
	}
	return key, end
}

// smallInteger reads at most 18 digits, which fit 63 bits.
func smallInteger(line []byte, at int) (n int64, end int) {
	if n, end = leadingDigits(line, at); end == 0 || inNumber(line[end]) {
		return 0, 0
	}
	return n, end
}

// leadingDigits is smallInteger for a caller that looks at the byte after it, which is always there.
func leadingDigits(line []byte, at int) (n int64, end int) {
	sign := int64(1)
	if at < len(line) && line[at] == '-' {
		sign, at = -1, at+1
	}
	for end = at; end < len(line) && line[end]-'0' <= 9; end++ {
		n = n*10 + int64(line[end]-'0')
	}
	if digits := end - at; digits == 0 || digits > 18 || digits > 1 && line[at] == '0' || end == len(line) {
		return 0, 0
	}
	return sign * n, end
}

func tidyVec(line []byte, at int) (v fixmath.Vec, end int) {
	if at >= len(line) || line[at] != '[' {
		return v, 0
	}
	x, at := leadingDigits(line, at+1)
	if at == 0 || line[at] != ',' {
		return v, 0
	}
	y := int64(0)
	if at+2 < len(line) && line[at+1] == '0' && line[at+2] == ',' { // most games are flat
		at += 2
	} else if y, at = leadingDigits(line, at+1); at == 0 || line[at] != ',' {
		return v, 0
	}
	z, at := leadingDigits(line, at+1)
	if at == 0 || line[at] != ']' {
		return v, 0
	}
	return fixmath.Vec{X: fixmath.Num(x), Y: fixmath.Num(y), Z: fixmath.Num(z)}, at + 1
}
