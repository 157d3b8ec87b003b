package text

import "strings"

// Message is a phrase with its arguments. It stays data until the edge of the program knows the
// reader's language. As an error it reads in English.
type Message struct {
	Phrase Phrase
	Args   []Arg
}

// Arg is an argument of a message. A Phrase and a Message are arguments too.
type Arg interface {
	In(Lang) string
}

// With returns the message that fills p with arguments.
func (p Phrase) With(args ...Arg) *Message { return &Message{p, args} }

// In returns p in a language.
func (p Phrase) In(l Lang) string { return p[l] }

// In returns m in a language.
func (m *Message) In(l Lang) string {
	args := make([]string, len(m.Args))
	for i, arg := range m.Args {
		args[i] = arg.In(l)
	}
	return l.Say(m.Phrase, args...)
}

func (m *Message) Error() string { return m.In(English) }

// Unwrap returns the errors among the arguments.
func (m *Message) Unwrap() (errs []error) {
	for _, arg := range m.Args {
		if err, ok := arg.(error); ok {
			errs = append(errs, err)
		}
	}
	return errs
}

// Verbatim is an argument that reads the same in every language, such as a name or a number.
type Verbatim string

// In returns v.
func (v Verbatim) In(Lang) string { return string(v) }

// Cause returns an error as an argument.
func Cause(err error) Arg { return cause{err} }

type cause struct{ error }

func (c cause) In(l Lang) string { return l.Error(c.error) }
func (c cause) Unwrap() error    { return c.error }

// Error puts an error into words. It translates an [Arg], the common errors of the operating system,
// and what errors.Join made of those. Any other error stays as it is.
func (l Lang) Error(err error) string {
	if arg, ok := err.(Arg); ok {
		return arg.In(l)
	}
	if l == English {
		return err.Error()
	}
	if arg := systemError(err); arg != nil {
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
