package loader

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls job for each index below count, on all cores. It starts no more after a failure, and returns the error of the lowest index.
func Parallel(count int, job func(i int) error) error {
	errs := make([]error, count)
	var started atomic.Int64
	work := func() {
		for i := int(started.Add(1)) - 1; i < count; i = int(started.Add(1)) - 1 {
			errs[i] = job(i)
			if errs[i] != nil {
				started.Store(int64(count))
			}
		}
	}
	var group sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	return cmp.Or(errs...)
}
