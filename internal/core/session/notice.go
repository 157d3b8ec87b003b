package session

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// Notice is something that happened while a command ran.
type Notice struct {
	Kind   NoticeKind
	Text   text.Arg
	Paths  []string
	Source *store.Source
}

// NoticeKind says what happened, and so which fields of a [Notice] count.
type NoticeKind uint8

// The kinds of notice.
const (
	News    NoticeKind = iota // Text
	Warning                   // Text
	Failure                   // Text: something failed apart from the command itself

	Opened       // another level or recording is on show
	Created      // it is a new and empty level
	Recovered    // it is a draft
	Imported     // Source: a Unity scene was read
	Compared     // a second recording is the ghost
	Aimed        // the tick and the unit of a match that has been read are on show
	Readable     // the level's file can be read, whatever was wrong with it before
	LevelChanged // by an edit, an undo or a reload
	Branched     // a walk in the past has started a new branch
	FixOffered   // the search for a fix has ended
	Saved        // Paths
	Arrived      // background work has come back, so the picture may have changed
)

func (s *Session) notify(n Notice) { s.notices = append(s.notices, n) }

// fail reports err, if there is one.
func (s *Session) fail(err error) {
	if err != nil {
		s.notify(Notice{Kind: Failure, Text: text.Cause(err)})
	}
}
