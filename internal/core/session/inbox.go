package session

import (
	"context"
	"slices"
	"sync"

	"github.com/contactlens/contactlens/internal/core/store"
)

// job is a kind of background work. There is at most one of each kind at a time.
type job uint8

const (
	walking         job = iota // a long walk, on an edited level or for its ghost
	indexing                   // the lines of a match
	comparing                  // those of two logs
	following                  // the opened log, as it grows
	followingSecond            // the log that it is compared with
	searching                  // the check
	retesting                  // its findings, on an edited level
	mending                    // the search for a fix
	importing                  // the scene that a level file was taken from
	watchingOrigin             // for a change of that scene
	watchingProject            // for a change of the project file
	reloading                  // the level's file
	watching                   // for a change of that file
	awaiting                   // for a change of a file that failed to open
	jobCount
)

// disturbs reports whether a job's result may replace the level under the user's hands.
func (j job) disturbs() bool { return j >= reloading }

// delivery is what a job has brought, as the change that it makes to the session.
type delivery func()

// letter is a delivery, tagged with the revision of the job that sent it.
type letter struct {
	from     job
	revision int
	last     bool
	deliver  delivery
}

// inbox is the one way back from other goroutines. Starting or cancelling a job raises its
// revision, so that what its forerunner still sends is dropped.
type inbox struct {
	jobs [jobCount]struct {
		revision int
		stop     func() // nil unless it is running
	}
	mailbox *mailbox
}

// mailbox is the part of the inbox that other goroutines touch.
type mailbox struct {
	sync.Mutex
	letters []letter
	bell    chan struct{}
}

func newInbox() inbox { return inbox{mailbox: &mailbox{bell: make(chan struct{}, 1)}} }

func (m *mailbox) post(l letter) {
	m.Lock()
	m.letters = append(m.letters, l)
	m.Unlock()
	select {
	case m.bell <- struct{}{}:
	default:
	}
}

// start runs work on another goroutine, in place of any job of its kind. Work may send deliveries
// on its way, and returns the last. It must not touch the session outside them.
func (b *inbox) start(j job, work func(ctx context.Context, send func(delivery)) delivery) {
	b.cancel(j)
	ctx, cancel := context.WithCancel(context.Background())
	b.jobs[j].stop = cancel
	revision := b.jobs[j].revision
	go func() {
		send := func(d delivery) { b.mailbox.post(letter{j, revision, false, d}) }
		b.mailbox.post(letter{j, revision, true, work(ctx, send)})
	}()
}

// watch delivers changed whenever one of the files changes, in place of any job of its kind.
func (b *inbox) watch(j job, files *store.Store, paths []string, changed delivery) error {
	b.cancel(j)
	revision := b.jobs[j].revision
	ctx, stop := context.WithCancel(context.Background())
	files.Watch(ctx, paths, func() { b.mailbox.post(letter{j, revision, false, changed}) })
	b.jobs[j].stop = stop
	return nil
}

func (b *inbox) cancel(jobs ...job) {
	for _, j := range jobs {
		if b.running(j) {
			b.jobs[j].stop()
			b.jobs[j].stop = nil
			b.jobs[j].revision++
		}
	}
}

func (b *inbox) running(j job) bool { return b.jobs[j].stop != nil }

func (b *inbox) close() {
	for j := range jobCount {
		b.cancel(j)
	}
}

// next takes the oldest letter that is still wanted, from a job that accept lets through.
func (b *inbox) next(accept func(job) bool) (letter, bool) {
	m := b.mailbox
	m.Lock()
	defer m.Unlock()
	m.letters = slices.DeleteFunc(m.letters, func(l letter) bool { return l.revision != b.jobs[l.from].revision })
	i := slices.IndexFunc(m.letters, func(l letter) bool { return accept(l.from) })
	if i < 0 {
		return letter{}, false
	}
	l := m.letters[i]
	m.letters = slices.Delete(m.letters, i, i+1)
	return l, true
}

// Bell rings when background work has sent something for [Receive].
func (s *Session) Bell() <-chan struct{} { return s.inbox.mailbox.bell }

// Receive takes in what background work has brought.
type Receive struct {
	// Busy says that the user is in the middle of something, so a file that has changed must wait.
	Busy bool
	// Wait makes it return only when all work that has an end has ended.
	Wait bool
}

func (c Receive) run(s *Session) error {
	accept := func(j job) bool { return !j.disturbs() || !c.Busy && !s.level.gesture && s.Question() == nil }
	for {
		if l, ok := s.inbox.next(accept); ok {
			if l.last {
				s.inbox.cancel(l.from)
			}
			s.notify(Notice{Kind: Arrived})
			l.deliver()
			s.settle()
			continue
		}
		pending := func(j job) bool { return s.inbox.running(j) && accept(j) }
		if !c.Wait || !s.Loading() && !slices.ContainsFunc([]job{walking, indexing, comparing, searching, retesting, mending, importing, reloading}, pending) {
			return nil
		}
		<-s.inbox.mailbox.bell
	}
}
