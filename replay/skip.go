package replay

import (
	"bytes"
	"encoding/json"
	"io"
)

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
