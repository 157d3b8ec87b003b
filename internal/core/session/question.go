package session

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Question is what the session must know before it goes on. [Answer] answers it.
type Question struct {
	Title text.Phrase
	Body  text.Arg
	// Choices hold the safe one last, which never loses anything.
	Choices []Choice
	// Path is not empty if the answer needs the name of a file. It is the one to suggest.
	Path string
}

// Choice is one answer to a question.
type Choice struct {
	Label text.Phrase
	do    func(path string) error // nil for one that does nothing
}

func choice(label text.Phrase, do func() error) Choice {
	return Choice{label, func(string) error { return do() }}
}

func (s *Session) ask(title text.Phrase, body text.Arg, choices ...Choice) {
	s.questions = append(s.questions, &Question{Title: title, Body: body, Choices: choices})
}

// Answer answers the question on show with the choice that has a label. Any other label, such as
// none, dismisses the question.
type Answer struct {
	Label text.Phrase
	Path  string
}

func (c Answer) run(s *Session) error {
	question := s.Question()
	if question == nil {
		return nil
	}
	s.questions = s.questions[:len(s.questions)-1]
	for _, choice := range question.Choices {
		if choice.Label == c.Label && choice.do != nil {
			return choice.do(strings.TrimSpace(c.Path))
		}
	}
	return nil
}
