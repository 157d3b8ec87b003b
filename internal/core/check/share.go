package check

import (
	"sync"
	"sync/atomic"
)

// share runs job for each number below count, spread over the workers, and waits for all of them.
// A job gets whichever walker is free, so it must not depend on where that walker has been.
func (s *search) share(count int, job func(w *walker, i int)) {
	var next atomic.Int64
	work := func(w *walker) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(w, i)
		}
	}
	var group sync.WaitGroup
	for i := 1; i < min(count, len(s.walkers)); i++ {
		group.Go(func() { work(s.walkers[i]) })
	}
	work(s.walkers[0])
	group.Wait()
}

// surveyNodes calls visit, on any worker, with the spot of each node.
func (s *search) surveyNodes(visit func(i int, at spot)) {
	s.share((len(s.nodes)+batchSize-1)/batchSize, func(w *walker, part int) {
		for i := part * batchSize; i < min((part+1)*batchSize, len(s.nodes)); i++ {
			visit(i, w.survey(s.nodes[i].position()))
		}
	})
}
