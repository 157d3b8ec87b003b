package session

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
)

func TestAJobLivesOnlyWhileItIsAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type key struct{ input int }
		js := &jobs{byKey: map[jobKey]*job{}, wake: make(chan struct{}, 1)}
		finish := make(chan struct{})
		var started, stored []int
		round := func(inputs ...int) {
			for _, input := range inputs {
				if j := js.want(key{input}); j != nil {
					started = append(started, input)
					j.run(func(ctx context.Context) func() {
						select {
						case <-finish:
						case <-ctx.Done():
						}
						return func() { stored = append(stored, input) }
					})
				}
			}
			js.sweep()
			synctest.Wait()
			for apply := js.next(); apply != nil; apply = js.next() {
				apply()
			}
		}
		want := func(what string, wantStarted, wantStored []int) {
			t.Helper()
			if !slices.Equal(started, wantStarted) || !slices.Equal(stored, wantStored) {
				t.Fatalf("%s: started %v and stored %v, want %v and %v", what, started, stored, wantStarted, wantStored)
			}
		}
		round(1)
		round(1)
		want("asked for twice", []int{1}, nil)
		round(2)
		want("another input", []int{1, 2}, nil)
		close(finish)
		round(2)
		want("ended", []int{1, 2}, []int{2})
		if js.pending() {
			t.Error("a job that has ended is still waited for")
		}
		round(2)
		want("asked for after its end", []int{1, 2, 2}, []int{2, 2})
	})
}
