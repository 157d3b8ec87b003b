package session

import (
	"context"
	"strings"
	"sync"
)

// jobs is a session's background work. A job is known by a key that holds its inputs, and lives only while
// it is asked for: each [Session.Update] calls want for all the work that is lacking, and then sweeps the rest
// away. So when an input changes, the old job is cancelled, and what it still sends is dropped.
type jobs struct {
	byKey map[jobKey]*job
	wake  chan struct{} // receives when the queue has grown

	mu    sync.Mutex
	queue []update // all that other goroutines touch
}

// jobKey is a comparable value, of a type that only one sort of work uses.
type jobKey any

// job is one piece of background work. Its goroutine must not touch the session, and instead hands over
// functions that do, which [Session.Receive] calls.
type job struct {
	owner  *jobs
	ctx    context.Context
	cancel func()
	wanted bool // since the last sweep
	ends   bool // it has a result, which [Session.Wait] waits for
}

// update is a change to the session that a job has handed over.
type update struct {
	from  *job
	apply func()
}

// want asks for the job of a key. It returns a new job for the caller to start, or nil if there is one already.
func (js *jobs) want(key jobKey) *job {
	if j := js.byKey[key]; j != nil {
		j.wanted = true
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	forget := func() {
		cancel()
		delete(js.byKey, key)
	}
	js.byKey[key] = &job{owner: js, ctx: ctx, cancel: forget, wanted: true}
	return js.byKey[key]
}

// has reports whether the job of a key is still going.
func (js *jobs) has(key jobKey) bool { return js.byKey[key] != nil }

// sweep cancels the jobs that nobody has asked for since the last sweep.
func (js *jobs) sweep() {
	for _, j := range js.byKey {
		if !j.wanted {
			j.cancel()
		}
		j.wanted = false
	}
}

// pending reports whether any job's result is still to come.
func (js *jobs) pending() bool {
	for _, j := range js.byKey {
		if j.ends {
			return true
		}
	}
	return false
}

// next returns the oldest update of a job that is still wanted, or nil.
func (js *jobs) next() func() {
	js.mu.Lock()
	defer js.mu.Unlock()
	for len(js.queue) > 0 {
		u := js.queue[0]
		js.queue[0], js.queue = update{}, js.queue[1:]
		if u.from.ctx.Err() == nil {
			return u.apply
		}
	}
	return nil
}

// run calls work on another goroutine. What that returns stores the result in the session. The job is then
// forgotten, so asking for its key again starts it anew.
func (j *job) run(work func(ctx context.Context) (store func())) {
	j.ends = true
	go func() {
		store := work(j.ctx)
		j.send(func() {
			j.cancel()
			store()
		})
	}()
}

// send hands over a change to the session, from any goroutine. It never blocks.
func (j *job) send(apply func()) {
	js := j.owner
	js.mu.Lock()
	js.queue = append(js.queue, update{j, apply})
	js.mu.Unlock()
	select {
	case js.wake <- struct{}{}:
	default:
	}
}

// percent returns a progress callback for the job's goroutine, which keeps a field of the session up to date.
func (j *job) percent(field *int) func(done, total int64) {
	sent := 0
	return func(done, total int64) {
		if now := int(100 * done / max(total, 1)); now != sent {
			sent = now
			j.send(func() { *field = now })
		}
	}
}

// watchKey is the key of a job that watches files.
type watchKey struct {
	purpose jobKey
	paths   string
}

// watch asks for a job that calls changed whenever one of some files changes.
func (s *Session) watch(purpose jobKey, paths []string, changed func()) {
	if !s.config.Interactive || len(paths) == 0 {
		return
	}
	if j := s.jobs.want(watchKey{purpose, strings.Join(paths, "\x00")}); j != nil {
		s.config.Store.Watch(j.ctx, paths, func() { j.send(changed) })
	}
}

// Wake receives when background work has sent something for [Session.Receive].
func (s *Session) Wake() <-chan struct{} { return s.jobs.wake }

// Receive takes in what background work has sent. Busy says that the user is in the middle of something,
// so a file that has changed must wait.
func (s *Session) Receive(busy bool) {
	s.busy = busy
	s.Update()
	for apply := s.jobs.next(); apply != nil; apply = s.jobs.next() {
		s.notify(Notice{Kind: Arrived})
		apply()
		s.Update()
	}
}

// Wait receives until the logs have been read, and all work that has a result has ended.
func (s *Session) Wait() {
	for s.Receive(false); s.Loading() || s.jobs.pending(); s.Receive(false) {
		<-s.jobs.wake
	}
}

// Close stops background work. Unsaved edits stay in their draft.
func (s *Session) Close() {
	for _, j := range s.jobs.byKey {
		j.cancel()
	}
}
