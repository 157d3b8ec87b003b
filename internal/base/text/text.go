// Package text makes the program's messages, in English and Chinese, and quotes users' text safely.
//
// An English sentence is written where it is said. Its Chinese is the line of zh.json that has the
// sentence as its key.
package text

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// Lang is a language of the interface.
type Lang uint8

// The languages.
const (
	English Lang = iota
	Chinese
)

// UnmarshalText reads "en" or "zh", alone or at the start of a locale such as zh_CN.UTF-8.
func (l *Lang) UnmarshalText(name []byte) error {
	code := strings.ToLower(string(name))
	if end := strings.IndexAny(code, "-_.@"); end >= 0 {
		code = code[:end]
	}
	switch code {
	case "en":
		*l = English
	case "zh":
		*l = Chinese
	default:
		return fmt.Errorf("unknown language %.40q: use en or zh", name)
	}
	return nil
}

// Phrase is an English text that has a translation. {1} to {9} stand for arguments. Where the same
// English needs two translations, a note at its end, as in "Close{#a passage}", tells them apart.
type Phrase string

// Punctuation that differs between the languages.
const (
	ListComma     Phrase = ", "
	Labelled      Phrase = "{1}: {2}"
	Quoted        Phrase = "“{1}”"
	PlaceInFile   Phrase = "{1}:{2}"
	LineAndColumn Phrase = "{1}:{2}: {3}{#line and column}"
)

//go:embed zh.json
var chineseJSON []byte

var chinese = sync.OnceValue(func() (catalogue map[Phrase]string) {
	if err := json.Unmarshal(chineseJSON, &catalogue); err != nil {
		panic(err) // a test reads the same file
	}
	return catalogue
})

// In returns p in a language.
func (p Phrase) In(l Lang) string {
	if l == Chinese {
		if translated, ok := chinese()[p]; ok {
			return translated
		}
	}
	english, _, _ := strings.Cut(string(p), "{#")
	return english
}

// Say returns a phrase with its arguments filled in. An argument that is an [Arg] or an error is
// translated too, and any other is printed as fmt.Sprint prints it.
func (l Lang) Say(p Phrase, args ...any) string {
	rest := p.In(l)
	if len(args) == 0 {
		return rest
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		switch arg := args[after[0]-'1'].(type) {
		case Arg:
			out.WriteString(arg.In(l))
		case error:
			out.WriteString(l.Error(arg))
		default:
			fmt.Fprint(&out, arg)
		}
		rest = after[len("1}"):]
	}
}

// Arg is text that can be put into either language, such as a [Phrase] or a [Message].
type Arg interface {
	In(Lang) string
}

// Message is a phrase with its arguments. It stays data until the edge of the program knows the
// reader's language. As an error it reads in English.
type Message struct {
	Phrase Phrase
	args   []any
}

// Msg returns the message that [Lang.Say] would make of a phrase and its arguments.
func Msg(p Phrase, args ...any) *Message { return &Message{p, args} }

// In returns m in a language.
func (m *Message) In(l Lang) string { return l.Say(m.Phrase, m.args...) }

func (m *Message) Error() string { return m.In(English) }

// Unwrap returns the errors among the arguments.
func (m *Message) Unwrap() (errs []error) {
	for _, arg := range m.args {
		if err, ok := arg.(error); ok {
			errs = append(errs, err)
		}
	}
	return errs
}

// Error puts an error into words. It translates an [Arg], the common errors of the operating system
// and of numbers, and what errors.Join made of those. Any other error stays as it is.
func (l Lang) Error(err error) string {
	if arg, ok := err.(Arg); ok {
		return arg.In(l)
	}
	if l == English {
		return err.Error()
	}
	if arg := knownError(err); arg != nil {
		return arg.In(l)
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		parts := joined.Unwrap()
		if English.lines(parts) == err.Error() { // fmt.Errorf also wraps several, among words of its own
			return l.lines(parts)
		}
	}
	return err.Error()
}

func (l Lang) lines(errs []error) string {
	lines := make([]string, len(errs))
	for i, err := range errs {
		lines[i] = l.Error(err)
	}
	return strings.Join(lines, "\n")
}
