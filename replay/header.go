package replay

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// The formats' numbers in a header.
const (
	walkVersion  = 1
	matchVersion = 2
)

// Header is what the first line of a log says about the rest.
type Header struct {
	Level *levels.Level // may be nil
	Scale Scale         // not zero if the game has its own solver
	// Excerpt is set if the log begins in mid-match. The lines of that tick restate all that stood at its end.
	Excerpt *int64
}

var (
	headerKeys = newKeyList("contactlens", "level", "input", "tick", "solver", "scale", "excerpt")
	errNotJSON = text.Msg(`a log has a JSON object on each line, and text dumps are not read: docs/desync.md shows what a game must write`)
)

// readHeader reads the first line as a header, or leaves it waiting if it is a tick.
func (r *Reader) readHeader() error {
	var (
		s                = scanner{line: r.lines.text, passedOver: &r.passedOver}
		isHeader, isTick bool
		level            json.RawMessage
		own              bool
		scale            = int64(ourScale)
	)
	for key := range s.members("", headerKeys, allKeys) {
		switch headerKeys.names[key] {
		case "contactlens":
			isHeader = true
			found := s.integer(64)
			if found != walkVersion && found != matchVersion {
				s.fail(text.Msg("the replay has format version {1}, and this program reads versions up to {2}", found, matchVersion))
			}
			r.version = found
		case "level":
			level = s.skip()
		case "solver":
			own = s.ownSolver()
		case "scale":
			if scale = s.integer(64); scale < 1 || scale > maxScale {
				s.fail(text.Msg("the scale {1} is not from 1 to {2}", scale, int64(maxScale)))
			}
		case "excerpt":
			r.header.Excerpt = new(s.integer(63))
		default:
			isTick = true
			s.skip()
		}
	}
	s.end()
	switch {
	case s.err != nil && !strings.HasPrefix(strings.TrimSpace(string(s.line[:min(len(s.line), 80)])), "{"):
		s.err = text.Msg(text.Labelled, s.err, errNotJSON)
		return r.describeScan(&s)
	case !isHeader && (isTick || level == nil):
		r.waiting, r.passedOver, r.header = true, nil, Header{}
		return nil
	case s.err == errCutOff:
		return r.describe(text.Msg("the header is cut off"))
	case s.err != nil:
		return r.describeScan(&s)
	case r.version == walkVersion && (own || scale != int64(ourScale) || r.header.Excerpt != nil):
		return r.describe(errNeedsVersion2)
	case !own && scale != int64(ourScale):
		return r.describe(text.Msg(`the scale {1} needs "solver":"own" beside it, since our solvers count 1024 to a unit`, scale))
	case own:
		r.header.Scale = Scale(scale)
	}
	switch {
	case r.version == matchVersion && level == nil:
		return nil
	case !isHeader || level == nil:
		return r.describe(text.Msg("a header needs both of its fields: {1}", `{"contactlens":1,"level":{…}}`))
	}
	r.header.Level = new(levels.Level)
	if err := r.header.Level.UnmarshalJSON(level); err != nil {
		return r.describe(text.Msg("in the header's level: {1}", err))
	}
	return nil
}

// ownSolver reads the solver of a header. One of ours belongs in the level or on a line, and is passed over here.
func (s *scanner) ownSolver() bool {
	name := s.text()
	switch {
	case strings.EqualFold(string(name), "own"):
		return true
	case new(physics.Solver).UnmarshalText(name) != nil:
		s.fail(text.Msg(`unknown solver {1}: a game that has its own writes "own"`, text.Quote(name)))
	}
	s.passedOver.add("", []byte("solver"))
	return false
}

func (h Header) line(version int) ([]byte, error) {
	b := fmt.Appendf(nil, `{"contactlens":%d`, version)
	if h.Scale < 0 || h.Scale > maxScale {
		return nil, text.Msg("the scale {1} is not from 1 to {2}", int64(h.Scale), int64(maxScale))
	} else if h.Scale != 0 {
		b = appendInt(append(b, `,"solver":"own","scale":`...), h.Scale)
	}
	if h.Excerpt != nil {
		b = appendInt(appendKey(b, "excerpt"), *h.Excerpt)
	}
	if h.Level != nil {
		encoded, err := json.Marshal(h.Level)
		if err != nil {
			return nil, err
		}
		b = append(appendKey(b, "level"), encoded...)
	}
	if b = append(b, "}\n"...); len(b) > limits.LineBytes {
		return nil, text.Msg("the level does not fit a replay's header: {1}", errLongLine)
	}
	return b, nil
}
