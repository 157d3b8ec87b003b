package proof

import (
	"context"
	"sync"
	"sync/atomic"
)

// Work is counted in visits to a square. These are what other things cost, roughly.
const (
	contactCost = 3 // testing one raw point against one collider
	squareCost  = 24
	tileCost    = 64
)

// meter bounds a piece of work by its amount, which is the same on every machine, and stops it when
// the context is done.
type meter struct {
	ctx         context.Context
	used, limit int64
	polled      int64 // used, when the context was last asked
	stopped     bool
}

// spend reports whether the work may go on.
func (m *meter) spend(work int64) bool {
	m.used += work
	if m.used > m.limit {
		m.stopped = true
	}
	if m.used-m.polled > 1<<14 {
		m.polled, m.stopped = m.used, m.stopped || m.ctx.Err() != nil
	}
	return !m.stopped
}

// Parallel runs job for each i below count, on up to workers goroutines, and waits for all of them.
// worker numbers the goroutine, for scratch space; a job's result must not depend on it.
func Parallel(workers, count int, job func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(count, workers); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}
