// Package parallel spreads numbered jobs over goroutines.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Each runs job for each i below count, on up to workers goroutines, and waits for all of them.
// worker numbers the goroutine, for scratch space; a job's result must not depend on it.
func Each(workers, count int, job func(worker, i int)) {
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
