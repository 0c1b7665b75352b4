// Package parallel spreads a loop over the CPU's cores.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job with each number below count, and waits for the calls. After an error it starts no more,
// and it returns the error of the lowest number, so the result does not depend on timing.
func For(count int, job func(i int) error) error {
	errs := make([]error, count)
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			errs[i] = job(i)
			if errs[i] != nil {
				next.Store(int64(count))
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return cmp.Or(errs...)
}
