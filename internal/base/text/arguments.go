package text

import (
	"fmt"
	"strings"
)

// Verbatim is text that reads the same in every language, such as a name or a number.
type Verbatim string

// In returns v.
func (v Verbatim) In(Lang) string { return string(v) }

// Cause returns an error as an [Arg].
func Cause(err error) Arg { return cause{err} }

type cause struct{ error }

func (c cause) In(l Lang) string { return l.Error(c.error) }
func (c cause) Unwrap() error    { return c.error }

// Int returns a whole number as an argument.
func Int[T ~int | ~int32 | ~int64 | ~uint8](n T) Verbatim { return Verbatim(fmt.Sprintf("%d", n)) }

// Clip returns at most so many characters of s.
func Clip[T string | []byte](s T, length int) Verbatim {
	return Verbatim(fmt.Sprintf("%.*s", length, s))
}

// Quote returns the first 40 characters of a user's text in the language's quotation marks, with
// control characters spelt out.
func Quote[T string | []byte](s T) Arg { return QuoteUpTo(s, 40) }

// QuoteUpTo is [Quote] for another number of characters.
func QuoteUpTo[T string | []byte](s T, length int) Arg {
	literal := fmt.Sprintf("%.*q", length, s)
	return Msg(`"{1}"`, literal[1:len(literal)-1])
}

// Sanitized returns arg as one harmless line, for an argument that holds users' text.
func Sanitized(arg Arg) Arg { return sanitized{arg} }

type sanitized struct{ arg Arg }

func (s sanitized) In(l Lang) string { return Escape(s.arg.In(l)) }

// Counted returns one or several, as n requires, with n as its argument.
func Counted(n int, one, several Phrase) *Message {
	if n == 1 {
		return Msg(one, n)
	}
	return Msg(several, n)
}

// Concat returns the parts one after the other. It leaves out those that are nil.
func Concat(parts ...Arg) Arg { return series{Verbatim(""), parts} }

// Join returns the parts with a separator, such as [ListComma], between them.
func Join[T Arg](separator Arg, parts []T) Arg {
	args := make([]Arg, len(parts))
	for i, part := range parts {
		args[i] = part
	}
	return series{separator, args}
}

// JoinWords is [Join] for words that are the same in every language.
func JoinWords(separator Arg, words []string) Arg {
	args := make([]Arg, len(words))
	for i, word := range words {
		args[i] = Verbatim(word)
	}
	return series{separator, args}
}

// OneOf returns two or more words as "a, b or c".
func OneOf(words []string) Arg {
	last := len(words) - 1
	return Msg("{1} or {2}", JoinWords(ListComma, words[:last]), words[last])
}

type series struct {
	separator Arg
	parts     []Arg
}

func (s series) In(l Lang) string {
	var words []string
	for _, part := range s.parts {
		if part != nil {
			words = append(words, part.In(l))
		}
	}
	return strings.Join(words, s.separator.In(l))
}

// Reworded returns an argument for English that comes ready-made, as from a library. Other languages
// say the translation in its place.
func Reworded(english string, translation Arg) Arg { return reworded{english, translation} }

type reworded struct {
	english     string
	translation Arg
}

func (r reworded) In(l Lang) string {
	if l == English {
		return r.english
	}
	return r.translation.In(l)
}

// RewordedCause is [Reworded] for a library's error, which errors.Is and errors.As still find.
func RewordedCause(err error, translation Arg) Arg {
	return rewordedCause{reworded{err.Error(), translation}, err}
}

type rewordedCause struct {
	reworded
	error
}

func (r rewordedCause) Unwrap() error { return r.error }

// AsMessage returns a message that says arg and no more.
func AsMessage(arg Arg) *Message { return Msg("{1}", arg) }

// Opaque returns an error with the words of err, in which errors.Is and errors.As do not find it.
func Opaque(err error) *Message { return AsMessage(Concat(Cause(err))) }

// Named returns err after the name of the file or the thing that it is about: "name: err".
func Named(name string, err error) *Message { return Msg(Labelled, name, err) }

// AtLine returns "name:line: err".
func AtLine(name string, line int, err error) *Message {
	return Msg("{1}:{2}: {3}", name, line, err)
}

// AtColumn returns "name:line:column: err".
func AtColumn(name string, line, column int, err error) *Message {
	return Msg(PlaceInFile, name, Msg(LineAndColumn, line, column, err))
}

// Listed returns the first dozen lines and a count of the rest. All but the first line are indented.
func Listed[T Arg](lines []T) Arg {
	const most, indent = 12, Verbatim("\n  ")
	if len(lines) <= most {
		return Join(indent, lines)
	}
	return Concat(Join(indent, lines[:most]), indent, Msg("and {1} more", len(lines)-most))
}
