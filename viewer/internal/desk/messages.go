package desk

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Messages are the notices over the view: at most one piece of news and one error. An error stays
// until it is dismissed or replaced.
type Messages []Message

// Message is one of them.
type Message struct {
	Text string
	Bad  bool
	left time.Duration
}

// HasError reports whether an error is on show.
func (m Messages) HasError() bool {
	return slices.ContainsFunc(m, func(old Message) bool { return old.Bad })
}

func (m *Messages) drop(bad bool) {
	*m = slices.DeleteFunc(*m, func(old Message) bool { return old.Bad == bad })
}

func (m *Messages) clearErrors() { m.drop(true) }

func (m *Messages) add(next Message) {
	m.drop(next.Bad)
	*m = append(*m, next)
}

// age lets time pass, and reports whether a message went.
func (m *Messages) age(elapsed time.Duration) bool {
	before := len(*m)
	for i := range *m {
		(*m)[i].left -= elapsed
	}
	*m = slices.DeleteFunc(*m, func(old Message) bool { return !old.Bad && old.left <= 0 })
	return len(*m) != before
}

// Dismiss takes a message away.
func Dismiss(m Message) Command { return func(d *Desk) { d.state.Messages.drop(m.Bad) } }

// Fail shows an error.
func Fail(err error) Command { return func(d *Desk) { d.fail(err) } }

// fail shows err, if there is one.
func (d *Desk) fail(err error) {
	if err != nil {
		d.state.Messages.add(Message{Text: d.state.Lang.Error(err), Bad: true})
		d.changed = true
	}
}

// tell shows news for long enough to read it. A still picture shows none.
func (d *Desk) tell(news string) {
	if d.config.Interactive {
		d.state.Messages.add(Message{Text: news, left: 3*time.Second + time.Duration(min(len(news), 200))*60*time.Millisecond})
	}
}

// announce shows and prints the paths of files that were written.
func (d *Desk) announce(paths []string) {
	var lines []string
	for _, path := range paths {
		fmt.Fprintln(d.config.Out, "saved", text.Escape(path))
		lines = append(lines, d.state.Say("Saved {1}", path))
	}
	d.state.Messages.clearErrors()
	d.tell(strings.Join(lines, "\n"))
}
